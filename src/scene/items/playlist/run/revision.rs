//! How a run plays on when its description, the wall clock or what fails has changed.

use std::sync::Arc;

use super::super::timetable::{Known, Timetable};
use super::super::turn::{Progress, Turn};
use super::super::{Playlist, matching};
use super::{Run, UPLOAD_TIME};
use crate::scene::{Moment, Painter, Unready};
use crate::units::Time;

impl Run {
    /// False if it has to start over, or has shown nothing yet that would be worth keeping through a change.
    pub(in super::super) fn can_go_on(&self, list: &Playlist, painter: &Painter<'_>) -> bool {
        let has_shown = self.turns.front().is_some_and(Turn::has_loaded);
        self.origin == painter.start() && (has_shown || self.is_up_to_date(list, painter))
    }

    /// Takes in all that has changed since the last painting.
    pub(super) fn revise(&mut self, list: &Playlist, painter: &mut Painter<'_>) {
        let Moment { now, live, .. } = painter.moment();
        if self.is_up_to_date(list, painter) {
            self.timetable.programme = list.programme.clone();
        } else {
            self.drop_coming_turns(painter);
            self.adopt(list, painter);
        }
        if self.update_loaded(painter) {
            self.drop_coming_turns(painter);
            self.timetable.revised = now;
        }
        if live && now >= self.retry_at {
            self.retry_at = Time::NEVER;
            self.timetable.forget_failures();
            // Whatever has been standing in for them has done so rightly until now.
            if self.turns.len() == 1 && self.turns[0].has_loaded() {
                self.timetable.revised = now;
            }
        }
    }

    fn is_up_to_date(&self, list: &Playlist, painter: &Painter<'_>) -> bool {
        let own = &self.timetable.programme;
        (Arc::ptr_eq(own, &list.programme) || *own == list.programme) && !self.timetable.is_off(painter.wall_at_start())
    }

    /// Keeps only the turns that are on screen, or too near to be called off. Pictures stay loaded for this painting.
    fn drop_coming_turns(&mut self, painter: &mut Painter<'_>) {
        let Moment { now, live, .. } = painter.moment();
        let near = if live { now + UPLOAD_TIME } else { now };
        let kept = 1 + self.turns.iter().skip(1).take_while(|turn| turn.has_loaded() && turn.start <= near).count();
        self.turns.drain(kept..).for_each(|turn| turn.remove(painter));
    }

    fn adopt(&mut self, list: &Playlist, painter: &mut Painter<'_>) {
        let new = Timetable::new(list.programme.clone(), painter.wall_at_start());
        let old = std::mem::replace(&mut self.timetable, new);
        self.timetable.revised = painter.moment().now;
        let called = self.steering.called.take();
        let (before, after) = (old.programme.entries(), list.entries());
        let partners = matching::partners(before, after);
        for ((entry, &known), &partner) in before.iter().zip(old.known()).zip(&partners) {
            if let Some(partner) = partner.filter(|&partner| after[partner].item == entry.item) {
                self.timetable.learn(partner, known);
            }
        }
        let called = called.map(|(booking, step)| (self.timetable.carry(&booking, &partners), step));
        self.steering.called = called.filter(|(booking, _)| booking.entry().is_some());
        for turn in &mut self.turns {
            turn.booking = self.timetable.carry(&turn.booking, &partners);
            if let Some((item, entry)) = turn.item.zip(turn.booking.entry()) {
                painter.replace(item, after[entry].staged(list.programme.longest_transition));
            }
        }
    }

    /// Brings the turns that have loaded up to date. Returns whether one has broken or been mended.
    fn update_loaded(&mut self, painter: &mut Painter<'_>) -> bool {
        let mut has_news = false;
        for index in 0..self.turns.len() {
            let turn = &mut self.turns[index];
            let Some(item) = turn.item.filter(|_| turn.has_loaded()) else { continue };
            // It shows what it had while any part of it loads again.
            let fails = painter.update(item, turn.start) == Err(Unready::Failed);
            let progress = if fails { Progress::Broken } else { Progress::Ready };
            if std::mem::replace(&mut turn.progress, progress) != progress {
                has_news = true;
                match turn.booking.entry() {
                    Some(entry) if fails => self.note_failure(entry, painter.moment().now),
                    Some(entry) => self.timetable.learn(entry, Known::Plays),
                    None => {}
                }
            }
        }
        has_news
    }
}
