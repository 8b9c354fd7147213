//! Takes a value as a number or as a list, or says why it is neither.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::cell::{decimal_of, is_blank, text_of};
use super::date::Seconds;
use super::failure::{Failure, Outcome};
use super::number::Number;
use super::numeral::{self, Numeral};
use super::print::describe;
use super::run::Run;

pub(super) fn numeral(run: &Run, value: &Value) -> Numeral {
    if let Some(count) = Seconds::of(value) {
        return Numeral::Number(Number::Whole(run.clock.read(count).into()));
    }
    match text_of(value) {
        Some(text) => numeral::read(text, decimal_of(value)),
        None => Number::of(value).map_or(Numeral::Not, Numeral::Number),
    }
}

/// `value` as a number, or `None` if it is blank.
pub(super) fn number(run: &Run, value: &Value) -> Outcome<Option<Number>> {
    match numeral(run, value) {
        Numeral::Number(number) => Ok(Some(number)),
        _ if is_blank(value) => Ok(None),
        other => Err(not_a_number(value, other)),
    }
}

/// `value` as a count or a position, or `None` if it is blank.
pub(super) fn whole(run: &Run, value: &Value) -> Outcome<Option<i64>> {
    let Some(number) = number(run, value)? else { return Ok(None) };
    let whole = number.whole().map(|whole| whole.clamp((-i64::MAX).into(), i64::MAX.into()) as i64);
    let failure = || Failure::new(format!("{} is not a whole number", describe(value)), "add `| round` to it");
    whole.ok_or_else(failure).map(Some)
}

pub(super) fn not_a_number(value: &Value, numeral: Numeral) -> Failure {
    let shown = describe(value);
    match numeral {
        Numeral::Ambiguous => Failure::new(
            format!("{shown} could have decimals or thousands"),
            "give the `number` filter the decimal mark, as in `| number('.')`, or set `decimal` on its source",
        ),
        Numeral::Percent => Failure::new(
            format!("{shown} is a percentage, not a plain number"),
            "the `number` filter drops the % sign, so `| number / 100` is the fraction",
        ),
        _ => Failure::new(
            format!("{shown} is not a number"),
            "the `number` filter takes a number out of text, and `| number(default=0)` stands in where there is none",
        ),
    }
}

pub(super) fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

/// The elements of a list, the keys of a map, or the characters of text. Missing and null have none.
pub(super) fn list(run: &Run, value: &Value) -> Outcome<Vec<Value>> {
    if let Some(text) = text_of(value) {
        run.spend(text.len())?;
        return Ok(text.chars().map(Value::from).collect());
    }
    let not_a_list = |_| Failure::new(format!("{} is not a list", describe(value)), "put it in one with `[ ]`");
    value.try_iter().map_err(not_a_list)?.map(|element| run.touch(&element).map(|()| element)).collect()
}

/// The keys and values of a map. Missing and null have none.
pub(super) fn pairs(run: &Run, value: &Value) -> Outcome<Vec<(Value, Value)>> {
    match value.as_object().filter(|_| value.kind() == ValueKind::Map).and_then(|map| map.try_iter_pairs()) {
        Some(pairs) => pairs.map(|pair| run.spend(2).map(|()| pair)).collect(),
        None if is_blank(value) => Ok(Vec::new()),
        None => Err(Failure::new(format!("{} has no fields", describe(value)), "use one row, such as `menu[0]`")),
    }
}
