use std::hash::{Hash, Hasher};

use crate::units::Time;

/// How often an animation runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repeat {
    /// That many times, more than zero. A fraction stops part of the way through.
    Count(f64),
    /// Without end.
    Forever,
}

/// When an animation runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The moment from which the rest counts. The scene adds the moment at which the item appears.
    pub start: Time,
    /// The wait before the first run.
    pub delay: Time,
    /// The length of one run. Zero jumps to the end.
    pub duration: Time,
    /// The number of runs.
    pub repeat: Repeat,
    /// Whether every second run goes backwards.
    pub alternate: bool,
    /// Starts everything over this often, delay included. More than zero.
    pub every: Option<Time>,
}

/// A stretch of time in which a value changes. A jump starts and ends at the same moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// When the change starts.
    pub start: Time,
    /// When it is over.
    pub end: Time,
}

impl Span {
    /// Nothing will change.
    pub const NEVER: Self = Self::instant(Time::NEVER);

    /// A jump.
    pub const fn instant(at: Time) -> Self {
        Self { start: at, end: at }
    }
}

/// One run of an animation, and how far it has come.
pub(super) struct Run {
    pub(super) start: Time,
    pub(super) backwards: bool,
    /// From 0 to 1, in the direction of time.
    pub(super) elapsed: f64,
}

impl Run {
    pub(super) fn progress(&self) -> f64 {
        if self.backwards { 1.0 - self.elapsed } else { self.elapsed }
    }

    /// The progress a little later, but short of the end until the run is over.
    pub(super) fn progress_ahead(&self, nudge: f64) -> f64 {
        let limit = if self.elapsed < 1.0 { 1.0 - 1e-13 } else { f64::INFINITY };
        Self { elapsed: (self.elapsed + nudge).min(limit), ..*self }.progress()
    }
}

impl Timing {
    /// One run, at once.
    pub fn once(duration: Time) -> Self {
        Self {
            start: Time::ZERO,
            delay: Time::ZERO,
            duration,
            repeat: Repeat::Count(1.0),
            alternate: false,
            every: None,
        }
    }

    /// Run after run, from the start.
    pub fn forever(duration: Time) -> Self {
        Self { repeat: Repeat::Forever, ..Self::once(duration) }
    }

    /// When the last run ends, unless it never does.
    pub fn end(&self) -> Time {
        match self.every {
            Some(_) => Time::NEVER,
            None => self.start + self.delay + self.length(),
        }
    }

    /// The length of all runs together.
    pub fn length(&self) -> Time {
        match self.repeat {
            Repeat::Count(count) => Time((self.duration.0 as f64 * count).round() as i64),
            Repeat::Forever if self.duration == Time::ZERO => Time::ZERO,
            Repeat::Forever => Time::NEVER,
        }
    }

    /// When everything last started over.
    pub(super) fn cycle_start(&self, time: Time) -> Time {
        match self.every {
            Some(every) if time > self.start => self.start + (time - self.start).floor_to(every),
            _ => self.start,
        }
    }

    /// The run that holds `time`, or the last if all are over. None before the first.
    pub(super) fn run(&self, time: Time) -> Option<Run> {
        let first = self.cycle_start(time) + self.delay;
        if time < first {
            return None;
        }
        let (index, elapsed) = if time - first < self.length() {
            let since = (time - first).0;
            (since / self.duration.0, (since % self.duration.0) as f64 / self.duration.0 as f64)
        } else {
            let count = if let Repeat::Count(count) = self.repeat { count } else { 1.0 };
            let last = (count.ceil() - 1.0).max(0.0);
            (last as i64, count - last)
        };
        Some(Run { start: first + self.duration * index, backwards: self.alternate && index % 2 == 1, elapsed })
    }
}

impl Hash for Timing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start, self.delay, self.duration, self.length(), self.alternate, self.every).hash(state);
    }
}
