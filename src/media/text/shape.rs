//! Characters become glyphs on lines. It is all in design units, so lines break alike on every screen.

use std::mem;
use std::ops::Range;

use glam::Vec2;
use icu_properties::CodePointSetData;
use icu_properties::props::EmojiPresentation;
use icu_segmenter::GraphemeClusterSegmenter;
use parley::{
    Alignment, AlignmentOptions, FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, GenericFamily, Layout,
    LayoutContext, OverflowWrap, PositionedLayoutItem, StyleProperty, TextWrapMode,
};

use super::glyph::Face;
use super::{Align, TextError, TextRequest};

const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';

/// A shaped text.
pub(super) struct Paragraph {
    pub(super) size: Vec2,
    pub(super) font_size: f32,
    pub(super) faces: Vec<Face>,
    pub(super) glyphs: Vec<ShapedGlyph>,
}

pub(super) struct ShapedGlyph {
    /// An index into the paragraph's faces.
    pub(super) face: usize,
    pub(super) id: u16,
    /// Its origin on the baseline.
    pub(super) pen: Vec2,
}

pub(super) struct Shaper {
    fonts: FontContext,
    context: LayoutContext<()>,
    pub(super) layout: Layout<()>,
}

impl Shaper {
    pub(super) fn new() -> Self {
        Self { fonts: FontContext::new(), context: LayoutContext::new(), layout: Layout::new() }
    }

    pub(super) fn has_font(&mut self, font: &str) -> bool {
        let collection = &mut self.fonts.collection;
        families(font).any(|family| match family {
            FontFamilyName::Named(name) => collection.family_by_name(&name).is_some(),
            FontFamilyName::Generic(generic) => collection.generic_families(generic).next().is_some(),
        })
    }

    pub(super) fn shape(&mut self, request: &TextRequest) -> Result<Paragraph, TextError> {
        if !self.has_font("sans-serif") {
            return Err(TextError::NoFonts);
        }
        self.lay_out(request);

        let size = Vec2::new(self.layout.width(), self.layout.height());
        let mut paragraph = Paragraph { size, font_size: request.style.size, faces: Vec::new(), glyphs: Vec::new() };
        for item in self.layout.lines().flat_map(|line| line.items()) {
            let PositionedLayoutItem::GlyphRun(run) = item else { continue };
            let face = Face::of(run.run());
            let face = paragraph.faces.iter().position(|known| known.id() == face.id()).unwrap_or_else(|| {
                paragraph.faces.push(face);
                paragraph.faces.len() - 1
            });
            let glyphs = run.positioned_glyphs();
            paragraph.glyphs.extend(glyphs.map(|it| ShapedGlyph {
                face,
                id: it.id as u16,
                pen: Vec2::new(it.x, it.y),
            }));
        }
        Ok(paragraph)
    }

    fn lay_out(&mut self, request: &TextRequest) {
        let style = &request.style;
        let width = request.width.filter(|width| width.is_finite()).map(|width| width.max(0.0));
        // fontconfig's sans-serif goes on to every font that adds a character, so it also serves as the fallback.
        let families: Vec<_> = families(&style.font).chain([GenericFamily::SansSerif.into()]).collect();
        // Fonts have no glyph for a tab or any other control, and would show an empty box.
        let text = request.text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\r'), " ");

        let mut builder = self.context.ranged_builder(&mut self.fonts, &text, 1.0, false);
        builder.push_default(FontFamily::List(families.into()));
        builder.push_default(StyleProperty::FontSize(style.size));
        builder.push_default(FontWeight::new(style.weight.into()));
        builder.push_default(if style.italic { FontStyle::Italic } else { FontStyle::Normal });
        builder.push_default(OverflowWrap::BreakWord);
        builder.push_default(if width.is_some() { TextWrapMode::Wrap } else { TextWrapMode::NoWrap });
        // Text fonts have line drawings of some emoji, which would otherwise win over a colour font's.
        for range in emoji(&text) {
            builder.push(GenericFamily::Emoji, range);
        }
        builder.build_into(&mut self.layout, &text);

        let alignment = match style.align {
            Align::Start => Alignment::Start,
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
        };
        self.layout.set_alignment(alignment, AlignmentOptions::default());
        self.layout.break_all_lines(width);
    }
}

fn families(font: &str) -> impl Iterator<Item = FontFamilyName<'_>> {
    FontFamilyName::parse_css_list(font).map_while(Result::ok)
}

/// The characters that are pictures by nature or by a variation selector, unlike a plain © or ★.
fn emoji(text: &str) -> impl Iterator<Item = Range<usize>> {
    let by_nature = CodePointSetData::new::<EmojiPresentation>();
    let ends = GraphemeClusterSegmenter::new().segment_str(text);
    ends.scan(0, |start, end| Some(mem::replace(start, end)..end)).filter(move |range| {
        let character = &text[range.clone()];
        !character.contains(AS_TEXT) && character.contains(|it| it == AS_EMOJI || by_nature.contains(it))
    })
}
