//! Which entry plays when. It follows from the programme, the wall clock and the entries that fail, and never from how
//! long anything took to load, so screens that share a show agree.

use std::rc::Rc;
use std::sync::Arc;

use jiff::Timestamp;

use super::booking::{Booking, Pass, Subject};
use super::period::{Period, Periods};
use super::{Programme, Transition};
use crate::scene::Step;
use crate::units::Time;

pub(super) struct Timetable {
    pub(super) programme: Arc<Programme>,
    periods: Periods,
    known: Vec<Known>,
    /// When the programme, the clock or what fails last changed. No turn ends before that.
    pub(super) revised: Time,
}

/// What has been learnt of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    Nothing,
    Plays,
    Fails,
}

/// How to pass over turns.
#[derive(Clone, Copy)]
pub(super) struct Skip {
    /// Whether an entry that has never been loaded is taken to play.
    pub(super) on_trust: bool,
    /// Whether a turn stays for the transition that ends it.
    pub(super) keeps_outgoing: bool,
}

impl Timetable {
    /// `start` is the wall clock at time zero.
    pub(super) fn new(programme: Arc<Programme>, start: Timestamp) -> Self {
        let (periods, known) = (Periods::new(&programme, start), vec![Known::Nothing; programme.entries().len()]);
        Self { programme, periods, known, revised: Time(i64::MIN) }
    }

    /// Whether its schedules were worked out for another setting of the wall clock.
    pub(super) fn is_off(&self, start: Timestamp) -> bool {
        self.periods.start != start && !self.programme.conditions.is_empty()
    }

    pub(super) fn known(&self) -> &[Known] {
        &self.known
    }

    pub(super) fn learn(&mut self, entry: usize, known: Known) {
        if (std::mem::replace(&mut self.known[entry], known) == Known::Fails) != (known == Known::Fails) {
            self.periods.forget();
        }
    }

    pub(super) fn forget_failures(&mut self) {
        self.known.iter_mut().filter(|known| **known == Known::Fails).for_each(|known| *known = Known::Nothing);
        self.periods.forget();
    }

    pub(super) fn first_pass(&mut self, time: Time) -> Vec<usize> {
        let period = self.period(time);
        self.pass(1, None, &period).order.iter().copied().filter(|&entry| period.open[entry]).collect()
    }

    /// The turn that follows `last`.
    pub(super) fn after(&mut self, last: &Booking) -> Booking {
        let due = self.end_of(last);
        self.book(last, due, 0)
    }

    /// The turn that `step` leads to from `from`, if it starts `now`. None if no such entry plays.
    pub(super) fn step(&mut self, from: &Booking, step: Step, now: Time) -> Option<Booking> {
        let (period, order) = (self.period(now), &from.pass.order);
        let mut open = (0..order.len()).filter(|&place| period.open[order[place]]);
        let place = match step {
            Step::Next => {
                return Some(Booking { since: now, ..self.book(from, now, 0) }).filter(|it| it.entry().is_some());
            }
            Step::Previous => open.clone().rfind(|place| place + 1 < from.done).or(open.next_back()),
            Step::To(entry) => open.filter(|&place| order[place] <= entry).max_by_key(|&place| order[place]),
        }?;
        Some(Booking {
            subject: Subject::Entry(order[place]),
            due: now,
            since: now,
            pass: from.pass.clone(),
            done: place + 1,
        })
    }

    /// The first turn after `last` that changes the picture. If that may lie beyond `horizon`, when to ask again.
    pub(super) fn change_after(&mut self, last: &Booking, horizon: Time) -> Result<Booking, Time> {
        let mut next = self.after(last);
        loop {
            let period = self.period(next.due);
            let is_the_same = match (last.subject, next.subject) {
                (Subject::Pause, Subject::Pause) => true,
                // If all that is due has failed, the last picture is better than none.
                (Subject::Entry(entry), Subject::Pause) => period.due[entry],
                (old, new) => old == new && next.since == last.since,
            };
            match is_the_same {
                false => return Ok(next),
                true if period.end > horizon => return Err(period.end),
                true => next = self.leap(&next, period.end, true),
            }
        }
    }

    /// Passes over the turns from `turn` on that are over by `now`.
    pub(super) fn skip(&mut self, mut turn: Booking, now: Time, Skip { on_trust, keeps_outgoing }: Skip) -> Booking {
        let is_sure =
            |known: &[Known], turn: &Booking| on_trust || turn.entry().is_none_or(|at| known[at] != Known::Nothing);
        while is_sure(&self.known, &turn) {
            let next = self.leap(&turn, now, on_trust);
            let transition = if keeps_outgoing { self.transition(&next).length } else { Time::ZERO };
            if next.due + transition > now || !is_sure(&self.known, &next) {
                break;
            }
            turn = next;
        }
        turn
    }

    /// How a turn comes in.
    pub(super) fn transition(&mut self, turn: &Booking) -> Transition {
        let Some(entry) = turn.entry() else { return Transition::CUT };
        self.programme.entries()[entry].transition.within(self.end_of(turn) - turn.due)
    }

    /// The length of a turn that has an entry, and is not cut short.
    pub(super) fn full_length(&mut self, turn: &Booking) -> Option<Time> {
        let duration = self.programme.entries()[turn.entry()?].duration;
        (self.end_of(turn) >= turn.due + duration).then_some(duration)
    }

    /// A turn of an earlier timetable in this one. `partners` says what has become of each of that one's entries.
    pub(super) fn carry(&mut self, turn: &Booking, partners: &[Option<usize>]) -> Booking {
        let period = self.period(self.revised);
        let pass = self.pass(turn.pass.number, turn.pass.follows.and_then(|entry| partners[entry]), &period);
        let last_left = turn.pass.order[..turn.done].iter().rev().find_map(|&entry| partners[entry]);
        let done = pass.order.iter().position(|&entry| Some(entry) == last_left).map_or(0, |place| place + 1);
        let subject = turn.entry().map_or(turn.subject, |entry| partners[entry].map_or(Subject::Gone, Subject::Entry));
        Booking { subject, pass, done, ..*turn }
    }

    fn period(&mut self, time: Time) -> Rc<Period> {
        self.periods.at(time, &self.programme, |entry| self.known[entry] == Known::Fails)
    }

    fn end_of(&mut self, turn: &Booking) -> Time {
        let mut time = turn.due.max(self.revised);
        let full = match turn.subject {
            Subject::Entry(entry) => turn.due + self.programme.entries()[entry].duration,
            Subject::Pause => Time::NEVER,
            Subject::Gone => time,
        };
        while time < full {
            let period = self.period(time);
            match turn.entry() {
                None if period.pass == Time::ZERO => return period.end,
                Some(entry) if period.open[entry] => time = period.end.min(full),
                _ => break,
            }
        }
        time
    }

    /// The turn after `last`. Or if that starts a pass, the start of a later one that is still over by `limit`.
    fn leap(&mut self, last: &Booking, limit: Time, on_trust: bool) -> Booking {
        let next = self.after(last);
        let period = self.period(next.due);
        let is_steady = next.pass.number != last.pass.number && last.entry().is_some_and(|entry| period.open[entry]);
        let passes = if is_steady { (period.end.min(limit) - next.due).0 / period.pass.0 - 1 } else { 0 };
        let is_unsure = |(known, open): (&Known, &bool)| *open && *known == Known::Nothing;
        if passes <= 0 || !on_trust && self.known.iter().zip(&period.open).any(is_unsure) {
            return next;
        }
        self.book(last, next.due + period.pass * passes, passes.unsigned_abs())
    }

    /// The turn at `due`, when `passes` whole passes have gone by since `last`.
    fn book(&mut self, last: &Booking, due: Time, passes: u64) -> Booking {
        let period = self.period(due);
        let next_in = |pass: &Pass, done: usize| (done..pass.order.len()).find(|&place| period.open[pass.order[place]]);
        let rest = next_in(&last.pass, last.done).filter(|_| last.subject != Subject::Pause);
        let found = rest.map(|place| (last.pass.clone(), place)).or_else(|| {
            let pass = self.pass(last.pass.number + 1 + passes, last.entry(), &period);
            next_in(&pass, 0).map(|place| (pass, place))
        });
        let Some((pass, place)) = found else {
            return Booking { subject: Subject::Pause, due, since: due, ..last.clone() };
        };
        let entry = pass.order[place];
        let stays = last.entry() == Some(entry) && self.programme.entries()[entry].is_still();
        Booking {
            subject: Subject::Entry(entry),
            due,
            since: if stays { last.since } else { due },
            pass,
            done: place + 1,
        }
    }

    fn pass(&self, number: u64, follows: Option<usize>, period: &Period) -> Arc<Pass> {
        let mut order: Vec<usize> = (0..period.open.len()).collect();
        self.programme.shuffles.iter().for_each(|shuffle| shuffle.apply(&mut order, number, &period.open, follows));
        Arc::new(Pass { number, order, follows })
    }
}
