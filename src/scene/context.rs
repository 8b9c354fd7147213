//! What an item can ask of the scene while it is measured or painted.

use std::any::Any;
use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;

use super::sprites::Key;
use super::workers::PictureJob;
use super::{Detail, ItemId, LoadedPicture, LoadedText, Message, Moment, Scene, Trigger, Unready};
use crate::board::Quality;
use crate::media::{Fit, PictureFile, PictureRequest, TextExtent, TextRequest, TextStyle};
use crate::motion::{Coast, Knob};
use crate::resource::{Bitmap, Margin, Sprite};
use crate::units::{Rect, Time, Vec2};

/// Gives an item its media and the time. What it loads stays loaded until the item is next painted.
pub struct Context<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) id: ItemId,
    pub(super) scale: f32,
    pub(super) leases: Vec<Rc<dyn Any>>,
    pub(super) wake: Time,
}

impl Context<'_> {
    /// The pixels in one of the item's units, in the pose in which it should be sharp.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The time.
    pub fn moment(&self) -> Moment {
        self.scene.moment
    }

    /// The wall clock at time zero. When the clock is set this changes, and items with a state or a timer are painted.
    pub fn wall_at_start(&self) -> jiff::Timestamp {
        self.scene.calendar.start()
    }

    /// What the item keeps from one painting to the next, also when a newer description replaces its kind.
    ///
    /// An item has one state, of one type. It starts afresh when the item returns from being invisible.
    pub fn state<T: Default + 'static>(&mut self) -> Rc<RefCell<T>> {
        let kept = &mut self.scene.slots[self.id].state;
        let state: Rc<RefCell<T>> = kept.take().and_then(|state| state.downcast().ok()).unwrap_or_default();
        *kept = Some(state.clone());
        state
    }

    /// Asks to be measured and painted again at `time`, or sooner.
    pub fn wake_at(&mut self, time: Time) {
        self.wake = self.wake.min(time);
    }

    /// Sets a knob. What its levers move follows at the next frame, with no painting.
    pub fn turn(&mut self, knob: &Knob, coast: Coast) {
        if knob.coast() != coast {
            knob.set(coast);
            self.scene.visitors.has_turned = true;
        }
    }

    /// Signals the item's handler for `trigger`, if it has one.
    pub fn fire(&mut self, trigger: Trigger, detail: Detail) {
        self.scene.fire(self.id, trigger, detail, self.scene.moment.now);
    }

    /// Signals a message of the kind's own.
    pub fn signal(&mut self, message: Message, detail: Detail) {
        self.scene.signal(self.scene.moment.now, Some(message), detail);
    }

    /// Signals that somebody is there.
    pub fn signal_presence(&mut self) {
        self.scene.signal(self.scene.moment.now, None, Detail::None);
    }

    /// Says that it will signal when it is painted at `time`, so that a player whose clock jumps must stop there.
    pub fn signal_at(&mut self, time: Time) {
        let (stops, now) = (&mut self.scene.visitors.stops, self.scene.moment.now);
        stops.retain(|&stop| stop > now && stop != time);
        stops.extend(Some(time).filter(|&time| time != Time::NEVER));
    }

    /// Says that what it shows in answer to a visitor is not in its place before `time`.
    pub fn settle_at(&mut self, time: Time) {
        self.scene.visitors.settles_at = self.scene.visitors.settles_at.max(time);
    }

    /// Whether keys go to the item. It is painted again when that changes.
    pub fn has_focus(&self) -> bool {
        self.scene.focused() == Some(self.id)
    }

    /// The picture in a file, for a box of that width and height in pixels. Only the pixels `seen` of the box
    /// need be right.
    pub fn picture(
        &mut self,
        file: &PictureFile,
        [width, height]: [Option<u32>; 2],
        fit: Fit,
        seen: Option<Rect>,
    ) -> Result<Rc<LoadedPicture>, Unready> {
        let (panel, most_bytes) = (self.scene.panel, self.scene.library.largest_picture);
        let sixteen_bit = panel.quality >= Quality::SixteenBit;
        let (file, most_animation_bytes) = (file.clone(), self.scene.library.largest_animation);
        let request = PictureRequest { file, width, height, fit, most_bytes, most_animation_bytes, sixteen_bit };
        let seen = seen.map(Rect::rounded_out).map(|seen| [seen.min, seen.max].map(|corner| corner.as_uvec2()));
        let job = PictureJob { request, seen, max_side: panel.max_texture_side };
        self.scene.library.picture(job, self.id).inspect(|picture| self.leases.push(picture.clone()))
    }

    /// The upright size of the picture in a file, in its own pixels. Nothing is decoded for this.
    pub fn picture_size(&mut self, file: &PictureFile) -> Result<Vec2, Unready> {
        let size = self.scene.library.picture_size(file.clone(), self.id)?;
        self.leases.push(size.clone());
        Ok(*size)
    }

    /// `text` in a box that may have a width and a height, to be seen at `zoom` times the item's scale.
    pub fn text(
        &mut self,
        text: &Arc<str>,
        style: &TextStyle,
        [width, height]: [Option<f32>; 2],
        zoom: f32,
    ) -> Result<Rc<LoadedText>, Unready> {
        // A glyph needs room for its margin.
        let max_side = self.scene.panel.max_texture_side - 2;
        let request =
            TextRequest { text: text.clone(), style: style.clone(), width, height, scale: self.scale, zoom, max_side };
        self.scene.library.text(request, self.id).inspect(|text| self.leases.push(text.clone()))
    }

    /// The room that `text` needs at any width. Nothing is drawn for this.
    pub fn text_extent(&mut self, text: &Arc<str>, style: &TextStyle) -> Result<Rc<TextExtent>, Unready> {
        let extent = self.scene.library.extent((text.clone(), style.clone()), self.id);
        extent.inspect(|extent| self.leases.push(extent.clone()))
    }

    /// A small picture that `make` draws at once. Items that give the same `recipe` share one.
    pub fn generated(&mut self, recipe: impl Hash, make: impl FnOnce() -> Bitmap) -> Sprite {
        let key = Key::Generated(rustc_hash::FxBuildHasher.hash_one(recipe));
        self.scene.library.sprites.get(key, Margin::Repeated, make)
    }
}
