//! The keys of texts, clocks and tickers.

use std::sync::Arc;

use jiff::tz::TimeZone;

use super::Builder;
use super::kinds::{MAX_TEXT_BYTES, color};
use crate::document::{Fault, Field, Fields, quoted};
use crate::locale::Locale;
use crate::media::TextStyle;
use crate::scene::Item;
use crate::scene::items::{Clock, Text, Ticker};
use crate::show::value;

/// For a list of fonts or a clock's format.
const MAX_SETTING_BYTES: usize = 1000;
const MAX_FONT_SIZE: f64 = 10_000.0;
const MAX_SPEED: f64 = 100_000.0;
const DEFAULT_SPEED: f32 = 120.0;
const DEFAULT_FORMAT: &str = "%H:%M";

impl<'a> Builder<'a> {
    pub(super) fn text(&mut self, fields: &mut Fields<'a>) -> Item {
        let text = self.shared(words(fields));
        Item::new(Text { text, style: self.aligned_style(fields), color: color(fields) })
    }

    pub(super) fn clock(&mut self, fields: &mut Fields<'a>) -> Item {
        let format = self.shared(fields.get("format").and_then(clock_format).unwrap_or(DEFAULT_FORMAT));
        let zone = self.zone.get_or_insert_with(TimeZone::system).clone();
        let locale = fields.parse("locale", Locale::parse).unwrap_or_else(|| self.locale.clone());
        Item::new(Clock { format, zone, locale, style: self.aligned_style(fields), color: color(fields) })
    }

    pub(super) fn ticker(&mut self, fields: &mut Fields<'a>) -> Item {
        let line = words(fields).replace("\r\n", " ").replace(['\n', '\r'], " ");
        let text = Text { text: line.into(), style: self.text_style(fields), color: color(fields) };
        let speed = fields.parse("speed", |text| value::units(text, 0.01..=MAX_SPEED)).unwrap_or(DEFAULT_SPEED);
        Item::new(Ticker { text, speed, gap: fields.parse("gap", value::extent) })
    }

    fn shared(&mut self, text: &'a str) -> Arc<str> {
        self.texts.entry(text).or_insert_with(|| text.into()).clone()
    }

    fn text_style(&mut self, fields: &mut Fields<'a>) -> TextStyle {
        let default = &self.default_style;
        let named = fields.get("font").and_then(|font| Some((font.text(MAX_SETTING_BYTES)?, font)));
        let (families, span) = named.unwrap_or((&default.font, fields.whole));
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
