//! The way that one finger has come. Lengths are in design units.

use std::collections::VecDeque;

use crate::units::{Time, Vec2};

/// Its speed is taken over this long.
const WINDOW: Time = Time::from_millis(100);
/// A panel says nothing of a finger that rests, so one that has been silent for this long has stopped.
const SILENCE: Time = Time::from_millis(60);
/// Reports that a driver delivers in one burst say nothing of speed.
const SHORTEST: Time = Time::from_millis(8);

pub(super) struct Stroke {
    pub(super) start: Vec2,
    pub(super) started: Time,
    /// Never empty.
    recent: VecDeque<(Time, Vec2)>,
}

impl Stroke {
    pub(super) fn new(start: Vec2, started: Time) -> Self {
        Self { start, started, recent: [(started, start)].into() }
    }

    pub(super) fn at(&self) -> Vec2 {
        self.last().1
    }

    pub(super) fn travel(&self) -> Vec2 {
        self.at() - self.start
    }

    /// Returns how far that is from the last point.
    pub(super) fn extend(&mut self, to: Vec2, time: Time) -> Vec2 {
        let step = to - self.at();
        self.recent.push_back((time, to));
        while self.recent.len() > 2 && time - self.recent[0].0 > WINDOW {
            self.recent.pop_front();
        }
        step
    }

    /// In units a second.
    pub(super) fn speed(&self, now: Time) -> Vec2 {
        let ((then, from), (last, to)) = (self.recent[0], self.last());
        if now - last > SILENCE { Vec2::ZERO } else { (to - from) / (last - then).max(SHORTEST).secs() as f32 }
    }

    fn last(&self) -> (Time, Vec2) {
        self.recent[self.recent.len() - 1]
    }
}
