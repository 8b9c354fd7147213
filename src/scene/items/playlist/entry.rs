//! One entry of a playlist, and how it comes in.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::pan_zoom::PanZoom;
use crate::motion::Easing;
use crate::scene::Item;
use crate::scene::items::{Image, Mount, Video};
use crate::units::{Time, Vec2};

/// One turn of a playlist.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What it shows.
    pub item: Item,
    /// How long, its transition included. More than zero.
    pub duration: Time,
    /// How it replaces the entry before.
    pub transition: Transition,
    /// If it is a picture, that pans and zooms slowly, and is enlarged by at most this fraction.
    pub pan_zoom: Option<f32>,
}

/// How one entry replaces another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    /// What it looks like.
    pub effect: Effect,
    /// Zero for a cut.
    pub length: Time,
    /// How it spreads over that.
    pub easing: Easing,
}

/// What a transition looks like. A vector is the direction of the movement, such as `Vec2::NEG_X` for leftwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A cross-fade.
    Fade,
    /// The new entry moves in over the old one.
    Slide(Vec2),
    /// The new entry moves in and the old one out.
    Push(Vec2),
    /// Only the edge between them moves.
    Wipe(Vec2),
    /// A cross-fade in which the old entry grows.
    ZoomIn,
    /// A cross-fade in which the new entry shrinks to its size.
    ZoomOut,
}

impl Transition {
    /// At once.
    pub const CUT: Self = Self::fade(Time::ZERO);

    /// An even cross-fade.
    pub const fn fade(length: Time) -> Self {
        Self { effect: Effect::Fade, length, easing: Easing::Linear }
    }

    /// Whether it moves anything, which then has to be clipped.
    pub fn moves(self) -> bool {
        self.effect != Effect::Fade
    }

    /// The same, for going back.
    pub fn reversed(self) -> Self {
        let effect = match self.effect {
            Effect::Fade => Effect::Fade,
            Effect::Slide(way) => Effect::Slide(-way),
            Effect::Push(way) => Effect::Push(-way),
            Effect::Wipe(way) => Effect::Wipe(-way),
            Effect::ZoomIn => Effect::ZoomOut,
            Effect::ZoomOut => Effect::ZoomIn,
        };
        Self { effect, ..self }
    }

    /// No longer than `room`.
    pub fn within(self, room: Time) -> Self {
        if self.length.min(room) > Time::ZERO { Self { length: self.length.min(room), ..self } } else { Self::CUT }
    }
}

impl Entry {
    /// By how much its picture is enlarged at most.
    pub fn enlargement(&self) -> f32 {
        1.0 + self.pan_zoom.filter(|_| self.picture().is_some()).unwrap_or(0.0)
    }

    /// Whether it simply stays when it follows itself. Otherwise it starts over.
    pub(super) fn is_still(&self) -> bool {
        let video = (&*self.subject().kind as &dyn Any).downcast_ref::<Video>();
        let runs_on =
            |video: &Video| video.info.as_ref().is_none_or(|info| video.loops && info.length == Some(self.duration));
        self.enlargement() == 1.0 && !self.item.is_animated() && video.is_none_or(runs_on)
    }

    /// Its item without the mounts around it.
    pub(super) fn subject(&self) -> &Item {
        let mut item = &self.item;
        while is_mount(item) {
            item = &item.children[0];
        }
        item
    }

    pub(super) fn picture(&self) -> Option<&Path> {
        image(self.subject()).map(|image| &*image.source.path)
    }

    /// Whether it is the page of a document that comes after `other`.
    pub(super) fn is_page_after(&self, other: &Self) -> bool {
        let pages = image(self.subject()).zip(image(other.subject())).map(|(own, other)| (&own.source, &other.source));
        pages.is_some_and(|(own, other)| own.page == other.page + 1 && own.path == other.path)
    }

    /// The item for one turn, after which a transition may keep it in view for `afterwards`.
    pub(super) fn staged(&self, afterwards: Time) -> Item {
        let mut staged = self.item.clone();
        let mut subject = &mut staged;
        while is_mount(subject) {
            subject = &mut subject.children[0];
        }
        if let Some((image, depth)) = image(subject).zip(self.pan_zoom.filter(|&depth| depth > 0.0)) {
            subject.kind = Arc::new(PanZoom { image: image.clone(), depth, length: self.duration + afterwards });
        }
        staged
    }
}

fn is_mount(item: &Item) -> bool {
    (&*item.kind as &dyn Any).is::<Mount>() && !item.children.is_empty()
}

fn image(item: &Item) -> Option<&Image> {
    (&*item.kind as &dyn Any).downcast_ref()
}
