//! A show at chosen moments, as a player that had been left running would show it.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

use jiff::Timestamp;

use super::{Error, Output};
use crate::input::{Event, Phase, Report};
use crate::render::Destination;
use crate::runtime::{self, Conditions, Offline, TouchPanel};
use crate::scene::Item;
use crate::show::{Problem, Problems, Script, Show, Visit};
use crate::units::{Time, UVec2, Vec2};

/// Within this time of a moment, each change that templates make by the clock is gone through. Earlier ones are
/// sampled, which matters only to an animation that one of them starts and that runs for longer.
const EXACT_TIME: Time = Time::from_millis(60_000);
/// For this long after any input the scene is followed step by step, since a list learns its rows' lengths as it goes.
const AFTERMATH: Time = Time::from_millis(10_000);

/// One output's show, as it starts.
pub struct Subject {
    /// What it shows at first, and what is wrong with that.
    pub show: Show,
    /// The size of the imaginary panel.
    pub panel: UVec2,
    script: Script,
    visit: Visit,
    touch: TouchPanel,
    shape: Vec2,
    start: Timestamp,
}

impl Subject {
    /// For a panel of `size`, or else the one that the show fills, with the wall clock at `start`.
    pub fn new(mut script: Script, output: &Output, size: Option<UVec2>, start: Timestamp) -> Result<Self, Problems> {
        let shape = output.framing.shape(size.unwrap_or(output.panel(script.size())));
        let (mut visit, touch) = (Visit::default(), output.touch.clone());
        let show =
            script.show_for(&mut visit, start, shape).ok_or_else(|| script.refusal().cloned().unwrap_or_default())?;
        Ok(Self { panel: size.unwrap_or(output.panel(show.content.size)), show, script, visit, touch, shape, start })
    }
}

/// What a visitor does, from time zero on.
#[derive(Clone, Debug, Default)]
pub struct Gestures {
    /// Pixels of the panel. Each is tapped as soon as the scene has settled from the one before.
    pub taps: VecDeque<UVec2>,
    /// In order of time.
    pub recording: VecDeque<Report>,
}

/// An [`Offline`] player whose content follows the time, and a visitor.
pub struct Replay {
    player: Offline,
    subject: Subject,
    now: Time,
    gestures: Gestures,
    watched_until: Time,
}

impl Replay {
    /// Draws offscreen.
    pub fn new(subject: Subject, conditions: Conditions) -> Result<Self, Error> {
        let content = subject.show.content.clone();
        let mut player = Offline::new(content, Destination::headless(subject.panel), conditions, subject.start)?;
        if subject.script.is_bound() {
            player.expect_more();
        }
        Ok(Self { player, subject, now: Time::ZERO, gestures: Gestures::default(), watched_until: Time::ZERO })
    }

    /// With a visitor who does that.
    pub fn visited(self, gestures: Gestures) -> Self {
        Self { gestures, ..self }
    }

    /// How many taps are still waiting for the scene to settle.
    pub fn taps_to_come(&self) -> usize {
        self.gestures.taps.len()
    }

    /// See [`Offline::show`].
    pub fn show(&mut self, now: Time) -> Result<bool, runtime::Error> {
        if self.subject.script.is_bound() && self.subject.show.content.items.iter().any(has_video) {
            self.answer()?;
        }
        loop {
            let tap = self.gestures.taps.front().map(|_| self.player.scene().settles_at());
            let report = self.gestures.recording.front().map(|report| report.time);
            let wake =
                Some(self.player.scene().next_wake()).filter(|&wake| self.now < wake && wake < self.watched_until);
            let signal = Some(self.player.scene().next_signal()).filter(|_| self.subject.script.is_bound());
            let next = [tap, report, wake, signal]
                .into_iter()
                .flatten()
                .fold(self.subject.visit.ends_at(), Time::min)
                .max(self.now);
            self.follow_clock(next.min(now))?;
            self.answer()?;
            if next > now {
                return self.player.show(now);
            }
            if let Some(report) = self.gestures.recording.pop_front_if(|report| report.time <= next) {
                self.player.input(&report, &self.subject.touch);
                self.watched_until = next + AFTERMATH;
            } else if let Some(pixel) = self.gestures.taps.pop_front_if(|_| tap <= Some(next)) {
                let at = (pixel.as_vec2() + 0.5) / self.subject.panel.as_vec2();
                for event in [Phase::Down, Phase::Up].map(|phase| Event::Contact { id: u64::MAX - 1, phase, at }) {
                    self.player
                        .input(&Report { time: next, device: Default::default(), event }, &TouchPanel::default());
                }
                self.watched_until = next + AFTERMATH;
            }
            self.answer()?;
        }
    }

    /// Goes back and forth between the scene and the show, until neither has more to say.
    fn answer(&mut self) -> Result<(), runtime::Error> {
        let Subject { show, script, visit, shape, start, .. } = &mut self.subject;
        let wall = self.now.after(*start);
        loop {
            self.player.advance(self.now)?;
            let heard = self
                .player
                .take_signals()
                .into_iter()
                .filter(|signal| script.hear(visit, signal.clone(), wall))
                .count();
            if !(script.attend(visit, self.now, wall) || heard > 0) {
                return Ok(());
            }
            if let Some(next) = script.show_for(visit, wall, *shape) {
                let is_new =
                    |problem: &&Problem| show.warnings.iter().all(|known| known.to_string() != problem.to_string());
                next.warnings.iter().filter(is_new).for_each(|problem| tracing::warn!("{problem}"));
                *show = next;
                self.player.set_content(show.content.clone(), self.now);
            }
            visit.take_orders().into_iter().for_each(|order| self.player.order(order));
        }
    }

    /// Goes through the changes that templates make by the clock until `now`.
    fn follow_clock(&mut self, now: Time) -> Result<(), runtime::Error> {
        let Subject { show, script, visit, shape, start, .. } = &mut self.subject;
        while let Some(change) = show.next_change.filter(|&change| change <= now.after(*start)) {
            let left = now - self.now;
            let earliest =
                self.now + if left > EXACT_TIME { Time(left.0 / 2).min(left - EXACT_TIME) } else { Time::ZERO };
            self.now = earliest.max(Time(start.duration_until(change).as_nanos() as i64));
            let Some(next) = script.show_for(visit, self.now.after(*start), *shape) else { break };
            if std::mem::replace(show, next).content != show.content {
                // A glide or a playlist goes on from where it has got to.
                self.player.show(self.now)?;
                self.player.set_content(show.content.clone(), self.now);
                if self.now < now {
                    self.player.show(self.now)?;
                }
            }
        }
        self.now = now;
        Ok(())
    }
}

impl Deref for Replay {
    type Target = Offline;

    fn deref(&self) -> &Offline {
        &self.player
    }
}

impl DerefMut for Replay {
    fn deref_mut(&mut self) -> &mut Offline {
        &mut self.player
    }
}

/// One signals its end, which is known only once it has been painted.
fn has_video(item: &Item) -> bool {
    item.kind.name() == "video" || item.contents().iter().any(has_video)
}
