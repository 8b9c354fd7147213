use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

/// A moment or a length of time, in whole nanoseconds.
///
/// Integers keep a loop's phase exact however long a show has run. Arithmetic saturates, so
/// [`Time::NEVER`] stays out of reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub i64);

impl Time {
    /// The start of the show, or no time at all.
    pub const ZERO: Self = Self(0);
    /// Later than any moment.
    pub const NEVER: Self = Self(i64::MAX);

    /// That many seconds, to the nearest nanosecond.
    pub fn from_secs(seconds: f64) -> Self {
        Self((seconds * 1e9).round() as i64)
    }

    /// That many milliseconds.
    pub const fn from_millis(milliseconds: i64) -> Self {
        Self(milliseconds.saturating_mul(1_000_000))
    }

    /// The reading of `CLOCK_MONOTONIC`, on which KMS reports its vblanks.
    pub fn monotonic() -> Self {
        Self::read(rustix::time::ClockId::Monotonic)
    }

    /// The CPU time that the calling thread has used.
    pub fn thread_cpu() -> Self {
        Self::read(rustix::time::ClockId::ThreadCPUTime)
    }

    /// The CPU time that all threads of this process have used.
    pub fn process_cpu() -> Self {
        Self::read(rustix::time::ClockId::ProcessCPUTime)
    }

    fn read(clock: rustix::time::ClockId) -> Self {
        let time = rustix::time::clock_gettime(clock);
        Self(time.tv_sec * 1_000_000_000 + time.tv_nsec)
    }

    /// In seconds.
    pub fn secs(self) -> f64 {
        self.0 as f64 / 1e9
    }

    /// As a length of time; zero when negative.
    pub fn duration(self) -> Duration {
        Duration::from_nanos(self.0.max(0).unsigned_abs())
    }

    /// The wall clock this long after `wall`.
    pub fn after(self, wall: Timestamp) -> Timestamp {
        wall.saturating_add(SignedDuration::from_nanos(self.0)).unwrap_or(wall)
    }

    /// The last multiple of `step` that is not after this moment.
    pub fn floor_to(self, step: Self) -> Self {
        Self(self.0 - self.0.rem_euclid(step.0))
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        Self(i64::try_from(duration.as_nanos()).unwrap_or(i64::MAX))
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<i64> for Time {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}s", self.secs())
    }
}
