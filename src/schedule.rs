//! Days, hours and dates, as the clock on the wall reads them.

mod read;
mod when;

use std::ops::RangeInclusive;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Weekday};

pub use when::{Spell, When};

const MINUTES_A_DAY: u16 = 24 * 60;
/// The start of 2026.
const FIRST_KNOWN: Timestamp = Timestamp::constant(1_767_225_600, 0);

/// Whether the wall clock can be right. That of a board with no battery starts in 1970, or on the day on which its
/// system was built, until a time server has answered.
pub fn is_known(wall: Timestamp) -> bool {
    wall >= FIRST_KNOWN
}

/// Holds while any of its windows does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule(Vec<Window>);

/// Holds while one of its days, one of its hours and one of its dates do. An empty list stands for all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Window {
    days: Vec<Weekday>,
    hours: Vec<Hours>,
    dates: Vec<Dates>,
}

/// In minutes after midnight. The end is left out, and lies in the next day if it is before the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hours {
    start: u16,
    end: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Dates {
    Once(RangeInclusive<Date>),
    /// The first and the last month and day. The last lies in the next year if it is before the first.
    Yearly((i8, i8), (i8, i8)),
}

impl Schedule {
    /// Holds at no time.
    pub const NEVER: Self = Self(Vec::new());

    /// Whether it holds at a local time. So it skips and repeats what daylight saving makes the clock skip and repeat.
    pub fn holds_at(&self, local: DateTime) -> bool {
        self.0.iter().any(|window| window.holds_at(local))
    }
}

impl Window {
    fn holds_at(&self, local: DateTime) -> bool {
        let counts = |day: Date| {
            (self.days.is_empty() || self.days.contains(&day.weekday()))
                && (self.dates.is_empty() || self.dates.iter().any(|dates| dates.contain(day)))
        };
        if self.hours.is_empty() {
            return counts(local.date());
        }
        self.hours.iter().filter_map(|hours| hours.day_begun(local)).any(counts)
    }
}

impl Hours {
    /// The day on which these hours began, if `local` is within them.
    fn day_begun(self, local: DateTime) -> Option<Date> {
        let minute = local.hour() as u16 * 60 + local.minute() as u16;
        let passes_midnight = self.end < self.start;
        if passes_midnight && minute < self.end {
            return local.date().yesterday().ok();
        }
        (minute >= self.start && (passes_midnight || minute < self.end)).then(|| local.date())
    }
}

impl Dates {
    fn contain(&self, day: Date) -> bool {
        let in_year = (day.month(), day.day());
        match *self {
            Self::Once(ref range) => range.contains(&day),
            Self::Yearly(first, last) if first <= last => (first..=last).contains(&in_year),
            Self::Yearly(first, last) => in_year >= first || in_year <= last,
        }
    }
}
