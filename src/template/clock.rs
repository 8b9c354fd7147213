//! The time as one evaluation sees it, and for how long what it saw stays true.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::failure::{Failure, Outcome};

/// A count of seconds that is `base + rate * now`. Kept in this form, it can say when it will pass a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ticking {
    pub(super) base: i64,
    pub(super) rate: i64,
}

impl Ticking {
    pub(super) const NOW: Self = Self { base: 0, rate: 1 };

    pub(super) fn fixed(second: i64) -> Self {
        Self { base: second, rate: 0 }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self { base: self.base - other.base, rate: self.rate - other.rate }
    }
}

/// The finest part of a time that something shows.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Second,
    Minute,
    Hour,
    Day,
}

#[derive(Debug)]
pub(super) struct Clock {
    pub(super) zone: TimeZone,
    now: i64,
    /// Set once the time has been read: the second at which a reading stops being true.
    expiry: OnceLock<AtomicI64>,
}

impl Clock {
    pub(super) fn new(now: Timestamp, zone: TimeZone) -> Self {
        Self { zone, now: now.as_second(), expiry: OnceLock::new() }
    }

    /// The seconds in which every reading holds, if there was any.
    pub(super) fn validity(&self) -> Option<Range<i64>> {
        self.expiry.get().map(|expiry| self.now..expiry.load(Relaxed))
    }

    /// The value of `count`, to the second.
    pub(super) fn read(&self, count: Ticking) -> i64 {
        self.holds_for(count, 1);
        self.peek(count)
    }

    /// How many whole times `step`, which is positive, goes into `count`.
    pub(super) fn steps(&self, count: Ticking, step: i64) -> i64 {
        let value = self.peek(count);
        let rest = value.rem_euclid(step);
        self.holds_for(count, if count.rate > 0 { step - rest } else { rest + 1 });
        value.div_euclid(step)
    }

    /// On which side of `mark` `count` is.
    pub(super) fn compare(&self, count: Ticking, mark: f64) -> Ordering {
        let ahead = mark - self.peek(count) as f64;
        let is_past = ahead * (count.rate as f64) < 0.0;
        self.holds_for(count, if is_past { i64::MAX } else { ahead.abs().ceil() as i64 });
        0f64.partial_cmp(&ahead).unwrap_or(Ordering::Equal)
    }

    /// The date and time at `time`, of which nothing finer than `unit` will be used.
    pub(super) fn local(&self, time: Ticking, unit: Unit) -> Outcome<ZonedDateTime> {
        let second = self.peek(time);
        let stamp = Timestamp::from_second(second).map_err(|_| out_of_range())?;
        let local = stamp.to_zoned_datetime(self.zone.clone());
        if time.rate != 0 {
            let length = match unit {
                Unit::Second => 1,
                Unit::Minute => 60,
                Unit::Hour => 3600,
                Unit::Day => 86_400,
            };
            self.holds_for(time, length - (second + i64::from(local.offset().seconds())).rem_euclid(length));
            if let Some(change) = self.zone.following(stamp).next() {
                self.holds_for(time, change.timestamp().as_second() - second);
            }
        }
        Ok(local)
    }

    fn peek(&self, count: Ticking) -> i64 {
        count.base + count.rate * self.now
    }

    /// Notes that a reading of `count` holds until that has moved by `distance`.
    fn holds_for(&self, count: Ticking, distance: i64) {
        if count.rate != 0 {
            let until = self.now.saturating_add((distance / count.rate.abs()).max(1));
            self.expiry.get_or_init(|| AtomicI64::new(until)).fetch_min(until, Relaxed);
        }
    }
}

pub(super) fn out_of_range() -> Failure {
    Failure::new("the date is out of range", "use one between the years -9999 and 9999")
}
