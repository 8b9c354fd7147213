//! Text, shaped and rasterised.

mod extent;
mod glyph;
mod raster;
mod shape;

use std::hash::{Hash, Hasher};
use std::mem;
use std::sync::Arc;

use glam::{IVec2, Vec2};

pub use self::extent::TextExtent;
pub use self::glyph::GlyphKey;
use self::raster::Rasteriser;
use self::shape::Shaper;
use super::Bitmap;

const MAX_TEXT_BYTES: usize = 100_000;
const MAX_FONT_SIZE: f32 = 100_000.0;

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
#[derive(Clone, Debug)]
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

impl TextStyle {
    fn identity(&self) -> impl Eq + Hash {
        (&self.font, self.size.to_bits(), self.weight, self.italic, self.align)
    }
}

/// A text, and the room and resolution in which to set it.
#[derive(Clone, Debug)]
pub struct TextRequest {
    /// What it says. A newline ends a line.
    pub text: Arc<str>,
    /// How it looks.
    pub style: TextStyle,
    /// The width in which lines wrap and align, in design units. Without one they align with the longest.
    pub width: Option<f32>,
    /// Screen pixels per design unit.
    pub scale: f32,
    /// The longest side that a glyph's bitmap may have.
    pub max_side: u32,
}

impl TextRequest {
    fn identity(&self) -> impl Eq + Hash {
        (&self.text, &self.style, self.width.map(f32::to_bits), self.scale.to_bits(), self.max_side)
    }
}

/// Compares floats by their bits, so that a request can be the key of a map.
macro_rules! key_by_identity {
    ($type:ty) => {
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.identity() == other.identity()
            }
        }

        impl Eq for $type {}

        impl Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.identity().hash(state);
            }
        }
    };
}

key_by_identity!(TextStyle);
key_by_identity!(TextRequest);

/// A text as bitmaps and their places.
#[derive(Clone, Debug)]
pub struct ShapedText {
    /// The advance of the widest line and the height of all lines, in design units. The scale changes neither.
    pub size: Vec2,
    /// Raster pixels per design unit, always above zero. It is less than was asked for if the glyphs would be too large.
    pub scale: f32,
    /// Those that leave a mark, line by line from the left.
    pub glyphs: Vec<PlacedGlyph>,
}

/// One glyph of a text.
#[derive(Clone, Debug)]
pub struct PlacedGlyph {
    /// The same only for the same bitmap.
    pub key: GlyphKey,
    /// The bitmap's top left, in raster pixels from the text's top left.
    pub position: IVec2,
    /// Coverage, or translucent colour for an emoji.
    pub bitmap: Arc<Bitmap>,
}

/// Why a text cannot be set.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// The system has no font, or no fontconfig to find one.
    #[error("no fonts were found; install fontconfig and a font, as with `apt install fontconfig fonts-dejavu-core`")]
    NoFonts,
    /// The text has this many bytes, which is over the limit.
    #[error("the text has {0} bytes, over the limit of {MAX_TEXT_BYTES}; shorten it")]
    TooLong(usize),
    /// The font size is out of range.
    #[error("a font size of {0} cannot be set; give one from 0 to {MAX_FONT_SIZE}")]
    FontSize(f32),
}

/// Sets text with the system's fonts, and remembers recent glyphs.
pub struct Typesetter {
    shaper: Shaper,
    rasteriser: Rasteriser,
}

impl Typesetter {
    /// Asks fontconfig which fonts there are.
    pub fn new() -> Self {
        Self { shaper: Shaper::new(), rasteriser: Rasteriser::default() }
    }

    /// Shapes, wraps and rasterises a text. At a scale too small to see, it has a size but no glyphs.
    pub fn set(&mut self, request: &TextRequest) -> Result<ShapedText, TextError> {
        if request.text.len() > MAX_TEXT_BYTES {
            return Err(TextError::TooLong(request.text.len()));
        }
        if !(0.0..=MAX_FONT_SIZE).contains(&request.style.size) {
            return Err(TextError::FontSize(request.style.size));
        }
        let paragraph = self.shaper.shape(request)?;
        Ok(self.rasteriser.rasterise(&paragraph, request.scale, request.max_side))
    }

    /// Shapes a text, and draws nothing.
    pub fn measure(&mut self, text: &Arc<str>, style: &TextStyle) -> Result<TextExtent, TextError> {
        let request =
            TextRequest { text: text.clone(), style: style.clone(), width: Some(f32::MAX), scale: 0.0, max_side: 0 };
        self.set(&request)?;
        Ok(TextExtent::new(mem::take(&mut self.shaper.layout)))
    }

    /// Whether any family in a CSS list is installed.
    pub fn has_font(&mut self, font: &str) -> bool {
        self.shaper.has_font(font)
    }
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new()
    }
}
