//! A place in a timetable.

use std::sync::Arc;

use crate::units::Time;

/// One turn, with all that is needed to find the next.
#[derive(Clone, Debug)]
pub(super) struct Booking {
    pub(super) subject: Subject,
    pub(super) due: Time,
    /// When its subject appeared. That is earlier for a still entry that has been following itself.
    pub(super) since: Time,
    pub(super) pass: Arc<Pass>,
    /// How much of the pass's order is behind it, itself included.
    pub(super) done: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Entry(usize),
    /// Nothing plays.
    Pause,
    /// It is over at once: an entry that has been removed, or the very start.
    Gone,
}

#[derive(Debug, Default)]
pub(super) struct Pass {
    /// From 1.
    pub(super) number: u64,
    /// All entries, whether they play or not.
    pub(super) order: Vec<usize>,
    /// The entry that came before it.
    pub(super) follows: Option<usize>,
}

impl Booking {
    /// What the first turn of a playlist that appears at `origin` follows.
    pub(super) fn start(origin: Time) -> Self {
        Self { subject: Subject::Gone, due: origin, since: origin, pass: Arc::default(), done: 0 }
    }

    pub(super) fn entry(&self) -> Option<usize> {
        if let Subject::Entry(entry) = self.subject { Some(entry) } else { None }
    }
}
