//! Notices a GPU that cannot keep up.

use crate::units::Time;

/// About four seconds of motion, so that a hiccup does not count.
const FRAMES: u32 = 240;
const MOST_LATE: u32 = FRAMES / 3;
/// One frame counts for no more missed vblanks than this, so that a single stall is not too much.
const WORST_FRAME: u32 = 8;

/// Counts the vblanks that frames missed while they waited for the GPU, in the swap or after it.
///
/// A frame whose calls were made late is the CPU's fault, which drawing fewer pixels would not mend.
pub(super) struct Lateness {
    vblank: Time,
    frames: u32,
    late: u32,
}

impl Lateness {
    pub(super) fn new(vblank: Time) -> Self {
        Self { vblank, frames: 0, late: 0 }
    }

    /// Counts a frame whose calls were over at `drawn`. Returns whether too many of the recent ones were late.
    pub(super) fn is_too_much_after(&mut self, aim: Time, drawn: Time, flipped: Time) -> bool {
        let vblanks = |time: Time| (time.secs() / self.vblank.secs()).round().max(0.0) as u32;
        // A CPU that was slow over the calls may be as slow over the swap.
        let excused = vblanks(drawn + self.vblank - aim);
        self.frames += 1;
        self.late += vblanks(flipped - aim).saturating_sub(excused * 2).min(WORST_FRAME);
        let too_much = self.late > MOST_LATE;
        if too_much || self.frames == FRAMES {
            *self = Self::new(self.vblank);
        }
        too_much
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a minute of frames is too much. `frame` gives the end of each one's calls and its flip, in ms from its aim.
    fn complains(frame: impl Fn(i64) -> [i64; 2]) -> bool {
        let mut lateness = Lateness::new(Time::from_millis(16));
        (0..3600).map(frame).any(|times| {
            let [drawn, flipped] = times.map(Time::from_millis);
            lateness.is_too_much_after(Time::ZERO, drawn, flipped)
        })
    }

    #[test]
    fn only_a_gpu_that_keeps_missing_vblanks_is_too_much() {
        assert!(complains(|_| [-15, 16]));
        assert!(complains(|number| [-15, number % 2 * 16]));
        assert!(!complains(|_| [-15, 0]));
        assert!(!complains(|number| [-15, if number % 10 == 0 { 16 } else { 0 }]), "now and then");
        assert!(!complains(|number| [-15, if (100..160).contains(&number) { 16 } else { 0 }]), "one bad second");
        assert!(!complains(|_| [2, 16]) && !complains(|_| [100, 112]), "a busy CPU");
        assert!(complains(|number| if number < 12 { [20, 500] } else { [-15, 0] }), "a few very slow frames");
        assert!(!complains(|number| [-15, if number % 100 == 0 { 5000 } else { 0 }]), "a stall");
    }
}
