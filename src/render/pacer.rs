//! Predicts when the next frame will be seen.

use crate::display::Flip;
use crate::units::Time;

/// Follows the screen's vblanks where the driver reports them, and keeps the mode's rate itself where it does not.
pub(super) struct Pacer {
    period: Time,
    /// When the last frame was, or counts as, shown. All times here are on the monotonic clock.
    shown: Time,
    last_flip: Flip,
    /// The next frame must not be started before this.
    rests_until: Time,
}

impl Pacer {
    pub(super) fn new(period: Time, first: Flip) -> Self {
        Self { period, shown: first.time, last_flip: first, rests_until: Time::ZERO }
    }

    pub(super) fn rests_until(&self) -> Time {
        self.rests_until
    }

    /// When a frame started at `now` will be shown.
    pub(super) fn aim(&self, now: Time) -> Time {
        self.shown + (now - self.shown).max(Time::ZERO).floor_to(self.period) + self.period
    }

    /// When to start a frame that should be shown as soon as possible from `time` on.
    pub(super) fn start_for(&self, time: Time) -> Time {
        self.aim(time - Time(1)) - self.period
    }

    /// Takes note of the flip of the frame that was aimed at `aim`.
    pub(super) fn flipped(&mut self, aim: Time, flip: Flip) {
        let last = std::mem::replace(&mut self.last_flip, flip);
        let waited_for_vblank = flip.sequence != last.sequence && (flip.time - last.time) * 4 >= self.period * 3;
        if waited_for_vblank { self.shown = flip.time } else { self.passed(aim) }
    }

    /// Lets the vblank at `aim` go by.
    pub(super) fn passed(&mut self, aim: Time) {
        (self.shown, self.rests_until) = (aim, aim);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Time = Time(16_666_667);

    /// The aims of 600 frames that each take `work`, on a driver that answers a commit with `flip`.
    fn aims(work: Time, flip: impl Fn(Time) -> Flip) -> Vec<(Time, Flip)> {
        let mut now = flip(Time::ZERO).time;
        let mut pacer = Pacer::new(PERIOD, flip(Time::ZERO));
        let frame = |_| {
            now = now.max(pacer.rests_until()) + Time(50_000);
            let (aim, flipped) = (pacer.aim(now), flip(now + work));
            pacer.flipped(aim, flipped);
            now = flipped.time;
            (aim, flipped)
        };
        (0..600).map(frame).collect()
    }

    #[test]
    fn flips_that_complete_at_once_keep_the_rate_however_long_a_frame_takes() {
        for work in [0, 1, 9, 15].map(Time::from_millis) {
            let frames = aims(work, |time| Flip { time, sequence: 0 });
            assert!(frames.array_windows().all(|[a, b]| b.0 - a.0 == PERIOD), "{work}");
        }
    }

    #[test]
    fn aims_follow_vblanks_that_drift_from_the_mode() {
        let real = Time(16_683_350);
        let frames = aims(Time::from_millis(3), |time| {
            let time = time.floor_to(real) + real;
            Flip { time, sequence: (time.0 / real.0) as u32 }
        });
        assert!(frames.array_windows().all(|[a, b]| b.1.sequence == a.1.sequence + 1));
        assert!(frames.iter().all(|(aim, flip)| (*aim - flip.time).0.abs() < 20_000));
    }

    #[test]
    fn a_change_is_started_one_period_before_the_vblank_that_shows_it() {
        let pacer = Pacer::new(PERIOD, Flip { time: Time::ZERO, sequence: 1 });
        assert_eq!(pacer.start_for(PERIOD * 100), PERIOD * 99);
        assert_eq!(pacer.start_for(PERIOD * 100 + Time(1)), PERIOD * 100);
    }
}
