//! JSON, whose numbers keep their spelling.

use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Budget, Outline, Parsed};
use crate::data::trouble::Trouble;
use crate::template::{Decimal, Value, cell};

pub(super) fn read(text: &str) -> Result<Parsed, Trouble> {
    let whole = serde_json::from_str(text).map_err(invalid)?;
    Ok(Parsed::new(value(whole, 0, &mut Budget::default())?, Outline::Tree))
}

/// A number that prints as it was written: `4.50`, where a float would print `4.5`.
pub(super) fn number(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(whole), _) if whole.to_string() == text => Value::from(whole),
        (_, Ok(number)) if text.contains(['e', 'E']) && number.is_finite() => Value::from(number),
        _ => cell(text, Decimal::Point),
    }
}

fn invalid(error: serde_json::Error) -> Trouble {
    let help = if error.is_eof() {
        "it is cut off, or a bracket is not closed"
    } else {
        "check the quotes and commas there; JSON allows no comments, code fences, NaN or comma before a closing bracket"
    };
    Trouble::new(format!("it is not valid JSON: {error}"), help)
}

fn value(raw: &RawValue, depth: usize, budget: &mut Budget) -> Result<Value, Trouble> {
    budget.enter(depth)?;
    Ok(match raw.get() {
        "null" => Value::from(()),
        text @ ("true" | "false") => Value::from(text == "true"),
        text if text.starts_with('"') => Value::from(serde_json::from_str::<Lossy>(text).map_err(invalid)?.0),
        text if text.starts_with(['[', '{']) => {
            let mut inside = Inside { depth: depth + 1, budget, trouble: None };
            let read = raw.deserialize_any(&mut inside);
            read.map_err(|error| inside.trouble.unwrap_or_else(|| invalid(error)))?
        }
        text => number(text),
    })
}

/// A string that may hold half an emoji, as when a server shortens a text.
struct Lossy(String);

impl<'de> serde::Deserialize<'de> for Lossy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self(String::new()))
    }
}

impl Visitor<'_> for Lossy {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(bytes.utf8_chunks().map(|chunk| chunk.valid()).collect()))
    }
}

/// Reads what an array or an object holds, in its order.
struct Inside<'a> {
    depth: usize,
    budget: &'a mut Budget,
    trouble: Option<Trouble>,
}

impl Inside<'_> {
    fn value<E: Error>(&mut self, raw: &RawValue) -> Result<Value, E> {
        value(raw, self.depth, self.budget).map_err(|trouble| E::custom(self.trouble.insert(trouble)))
    }
}

impl<'de> Visitor<'de> for &mut Inside<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Value, A::Error> {
        let mut values = Vec::new();
        while let Some(raw) = elements.next_element()? {
            values.push(self.value(raw)?);
        }
        Ok(Value::from(values))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut pairs = Vec::new();
        while let Some((key, raw)) = entries.next_entry::<String, _>()? {
            pairs.push((key, self.value(raw)?));
        }
        Ok(Value::from_pairs(pairs))
    }
}
