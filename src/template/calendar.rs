//! Reads dates and times of day from text and numbers.

use std::cmp::Ordering;

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::fmt::rfc2822;
use minijinja::Value;

use super::cell::text_of;
use super::clock::{Clock, Ticking, Unit, out_of_range};
use super::date::{Moment, Seconds};
use super::failure::{Failure, Outcome};
use super::number::Number;
use super::numeral::is_digits;
use crate::document::quoted;

const MAX_BYTES: usize = 80;
/// Unix seconds reach this in the year 5138, and milliseconds did in 1973.
const MILLISECONDS_FROM: f64 = 1e11;
/// Text with fewer digits is more likely a year, or a spreadsheet's count of days.
const MIN_UNIX_DIGITS: usize = 9;

/// An instant, or a whole day.
#[derive(Clone, Copy)]
pub(super) struct When {
    pub(super) start: Ticking,
    /// In seconds.
    length: i64,
}

impl When {
    fn instant(start: Ticking) -> Self {
        Self { start, length: 1 }
    }

    /// Each moment of a day is equal to that day.
    pub(super) fn compare(self, other: Self, clock: &Clock) -> Ordering {
        let lead = self.start.minus(other.start);
        if clock.compare(lead, 0.5 - self.length as f64).is_lt() {
            Ordering::Less
        } else if clock.compare(lead, other.length as f64 - 0.5).is_gt() {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }
}

/// The time that `value` stands for, if it is a moment, text that spells one, or Unix seconds.
pub(super) fn when(clock: &Clock, value: &Value) -> Outcome<Option<When>> {
    if let Some(time) = Moment::of(value).or_else(|| Seconds::of(value).filter(|count| count.rate == 1)) {
        return Ok(Some(When::instant(time)));
    }
    let unix = match text_of(value).map(str::trim) {
        Some(digits) if is_digits(digits) => digits.parse().ok().filter(|_| digits.len() >= MIN_UNIX_DIGITS),
        Some(text) => return spelt(clock, text),
        None => Number::of(value).filter(|_| value.is_number()).map(Number::real),
    };
    let Some(unix) = unix else { return Ok(None) };
    let second = if unix.abs() >= MILLISECONDS_FROM { unix / 1000.0 } else { unix }.floor() as i64;
    Timestamp::from_second(second).map_err(|_| out_of_range())?;
    Ok(Some(When::instant(Ticking::fixed(second))))
}

/// The time that `text` spells. Without an offset it is in the show's zone, and without a date it is today's.
pub(super) fn spelt(clock: &Clock, text: &str) -> Outcome<Option<When>> {
    let text = text.trim();
    if text.len() > MAX_BYTES || !text.contains(|character: char| character.is_ascii_digit()) {
        return Ok(None);
    }
    let at = |date: Date, seconds: i64| Ok(Some(When::instant(on(clock, date, seconds)?)));
    if let Some(seconds) = time_of_day(text) {
        return at(clock.local(Ticking::NOW, Unit::Day)?.date(), seconds);
    }
    if text.contains(':')
        && let Some(stamp) = text.parse::<Timestamp>().ok().or_else(|| Some(rfc2822::parse(text).ok()?.timestamp()))
    {
        return Ok(Some(When::instant(Ticking::fixed(stamp.as_second()))));
    }
    let (day, time) = text.split_once(['T', ' ']).map_or((text, None), |(day, time)| (day, Some(time)));
    match (date(day)?, time) {
        (Some(date), None) => {
            let (start, end) = (on(clock, date, 0)?, on(clock, date, 86_400)?);
            Ok(Some(When { start, length: end.base - start.base }))
        }
        (Some(date), Some(time)) => time_of_day(time.trim()).map_or(Ok(None), |seconds| at(date, seconds)),
        (None, _) => Ok(None),
    }
}

/// The moment on `date` at which a wall clock shows `seconds` past midnight.
pub(super) fn on(clock: &Clock, date: Date, seconds: i64) -> Outcome<Ticking> {
    let local = date.to_datetime(Time::midnight()).checked_add(jiff::SignedDuration::from_secs(seconds));
    let stamp = local.and_then(|local| clock.zone.to_timestamp(local)).map_err(|_| out_of_range())?;
    Ok(Ticking::fixed(stamp.as_second()))
}

/// Seconds past midnight, from `9:05`, `17:30:15`, `5:30 PM`, `5pm` or `24:00`.
pub(super) fn time_of_day(text: &str) -> Option<i64> {
    let text = text.trim().to_ascii_lowercase();
    let half = [("am", 0), ("pm", 12)].iter().find_map(|(word, hours)| Some((text.strip_suffix(word)?, *hours)));
    let digits = half.map_or(text.as_str(), |(digits, _)| digits.trim_end());
    let two = |digits: &str| digits.parse::<i64>().ok().filter(|it| digits.len() == 2 && (0..60).contains(it));
    let (hour, minute, second) = match digits.split(':').collect::<Vec<_>>()[..] {
        [hour] if half.is_some() => (hour, 0, 0),
        [hour, minute] => (hour, two(minute)?, 0),
        [hour, minute, second] => {
            let (second, fraction) = second.split_once('.').unwrap_or((second, "0"));
            (hour, two(minute)?, two(second).filter(|_| is_digits(fraction))?)
        }
        _ => return None,
    };
    let hour: i64 = hour.parse().ok().filter(|_| hour.len() <= 2 && is_digits(hour))?;
    let hour = match half {
        Some((_, hours)) => (1..=12).contains(&hour).then_some(hour % 12 + hours)?,
        None => hour,
    };
    Some(hour * 3600 + minute * 60 + second).filter(|seconds| *seconds <= 86_400)
}

/// Reads `2027-03-28` and `28.03.2027`, and `3/28/2027` or `28/3/2027` where only one of them can be meant.
fn date(text: &str) -> Outcome<Option<Date>> {
    let Some(separator) = text.chars().find(|it| matches!(it, '-' | '.' | '/')) else { return Ok(None) };
    let parts: Vec<&str> = text.splitn(4, separator).collect();
    let ([first, second, third], true) = (&parts[..], parts.iter().all(|part| is_digits(part))) else {
        return Ok(None);
    };
    let make = |year: &str, month: &str, day: &str| {
        let century = if year.len() == 2 { 2000 } else { 0 };
        Date::new(year.parse::<i16>().ok()? + century, month.parse().ok()?, day.parse().ok()?).ok()
    };
    Ok(match (first.len(), second.len(), third.len(), separator) {
        (4, ..) => make(first, second, third),
        (_, _, 4, '.') | (2, 2, 2, '.') => make(third, second, first),
        (_, _, 4, _) | (_, _, 2, '/') => match (make(third, second, first), make(third, first, second)) {
            (Some(one), Some(other)) if one != other => {
                let help = "write it as year-month-day, or say which with a filter: `| as_date('%d/%m/%Y')`";
                return Err(Failure::new(format!("{} could be {one} or {other}", quoted(text)), help));
            }
            (one, other) => one.or(other),
        },
        _ => None,
    })
}
