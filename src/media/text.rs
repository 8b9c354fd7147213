//! Text, shaped and rasterised.

use std::sync::Arc;

/// Where lines lie within the width of their text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// On the side where the writing starts.
    #[default]
    Start,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
}

/// How text looks, apart from its colour.
#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    /// A CSS list of font families.
    pub font: Arc<str>,
    /// The size of an em, in design units.
    pub size: f32,
    /// The CSS weight: 400 is normal and 700 bold.
    pub weight: u16,
    /// Whether it slants.
    pub italic: bool,
    /// Where its lines lie.
    pub align: Align,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { font: "sans-serif".into(), size: 48.0, weight: 400, italic: false, align: Align::Start }
    }
}
