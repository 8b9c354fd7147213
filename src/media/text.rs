//! Text, shaped and rasterised.
//!
//! `shape` turns characters into glyphs, with the `fonts` that have them. `lines` breaks those into lines that fit,
//! `place` gives each glyph its position, and `raster` its bitmaps.

mod extent;
mod font;
mod fonts;
mod glyph;
mod lines;
mod mask;
mod missing;
mod paragraphs;
mod place;
mod raster;
mod shape;
mod style;

use std::cmp::Reverse;
use std::sync::Arc;

use glam::Vec2;

pub use self::extent::TextExtent;
pub use self::font::{Family, Font, FontError, FontFile, MAX_FONT_BYTES, is_font_name};
pub use self::glyph::GlyphKey;
pub use self::missing::MissingCharacters;
pub use self::place::Word;
use self::raster::Rasteriser;
use self::shape::Shaper;
pub use self::style::{
    Align, Decoration, Direction, Language, Lettering, LineHeight, Overflow, Span, TextOutline, TextRequest,
    TextShadow, TextStyle,
};
use super::Bitmap;
use crate::units::{Color, Rect};

const MAX_TEXT_BYTES: usize = 100_000;
const MAX_FONT_SIZE: f32 = 100_000.0;

/// A text as bitmaps and their places, all in design units.
#[derive(Clone, Debug)]
pub struct ShapedText {
    /// The advance of the widest line and the height of all lines. The scale changes neither.
    pub size: Vec2,
    /// Whether its first paragraph is read from the right.
    pub is_right_to_left: bool,
    /// Line by line from the left: first the shadows, then the outlines, then the letters.
    pub marks: Vec<Mark>,
    /// Those of a text of one line, in the order in which they come when it is read.
    pub words: Vec<Word>,
    /// What is drawn as an empty box.
    pub missing: MissingCharacters,
}

/// A glyph, its outline or shadow, or a line under or through some glyphs.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The middle of its character, from the text's left. An `f32` is too coarse for the far end of a long line.
    pub x: f64,
    /// Its place: across from `x`, and down from the text's top.
    pub rect: Rect,
    /// What lies over what.
    pub layer: Layer,
    /// Its colour, unless that is the text's.
    pub color: Option<Color>,
    /// Coverage, or translucent colour for an emoji. The key is the same only for the same bitmap. A line has none.
    pub glyph: Option<(GlyphKey, Arc<Bitmap>)>,
}

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// One of the style's shadows, of all glyphs.
    Shadow(Reverse<u8>),
    /// Their outlines.
    Outline,
    /// The glyphs.
    Letters,
    /// The lines under and through them.
    Rules,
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

/// Sets text with the system's fonts and a show's own, and remembers recent glyphs.
pub struct Typesetter {
    shaper: Shaper,
    rasteriser: Rasteriser,
}

impl Typesetter {
    /// Asks fontconfig which fonts there are.
    pub fn new() -> Self {
        Self { shaper: Shaper::new(), rasteriser: Rasteriser::default() }
    }

    /// Shapes, wraps and rasterises a text. At a scale too small to see, it has a size but no marks.
    pub fn set(&mut self, request: &TextRequest) -> Result<ShapedText, TextError> {
        self.prepare(&request.text, &request.style)?;
        let (text, lines) = self.shaper.fit(request);
        let placed = place::place(&text, &lines);
        let marks = self.rasteriser.rasterise(&placed, request);
        let (words, missing) = (placed.words, placed.missing);
        Ok(ShapedText { size: lines.size(), is_right_to_left: lines.is_right_to_left(), marks, words, missing })
    }

    /// Shapes a text, and draws nothing.
    pub fn measure(&mut self, text: &str, style: &TextStyle) -> Result<TextExtent, TextError> {
        self.prepare(text, style)?;
        Ok(TextExtent::new(self.shaper.shape(text, style, true), style.clone()))
    }

    /// Whether any family of `font` is installed, or among the files that lie `nearby`.
    pub fn has_font(&mut self, font: &Font, nearby: &Arc<[FontFile]>) -> bool {
        self.shaper.fonts.prepare(nearby, [font]);
        self.shaper.fonts.has(font)
    }

    /// The names of all the families that it has been able to use.
    pub fn family_names(&mut self) -> Vec<String> {
        self.shaper.fonts.family_names()
    }

    fn prepare(&mut self, text: &str, style: &TextStyle) -> Result<(), TextError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(TextError::TooLong(text.len()));
        }
        if let Some(lettering) = style.letterings().find(|it| !(0.0..=MAX_FONT_SIZE).contains(&it.size)) {
            return Err(TextError::FontSize(lettering.size));
        }
        self.shaper.fonts.prepare(&style.nearby_fonts, style.letterings().map(|lettering| &lettering.font));
        if self.shaper.fonts.is_empty() { Err(TextError::NoFonts) } else { Ok(()) }
    }
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new()
    }
}
