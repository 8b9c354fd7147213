//! What can be asked of a text.

use std::hash::{Hash, Hasher};
use std::iter;
use std::sync::Arc;

use glam::Vec2;
pub use parley::Language;

use super::{Font, FontFile};
use crate::units::Color;

/// Where lines lie within the width of their text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// On the side where the writing starts.
    #[default]
    Start,
    /// On the other side.
    End,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
    /// On both sides, but for the last line of a paragraph.
    Justify,
}

/// The side from which paragraphs are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// That of each one's first letter.
    #[default]
    Auto,
    /// The left.
    LeftToRight,
    /// The right.
    RightToLeft,
}

/// The distance from one line to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LineHeight {
    /// What the fonts of each line ask for.
    #[default]
    Normal,
    /// What the first font asks for, whichever others stand in for it.
    Steady,
    /// A multiple of the font size.
    Times(f32),
}

/// What becomes of a text that is too large for its box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Overflow {
    /// It runs out of the bottom.
    #[default]
    Visible,
    /// It ends with an ellipsis.
    Ellipsis,
    /// It is made smaller, at most by this factor, and then ends with an ellipsis.
    Shrink(f32),
}

/// A line that goes with the letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Decoration {
    /// No line.
    #[default]
    None,
    /// Under them.
    Underline,
    /// Through them.
    LineThrough,
}

/// What may differ between the parts of one text, apart from colour.
#[derive(Clone, Debug)]
pub struct Lettering {
    /// The families to try.
    pub font: Font,
    /// The size of an em, in design units.
    pub size: f32,
    /// The CSS weight: 400 is normal and 700 bold.
    pub weight: u16,
    /// Whether it slants.
    pub italic: bool,
    /// The design units added after each letter.
    pub spacing: f32,
    /// Whether all digits are as wide as each other, in a font that offers the choice.
    pub tabular: bool,
    /// Its line.
    pub decoration: Decoration,
    /// The language, whose forms of the glyphs are used.
    pub language: Option<Language>,
}

impl Default for Lettering {
    fn default() -> Self {
        let (font, decoration) = ("sans-serif".into(), Decoration::None);
        Self { font, size: 48.0, weight: 400, italic: false, spacing: 0.0, tabular: false, decoration, language: None }
    }
}

/// A part of a text with a look of its own.
#[derive(Clone, Debug)]
pub struct Span {
    /// The byte at which it ends. It starts where the span before it ends.
    pub end: usize,
    /// Its look.
    pub lettering: Lettering,
    /// Its colour, unless that is the text's.
    pub color: Option<Color>,
}

/// A band around the letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextOutline {
    /// In design units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
    /// Whether it leaves out what the letters cover, for letters that can be seen through.
    pub hollow: bool,
}

/// As CSS's `text-shadow`.
#[derive(Clone, Copy, Debug)]
pub struct TextShadow {
    /// In design units.
    pub offset: Vec2,
    /// Twice the standard deviation of the blur, in design units.
    pub blur: f32,
    /// How far the letters grow before they are blurred.
    pub spread: f32,
    /// Its colour.
    pub color: Color,
}

/// How text looks, apart from its own colour.
#[derive(Clone, Debug, Default)]
pub struct TextStyle {
    /// For all that lies in no span.
    pub lettering: Lettering,
    /// From the start of the text.
    pub spans: Arc<[Span]>,
    /// Files whose families can be named as if they were installed, and which fill gaps in the others.
    pub nearby_fonts: Arc<[FontFile]>,
    /// Where its lines lie.
    pub align: Align,
    /// The side from which it is read.
    pub direction: Direction,
    /// How far apart its lines are.
    pub line_height: LineHeight,
    /// More lines than these are too many for its box.
    pub max_lines: Option<usize>,
    /// What it does when it is too large.
    pub overflow: Overflow,
    /// The band around its letters.
    pub outline: Option<TextOutline>,
    /// The shadows of its letters, from front to back.
    pub shadows: Arc<[TextShadow]>,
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
    /// The height beyond which it overflows.
    pub height: Option<f32>,
    /// Screen pixels per design unit, on whose grid the glyphs stand.
    pub scale: f32,
    /// How many times larger than that it will be seen. Its glyphs stand in the same places at any zoom.
    pub zoom: f32,
    /// The longest side that a glyph's bitmap may have.
    pub max_side: u32,
}

impl Lettering {
    fn identity(&self) -> impl Eq + Hash {
        let numbers = [self.size, self.spacing].map(f32::to_bits);
        (&self.font, numbers, self.weight, self.italic, self.tabular, self.decoration, self.language)
    }
}

impl Span {
    fn identity(&self) -> impl Eq + Hash {
        (self.end, &self.lettering, self.color.map(bits))
    }
}

impl TextShadow {
    fn identity(&self) -> impl Eq + Hash {
        ([self.offset.x, self.offset.y, self.blur, self.spread].map(f32::to_bits), bits(self.color))
    }
}

impl TextStyle {
    /// Its own, and those of its spans.
    pub fn letterings(&self) -> impl Iterator<Item = &Lettering> + Clone {
        iter::once(&self.lettering).chain(self.spans.iter().map(|span| &span.lettering))
    }

    fn identity(&self) -> impl Eq + Hash {
        let line_height = match self.line_height {
            LineHeight::Times(factor) => Ok(factor.to_bits()),
            other => Err(other == LineHeight::Steady),
        };
        let overflow = match self.overflow {
            Overflow::Shrink(least) => Ok(least.to_bits()),
            other => Err(other == Overflow::Ellipsis),
        };
        let outline = self.outline.map(|it| (it.width.to_bits(), bits(it.color), it.hollow));
        let lines = (self.align, self.direction, line_height, self.max_lines, overflow);
        (&self.lettering, &self.spans, &self.nearby_fonts, lines, outline, &self.shadows)
    }
}

impl TextRequest {
    fn identity(&self) -> impl Eq + Hash {
        let room = [self.width, self.height].map(|side| side.map(f32::to_bits));
        (&self.text, &self.style, room, [self.scale, self.zoom].map(f32::to_bits), self.max_side)
    }
}

fn bits(color: Color) -> [u32; 4] {
    color.0.map(f32::to_bits)
}

/// Compares floats by their bits, so that a request can be the key of a map.
macro_rules! key_by_identity {
    ($($type:ty),*) => {$(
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
    )*};
}

key_by_identity!(Lettering, Span, TextShadow, TextStyle, TextRequest);
