//! A spreadsheet's cell: text that may also be a number or a switch.

use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};

use super::number::Number;
use super::numeral::{self, Decimal, Numeral};

/// What spreadsheet programs save for `FALSE` in other languages.
const TRANSLATED_FALSE: &[&str] = &["FALSCH", "FALSK", "FALSKT", "FALSO", "FAUX", "FAŁSZ", "ONWAAR"];

/// A spreadsheet's cell. It prints as typed, and is a number where a template uses it as one.
pub fn cell(text: &str, decimal: Decimal) -> Value {
    Value::from_object(Cell { text: Value::from(text), decimal })
}

#[derive(Debug, PartialEq)]
pub(super) struct Cell {
    /// A string, which is held in place if it is short.
    text: Value,
    decimal: Decimal,
}

impl Cell {
    fn text(&self) -> &str {
        self.text.as_str().unwrap_or_default()
    }
}

/// The text of a string or a cell.
pub(super) fn text_of(value: &Value) -> Option<&str> {
    value.as_str().or_else(|| value.downcast_object_ref::<Cell>().map(Cell::text))
}

pub(super) fn decimal_of(value: &Value) -> Decimal {
    value.downcast_object_ref::<Cell>().map_or(Decimal::Unknown, |cell| cell.decimal)
}

pub(super) fn is_cell(value: &Value) -> bool {
    value.downcast_object_ref::<Cell>().is_some()
}

/// Whether `value` is missing or null.
pub(super) fn is_nothing(value: &Value) -> bool {
    value.is_undefined() || value.is_none()
}

/// Whether `value` is missing, null or only spaces.
pub(super) fn is_blank(value: &Value) -> bool {
    is_nothing(value) || text_of(value).is_some_and(|text| text.trim().is_empty())
}

impl Object for Cell {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        let text = self.text().trim();
        let is_word = ["", "false", "no"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_zero = numeral::read(text, self.decimal) == Numeral::Number(Number::Whole(0));
        !(is_word || is_zero || TRANSLATED_FALSE.contains(&text))
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.text())
    }
}
