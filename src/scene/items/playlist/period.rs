//! Which entries can play, from one change of a schedule to the next.

use std::ops::Range;
use std::rc::Rc;

use jiff::Timestamp;

use super::Programme;
use crate::schedule::Spell;
use crate::units::Time;

/// A stretch of time in which no schedule changes.
pub(super) struct Period {
    start: Time,
    pub(super) end: Time,
    /// For each entry, whether its schedules hold.
    pub(super) due: Vec<bool>,
    /// For each entry, whether it plays: it is due, has not failed, and is no fallback for one that plays.
    pub(super) open: Vec<bool>,
    /// The length of a pass. Zero if nothing plays.
    pub(super) pass: Time,
}

/// Finds periods, and remembers the last.
pub(super) struct Periods {
    /// The wall clock at time zero.
    pub(super) start: Timestamp,
    /// For each condition, a time for which it is known whether it holds.
    spells: Vec<(Range<Time>, bool)>,
    last: Option<Rc<Period>>,
}

impl Periods {
    pub(super) fn new(programme: &Programme, start: Timestamp) -> Self {
        Self { start, spells: vec![Default::default(); programme.conditions.len()], last: None }
    }

    /// Call it when an entry starts or stops failing.
    pub(super) fn forget(&mut self) {
        self.last = None;
    }

    pub(super) fn at(&mut self, time: Time, programme: &Programme, fails: impl Fn(usize) -> bool) -> Rc<Period> {
        if let Some(last) = self.last.as_ref().filter(|last| (last.start..last.end).contains(&time)) {
            return last.clone();
        }
        let entries = programme.entries();
        let (mut start, mut end, mut due) = (Time(i64::MIN), Time::NEVER, vec![true; entries.len()]);
        for ((stretch, when), (known, held)) in programme.conditions.iter().zip(&mut self.spells) {
            if !known.contains(&time) {
                let Spell { holds, until } = when.spell(self.start, time);
                (*known, *held) = (time..until, holds);
            }
            (start, end) = (start.max(known.start), end.min(known.end));
            if !*held {
                due[stretch.clone()].fill(false);
            }
        }
        let mut open: Vec<bool> = (0..entries.len()).map(|entry| due[entry] && !fails(entry)).collect();
        for fallback in &programme.fallbacks {
            if open[fallback.of.clone()].contains(&true) {
                open[fallback.by.clone()].fill(false);
            }
        }
        let playing = entries.iter().zip(&open).filter(|(_, open)| **open);
        let pass = playing.fold(Time::ZERO, |sum, (entry, _)| sum + entry.duration);
        self.last.insert(Rc::new(Period { start, end, due, open, pass })).clone()
    }
}
