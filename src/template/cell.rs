//! A spreadsheet's cell: text that may also be a number or a switch.

use std::fmt;
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};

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
    pub(super) fn text(&self) -> &str {
        self.text.as_str().unwrap_or_default()
    }

    pub(super) fn numeral(&self) -> Numeral {
        numeral::read(self.text(), self.decimal)
    }
}

impl Object for Cell {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        let text = self.text().trim();
        let is_word = ["", "false", "no"].iter().any(|word| text.eq_ignore_ascii_case(word));
        !(is_word || TRANSLATED_FALSE.contains(&text) || self.numeral() == Numeral::Number(Value::from(0)))
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.text())
    }
}
