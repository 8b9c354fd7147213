//! A track's timing, as the few floats from which the vertex shader finds its progress.

use glam::Vec4;

use super::kernel::Clock;
use crate::motion::{Repeat, Timing};
use crate::units::Time;

/// The shader's time starts over this often, so that a float holds it to 8 microseconds.
pub const REBASE_PERIOD: Time = Time::from_millis(128_000);
/// In a longer cycle, a float could not place a jump within a frame.
const LONGEST_CYCLE: Time = Time::from_millis(600_000);

/// The longest stretch of time that the shader's numbers for this clock have to span.
fn cycle(timing: &Timing) -> Time {
    match (timing.every, timing.repeat) {
        (Some(every), _) => every,
        (None, Repeat::Forever) => timing.duration * 2,
        (None, Repeat::Count(_)) => timing.length(),
    }
}

/// The clock, and its uniform: the number of runs and the index of the last.
pub(super) fn clock(timing: &Timing) -> Option<(Clock, Vec4)> {
    let runs = if let Repeat::Count(count) = timing.repeat { count as f32 } else { 1e9 };
    let clock = Clock { cycles: timing.every.is_some(), alternates: timing.alternate };
    let usable = timing.duration >= Time::from_millis(1) && cycle(timing) <= LONGEST_CYCLE;
    usable.then_some((clock, Vec4::new(runs, runs.ceil() - 1.0, 0.0, 0.0)))
}

/// Appends a clock's part of a vertex, for a shader whose time is zero at `epoch`.
pub(super) fn push_clock(floats: &mut Vec<f32>, timing: &Timing, epoch: Time) {
    // Rounding must never put the shader before a jump that has happened: no later frame might come to
    // correct it. So its clock runs ahead by more than a float's error, which is some 40 microseconds.
    let lead = 3e-7 * (REBASE_PERIOD + cycle(timing)).secs();
    let duration = timing.duration.secs();
    let wrapped = |since: Time, period: Time| (since - since.floor_to(period)).secs();
    if let Some(every) = timing.every {
        let phase = (wrapped(epoch - timing.start, every) + lead) / every.secs();
        let numbers = [1.0 / every.secs(), phase, every.secs() / duration, -timing.delay.secs() / duration];
        floats.extend(numbers.map(|number| number as f32));
    } else {
        let since = epoch - timing.start - timing.delay;
        let since = match timing.repeat {
            Repeat::Forever if since > Time::ZERO => wrapped(since, cycle(timing)),
            _ => since.min(timing.length() + timing.duration).secs(),
        };
        floats.extend([1.0 / duration, (since + lead) / duration].map(|number| number as f32));
    }
}
