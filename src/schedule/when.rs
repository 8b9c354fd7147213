//! A schedule in a time zone, and the moments at which it starts and stops holding.

use std::sync::Arc;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::{FIRST_KNOWN, MINUTES_A_DAY, Schedule, is_known};
use crate::units::Time;

const DAY: Time = Time::from_millis(86_400_000);
/// The search for the next change goes this far, and is taken up again then.
const HORIZON: Time = Time(35 * DAY.0);

/// When something shows. It never holds while the time is [unknown](is_known).
#[derive(Clone, Debug, PartialEq)]
pub struct When {
    schedule: Arc<Schedule>,
    zone: TimeZone,
}

/// Whether a [`When`] holds at some moment of a show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell {
    /// Whether it does.
    pub holds: bool,
    /// Its next change, or a moment weeks ahead if there is none before.
    pub until: Time,
}

impl When {
    /// By the clocks of `zone`.
    pub fn new(schedule: Schedule, zone: TimeZone) -> Self {
        Self { schedule: Arc::new(schedule), zone }
    }

    /// Holds while either does, by the clocks of this one's zone.
    pub fn or(mut self, other: Self) -> Self {
        Arc::make_mut(&mut self.schedule).0.extend_from_slice(&other.schedule.0);
        self
    }

    /// Whether it holds at `wall`.
    pub fn holds_at(&self, wall: Timestamp) -> bool {
        is_known(wall) && self.schedule.holds_at(self.zone.to_datetime(wall))
    }

    /// How it stands at `time`, in a show that started when the wall clock read `start`.
    pub fn spell(&self, start: Timestamp, time: Time) -> Spell {
        let until = self.changes(start, time, time + HORIZON).next().unwrap_or(time + HORIZON);
        Spell { holds: self.holds_at(time.after(start)), until }
    }

    /// Its changes after `from`, up to and including `to`, in a show that started when the wall clock read `start`.
    pub fn changes(&self, start: Timestamp, from: Time, to: Time) -> impl Iterator<Item = Time> {
        let (first, last) = (from.after(start), to.after(start));
        let mut held = self.holds_at(first);
        std::iter::successors(self.next_boundary(first), |&wall| self.next_boundary(wall))
            .take_while(move |&wall| wall <= last)
            .filter(move |&wall| std::mem::replace(&mut held, self.holds_at(wall)) != held)
            .map(move |wall| from + wall.duration_since(first).unsigned_abs().into())
    }

    /// The last of those changes.
    pub fn last_change(&self, start: Timestamp, from: Time, mut to: Time) -> Option<Time> {
        while from < to {
            let week_before = from.max(to - DAY * 7);
            if let Some(change) = self.changes(start, week_before, to).last() {
                return Some(change);
            }
            to = week_before;
        }
        None
    }

    /// The next moment at which it could change: midnight, an end of some hours, or a jump of the local clock.
    fn next_boundary(&self, wall: Timestamp) -> Option<Timestamp> {
        if !is_known(wall) {
            return Some(FIRST_KNOWN);
        }
        let local = self.zone.to_datetime(wall);
        let minute = local.hour() as u16 * 60 + local.minute() as u16;
        let hours = self.schedule.0.iter().flat_map(|window| &window.hours);
        let ends = hours.flat_map(|hours| [hours.start, hours.end]).filter(|&end| end > minute);
        let into_minute = SignedDuration::new(local.second().into(), local.subsec_nanosecond());
        let wait = SignedDuration::from_mins((ends.min().unwrap_or(MINUTES_A_DAY) - minute).into()) - into_minute;
        let by_the_clock = wall.checked_add(wait).ok()?;
        Some(self.zone.following(wall).next().map_or(by_the_clock, |jump| jump.timestamp().min(by_the_clock)))
    }
}
