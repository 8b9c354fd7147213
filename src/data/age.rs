//! How old a copy is, on a board whose clock may be unset, behind, or stepped at any moment.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use crate::schedule::is_known;

/// A board with no battery starts from the time that it last saved, which may be this far back.
const MOST_BEHIND: SignedDuration = SignedDuration::from_hours(1);
/// Less than this is the two clocks being read at different moments, and is no step.
const JITTER: SignedDuration = SignedDuration::from_secs(1);

/// When a copy was fetched or written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Birth {
    /// When this process got it.
    seen: Instant,
    /// The wall clock at the time, if that was before this process.
    earlier: Option<Timestamp>,
    /// The last answer, which stands until the clock is stepped.
    told: Option<Timestamp>,
}

impl Birth {
    pub(super) fn now() -> Self {
        Self { seen: Instant::now(), earlier: None, told: None }
    }

    pub(super) fn at(earlier: Timestamp) -> Self {
        Self { earlier: Some(earlier), ..Self::now() }
    }

    /// The moment by a wall clock that now shows `now`, unless there is no telling.
    pub(super) fn moment(&mut self, now: Timestamp) -> Option<Timestamp> {
        self.moment_after(self.seen.elapsed(), now)
    }

    fn moment_after(&mut self, elapsed: Duration, now: Timestamp) -> Option<Timestamp> {
        let seen = now.checked_sub(elapsed).ok()?;
        let moment = match self.earlier {
            None => seen,
            Some(earlier) if !is_known(earlier) || earlier.duration_since(seen) > MOST_BEHIND => return None,
            Some(earlier) => earlier.min(seen),
        };
        self.told =
            self.told.filter(|told| told.duration_since(moment).abs() < JITTER && *told <= now).or(Some(moment));
        self.told
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(text: &str) -> Timestamp {
        format!("{text}Z").parse().unwrap()
    }

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn a_step_of_the_clock_does_not_age_what_was_just_fetched() {
        let mut birth = Birth::now();
        assert_eq!(birth.moment_after(MINUTE, at("1970-01-01T00:05")), Some(at("1970-01-01T00:04")));
        assert_eq!(birth.moment_after(MINUTE * 2, at("2027-03-01T12:00")), Some(at("2027-03-01T11:58")));
        assert_eq!(birth.moment_after(MINUTE * 3, at("2027-03-01T12:01:00.2")), Some(at("2027-03-01T11:58")));
    }

    #[test]
    fn a_stored_copy_has_an_age_once_the_clock_is_believable() {
        let mut birth = Birth::at(at("2027-03-01T12:00"));
        assert_eq!(birth.moment_after(MINUTE, at("1970-01-01T00:01")), None);
        assert_eq!(birth.moment_after(MINUTE, at("2027-03-01T11:30")), Some(at("2027-03-01T11:29")));
        assert_eq!(birth.moment_after(MINUTE, at("2027-03-02T08:00")), Some(at("2027-03-01T12:00")));
        assert_eq!(Birth::at(at("1970-01-01T00:01")).moment_after(MINUTE, at("1970-01-01T00:03")), None);
    }
}
