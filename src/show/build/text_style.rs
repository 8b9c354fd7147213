//! The keys that say how text looks.

use super::Builder;
use super::style::shadows;
use crate::document::{Fault, Field, Fields};
use crate::locale::Locale;
use crate::media::{Language, Lettering, LineHeight, Overflow, TextOutline, TextShadow, TextStyle};
use crate::scene::BoxShadow;
use crate::show::value::{self, text};
use crate::units::Color;

/// For a list of fonts or a clock's format.
pub(super) const MAX_SETTING_BYTES: usize = 1000;
const MAX_OUTLINE_WIDTH: f64 = 1000.0;
const MAX_LINES: f64 = 100_000.0;
/// Without `min_font_size`, text shrinks to this share of its size.
const USUAL_SHRINKAGE: f32 = 0.25;

impl<'a> Builder<'a> {
    pub(super) fn usual_lettering(&self, locale: &Locale) -> Lettering {
        let language = locale.language().and_then(|tag| Language::parse(&tag).ok());
        Lettering { language, ..self.default_style.lettering.clone() }
    }

    /// What texts, clocks and tickers all have. `color` is that of the letters.
    pub(super) fn text_style(&mut self, fields: &mut Fields<'a>, usual: &Lettering, color: Color) -> TextStyle {
        let lettering = self.lettering(fields, usual);
        TextStyle {
            nearby_fonts: self.files.nearby_fonts(),
            direction: fields.parse("direction", text::direction).unwrap_or_default(),
            outline: fields.get("outline").and_then(|field| outline(field, lettering.size, color)),
            shadows: shadows(fields).into_iter().map(shadow).collect(),
            lettering,
            ..self.default_style.clone()
        }
    }

    /// What a span may have too. A key that is missing has its `usual` value.
    pub(super) fn lettering(&mut self, fields: &mut Fields<'a>, usual: &Lettering) -> Lettering {
        let font = fields.get("font").and_then(|font| Some(self.files.font(font.text(MAX_SETTING_BYTES)?, font)));
        let size = fields.parse("font_size", |size| text::font_size(size, usual.size)).unwrap_or(usual.size);
        Lettering {
            font: font.unwrap_or_else(|| usual.font.clone()),
            size,
            weight: fields.parse("font_weight", text::font_weight).unwrap_or(usual.weight),
            italic: fields.parse("font_style", text::is_italic).unwrap_or(usual.italic),
            spacing: fields.parse("letter_spacing", |it| text::letter_spacing(it, size)).unwrap_or(usual.spacing),
            tabular: fields.switch("tabular_numbers").unwrap_or(usual.tabular),
            decoration: fields.parse("decoration", text::decoration).unwrap_or(usual.decoration),
            language: fields.parse("lang", text::language).or(usual.language),
        }
    }
}

/// Adds what only text of several lines has.
pub(super) fn paragraph_style(fields: &mut Fields, style: TextStyle) -> TextStyle {
    let size = style.lettering.size;
    let least = fields.get("min_font_size").and_then(|field| match field.parse(|it| text::font_size(it, size))? {
        least if least > size => field.fail(Fault::new("`min_font_size` is above `font_size`", "make it smaller")),
        least => Some(least / size),
    });
    let shrink = Overflow::Shrink(least.unwrap_or(USUAL_SHRINKAGE));
    let choices = [("visible", Overflow::Visible), ("ellipsis", Overflow::Ellipsis), ("shrink", shrink)];
    let overflow = fields.parse("overflow", |text| value::keyword(text, "overflow", &choices));
    let lines = |text: &str| match value::number(text, 1.0..=MAX_LINES)? {
        count if count.fract() == 0.0 => Ok(count as usize),
        _ => Err(value::is_not(text, "a whole number", "write a count of lines, such as `2`")),
    };
    TextStyle {
        align: fields.parse("align", text::align).unwrap_or_default(),
        line_height: fields.parse("line_height", |it| text::line_height(it, size)).unwrap_or(LineHeight::Normal),
        max_lines: fields.parse("max_lines", lines),
        overflow: overflow.or(least.and(Some(shrink))).unwrap_or_default(),
        ..style
    }
}

pub(super) fn vertical_align(fields: &mut Fields) -> Option<f32> {
    let choices = [("top", 0.0), ("center", 0.5), ("middle", 0.5), ("bottom", 1.0)];
    fields.parse("vertical_align", |text| value::keyword(text, "vertical alignment", &choices))
}

fn outline(field: Field, em: f32, letters: Color) -> Option<TextOutline> {
    let mut fields = field.fields("an outline", "outline: { width: 2, color: black }")?;
    let width = fields.parse("width", |text| value::units(text, 0.0..=MAX_OUTLINE_WIDTH)).unwrap_or(em / 24.0);
    let color = fields.parse("color", value::color).unwrap_or(Color::BLACK);
    fields.finish();
    (width > 0.0).then_some(TextOutline { width, color, hollow: !letters.is_opaque() })
}

fn shadow(BoxShadow { offset, blur, spread, color }: BoxShadow) -> TextShadow {
    TextShadow { offset, blur, spread: spread.max(0.0), color }
}
