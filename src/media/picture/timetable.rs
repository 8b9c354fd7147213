//! When each frame of an animation shows.

use serde::{Deserialize, Serialize};

use crate::units::Time;

/// The frames of an animation take *turns*, which are counted from 0 through all its repeats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timetable {
    /// When each frame ends in the first play, in milliseconds. They rise from above zero.
    pub(super) ends: Vec<i64>,
    /// How often it plays, unless for ever. At least once.
    pub(super) plays: Option<u32>,
}

impl Timetable {
    /// The turn that shows `elapsed` after the start. The first also holds before that, and the last for ever after.
    pub fn turn_at(&self, elapsed: Time) -> u64 {
        let millis = elapsed.0.max(0) / Time::from_millis(1).0;
        let frame = self.ends.partition_point(|&end| end <= millis % self.length());
        let turn = (millis / self.length()) as u64 * self.ends.len() as u64 + frame as u64;
        turn.min(self.last_turn())
    }

    /// The frame that has that turn.
    pub fn frame(&self, turn: u64) -> usize {
        (turn % self.ends.len() as u64) as usize
    }

    /// How long after the start that turn ends. The last never does.
    pub fn end(&self, turn: u64) -> Time {
        if turn >= self.last_turn() {
            return Time::NEVER;
        }
        Time::from_millis((turn / self.ends.len() as u64) as i64 * self.length() + self.ends[self.frame(turn)])
    }

    fn length(&self) -> i64 {
        self.ends[self.ends.len() - 1]
    }

    fn last_turn(&self) -> u64 {
        self.plays.map_or(u64::MAX, |plays| u64::from(plays) * self.ends.len() as u64 - 1)
    }
}
