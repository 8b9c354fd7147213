//! The keys of each type of item that shows something of its own.

use std::sync::Arc;

use jiff::tz::TimeZone;

use super::Builder;
use crate::document::{Fault, Field, Fields, quoted};
use crate::media::{QrCode, TextStyle};
use crate::scene::Item;
use crate::scene::items::{Border, Clock, Fill, Group, Image, Qr, Rectangle, Text, Ticker};
use crate::show::value;
use crate::units::Color;

const MAX_TEXT_BYTES: usize = 100_000;
/// For a list of fonts or a clock's format.
const MAX_SETTING_BYTES: usize = 1000;
const MAX_FONT_SIZE: f64 = 10_000.0;
const MAX_SPEED: f64 = 100_000.0;
/// Each takes up to some milliseconds to encode.
const MAX_QR_CODES: usize = 1000;
const DEFAULT_SPEED: f32 = 120.0;
const DEFAULT_FORMAT: &str = "%H:%M";

pub(super) fn group(fields: &mut Fields) -> Item {
    Item::new(Group { radius: radius(fields) })
}

pub(super) fn rect(fields: &mut Fields) -> Item {
    let plain = Fill::Color(color(fields));
    let gradient = fields.get("gradient").and_then(|gradient| match fields.has("color") {
        true => gradient.fail(Fault::new("a `rect` has both a `color` and a `gradient`", "remove one of them")),
        false => gradient.parse(value::gradient),
    });
    let fill = gradient.map_or(plain, Fill::Gradient);
    Item::new(Rectangle { fill, radius: radius(fields), border: fields.get("border").and_then(border) })
}

fn border(field: Field) -> Option<Border> {
    let mut fields = field.fields("a border", "border: { width: 2, color: white }")?;
    let width = fields.require("width", "2").and_then(|width| width.parse(value::extent));
    let color = color(&mut fields);
    fields.finish();
    width.filter(|width| *width > 0.0).map(|width| Border { width, color })
}

fn radius(fields: &mut Fields) -> f32 {
    fields.parse("radius", value::extent).unwrap_or_default()
}

fn color(fields: &mut Fields) -> Color {
    fields.parse("color", value::color).unwrap_or(Color::WHITE)
}

impl<'a> Builder<'a> {
    pub(super) fn image(&mut self, fields: &mut Fields<'a>) -> Option<Item> {
        let source = fields.require("source", "photo.jpg").and_then(|source| self.files.picture(source));
        let (fit, radius) = (fields.parse("fit", value::fit).unwrap_or_default(), radius(fields));
        Some(Item::new(Image { source: source?, fit, radius }))
    }

    pub(super) fn text(&mut self, fields: &mut Fields<'a>) -> Item {
        let text = self.shared(words(fields));
        Item::new(Text { text, style: self.aligned_style(fields), color: color(fields) })
    }

    pub(super) fn clock(&mut self, fields: &mut Fields<'a>) -> Item {
        let format = self.shared(fields.get("format").and_then(clock_format).unwrap_or(DEFAULT_FORMAT));
        let zone = self.zone.get_or_insert_with(TimeZone::system).clone();
        Item::new(Clock { format, zone, style: self.aligned_style(fields), color: color(fields) })
    }

    pub(super) fn ticker(&mut self, fields: &mut Fields<'a>) -> Item {
        let line = words(fields).replace("\r\n", " ").replace(['\n', '\r'], " ");
        let text = Text { text: line.into(), style: self.text_style(fields), color: color(fields) };
        let speed = fields.parse("speed", |text| value::units(text, 0.01..=MAX_SPEED)).unwrap_or(DEFAULT_SPEED);
        Item::new(Ticker { text, speed, gap: fields.parse("gap", value::extent) })
    }

    pub(super) fn qr(&mut self, fields: &mut Fields<'a>) -> Option<Item> {
        let code = fields.require("text", "https://example.com").and_then(|text| self.code(text));
        let reveal = fields.parse("reveal", value::fraction).unwrap_or(1.0);
        Some(Item::new(Qr { code: code?, reveal }))
    }

    fn code(&mut self, field: Field<'a>) -> Option<Arc<QrCode>> {
        let text = field.text(MAX_TEXT_BYTES)?;
        if let Some(code) = self.codes.get(text) {
            return Some(code.clone());
        } else if text.is_empty() {
            return field.fail(Fault::new("a QR code's `text` is empty", "write what a phone should read"));
        } else if self.codes.len() >= MAX_QR_CODES {
            return field
                .fail(Fault::new(format!("the show has more than {MAX_QR_CODES} different QR codes"), "use fewer"));
        }
        match QrCode::encode(text) {
            Ok(code) => Some(self.codes.entry(text).or_insert(Arc::new(code)).clone()),
            Err(error) => field.fail(Fault::new(error.to_string(), "encode a link to the text instead")),
        }
    }

    fn shared(&mut self, text: &'a str) -> Arc<str> {
        self.texts.entry(text).or_insert_with(|| text.into()).clone()
    }

    fn text_style(&mut self, fields: &mut Fields<'a>) -> TextStyle {
        let default = &self.default_style;
        let named = fields.get("font").and_then(|font| Some((font.text(MAX_SETTING_BYTES)?, font.span())));
        let (families, span) = named.unwrap_or((&default.font, fields.whole.span()));
        TextStyle {
            font: self.files.font(families, span),
            size: fields.parse("font_size", |text| value::units(text, 0.1..=MAX_FONT_SIZE)).unwrap_or(default.size),
            weight: fields.parse("font_weight", value::font_weight).unwrap_or(default.weight),
            italic: fields.parse("font_style", value::is_italic).unwrap_or(default.italic),
            align: default.align,
        }
    }

    fn aligned_style(&mut self, fields: &mut Fields<'a>) -> TextStyle {
        let style = self.text_style(fields);
        TextStyle { align: fields.parse("align", value::align).unwrap_or(style.align), ..style }
    }
}

/// The `text` to show, without the line end that closes a `|` block.
fn words<'a>(fields: &mut Fields<'a>) -> &'a str {
    let text = fields.require("text", "Hello").and_then(|field| field.text(MAX_TEXT_BYTES)).unwrap_or_default();
    text.strip_suffix('\n').unwrap_or(text)
}

fn clock_format(field: Field<'_>) -> Option<&str> {
    const HELP: &str = "write strftime codes, such as `\"%H:%M\"` or `\"%A %-d %B\"`; `%%` is a percent sign";
    let format = field.text(MAX_SETTING_BYTES)?;
    if let Err(error) =
        jiff::fmt::strtime::format(format, &jiff::Timestamp::UNIX_EPOCH.to_zoned_datetime(TimeZone::UTC))
    {
        return field.fail(Fault::new(format!("{} is not a clock format: {error}", quoted(format)), HELP));
    }
    if !format.contains('%') {
        field.warning(Fault::new(format!("this clock will always show {}", quoted(format)), HELP));
    }
    Some(format.strip_suffix('\n').unwrap_or(format))
}
