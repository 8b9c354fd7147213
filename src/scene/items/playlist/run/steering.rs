//! How a run leaves its timetable when a visitor says so. It goes on from there at its usual pace.

use super::super::booking::Booking;
use super::Run;
use crate::scene::{Command, Painter, Step};
use crate::units::Time;

#[derive(Default)]
pub(super) struct Steering {
    /// Those that have come since the last painting.
    commands: Vec<Command>,
    /// The turn that has been asked for, and how, until it has loaded.
    pub(super) called: Option<(Booking, Step)>,
    pub(super) paused_at: Option<Time>,
}

impl Run {
    /// Returns whether `command` concerns it.
    pub(in super::super) fn hear(&mut self, command: &Command) -> bool {
        let command = match command {
            Command::Playlist(_) | Command::Pause(_) => command.clone(),
            Command::Reset if self.steering.paused_at.is_some() => Command::Pause(Some(false)),
            _ => return false,
        };
        self.steering.commands.push(command);
        true
    }

    pub(super) fn steer(&mut self, painter: &mut Painter<'_>) {
        let now = painter.moment().now;
        for command in std::mem::take(&mut self.steering.commands) {
            let started =
                1 + self.turns.iter().skip(1).take_while(|turn| turn.has_loaded() && turn.start <= now).count();
            self.turns.drain(started.min(self.turns.len())..).for_each(|turn| turn.remove(painter));
            let Some(current) = self.turns.back_mut().filter(|turn| turn.has_loaded()) else { continue };
            match (command, self.steering.paused_at) {
                (Command::Playlist(step), _) => {
                    let from = self.steering.called.take().map_or(current.booking.clone(), |(booking, _)| booking);
                    self.call(&from, step, now);
                    // A transition that is still running is cut short, or quick swipes would queue up.
                    self.turns.drain(..started - 1).for_each(|turn| turn.remove(painter));
                }
                (Command::Pause(Some(true) | None), None) => self.steering.paused_at = Some(now),
                (Command::Pause(Some(false) | None), Some(since)) => {
                    current.booking.due = current.booking.due + (now - since.max(current.booking.due));
                    self.steering.paused_at = None;
                }
                _ => {}
            }
        }
    }

    /// After the entry that was called for has failed, tries the one beyond it.
    pub(super) fn call_again(&mut self, now: Time) {
        if let Some((failed, step @ (Step::Next | Step::Previous))) = self.steering.called.take() {
            self.call(&failed, step, now);
        }
    }

    fn call(&mut self, from: &Booking, step: Step, now: Time) {
        let Some((booking, current)) = self.timetable.step(from, step, now).zip(self.turns.back_mut()) else { return };
        if booking.subject == current.booking.subject {
            current.booking = Booking { since: current.booking.since, ..booking };
        } else {
            self.steering.called = Some((booking, step));
        }
    }
}
