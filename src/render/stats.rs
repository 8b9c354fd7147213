use std::collections::VecDeque;
use std::fmt;

use crate::gpu::Counts;
use crate::units::Time;

const MOST_KEPT: usize = 4096;

/// When the touches were made that a change answers, on the monotonic clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Causes {
    /// The first to which the scene itself answers: with a pressed look, or by moving something.
    pub touch: Option<Time>,
    /// The first whose actions have brought new content.
    pub action: Option<Time>,
}

impl Causes {
    /// With those of `later` where it has none.
    pub fn or(self, later: Self) -> Self {
        Self { touch: self.touch.or(later.touch), action: self.action.or(later.action) }
    }
}

/// From a touch to the vblank that shows what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Latency {
    /// How long that was.
    pub time: Time,
    /// Which vblank after the touch it was, from 1.
    pub vblank: i64,
}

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
    /// For each recent [`Causes::touch`].
    pub touches: VecDeque<Latency>,
    /// For each recent [`Causes::action`].
    pub actions: VecDeque<Latency>,
    intervals: VecDeque<Time>,
}

impl Stats {
    pub(super) fn new() -> Self {
        Self { intervals: VecDeque::with_capacity(MOST_KEPT), ..Self::default() }
    }

    pub(super) fn add_frame(&mut self, since_last_flip: Time, draws: u64) {
        keep(&mut self.intervals, since_last_flip);
        self.frames += 1;
        self.most_draws = self.most_draws.max(draws);
    }

    pub(super) fn add_latencies(&mut self, causes: Causes, seen_at: Time, period: Time) {
        for (cause, latencies) in [(causes.touch, &mut self.touches), (causes.action, &mut self.actions)] {
            let latency = |time: Time| Latency { time, vblank: time.0 / period.0 + 1 };
            cause.into_iter().for_each(|cause| keep(latencies, latency(seen_at - cause)));
        }
    }

    /// The median time between recent flips.
    pub fn median_interval(&self) -> Option<Time> {
        let mut intervals = Vec::from(self.intervals.clone());
        intervals.sort_unstable();
        intervals.get(intervals.len() / 2).copied()
    }
}

fn keep<T>(recent: &mut VecDeque<T>, value: T) {
    if recent.len() == MOST_KEPT {
        recent.pop_front();
    }
    recent.push_back(value);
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
