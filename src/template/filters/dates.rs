//! Filters for dates and times.

use jiff::fmt::strtime;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use minijinja::Value;

use super::{Arguments, Filter};
use crate::document::quoted;
use crate::locale::shows_seconds;
use crate::template::calendar;
use crate::template::cell::{is_blank, text_of};
use crate::template::clock::{Ticking, Unit, out_of_range};
use crate::template::compare::not_a_date;
use crate::template::date::Moment;
use crate::template::failure::{Failure, Outcome};
use crate::template::print::{describe, text};
use crate::template::reading::whole;
use crate::template::run::Run;

const MAX_FORMAT_BYTES: usize = 1_000;
/// Dates cost this many steps to read and write.
const STEPS: usize = 8;

pub(super) const ALL: &[Filter] = &[
    Filter("date, strftime, dateformat", &["format"], |run, value, given| formatted(run, value, given, "%Y-%m-%d")),
    Filter("time, timeformat", &["format"], |run, value, given| formatted(run, value, given, "%H:%M")),
    Filter("datetime, datetimeformat", &["format"], |run, value, given| formatted(run, value, given, "%Y-%m-%d %H:%M")),
    Filter("as_date", &["format"], as_date),
    Filter("shift", &["days", "hours", "minutes", "seconds", "weeks", "months", "years"], shift),
    Filter("upcoming", &[], upcoming),
    Filter("minutes_until", &[], |run, value, _| {
        with_time(run, value, |time| Ok(run.clock.steps(time.minus(Ticking::NOW), 60).into()))
    }),
    Filter("minutes_ago", &[], |run, value, _| {
        with_time(run, value, |time| Ok(run.clock.steps(Ticking::NOW.minus(time), 60).into()))
    }),
    Filter("days_until", &[], |run, value, _| with_time(run, value, |time| days(run, Ticking::NOW, time))),
    Filter("days_ago", &[], |run, value, _| with_time(run, value, |time| days(run, time, Ticking::NOW))),
    Filter("ago", &[], |run, value, _| with_time(run, value, |time| Ok(ago(run, time).into()))),
];

fn with_time(run: &Run, value: &Value, then: impl FnOnce(Ticking) -> Outcome) -> Outcome {
    if is_blank(value) {
        return Ok(Value::UNDEFINED);
    }
    run.spend(STEPS)?;
    then(calendar::when(&run.clock, value)?.ok_or_else(|| not_a_date(value))?.start)
}

fn format(run: &Run, given: &Arguments, default: &str) -> Outcome<String> {
    let format = given.text(run, 0, default)?;
    if format.len() > MAX_FORMAT_BYTES {
        return Err(Failure::new("a date's format is longer than 1,000 bytes", "keep other text outside it"));
    }
    run.spend(format.len())?;
    Ok(format)
}

fn formatted(run: &Run, value: &Value, given: &Arguments, default: &str) -> Outcome {
    let format = format(run, given, default)?;
    with_time(run, value, |time| {
        let help = "write strftime codes, such as `%A %-d %B` or `%H:%M`";
        if !format.contains('%') {
            return Err(Failure::new(format!("{} is not a date format", quoted(&format)), help));
        }
        let local = run.clock.local(time, if time.rate == 0 { Unit::Second } else { finest_unit(run, &format) })?;
        let broken = |cause| Failure::new(format!("{} is not a date format: {cause}", quoted(&format)), help);
        Ok(run.globals.locale.format(&local, &format).map_err(broken)?.into())
    })
}

/// Found by trial, since a code such as `%x` stands for others that depend on the locale.
fn finest_unit(run: &Run, format: &str) -> Unit {
    let at = |second| {
        let time = Timestamp::from_second(second).ok()?.to_zoned_datetime(TimeZone::UTC);
        run.globals.locale.format(&time, format).ok()
    };
    let midnight = at(0);
    if shows_seconds(format) {
        return Unit::Second;
    }
    let trials = [(60, Unit::Minute), (13 * 3600, Unit::Hour)];
    trials.into_iter().find(|(second, _)| at(*second) != midnight).map_or(Unit::Day, |(_, unit)| unit)
}

fn as_date(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    if is_blank(&given[0]) || text_of(value).is_none_or(|text| text.trim().is_empty()) {
        return with_time(run, value, |time| Ok(Moment::at(time)));
    }
    let format = format(run, given, "")?;
    let unfit = |_| {
        let message = format!("{} does not fit the date format {}", describe(value), quoted(&format));
        Failure::new(message, "write strftime codes with English names, such as `%d/%m/%Y` or `%d %B %Y %H:%M`")
    };
    let parts = strtime::parse(&format, text(run, value)?.trim()).map_err(unfit)?;
    if let Ok(stamp) = parts.to_timestamp() {
        return Ok(Moment::at(Ticking::fixed(stamp.as_second())));
    }
    let has_date = parts.year().is_some() || parts.month().is_some() || parts.day().is_some();
    let date =
        if has_date { parts.to_date().map_err(unfit)? } else { run.clock.local(Ticking::NOW, Unit::Day)?.date() };
    let seconds = parts.to_time().map_err(unfit)?.duration_since(jiff::civil::Time::midnight()).as_secs();
    Ok(Moment::at(calendar::on(&run.clock, date, seconds)?))
}

fn shift(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let amount = |position| Ok::<_, Failure>(whole(run, &given[position])?.unwrap_or(0).clamp(-1 << 40, 1 << 40));
    let (days, months) = (amount(0)? + 7 * amount(4)?, amount(5)? + 12 * amount(6)?);
    let seconds = amount(1)? * 3600 + amount(2)? * 60 + amount(3)?;
    with_time(run, value, |time| {
        let mut distance = seconds;
        if (days, months) != (0, 0) {
            // A day is not always 24 hours, so the distance is worked out anew each hour.
            let from = run.clock.local(time, Unit::Hour)?;
            let to = Span::new().try_months(months).and_then(|months| from.checked_add(months));
            let to = to.and_then(|to| to.checked_add(Span::new().try_days(days)?)).map_err(|_| out_of_range())?;
            distance += to.timestamp().as_second() - from.timestamp().as_second();
        }
        let moved = Ticking { base: time.base + distance, ..time };
        Timestamp::from_second(moved.base).map_err(|_| out_of_range())?;
        Ok(Moment::at(moved))
    })
}

/// The next time that clocks show a time of day. That is today's until its minute is over.
fn upcoming(run: &Run, value: &Value, _: &Arguments) -> Outcome {
    with_time(run, value, |time| match text_of(value).and_then(calendar::time_of_day) {
        Some(seconds) if run.clock.compare(Ticking::NOW.minus(time), 59.5).is_gt() => {
            let today = run.clock.local(Ticking::NOW, Unit::Day)?.date();
            Ok(Moment::at(calendar::on(&run.clock, today, seconds + 86_400)?))
        }
        _ => Ok(Moment::at(time)),
    })
}

/// Midnights between two times.
fn days(run: &Run, from: Ticking, to: Ticking) -> Outcome {
    let (from, to) = (run.clock.local(from, Unit::Day)?.date(), run.clock.local(to, Unit::Day)?.date());
    Ok((to.duration_since(from).as_secs() / 86_400).into())
}

fn ago(run: &Run, time: Ticking) -> String {
    let age = Ticking::NOW.minus(time);
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let is_future = run.clock.compare(age, -0.5).is_lt();
    let distance = if is_future { time.minus(Ticking::NOW) } else { age };
    let reached = units.into_iter().find(|(length, _)| run.clock.compare(distance, *length as f64 - 0.5).is_gt());
    let Some((length, unit)) = reached else { return "just now".to_owned() };
    let count = run.clock.steps(distance, length);
    let amount = format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    if is_future { format!("in {amount}") } else { format!("{amount} ago") }
}
