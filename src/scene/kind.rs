//! What the scene asks of a kind of item.

use std::any::Any;
use std::fmt::Debug;

use super::{Command, Context, Grip, Item, Keyboard, Painter, Touch};
use crate::units::{Color, Vec2};

/// Why an item has nothing new to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unready {
    /// A worker is busy with something that it needs. It will be asked again, and shows what it had meanwhile.
    Loading,
    /// Something that it needs cannot be had, and that has been logged. It shows nothing.
    Failed,
}

/// What an item's style says of its size, in design units.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    /// Its width, if it has one.
    pub width: Option<f32>,
    /// Its height, if it has one.
    pub height: Option<f32>,
    /// Its parent's size.
    pub parent: Vec2,
}

impl Given {
    /// With any missing side taken from `size`.
    pub fn or(self, size: Vec2) -> Vec2 {
        Vec2::new(self.width.unwrap_or(size.x), self.height.unwrap_or(size.y))
    }

    /// Whether exactly one side is given.
    pub fn has_one_side(self) -> bool {
        self.width.is_some() != self.height.is_some()
    }

    /// The [`ItemKind::content_size`] of a picture whose own size is `natural`.
    pub fn picture_size([width, height]: [Option<f32>; 2], natural: Vec2) -> Vec2 {
        Self { width, height, parent: natural }.with_shape(natural.x / natural.y)
    }

    /// With a missing side following from the other, for a shape that is `aspect` times as wide as high.
    pub fn with_shape(self, aspect: f32) -> Vec2 {
        let size = self.or(self.parent);
        self.or(Vec2::new(size.y * aspect, size.x / aspect))
    }
}

/// The width in which a layout asks an item to find its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Room {
    /// As little as it can do with: CSS's `min-content`.
    Least,
    /// As much as it can use: CSS's `max-content`.
    Most,
    /// Up to this.
    Width(f32),
}

/// How an item's content takes up room in a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footprint {
    /// It needs what [`ItemKind::content_size`] says.
    Content,
    /// It has a shape, and can be shown at any size.
    Picture,
    /// It can use any width, and takes what is left of a row.
    Endless,
    /// It can use any size, and takes what is left of a row or a column.
    Boundless,
}

/// What an item shows. It is measured and painted only when something that it depends on has changed.
///
/// It is a description, which any thread may make, and which a newer one may replace. What it learns while it plays
/// belongs in [`Context::state`].
pub trait ItemKind: SameAs + Debug + Send + Sync {
    /// Its `type` in a show file.
    fn name(&self) -> &'static str;

    /// What tells it from others of its kind, for inspection.
    fn detail(&self) -> String {
        String::new()
    }

    /// What [`Ink::Own`](crate::graph::Ink::Own) draws in, unless `color` is animated.
    fn color(&self) -> Color {
        Color::WHITE
    }

    /// What its meshes' material reads, unless that is animated.
    fn parameter(&self) -> f32 {
        0.0
    }

    /// The corner radius of its shape, to which `clip` cuts.
    fn radius(&self) -> f32 {
        0.0
    }

    /// How many of its first children it is there to show. When all of those have failed, so has it.
    fn subjects(&self) -> usize {
        0
    }

    /// An item that it shows in all of its box, in place of children.
    fn inner(&self) -> Option<&Item> {
        None
    }

    /// Its size. By default a missing side is its parent's.
    fn measure(&self, _context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        Ok(given.or(given.parent))
    }

    /// The size that its content asks for in a row, column or grid, if any. Its width and height may be `known`.
    fn content_size(
        &self,
        _context: &mut Context<'_>,
        _known: [Option<f32>; 2],
        _room: Room,
    ) -> Result<Option<Vec2>, Unready> {
        Ok(None)
    }

    /// How that content takes up room.
    fn footprint(&self) -> Footprint {
        Footprint::Content
    }

    /// How far below its top its first line of text stands at that size, if it has one.
    fn baseline(&self, _context: &mut Context<'_>, _size: Vec2) -> Result<Option<f32>, Unready> {
        Ok(None)
    }

    /// Says what it draws, in its own coordinates, in place of what it drew before.
    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready>;

    /// Whether its whole box takes touches, also without any handler.
    fn is_control(&self) -> bool {
        false
    }

    /// The fingers that it wants just now.
    fn grip(&self, _context: &mut Context<'_>) -> Grip {
        Grip::default()
    }

    /// Follows a finger that it has gripped. Returns whether it has to be painted again.
    fn touch(&self, _context: &mut Context<'_>, _touch: Touch) -> bool {
        false
    }

    /// Carries out `command`, if that is for its kind. Returns whether it has to be painted again.
    fn obey(&self, _context: &mut Context<'_>, _command: &Command) -> bool {
        false
    }

    /// If it can be typed in, with which keys. What is typed is signalled as a [`Trigger::Change`](super::Trigger).
    fn keyboard(&self) -> Option<&Keyboard> {
        None
    }
}

/// Equality between kinds of any two types. Every `PartialEq` has it.
pub trait SameAs: Any {
    /// Whether `other` is of this type, and equal.
    fn same_as(&self, other: &dyn Any) -> bool;
}

impl<T: PartialEq + Any> SameAs for T {
    fn same_as(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn ItemKind {
    fn eq(&self, other: &Self) -> bool {
        self.same_as(other)
    }
}
