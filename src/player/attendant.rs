//! Looks after a running player.

use jiff::Timestamp;
use sd_notify::NotifyState;

use super::Settings;
use crate::runtime::{Health, Supervisor};

pub(super) struct Attendant<'a> {
    settings: &'a Settings,
    was_open: Option<bool>,
}

impl<'a> Attendant<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        Self { settings, was_open: None }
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
        if self.was_open.replace(is_open) != Some(is_open) && self.settings.hours.is_some() {
            tracing::info!("{} opening hours", if is_open { "within" } else { "outside" });
        }
        is_open
    }
}
