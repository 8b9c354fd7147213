//! Brings one TV into the wanted state, however long that takes.

use std::io;

use rustix::event::PollFlags;

use super::adapter::Adapter;
use super::message::{
    Device, EVERYONE, GIVE_POWER_STATUS, IMAGE_VIEW_ON, REPORT_POWER_STATUS, STANDBY, TV, header, power_status,
};
use crate::units::Time;

const FIRST_PAUSE: Time = Time::from_millis(2000);
const LONGEST_PAUSE: Time = Time::from_millis(30_000);
/// A TV that hears this many orders and obeys none is set not to, or somebody holds its remote control.
const MOST_ORDERS: u32 = 6;

pub(super) struct Television {
    pub(super) adapter: Adapter,
    name: String,
    on: bool,
    /// As last seen.
    device: Option<Device>,
    is_shown: bool,
    effort: Option<Effort>,
}

/// An order that has not been seen to work yet.
struct Effort {
    due: Time,
    pause: Time,
    orders_heard: u32,
    has_complained: bool,
}

enum Outcome {
    /// The TV is as wanted, or does not say how it is.
    Settled,
    /// It has heard the order, and was not as wanted before.
    Heard,
    /// There is no TV to put in standby.
    Needless,
}

impl Television {
    pub(super) fn new(adapter: Adapter, name: &str, on: bool) -> Self {
        tracing::info!("using {} for HDMI-CEC", adapter.path.display());
        let mut television = Self { adapter, name: name.into(), on, device: None, is_shown: false, effort: None };
        television.switch(on);
        television
    }

    pub(super) fn switch(&mut self, on: bool) {
        self.on = on;
        self.effort = Some(Effort { due: Time::ZERO, pause: FIRST_PAUSE, orders_heard: 0, has_complained: false });
    }

    pub(super) fn next_attempt(&self) -> Time {
        self.effort.as_ref().map_or(Time::NEVER, |effort| effort.due)
    }

    pub(super) fn attempt_if_due(&mut self) {
        let Some(mut effort) = self.effort.take_if(|effort| Time::monotonic() >= effort.due) else { return };
        let (outcome, path) = (self.attempt(), self.adapter.path.display());
        let order = if self.on { "wake" } else { "go to standby" };
        match outcome {
            Ok(Outcome::Needless) => return,
            Ok(Outcome::Settled) => return tracing::info!("told the TV on {path} to {order}"),
            Ok(Outcome::Heard) => effort.orders_heard += 1,
            Err(_) if std::mem::replace(&mut effort.has_complained, true) => {}
            Err(error) => tracing::warn!("cannot yet tell the TV on {path} to {order}: {error}"),
        }
        if effort.orders_heard == MOST_ORDERS {
            return tracing::warn!("the TV on {path} does not {order}; look for HDMI-CEC in its menu");
        }
        let (due, pause) = (Time::monotonic() + effort.pause, LONGEST_PAUSE.min(effort.pause * 2));
        self.effort = Some(Effort { due, pause, ..effort });
    }

    fn attempt(&mut self) -> io::Result<Outcome> {
        self.adapter.claim(&self.name)?;
        self.device = self.addresses()?;
        let Some(device) = self.device else {
            if !self.on {
                return Ok(Outcome::Needless);
            }
            // Many TVs drop the hotplug line in standby, and still hear this one message.
            self.adapter.send(&[header(EVERYONE, TV), IMAGE_VIEW_ON])?;
            return Err(io::Error::other("it is off or unplugged"));
        };
        // Asked first, so that the last order comes once the TV is up: while it starts, it ignores the choice of input.
        let to_tv = header(device.logical, TV);
        let status = self.adapter.ask(&[to_tv, GIVE_POWER_STATUS], REPORT_POWER_STATUS)?;
        self.adapter.send(&[to_tv, if self.on { IMAGE_VIEW_ON } else { STANDBY }])?;
        if self.on {
            self.adapter.send(&device.active_source())?;
        }
        self.is_shown = self.on;
        let is_settled = status.is_none_or(|reply| reply.get(2) == Some(&power_status(self.on)));
        Ok(if is_settled { Outcome::Settled } else { Outcome::Heard })
    }

    /// Takes in what `poll` found. An error means that the adapter is gone.
    pub(super) fn listen(&mut self, news: PollFlags) -> io::Result<()> {
        if news.intersects(PollFlags::ERR | PollFlags::HUP) {
            return Err(io::Error::other("the adapter was removed"));
        }
        if news.contains(PollFlags::PRI) {
            self.adapter.take_event()?;
            let device = self.addresses()?;
            // A TV that has just been plugged in, or has its power back, has heard nothing yet.
            if std::mem::replace(&mut self.device, device) != device && device.is_some() {
                self.switch(self.on);
            }
        }
        if news.contains(PollFlags::IN) {
            let heard = self.adapter.receive()?;
            if let Some(reply) = self.device.and_then(|device| device.answer(&heard, self.on, &mut self.is_shown)) {
                // Whoever misses a reply asks again.
                _ = self.adapter.send(&reply);
            }
        }
        Ok(())
    }

    fn addresses(&self) -> io::Result<Option<Device>> {
        let both = self.adapter.physical_address()?.zip(self.adapter.logical_address()?);
        Ok(both.map(|(physical, logical)| Device { physical, logical }))
    }
}
