//! Filters for lists and maps, and for values of any kind.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Arguments, Filter};
use crate::template::access::{attribute, entry};
use crate::template::cell::{is_blank, is_cell, is_nothing, text_of};
use crate::template::failure::{Failure, Outcome};
use crate::template::print::text;
use crate::template::reading::{is_list, list, pairs};
use crate::template::run::{MAX_DEPTH, Run, too_deep};

pub(super) const ALL: &[Filter] = &[
    Filter("default, d", &["default_value", "boolean"], |_, value, given| {
        Ok(if is_absent(value) || (given[1].is_true() && !value.is_true()) { &given[0] } else { value }.clone())
    }),
    Filter("bool", &[], |_, value, _| Ok(value.is_true().into())),
    Filter("attr", &["name"], |run, value, given| Ok(entry(run, value, &given[0])?.unwrap_or_default())),
    Filter("length, count", &[], |run, value, _| match value.len().filter(|_| text_of(value).is_none()) {
        Some(length) => Ok(length.into()),
        None => Ok(text(run, value)?.chars().count().into()),
    }),
    Filter("list", &[], |run, value, _| Ok(list(run, value)?.into())),
    Filter("first", &[], |run, value, _| end(run, value, 0)),
    Filter("last", &[], |run, value, _| end(run, value, -1)),
    Filter("reverse", &[], |run, value, _| match text_of(value) {
        Some(text) => Ok(text.chars().rev().collect::<String>().into()),
        None => Ok(list(run, value)?.into_iter().rev().collect()),
    }),
    Filter("items", &[], |run, value, _| Ok(pairs(run, value)?.into_iter().map(|(key, it)| vec![key, it]).collect())),
    Filter("join", &["d", "attribute"], join),
    Filter("batch", &["linecount", "fill_with"], batch),
    Filter("slice", &["slices", "fill_with"], slice),
    Filter("chain", &["*"], |run, value, given| Ok(lists(run, value, given)?.into_iter().flatten().collect())),
    Filter("zip", &["*"], |run, value, given| {
        let lists = lists(run, value, given)?;
        let rows = 0..lists.iter().map(Vec::len).min().unwrap_or(0);
        Ok(rows.map(|row| lists.iter().map(|list| list[row].clone()).collect::<Value>()).collect())
    }),
    Filter("tojson", &[], |run, value, _| {
        let json = serde_json::to_string(&plain(run, value, 0)?);
        Ok(json.map_err(|error| Failure::new(format!("the value is not JSON: {error}"), "use text as keys"))?.into())
    }),
];

/// Whether `default` replaces `value`. A blank cell is how a spreadsheet leaves something out.
pub(super) fn is_absent(value: &Value) -> bool {
    is_nothing(value) || (is_cell(value) && is_blank(value))
}

fn end(run: &Run, value: &Value, position: i32) -> Outcome {
    let value = if value.kind() == ValueKind::Map { &list(run, value)?.into() } else { value };
    Ok(entry(run, value, &position.into())?.unwrap_or_default())
}

/// Leaves out what is absent, so that no separator is doubled.
fn join(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let separator = given.text(run, 0, "")?;
    let mut parts = Vec::new();
    for element in if is_cell(value) { vec![value.clone()] } else { list(run, value)? } {
        let part = attribute(run, &element, &given[1])?;
        if !is_absent(&part) {
            parts.push(text(run, &part)?);
        }
    }
    run.allot(parts.len().saturating_mul(separator.len()))?;
    Ok(parts.join(&separator).into())
}

fn lists(run: &Run, value: &Value, given: &Arguments) -> Outcome<Vec<Vec<Value>>> {
    [value].into_iter().chain(&given.positional).map(|value| list(run, value)).collect()
}

fn at_least_one(run: &Run, given: &Arguments) -> Outcome<usize> {
    let count = Some(given.count(run, 0, 0)?).filter(|count| *count > 0);
    count.ok_or_else(|| Failure::new("`batch` and `slice` need a count", "give one of 1 or more, as in `batch(3)`"))
}

fn filled(run: &Run, part: &[Value], length: usize, filler: &Value) -> Outcome {
    let length = if is_nothing(filler) { part.len() } else { length };
    run.spend(length.saturating_add(1))?;
    Ok(part.iter().chain(std::iter::repeat(filler)).take(length).collect())
}

fn batch(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let length = at_least_one(run, given)?;
    list(run, value)?.chunks(length).map(|part| filled(run, part, length, &given[1])).collect()
}

fn slice(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let (count, elements) = (at_least_one(run, given)?, list(run, value)?);
    run.spend(count)?;
    let start = |part: usize| part * (elements.len() / count) + part.min(elements.len() % count);
    let longest = elements.len().div_ceil(count);
    (0..count).map(|part| filled(run, &elements[start(part)..start(part + 1)], longest, &given[1])).collect()
}

/// `value` with text in place of its cells and dates.
fn plain(run: &Run, value: &Value, depth: usize) -> Outcome {
    let inner = |element: &Value| if depth < MAX_DEPTH { plain(run, element, depth + 1) } else { Err(too_deep()) };
    match value.kind() {
        ValueKind::Map => {
            let pairs = pairs(run, value)?.into_iter().map(|(key, element)| Ok((text(run, &key)?, inner(&element)?)));
            Ok(Value::from_pairs(pairs.collect::<Outcome<Vec<_>>>()?))
        }
        _ if is_list(value) => list(run, value)?.iter().map(inner).collect(),
        ValueKind::Plain | ValueKind::String => Ok(text(run, value)?.into()),
        _ => Ok(value.clone()),
    }
}
