//! Names, fields and positions. Anything inside a missing value is missing too.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::cell::{is_blank, text_of};
use super::date::Moment;
use super::failure::Outcome;
use super::number::Number;
use super::numeral::{self, Numeral};
use super::print::text;
use super::reading::{self, is_list, not_a_number};
use super::run::{Path, Run};
use super::world::{Globals, Scope};

/// How far a path leads through plain lists and maps.
pub(super) struct Reach<'a> {
    pub(super) value: Value,
    /// The keys that are left, of which `value` does not plainly have the first.
    pub(super) rest: &'a [Value],
}

impl<'a> Reach<'a> {
    pub(super) fn of(path: &'a Path, globals: &Globals, scope: &Scope) -> Self {
        let value = scope.get(&path.name).or_else(|| globals.values.get(&path.name));
        let mut reach = Self { value: value.cloned().unwrap_or_default(), rest: &path.keys };
        while let [key, rest @ ..] = reach.rest
            && matches!(reach.value.kind(), ValueKind::Map | ValueKind::Seq)
            && let Some(value) = found(&reach.value, key)
        {
            reach = Self { value, rest };
        }
        reach
    }

    /// Whether it ends at a map that lacks the next field, whose other fields are then of no concern.
    pub(super) fn is_dead_end(&self) -> bool {
        let is_field = |key: &Value| key.as_str().is_some_and(|name| !name.starts_with(|it: char| it.is_ascii_digit()));
        self.value.kind() == ValueKind::Map && self.rest.first().is_some_and(is_field)
    }

    /// All that the path's value depends on.
    pub(super) fn witness(&self) -> (Value, usize) {
        (if self.is_dead_end() { Value::UNDEFINED } else { self.value.clone() }, self.rest.len())
    }
}

/// The value of the template's path at `position`.
pub(super) fn read(run: &Run, position: usize) -> Outcome {
    let Some(path) = run.paths.get(position) else { return Ok(Value::UNDEFINED) };
    run.log().reads.insert(position);
    let reach = Reach::of(path, &run.globals, &run.scope);
    if reach.is_dead_end() {
        return Ok(Value::UNDEFINED);
    }
    reach.rest.iter().try_fold(reach.value, |value, key| field(run, &value, key))
}

/// As [`entry`], for a key that the template spells out, and so may have misspelt.
pub(super) fn field(run: &Run, value: &Value, key: &Value) -> Outcome {
    let entry = entry(run, value, key)?;
    if let Some(name) = key.as_str() {
        let lookups = &mut run.log().lookups;
        if entry.is_some() { lookups.hit(name) } else { lookups.miss(name, value) }
    }
    Ok(entry.unwrap_or_default())
}

/// What a filter's `attribute` names in `value`, such as `price` or `route.stops.0`. With none, that is `value`.
pub(super) fn attribute(run: &Run, value: &Value, attribute: &Value) -> Outcome {
    let found = match text_of(attribute) {
        Some(names) => {
            run.spend(names.len() / 8)?;
            names.split('.').try_fold(value.clone(), |value, name| field(run, &value, &Value::from(name.trim())))?
        }
        None if is_blank(attribute) => value.clone(),
        None => field(run, value, attribute)?,
    };
    run.touch(&found).map(|()| found)
}

/// `value[key]`
pub(super) fn entry(run: &Run, value: &Value, key: &Value) -> Outcome<Option<Value>> {
    if is_blank(value) || key.is_undefined() {
        return Ok(None);
    }
    if let Some((time, name)) = Moment::of(value).zip(text_of(key)) {
        return Moment::part(&run.clock, time, name);
    }
    if let Some(entry) = text_of(key).and_then(|name| found(value, &Value::from(name))) {
        return Ok(Some(entry));
    }
    let position = match reading::numeral(run, key) {
        Numeral::Number(number) => number.whole().map_or(number, Number::Whole),
        Numeral::Ambiguous if is_list(value) => return Err(not_a_number(key, Numeral::Ambiguous)),
        _ => return Ok(None),
    };
    if value.kind() == ValueKind::Map {
        // JSON's keys are text, and YAML's may be numbers.
        let is_code = text_of(key).is_some_and(numeral::is_code);
        let as_text = || found(value, &Value::from(position.to_string())).filter(|_| !is_code);
        return Ok(found(value, &position.into()).or_else(as_text));
    }
    let value = if text_of(value).is_some() { &text(run, value)?.into() } else { value };
    Ok(found(value, &position.into()))
}

fn found(value: &Value, key: &Value) -> Option<Value> {
    value.get_item(key).ok().filter(|entry| !entry.is_undefined())
}
