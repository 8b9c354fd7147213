//! The keys of texts, clocks and tickers.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Builder;
use super::kinds::{MAX_TEXT_BYTES, color};
use super::text_style::{MAX_SETTING_BYTES, paragraph_style, vertical_align};
use crate::document::{Fault, Field, Fields, quoted};
use crate::locale::Locale;
use crate::media::{Lettering, LineHeight, Span, TextStyle};
use crate::scene::Item;
use crate::scene::items::{Clock, Text, Ticker};
use crate::show::value;

const MAX_SPANS: usize = 1000;
const MAX_SPEED: f64 = 100_000.0;
const DEFAULT_SPEED: f32 = 120.0;
const DEFAULT_FORMAT: &str = "%H:%M";

impl<'a> Builder<'a> {
    pub(super) fn text(&mut self, fields: &mut Fields<'a>) -> Item {
        let text = self.words(fields, false);
        let style = paragraph_style(fields, text.style);
        Item::new(Text { style, vertical_align: vertical_align(fields).unwrap_or(0.0), ..text })
    }

    pub(super) fn ticker(&mut self, fields: &mut Fields<'a>) -> Item {
        let mut text = self.words(fields, true);
        // A headline in another script must not move the line.
        (text.style.line_height, text.vertical_align) = (LineHeight::Steady, vertical_align(fields).unwrap_or(0.5));
        let speed = fields.parse("speed", |text| value::units(text, 0.01..=MAX_SPEED)).unwrap_or(DEFAULT_SPEED);
        Item::new(Ticker { text, speed, gap: fields.parse("gap", value::extent) })
    }

    pub(super) fn clock(&mut self, fields: &mut Fields<'a>) -> Item {
        let zone = fields.parse("timezone", value::time_zone);
        let zone = zone.unwrap_or_else(|| self.zone.get_or_insert_with(TimeZone::system).clone());
        let locale = fields.parse("locale", Locale::parse).unwrap_or_else(|| self.locale.clone());
        let format = fields.get("format").and_then(|format| clock_format(format, &locale)).unwrap_or(DEFAULT_FORMAT);
        // Digits of one width keep the rest of the line still.
        let (usual, color) = (Lettering { tabular: true, ..self.usual_lettering(&locale) }, color(fields));
        let style = self.text_style(fields, &usual, color);
        let style = paragraph_style(fields, style);
        self.files.note_text(&sample(&locale, format).unwrap_or_default(), &style, fields.whole);
        let vertical_align = vertical_align(fields).unwrap_or(0.0);
        Item::new(Clock { format: Text { text: self.shared(format), style, color, vertical_align }, zone, locale })
    }

    /// The `text` or the `spans`, and how their letters look.
    fn words(&mut self, fields: &mut Fields<'a>, is_one_line: bool) -> Text {
        let (usual, color) = (self.usual_lettering(&self.locale), color(fields));
        let mut style = self.text_style(fields, &usual, color);
        let (text, mention) = match fields.get("spans") {
            Some(spans) => {
                if let Some(text) = fields.get("text") {
                    text.error(Fault::new("this has both `text` and `spans`", "make the text the first of the spans"));
                }
                (self.spans(spans, &mut style, is_one_line).unwrap_or_default().into(), spans)
            }
            None => {
                let field = fields.require("text", "Hello");
                let text = field.and_then(|field| field.text(MAX_TEXT_BYTES)).map_or("", without_last_newline);
                (if is_one_line { one_line(text).into() } else { self.shared(text) }, field.unwrap_or(fields.whole))
            }
        };
        self.files.note_text(&text, &style, mention);
        Text { text, style, color, vertical_align: 0.0 }
    }

    /// Gives `style` the spans, and returns all their text.
    fn spans(&mut self, list: Field<'a>, style: &mut TextStyle, is_one_line: bool) -> Option<String> {
        let entries = list.list("[\"Tea \", { text: \"2.50\", color: gold }]")?;
        if entries.len() > MAX_SPANS {
            return list.fail(Fault::new(format!("a text has more than {MAX_SPANS} spans"), "use fewer"));
        }
        let (mut whole, mut spans) = (String::new(), Vec::new());
        for entry in entries {
            let (text, lettering, color) = if entry.is_mapping() {
                let mut fields = entry.fields("a span", "{ text: New, color: gold }")?;
                let text = fields.require("text", "Hello");
                let look = (self.lettering(&mut fields, &style.lettering), fields.parse("color", value::color));
                fields.finish();
                (text, look.0, look.1)
            } else {
                (Some(entry), style.lettering.clone(), None)
            };
            let text = text.and_then(|text| text.text(MAX_TEXT_BYTES)).unwrap_or_default();
            whole += &if is_one_line { one_line(text) } else { text.to_owned() };
            if whole.len() > MAX_TEXT_BYTES {
                return list
                    .fail(Fault::new(format!("the spans have more than {MAX_TEXT_BYTES} bytes"), "shorten them"));
            }
            spans.push(Span { end: whole.len(), lettering, color });
        }
        style.spans = spans.into();
        Some(without_last_newline(&whole).to_owned())
    }

    fn shared(&mut self, text: &'a str) -> Arc<str> {
        self.texts.entry(text).or_insert_with(|| text.into()).clone()
    }
}

/// That is the one which closes a `|` block.
fn without_last_newline(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

fn one_line(text: &str) -> String {
    text.replace("\r\n", " ").replace(['\n', '\r', '\u{2028}', '\u{2029}'], " ")
}

fn sample(locale: &Locale, format: &str) -> Result<String, String> {
    locale.format(&Timestamp::UNIX_EPOCH.to_zoned_datetime(TimeZone::UTC), format)
}

fn clock_format<'a>(field: Field<'a>, locale: &Locale) -> Option<&'a str> {
    const HELP: &str = "write strftime codes, such as `\"%H:%M\"` or `\"%A %-d %B\"`; `%%` is a percent sign";
    let format = field.text(MAX_SETTING_BYTES)?;
    if let Err(error) = sample(locale, format) {
        return field.fail(Fault::new(format!("{} is not a clock format: {error}", quoted(format)), HELP));
    }
    if !format.contains('%') {
        field.warning(Fault::new(format!("this clock will always show {}", quoted(format)), HELP));
    }
    Some(without_last_newline(format))
}
