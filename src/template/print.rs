//! Values as text.

use minijinja::Value;
use minijinja::value::ValueKind;

use super::cell::text_of;
use super::clock::{Clock, Unit};
use super::date::{Moment, Seconds};
use super::failure::Outcome;
use super::number::Number;
use super::run::{MAX_DEPTH, MAX_TEXT_BYTES, Run, too_deep, too_long};
use crate::document::quoted;

const MOMENT: &str = "%Y-%m-%d %H:%M";

/// A template's result as a screen shows it. Missing and null are nothing, and a list is its elements between commas.
pub fn print(value: &Value) -> String {
    let mut text = String::new();
    // A template's result is within the limits. Any other value is cut short at them.
    write(&mut text, value, None, 0).ok();
    text
}

/// `value` as text, within an evaluation.
pub(super) fn text(run: &Run, value: &Value) -> Outcome<String> {
    let mut text = String::new();
    write(&mut text, value, Some(run), 0)?;
    run.allot(text.len())?;
    Ok(text)
}

/// `value` for a message.
pub(super) fn describe(value: &Value) -> String {
    match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => "a list".to_owned(),
        ValueKind::Map => "a set of fields".to_owned(),
        ValueKind::Undefined | ValueKind::None => "nothing".to_owned(),
        _ if Moment::of(value).is_some() => "a date".to_owned(),
        _ if Seconds::of(value).is_some() => "a number of seconds".to_owned(),
        _ => quoted(&text_of(value).map_or_else(|| print(value), str::to_owned)),
    }
}

fn write(out: &mut String, value: &Value, run: Option<&Run>, depth: usize) -> Outcome<()> {
    if depth > MAX_DEPTH {
        return Err(too_deep());
    }
    if let Some(text) = text_of(value) {
        out.push_str(text);
    } else if let Some(Moment { time, zone }) = value.downcast_object_ref() {
        let outside = Clock::new(jiff::Timestamp::UNIX_EPOCH, zone.clone().unwrap_or(jiff::tz::TimeZone::UTC));
        let clock = run.map_or(&outside, |run| &run.clock);
        out.push_str(&clock.local(*time, Unit::Minute)?.strftime(MOMENT).to_string());
    } else if let Some((count, run)) = Seconds::of(value).zip(run) {
        out.push_str(&run.clock.read(count).to_string());
    } else if value.kind() == ValueKind::Bool {
        out.push_str(if value.is_true() { "true" } else { "false" });
    } else if let Some(number) = Number::of(value) {
        out.push_str(&number.to_string());
    } else if let Some(pairs) = value.as_object().and_then(|object| object.try_iter_pairs()) {
        for (position, (key, element)) in pairs.enumerate() {
            run.map_or(Ok(()), |run| run.spend(1))?;
            out.push_str(if position > 0 { ", " } else { "" });
            if value.kind() == ValueKind::Map {
                write(out, &key, run, depth + 1)?;
                out.push_str(": ");
            }
            write(out, &element, run, depth + 1)?;
        }
    }
    if out.len() > MAX_TEXT_BYTES { Err(too_long()) } else { Ok(()) }
}
