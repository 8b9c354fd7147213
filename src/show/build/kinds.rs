//! The keys of groups, rectangles and QR codes.

use std::sync::Arc;

use super::Builder;
use crate::document::{Fault, Field, Fields};
use crate::media::QrCode;
use crate::scene::Item;
use crate::scene::items::{Border, Fill, Group, Qr, Rectangle};
use crate::show::value;
use crate::units::Color;

pub(super) const MAX_TEXT_BYTES: usize = 100_000;
/// Each takes up to some milliseconds to encode.
const MAX_QR_CODES: usize = 1000;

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

pub(super) fn border(field: Field) -> Option<Border> {
    let mut fields = field.fields("a border", "border: { width: 2, color: white }")?;
    let width = fields.require("width", "2").and_then(|width| width.parse(value::extent));
    let color = color(&mut fields);
    fields.finish();
    width.filter(|width| *width > 0.0).map(|width| Border { width, color })
}

pub(super) fn radius(fields: &mut Fields) -> f32 {
    fields.parse("radius", value::extent).unwrap_or_default()
}

pub(super) fn color(fields: &mut Fields) -> Color {
    fields.parse("color", value::color).unwrap_or(Color::WHITE)
}

impl<'a> Builder<'a> {
    pub(super) fn qr(&mut self, fields: &mut Fields<'a>) -> Option<Item> {
        let code = fields.require("text", "https://example.com").and_then(|text| self.code(text));
        let reveal = fields.parse("reveal", value::fraction).unwrap_or(1.0);
        Some(Item::new(Qr { code: code?, reveal }))
    }

    fn code(&mut self, field: Field<'a>) -> Option<Arc<QrCode>> {
        let text = field.text(MAX_TEXT_BYTES).filter(|_| !field.is_blank())?;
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
}
