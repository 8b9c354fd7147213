use std::collections::VecDeque;
use std::fmt;

use crate::gpu::Counts;
use crate::units::Time;

const KEPT_INTERVALS: usize = 4096;

/// What playing has cost since the first frame, which is not counted.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    /// Frames presented.
    pub frames: u64,
    /// The GPU's work.
    pub counts: Counts,
    /// The most draws in one frame.
    pub most_draws: u64,
    /// The render thread's CPU time.
    pub render_cpu: Time,
    /// The whole process's CPU time.
    pub process_cpu: Time,
    /// The time that has passed.
    pub elapsed: Time,
    intervals: VecDeque<Time>,
}

impl Stats {
    pub(super) fn new() -> Self {
        Self { intervals: VecDeque::with_capacity(KEPT_INTERVALS), ..Self::default() }
    }

    pub(super) fn add_frame(&mut self, since_last_flip: Time, draws: u64) {
        if self.intervals.len() == KEPT_INTERVALS {
            self.intervals.pop_front();
        }
        self.intervals.push_back(since_last_flip);
        self.frames += 1;
        self.most_draws = self.most_draws.max(draws);
    }

    /// The median time between recent flips.
    pub fn median_interval(&self) -> Option<Time> {
        let mut intervals = Vec::from(self.intervals.clone());
        intervals.sort_unstable();
        intervals.get(intervals.len() / 2).copied()
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} frames after the first, in {:.1} s", self.frames, self.elapsed.secs())?;
        match self.median_interval() {
            Some(interval) => write!(out, "; median flip interval {:.2} ms", interval.secs() * 1e3),
            None => Ok(()),
        }
    }
}
