//! Times, and the seconds between them, as values.

use std::sync::Arc;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};

use super::clock::{Clock, Ticking, Unit};
use super::failure::Outcome;

type Part = (&'static str, Unit, fn(&ZonedDateTime) -> Value);

const PARTS: &[Part] = &[
    ("year", Unit::Day, |time| time.year().into()),
    ("month", Unit::Day, |time| time.month().into()),
    ("day", Unit::Day, |time| time.day().into()),
    ("weekday", Unit::Day, |time| time.weekday().to_monday_one_offset().into()),
    ("week", Unit::Day, |time| time.iso_week_date().week().into()),
    ("day_of_year", Unit::Day, |time| time.day_of_year().into()),
    ("date", Unit::Day, |time| time.date().to_string().into()),
    ("hour", Unit::Hour, |time| time.hour().into()),
    ("minute", Unit::Minute, |time| time.minute().into()),
    ("time", Unit::Minute, |time| time.strftime("%H:%M").to_string().into()),
    ("second", Unit::Second, |time| time.second().into()),
];

/// A moment, such as the date of a feed's entry. Templates see it in the show's zone.
pub fn date_time(time: Timestamp) -> Value {
    Moment::at(Ticking::fixed(time.as_second()))
}

/// A date and time, which may follow the clock.
#[derive(Debug, PartialEq)]
pub(super) struct Moment {
    pub(super) time: Ticking,
    /// The zone to print it in, once it has left a template.
    pub(super) zone: Option<TimeZone>,
}

impl Moment {
    pub(super) fn at(time: Ticking) -> Value {
        Value::from_object(Self { time, zone: None })
    }

    pub(super) fn of(value: &Value) -> Option<Ticking> {
        value.downcast_object_ref::<Self>().map(|moment| moment.time)
    }

    pub(super) fn part_names() -> impl Iterator<Item = &'static str> {
        PARTS.iter().map(|(name, ..)| *name).chain(["timestamp"])
    }

    pub(super) fn part(clock: &Clock, time: Ticking, name: &str) -> Outcome<Option<Value>> {
        if name == "timestamp" {
            return Ok(Some(Seconds::value(time)));
        }
        let part = PARTS.iter().find(|(known, ..)| *known == name);
        part.map(|(_, unit, part)| Ok(part(&clock.local(time, *unit)?))).transpose()
    }
}

impl Object for Moment {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}

/// A number of seconds that grows or shrinks with the clock, such as a source's age.
#[derive(Debug, PartialEq)]
pub(super) struct Seconds(Ticking);

impl Seconds {
    pub(super) fn value(count: Ticking) -> Value {
        if count.rate == 0 { Value::from(count.base) } else { Value::from_object(Self(count)) }
    }

    pub(super) fn of(value: &Value) -> Option<Ticking> {
        value.downcast_object_ref::<Self>().map(|seconds| seconds.0)
    }
}

impl Object for Seconds {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }
}
