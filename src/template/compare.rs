//! `==`, `<` and `in`.

use std::cmp::Ordering;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::access;
use super::calendar;
use super::cell::{is_blank, is_cell, is_nothing, text_of};
use super::date::{Moment, Seconds};
use super::failure::{Failure, Outcome};
use super::number::Number;
use super::numeral::{self, Numeral};
use super::order::Key;
use super::print::{describe, text};
use super::reading::{self, is_list, list, not_a_number, number, pairs};
use super::run::{MAX_DEPTH, Run, too_deep};

pub(super) fn equal(run: &Run, left: &Value, right: &Value) -> Outcome<bool> {
    equal_within(run, left, right, 0)
}

fn equal_within(run: &Run, left: &Value, right: &Value, depth: usize) -> Outcome<bool> {
    if depth > MAX_DEPTH {
        return Err(too_deep());
    }
    if is_nothing(left) || is_nothing(right) {
        return Ok(is_nothing(left) && is_nothing(right));
    }
    if let (Some(one), Some(other)) = (text_of(left), text_of(right)) {
        run.scan(one.len().min(other.len()))?;
        let is_only_text = !(is_cell(left) || is_cell(right)) || numeral::is_code(one) || numeral::is_code(other);
        if one == other || is_only_text {
            return Ok(one == other);
        }
        match (calendar::spelt(&run.clock, one), calendar::spelt(&run.clock, other)) {
            (Ok(None), _) | (_, Ok(None)) | (Err(_), Err(_)) => {}
            (one, other) => {
                return Ok(one?.zip(other?).is_some_and(|(one, other)| one.compare(other, &run.clock).is_eq()));
            }
        }
    }
    if let Some(equal) = is_switch(left, right).or_else(|| is_switch(right, left)) {
        return Ok(equal);
    }
    if let Some(order) = by_clock(run, left, right)? {
        return Ok(order.is_eq());
    }
    let all = |pairs: &mut dyn Iterator<Item = (Value, Value)>| {
        let mut verdicts = pairs.map(|(one, other)| equal_within(run, &one, &other, depth + 1));
        verdicts.find(|verdict| !matches!(verdict, Ok(true))).unwrap_or(Ok(true))
    };
    if is_list(left) && is_list(right) {
        let (one, other) = (list(run, left)?, list(run, right)?);
        return Ok(one.len() == other.len() && all(&mut one.into_iter().zip(other))?);
    }
    if left.kind() == ValueKind::Map && right.kind() == ValueKind::Map {
        let with_other = |(key, one)| (one, right.get_item(&key).unwrap_or_default());
        return Ok(left.len() == right.len() && all(&mut pairs(run, left)?.into_iter().map(with_other))?);
    }
    match (reading::numeral(run, left), reading::numeral(run, right)) {
        (Numeral::Number(one), Numeral::Number(other)) => Ok(one == other),
        (Numeral::Not, _) | (_, Numeral::Not) => Ok(false),
        (Numeral::Percent, Numeral::Percent) => Ok(order(run, left, right)? == Some(Ordering::Equal)),
        (Numeral::Number(_), unclear) => Err(not_a_number(right, unclear)),
        (unclear, _) => Err(not_a_number(left, unclear)),
    }
}

/// Whether `text` says what `switch` does, if they are text and a switch.
fn is_switch(text: &Value, switch: &Value) -> Option<bool> {
    let word = text_of(text).filter(|_| switch.kind() == ValueKind::Bool)?;
    let spelling = if switch.is_true() { "true" } else { "false" };
    Some(if is_cell(text) { text.is_true() == switch.is_true() } else { word.eq_ignore_ascii_case(spelling) })
}

/// `None` if either side is blank, which is neither less nor more than anything.
pub(super) fn order(run: &Run, left: &Value, right: &Value) -> Outcome<Option<Ordering>> {
    if is_blank(left) || is_blank(right) {
        return Ok(None);
    }
    if let Some(order) = by_clock(run, left, right)? {
        return Ok(Some(order));
    }
    if let Some(other) = Moment::of(left).map(|_| right).or(Moment::of(right).map(|_| left)) {
        return Err(not_a_date(other));
    }
    let numerals = (reading::numeral(run, left), reading::numeral(run, right));
    let are_texts = text_of(left).zip(text_of(right));
    if let Some((one, other)) = are_texts {
        match (calendar::spelt(&run.clock, one)?, calendar::spelt(&run.clock, other)?) {
            (Some(one), Some(other)) => return Ok(Some(one.compare(other, &run.clock))),
            (Some(_), None) => return Err(not_a_date(right)),
            (None, Some(_)) => return Err(not_a_date(left)),
            (None, None) => {}
        }
    }
    let are_words = matches!(numerals, (Numeral::Not, Numeral::Not) | (Numeral::Percent, Numeral::Percent));
    if (are_texts.is_some() && are_words) || (is_list(left) && is_list(right)) {
        return Ok(Some(Key::of(run, left, false)?.cmp(&Key::of(run, right, false)?)));
    }
    Ok(Some(number(run, left)?.cmp(&number(run, right)?)))
}

pub(super) fn not_a_date(value: &Value) -> Failure {
    let help = "write it like `2027-03-28`, `17:30` or both, or give its format: `| as_date('%d %B %Y')`";
    Failure::new(format!("{} is not a date or a time", describe(value)), help)
}

/// Compares where a side is a date or follows the clock, which notes when the answer will change.
fn by_clock(run: &Run, left: &Value, right: &Value) -> Outcome<Option<Ordering>> {
    let clock = &run.clock;
    if Moment::of(left).or(Moment::of(right)).is_some() {
        let both = calendar::when(clock, left)?.zip(calendar::when(clock, right)?);
        return Ok(both.map(|(one, other)| one.compare(other, clock)));
    }
    let against = |count: &Value, mark| Some(clock.compare(Seconds::of(count)?, Number::of(mark)?.real()));
    Ok(against(left, right).or_else(|| against(right, left).map(Ordering::reverse)))
}

pub(super) fn is_in(run: &Run, part: &Value, whole: &Value) -> Outcome<bool> {
    if whole.kind() == ValueKind::Map {
        return Ok(access::entry(run, whole, part)?.is_some());
    }
    if !is_list(whole) {
        return Ok(!is_nothing(part) && !is_nothing(whole) && text(run, whole)?.contains(&text(run, part)?));
    }
    for element in whole.try_iter()? {
        run.touch(part).and(run.touch(&element))?;
        if equal(run, part, &element)? {
            return Ok(true);
        }
    }
    Ok(false)
}
