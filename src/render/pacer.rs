//! Predicts when the next frame will be seen.

use crate::display::Flip;
use crate::units::Time;

/// Follows the screen's vblanks where the driver reports them, and keeps the mode's rate itself where it does not.
pub(super) struct Pacer {
    /// From one frame to the next: one vblank's time, or two.
    period: Time,
    vblank: Time,
    /// When the last frame was, or counts as, shown. All times here are on the monotonic clock.
    shown: Time,
    last_flip: Flip,
    /// The next frame must not be started before this.
    rests_until: Time,
}

impl Pacer {
    pub(super) fn new(vblank: Time, vblanks_per_frame: i64, first: Flip) -> Self {
        Self {
            period: vblank * vblanks_per_frame,
            vblank,
            shown: first.time,
            last_flip: first,
            rests_until: Time::ZERO,
        }
    }

    pub(super) fn rests_until(&self) -> Time {
        self.rests_until
    }

    /// When a frame started at `now` will be shown.
    pub(super) fn aim(&self, now: Time) -> Time {
        self.shown + (now - self.shown).max(Time::ZERO).floor_to(self.period) + self.period
    }

    /// A frame for `aim` that is handed to the display before this could be shown a vblank early.
    pub(super) fn hold_until(&self, aim: Time) -> Time {
        if self.period == self.vblank { Time::ZERO } else { aim - Time(self.vblank.0 * 3 / 4) }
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

    /// The vblank that shows the flip which has just been noted.
    pub(super) fn seen_at(&self, flip: Flip) -> Time {
        if flip.time <= self.shown { self.shown } else { self.aim(flip.time) }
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
    fn aims(vblanks: i64, work: impl Fn(i64) -> Time, flip: impl Fn(Time) -> Flip) -> Vec<(Time, Flip)> {
        let mut now = flip(Time::ZERO).time;
        let mut pacer = Pacer::new(PERIOD, vblanks, flip(Time::ZERO));
        let frame = |number| {
            now = now.max(pacer.rests_until()) + Time(50_000);
            let aim = pacer.aim(now);
            let flipped = flip((now + work(number)).max(pacer.hold_until(aim)));
            pacer.flipped(aim, flipped);
            now = flipped.time;
            (aim, flipped)
        };
        (0..600).map(frame).collect()
    }

    #[test]
    fn flips_that_complete_at_once_keep_the_rate_however_long_a_frame_takes() {
        for work in [0, 1, 9, 15].map(Time::from_millis) {
            let frames = aims(1, |_| work, |time| Flip { submitted: time, time, sequence: 0 });
            assert!(frames.array_windows().all(|[a, b]| b.0 - a.0 == PERIOD), "{work}");
        }
    }

    fn at_the_next_vblank(submitted: Time) -> Flip {
        let real = Time(16_683_350);
        let time = submitted.floor_to(real) + real;
        Flip { submitted, time, sequence: (time.0 / real.0) as u32 }
    }

    #[test]
    fn half_the_rate_is_even_whether_a_frame_takes_one_vblank_or_two() {
        let frames = aims(2, |number| Time::from_millis(number * 7 % 32), at_the_next_vblank);
        assert!(frames.array_windows().all(|[a, b]| b.1.sequence == a.1.sequence + 2));
        assert!(frames.iter().all(|(aim, flip)| (*aim - flip.time).0.abs() < 40_000));
    }

    #[test]
    fn aims_follow_vblanks_that_drift_from_the_mode() {
        let frames = aims(1, |_| Time::from_millis(3), at_the_next_vblank);
        assert!(frames.array_windows().all(|[a, b]| b.1.sequence == a.1.sequence + 1));
        assert!(frames.iter().all(|(aim, flip)| (*aim - flip.time).0.abs() < 20_000));
    }

    #[test]
    fn a_change_is_started_one_period_before_the_vblank_that_shows_it() {
        let pacer = Pacer::new(PERIOD, 1, Flip { submitted: Time::ZERO, time: Time::ZERO, sequence: 1 });
        assert_eq!(pacer.start_for(PERIOD * 100), PERIOD * 99);
        assert_eq!(pacer.start_for(PERIOD * 100 + Time(1)), PERIOD * 100);
    }
}
