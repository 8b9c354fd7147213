//! Notices a GPU that cannot keep up.

use crate::display::Flip;
use crate::units::Time;

/// About four seconds of motion, so that a hiccup does not count.
const FRAMES: u32 = 240;
const MOST_LATE: u32 = FRAMES / 3;

/// Counts the frames that were submitted in good time and still missed their vblank.
///
/// A frame that was submitted late is the CPU's fault, which drawing fewer pixels would not mend.
pub(super) struct Lateness {
    vblank: Time,
    frames: u32,
    late: u32,
}

impl Lateness {
    pub(super) fn new(vblank: Time) -> Self {
        Self { vblank, frames: 0, late: 0 }
    }

    /// Counts the frame that was aimed at `aim`. Returns whether too many of the recent ones were late.
    pub(super) fn is_too_much_after(&mut self, aim: Time, flip: Flip) -> bool {
        self.frames += 1;
        self.late += u32::from((aim - flip.submitted) * 2 > self.vblank && (flip.time - aim) * 2 > self.vblank);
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

    /// Whether a minute of frames is too much. `frame` gives each one's submission and flip, in ms from its aim.
    fn complains(frame: impl Fn(i64) -> [i64; 2]) -> bool {
        let mut lateness = Lateness::new(Time::from_millis(16));
        (0..3600).map(frame).any(|times| {
            let [submitted, time] = times.map(Time::from_millis);
            lateness.is_too_much_after(Time::ZERO, Flip { submitted, time, sequence: 0 })
        })
    }

    #[test]
    fn only_a_gpu_that_keeps_missing_vblanks_is_too_much() {
        assert!(complains(|_| [-15, 16]));
        assert!(complains(|number| [-15, number % 2 * 16]));
        assert!(!complains(|_| [-15, 0]));
        assert!(!complains(|number| [-15, if number % 10 == 0 { 16 } else { 0 }]), "now and then");
        assert!(!complains(|number| [-15, if (100..160).contains(&number) { 16 } else { 0 }]), "one bad second");
        assert!(!complains(|_| [2, 16]), "a busy CPU");
    }
}
