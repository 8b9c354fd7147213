//! Numbers with units.

use std::ops::RangeInclusive;

use super::report::{Fault, quoted};
use super::value::is_not;

/// A kind of number: the suffixes that it may have, each with its factor, and how to write one.
pub(crate) struct Quantity {
    pub(crate) noun: &'static str,
    pub(crate) suffixes: &'static [(&'static str, f64)],
    pub(crate) help: &'static str,
}

const NUMBER: Quantity = Quantity { noun: "a number", suffixes: &[], help: "write digits, such as `2` or `0.5`" };
/// In seconds.
pub(crate) const DURATION: Quantity = Quantity {
    noun: "a duration",
    suffixes: &[("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0)],
    help: "write one number and its unit, such as `500ms`, `2.5s`, `10m`, `3h` or `400d`",
};

impl Quantity {
    pub(crate) fn read(&self, text: &str) -> Result<f64, Fault> {
        self.value(text).ok_or_else(|| {
            let comma = text.contains(',') && self.value(&text.replace(',', ".")).is_some();
            let help =
                if comma { "write a decimal point, and no comma between thousands: `1234.5`" } else { self.help };
            is_not(text, self.noun, help)
        })
    }

    fn value(&self, text: &str) -> Option<f64> {
        let digits = text.trim_end_matches(|last: char| last.is_ascii_alphabetic() || last == '%' || last == '°');
        let factor = match &text[digits.len()..] {
            "" => 1.0,
            suffix => self.suffixes.iter().find(|(name, _)| *name == suffix)?.1,
        };
        digits.trim_end().parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number * factor)
    }

    pub(crate) fn within(&self, text: &str, range: RangeInclusive<f64>) -> Result<f64, Fault> {
        let number = self.read(text)?;
        if range.contains(&number) {
            return Ok(number);
        }
        let help = format!("write a value from {} to {}", range.start(), range.end());
        Err(Fault::new(format!("{} is out of range", quoted(text)), help))
    }
}

pub(crate) fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, Fault> {
    NUMBER.within(text, range)
}
