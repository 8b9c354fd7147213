//! Looks after a running player.

use std::io;

use jiff::Timestamp;
use sd_notify::NotifyState;

use super::director::{Director, Order};
use super::{Cec, Settings};
use crate::display::cec::{Adapters, Remote};
use crate::runtime::{Health, Supervisor};
use crate::scene::Signal;
use crate::units::UVec2;

/// It starts its threads only when the main loop calls it, by when the signals that would kill them are blocked.
pub(super) struct Attendant<'a> {
    settings: &'a Settings,
    was_open: Option<bool>,
    remote: Option<Remote>,
    director: &'a Director,
}

impl<'a> Attendant<'a> {
    pub(super) fn new(settings: &'a Settings, director: &'a Director) -> Self {
        Self { settings, was_open: None, remote: None, director }
    }

    fn switch_televisions(&mut self, on: bool) -> io::Result<()> {
        if let Some(remote) = &mut self.remote {
            return remote.switch(on);
        }
        let connectors: Option<_> = self.settings.outputs.iter().map(|output| output.connector.clone()).collect();
        let adapters = match &self.settings.cec {
            Cec::Off => return Ok(()),
            Cec::Outputs => connectors.map_or(Adapters::All, Adapters::OfConnectors),
            Cec::Adapter(path) => Adapters::At(path.clone()),
        };
        self.remote = Some(Remote::start(adapters, self.settings.name.clone(), on)?);
        Ok(())
    }
}

impl Supervisor for Attendant<'_> {
    fn report(&mut self, health: Health) {
        let state = if health == Health::Ready { NotifyState::Ready } else { NotifyState::Watchdog };
        if let Err(error) = sd_notify::notify(&[state]) {
            tracing::warn!("cannot notify systemd: {error}");
        }
    }

    fn wants_to_stop(&mut self) -> bool {
        self.director.has_stopped()
    }

    fn clock_was_set(&mut self) {
        self.director.give(Order::Rebuild);
    }

    fn screen_opened(&mut self, sign: usize, size: UVec2) {
        self.director.give(Order::Screen(sign, size));
    }

    fn hear(&mut self, sign: usize, signal: Signal) {
        self.director.give(Order::Hear(sign, signal));
    }

    fn wants_screens_on(&mut self, wall: Timestamp) -> bool {
        let is_open = self.settings.is_open_at(wall);
        if self.was_open.replace(is_open) == Some(is_open) {
            return is_open;
        }
        if let Err(error) = self.switch_televisions(is_open) {
            tracing::warn!("cannot use HDMI-CEC: {error}");
        }
        if self.settings.hours.is_some() {
            tracing::info!("{} opening hours", if is_open { "within" } else { "outside" });
        }
        is_open
    }
}
