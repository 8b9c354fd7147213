//! A mouse's cursor, which shows only while the mouse is in use.

use crate::graph::{Ink, Node, Outline, Primitive};
use crate::motion::{Coast, Knob, Lever, Motion, Pose, Property};
use crate::scene::presence::Presence;
use crate::scene::{Item, ItemId, ItemKind, Painter, Scene, Unready};
use crate::units::{Color, Rect, Time, Vec2};

const LINGERING: Time = Time::from_millis(2000);
/// In short sides of the design.
const RADIUS: f32 = 0.014;

#[derive(Default)]
pub(super) struct Cursor {
    /// None until a mouse has moved.
    at: Option<Vec2>,
    ring: Ring,
    /// While it shows: its item, and until when.
    shown: Option<(ItemId, Time)>,
}

impl Cursor {
    pub(super) fn wake(&self) -> Time {
        self.shown.map_or(Time::NEVER, |(_, until)| until)
    }
}

/// White within black, so that it shows on anything. Its knobs are its place.
#[derive(Clone, Debug, Default, PartialEq)]
struct Ring([Knob; 2]);

impl ItemKind for Ring {
    fn name(&self) -> &'static str {
        "cursor"
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (size, radius) = (painter.size(), RADIUS * painter.size().min_element());
        let band = |radius: f32, width, color| {
            Primitive::band(Outline::new(Rect::sized(Vec2::ZERO).grown(radius), radius), width, Ink::Fixed(color))
        };
        let levers = [Property::X, Property::Y].into_iter().zip(self.0.clone()).zip(size.to_array());
        let levers =
            levers.map(|((property, knob), most)| Lever { property, knob, origin: 0.0, gain: 1.0, range: [0.0, most] });
        let primitives =
            vec![band(radius, radius / 2.0, Color::BLACK), band(radius * 0.875, radius / 4.0, Color::WHITE)];
        let motion = Motion::steered(Pose::default(), levers.collect());
        let part = painter.part(0, Node { motion, primitives, ..Node::default() }, Vec::new());
        painter.attach(part);
        Ok(())
    }
}

impl Scene {
    /// Where the mouse points, in design units.
    pub(super) fn pointer(&self) -> Vec2 {
        self.visitors.cursor.at.unwrap_or(self.root_setting.parent / 2.0)
    }

    /// The item that shows it, if one does.
    pub(in crate::scene) fn cursor_item(&self) -> Option<ItemId> {
        self.visitors.cursor.shown.map(|(item, _)| item)
    }

    pub(super) fn move_cursor(&mut self, to: Vec2, time: Time) {
        let (to, ring) = (to.clamp(Vec2::ZERO, self.root_setting.parent), self.visitors.cursor.ring.clone());
        ring.0.iter().zip(to.to_array()).for_each(|(knob, place)| knob.set(Coast::still(place.into())));
        let item = self.cursor_item().unwrap_or_else(|| self.insert(Item::new(ring), None, Presence::AT_ONCE));
        let visitors = &mut self.visitors;
        (visitors.cursor.at, visitors.cursor.shown, visitors.has_turned) =
            (Some(to), Some((item, time + LINGERING)), true);
    }

    pub(super) fn mind_cursor(&mut self) {
        if self.visitors.cursor.wake() <= self.moment.now {
            self.hide_cursor();
        }
    }

    pub(super) fn hide_cursor(&mut self) {
        self.visitors.cursor.shown.take().into_iter().for_each(|(item, _)| self.remove(item));
    }
}
