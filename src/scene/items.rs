//! The built-in item kinds.

use std::path::Path;
use std::sync::Arc;

use super::{Item, ItemKind};
use crate::media::{Fit, QrCode, TextStyle};
use crate::units::{Color, Time};

/// Holds other items and shows nothing itself.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// The corner radius of the shape that `clip` cuts to.
    pub radius: f32,
}

/// A filled rectangle.
#[derive(Clone, Debug)]
pub struct Rectangle {
    /// What fills it.
    pub fill: Fill,
    /// The radius of its corners.
    pub radius: f32,
    /// A line just inside its edge.
    pub border: Option<Border>,
}

/// What fills a shape.
#[derive(Clone, Debug)]
pub enum Fill {
    /// One colour.
    Color(Color),
    /// Several.
    Gradient(Gradient),
}

/// A CSS gradient.
#[derive(Clone, Debug)]
pub struct Gradient {
    /// How the colours spread.
    pub shape: GradientShape,
    /// At least two places, from 0 to 1 and in order, each with its colour.
    pub stops: Vec<(f32, Color)>,
}

/// How a gradient's colours spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// Along a line, at this many degrees clockwise from upwards.
    Linear(f32),
    /// In ellipses, from the centre to the corners.
    Radial,
}

/// A line just inside a shape's edge.
#[derive(Clone, Copy, Debug)]
pub struct Border {
    /// In design units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

/// A picture from a file.
#[derive(Clone, Debug)]
pub struct Image {
    /// The file.
    pub source: Arc<Path>,
    /// How it meets the item's shape.
    pub fit: Fit,
    /// The radius of its corners.
    pub radius: f32,
}

/// Shaped text, which wraps if the item has a width.
#[derive(Clone, Debug)]
pub struct Text {
    /// What it says.
    pub text: Arc<str>,
    /// Its font.
    pub style: TextStyle,
    /// Its colour.
    pub color: Color,
}

/// The time of day, as text.
#[derive(Clone, Debug)]
pub struct Clock {
    /// A strftime format.
    pub format: Arc<str>,
    /// The zone whose time it shows.
    pub zone: jiff::tz::TimeZone,
    /// Its font.
    pub style: TextStyle,
    /// Its colour.
    pub color: Color,
}

/// One line of text that scrolls to the left for ever.
#[derive(Clone, Debug)]
pub struct Ticker {
    /// The line.
    pub text: Text,
    /// In design units a second.
    pub speed: f32,
    /// The space before the text comes again. Twice the font size if not given.
    pub gap: Option<f32>,
}

/// A QR code, dark on white with its quiet zone.
#[derive(Clone, Debug)]
pub struct Qr {
    /// Its modules.
    pub code: Arc<QrCode>,
    /// From 0, no modules, to 1, whole.
    pub reveal: f32,
}

/// Shows its entries in turn, for ever.
#[derive(Clone, Debug)]
pub struct Playlist {
    entries: Arc<[Entry]>,
}

impl Playlist {
    /// Starts with the first of `entries`.
    pub fn new(entries: Vec<Entry>) -> Self {
        Self { entries: entries.into() }
    }

    /// What it plays.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }
}

/// One turn of a playlist.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What it shows.
    pub item: Item,
    /// How long, its transition included. More than zero.
    pub duration: Time,
    /// How it replaces the entry before.
    pub transition: Transition,
}

/// How one entry replaces another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transition {
    /// At once.
    Cut,
    /// By a cross-fade of this length.
    Fade(Time),
}

impl ItemKind for Group {}
impl ItemKind for Rectangle {}
impl ItemKind for Image {}
impl ItemKind for Text {}
impl ItemKind for Clock {}
impl ItemKind for Ticker {}
impl ItemKind for Qr {}
impl ItemKind for Playlist {}
