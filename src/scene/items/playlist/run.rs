//! A playlist as it plays on one screen: it loads the turns of its timetable ahead, and lets them go.
//!
//! The timetable does not slip when an entry is late, or screens that share a show would drift apart.

mod revision;
mod steering;

use std::collections::VecDeque;

use super::booking::{Booking, Subject};
use super::cues::{self, Cue};
use super::timetable::{Known, Skip, Timetable};
use super::turn::{Progress, Turn};
use super::{Playlist, Transition};
use crate::scene::{Moment, Painter, Step, Unready};
use crate::units::Time;
use steering::Steering;

/// An entry starts to load when the one before has settled, or this long before its turn if that is sooner.
const LOADING_TIME: Time = Time::from_millis(2000);
/// The render thread gets at least this long to upload an entry. One that is later than that waits.
const UPLOAD_TIME: Time = Time::from_millis(200);
/// An entry joins the graph this long before its turn. Until then its cross-fade's layers cost nothing.
const CUE_TIME: Time = Time::from_millis(1000);
/// Entries that failed get another chance after this long, as their disk or server may have come back.
const RETRY_TIME: Time = Time::from_millis(60_000);
/// Lateness is made up by shortening entries, down to half. Beyond this much, entries are left out.
const MOST_LATENESS: Time = Time::from_millis(20_000);
/// Only entries much shorter than the loading time come near this.
const MOST_TURNS: usize = 8;
/// Offline, each entry on the way to a moment is loaded to learn whether it plays, in a playlist of up to this many.
const MOST_CHECKED: usize = 100;
/// In a longer playlist only this many are.
const FIRST_CHECKED: u64 = 10;

pub(super) struct Run {
    timetable: Timetable,
    /// When to forget which entries have failed.
    retry_at: Time,
    /// The moment at which it appeared.
    origin: Time,
    /// Where it starts from, unless that is the beginning.
    taken_up: Option<Booking>,
    /// The one on screen, then those that follow. Only the last can still be loading.
    turns: VecDeque<Turn>,
    turns_made: u64,
    steering: Steering,
}

/// A turn that has been on a screen.
#[derive(Clone, Debug)]
pub(super) struct Bookmark {
    origin: Time,
    revised: Time,
    booking: Booking,
}

impl Run {
    pub(super) fn new(list: &Playlist, painter: &Painter<'_>) -> Self {
        let (origin, Moment { now, live, .. }) = (painter.start(), painter.moment());
        let mut timetable = Timetable::new(list.programme.clone(), painter.wall_at_start());
        let bookmark = list.bookmark.lock().ok().and_then(|bookmark| bookmark.clone());
        let bookmark = bookmark.filter(|it| live && it.origin >= origin && it.booking.due <= now);
        timetable.revised = bookmark.as_ref().map_or(timetable.revised, |bookmark| bookmark.revised);
        let taken_up = bookmark.map(|bookmark| bookmark.booking);
        let (turns, turns_made, steering) = Default::default();
        Self { timetable, retry_at: Time::NEVER, origin, taken_up, turns, turns_made, steering }
    }

    pub(super) fn end(self, painter: &mut Painter<'_>) {
        self.turns.into_iter().for_each(|turn| turn.remove(painter));
    }

    pub(super) fn paint(&mut self, list: &Playlist, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let Moment { now, live, .. } = painter.moment();
        if list.programme.has_movement {
            painter.expect_movement();
        }
        self.revise(list, painter);
        self.steer(painter);
        loop {
            let loaded = self.finish_loading(painter);
            self.retire(painter);
            if !(loaded && self.begin_turn(painter)) {
                break;
            }
        }
        painter.wake_at(if live || now < self.retry_at { self.retry_at } else { Time::NEVER });
        let Some(current) = self.turns.front().filter(|turn| turn.has_loaded()) else { return Err(Unready::Loading) };
        if live && let Ok(mut bookmark) = list.bookmark.lock() {
            let booking = current.booking.clone();
            *bookmark = Some(Bookmark { origin: self.origin, revised: self.timetable.revised, booking });
        }
        if current.item.is_none() && self.timetable.known().iter().all(|known| *known == Known::Fails) {
            return Err(Unready::Failed);
        }
        let cues = self.cues(painter);
        cues::paint(painter, &cues, list.programme.has_movement);
        Ok(())
    }

    /// A pause is left to the main thread, so that it begins and ends in the same frame as whatever stands in for it.
    fn cues(&self, painter: &mut Painter<'_>) -> Vec<Cue> {
        let mut cues = Vec::new();
        for turn in self.turns.iter().take_while(|turn| turn.has_loaded()) {
            let Turn { item: Some(item), serial, start, transition, .. } = *turn else { break };
            if !cues.is_empty() && painter.moment().now < start - CUE_TIME {
                painter.wake_at(start - CUE_TIME);
                break;
            }
            cues.push(Cue { key: serial, node: painter.node_of(item), start, transition });
        }
        cues
    }

    fn first_booking(&mut self) -> Booking {
        let booking = self.taken_up.clone().unwrap_or(Booking::start(self.origin));
        let fails = booking.entry().is_some_and(|entry| self.timetable.known()[entry] == Known::Fails);
        if fails || booking.subject == Subject::Gone { self.timetable.after(&booking) } else { booking }
    }

    /// The booking that follows the last turn and the earliest that it can start, or else when to ask again.
    fn successor(&mut self, now: Time) -> Result<(Booking, Time), Time> {
        let Some(last) = self.turns.back() else { return Ok((self.first_booking(), self.origin)) };
        match &self.steering.called {
            Some((booking, _)) => return Ok((booking.clone(), now)),
            None if self.steering.paused_at.is_some() && last.item.is_some() => return Err(Time::NEVER),
            None => {}
        }
        let next = self.timetable.change_after(&last.booking, now + LOADING_TIME);
        let next = next.map_err(|end| if end == Time::NEVER { end } else { end - LOADING_TIME })?;
        let half = self.timetable.full_length(&last.booking).map_or(Time::ZERO, |length| Time(length.0 / 2));
        let earliest = last.settled().max(last.start + half);
        // A pause may last for weeks.
        let settled = if last.item.is_some() { last.settled() } else { Time::NEVER };
        match settled.min(next.due.max(earliest) - LOADING_TIME) {
            loading if now < loading => Err(loading),
            _ if self.turns.len() == MOST_TURNS => Err(Time::NEVER),
            _ => Ok((next, earliest)),
        }
    }

    /// Makes the next turn if it is time to, or else asks to be woken then.
    fn begin_turn(&mut self, painter: &mut Painter<'_>) -> bool {
        let Moment { now, live, .. } = painter.moment();
        let Ok((mut booking, earliest)) = self.successor(now).map_err(|time| painter.wake_at(time)) else {
            return false;
        };
        let programme = self.timetable.programme.clone();
        if !live || self.turns.is_empty() || now - booking.due > MOST_LATENESS {
            // A live player cannot load each entry to find out whether it plays.
            let on_trust = live || programme.entries().len() > MOST_CHECKED && self.turns_made >= FIRST_CHECKED;
            let keeps_outgoing = !live || self.turns.is_empty();
            booking = self.timetable.skip(booking, now, Skip { on_trust, keeps_outgoing });
        }
        let replaces = self.turns.back().is_some_and(|last| last.item.is_some());
        let item = booking.entry().map(|entry| programme.entries()[entry].staged(programme.longest_transition));
        let transition = if replaces { self.timetable.transition(&booking) } else { Transition::CUT };
        let goes_back = matches!(self.steering.called, Some((_, Step::Previous)));
        self.turns.push_back(Turn {
            item: item.map(|item| painter.spawn(item)),
            serial: self.turns_made,
            start: booking.since.max(earliest),
            transition: if goes_back { transition.reversed() } else { transition },
            progress: Progress::Loading,
            booking,
        });
        self.turns_made += 1;
        true
    }

    /// Sees to the loading of the last turn. Returns whether that is over, one way or the other.
    fn finish_loading(&mut self, painter: &mut Painter<'_>) -> bool {
        let Moment { now, live, .. } = painter.moment();
        let replaces = self.turns.iter().rev().nth(1).is_some_and(|before| before.item.is_some());
        let Some(turn) = self.turns.back_mut().filter(|turn| !turn.has_loaded()) else { return true };
        if let Some((item, entry)) = turn.item.zip(turn.booking.entry()) {
            match painter.update(item, turn.start) {
                Err(Unready::Loading) => return false,
                Err(Unready::Failed) => {
                    self.turns.pop_back().into_iter().for_each(|turn| turn.remove(painter));
                    self.note_failure(entry, now);
                    self.call_again(now);
                    return true;
                }
                Ok(()) => self.timetable.learn(entry, Known::Plays),
            }
            // Somebody is waiting for one that was called.
            let called = self.steering.called.take().inspect(|_| painter.settle_at(turn.settled()));
            let earliest = if called.is_some() { now } else { now + UPLOAD_TIME };
            if live && replaces && turn.start < earliest {
                turn.start = earliest;
                _ = painter.update(item, turn.start);
            }
        }
        turn.progress = Progress::Ready;
        true
    }

    fn note_failure(&mut self, entry: usize, now: Time) {
        self.timetable.learn(entry, Known::Fails);
        self.retry_at = self.retry_at.min(now + RETRY_TIME);
    }

    /// Removes the turns that have been replaced.
    fn retire(&mut self, painter: &mut Painter<'_>) {
        while let Some(next) = self.turns.get(1).filter(|next| next.has_loaded()) {
            if painter.moment().now < next.settled() {
                return painter.wake_at(next.settled());
            }
            self.turns.pop_front().into_iter().for_each(|turn| turn.remove(painter));
        }
    }
}
