//! Looks after a running player.

use std::io;

use jiff::Timestamp;
use sd_notify::NotifyState;

use super::{Cec, Settings};
use crate::display::cec::{Adapters, Remote};
use crate::runtime::{Health, Supervisor};

pub(super) struct Attendant<'a> {
    settings: &'a Settings,
    was_open: Option<bool>,
    remote: Option<Remote>,
}

impl<'a> Attendant<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self { settings, was_open: None, remote: None }
    }

    /// The remote's thread starts only here, where the main loop has blocked the signals that would kill it.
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
