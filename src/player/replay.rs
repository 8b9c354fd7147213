//! A show at chosen moments, as a player that had been left running would show it.

use std::ops::{Deref, DerefMut};

use jiff::Timestamp;

use super::{Error, Output};
use crate::render::Destination;
use crate::runtime::{self, Conditions, Offline};
use crate::show::{Problems, Script, Show};
use crate::units::{Time, UVec2, Vec2};

/// Within this time of a moment, each change that templates make by the clock is gone through. Earlier ones are
/// sampled, which matters only to an animation that one of them starts and that runs for longer.
const EXACT_TIME: Time = Time::from_millis(60_000);

/// One output's show, as it starts.
pub struct Subject {
    /// What it shows at first, and what is wrong with that.
    pub show: Show,
    /// The size of the imaginary panel.
    pub panel: UVec2,
    script: Script,
    shape: Vec2,
    start: Timestamp,
}

impl Subject {
    /// For a panel of `size`, or else the one that the show fills, with the wall clock at `start`.
    pub fn new(mut script: Script, output: &Output, size: Option<UVec2>, start: Timestamp) -> Result<Self, Problems> {
        let shape = output.framing.shape(size.unwrap_or(output.panel(script.size())));
        let show = script.first_show(start, shape)?;
        Ok(Self { panel: size.unwrap_or(output.panel(show.content.size)), show, script, shape, start })
    }
}

/// An [`Offline`] player whose content follows the time.
pub struct Replay {
    player: Offline,
    subject: Subject,
    now: Time,
}

impl Replay {
    /// Draws offscreen.
    pub fn new(subject: Subject, conditions: Conditions) -> Result<Self, Error> {
        let content = subject.show.content.clone();
        let mut player = Offline::new(content, Destination::headless(subject.panel), conditions, subject.start)?;
        if subject.script.is_bound() {
            player.expect_more();
        }
        Ok(Self { player, subject, now: Time::ZERO })
    }

    /// See [`Offline::show`].
    pub fn show(&mut self, now: Time) -> Result<bool, runtime::Error> {
        let Subject { show, script, shape, start, .. } = &mut self.subject;
        while let Some(change) = show.next_change.filter(|&change| change <= now.after(*start)) {
            let left = now - self.now;
            let earliest =
                self.now + if left > EXACT_TIME { Time(left.0 / 2).min(left - EXACT_TIME) } else { Time::ZERO };
            self.now = earliest.max(Time(start.duration_until(change).as_nanos() as i64));
            let Some(next) = script.show_at(self.now.after(*start), *shape) else { break };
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
        self.player.show(now)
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
