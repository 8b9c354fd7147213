//! Gathers what devices report, and decides which sign each report is for.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use super::Sign;
use crate::input::{Devices, Event, Key, Report};
use crate::units::Time;

pub(super) struct Inputs {
    devices: Option<Devices>,
    /// With the show's times.
    recording: VecDeque<Report>,
    /// Keys go to the sign that was touched last.
    touched: usize,
}

impl Inputs {
    /// Only a player on a real screen `has_devices`.
    pub(super) fn new(has_devices: bool, recording: Vec<Report>) -> Self {
        let warn = |cause: &io::Error| tracing::warn!("touch and keys will not work: {cause}");
        let devices = has_devices.then(Devices::new).and_then(|devices| devices.inspect_err(warn).ok());
        Self { devices, recording: recording.into(), touched: 0 }
    }

    /// What becomes readable when the devices have something to say.
    pub(super) fn descriptor(&self) -> io::Result<Option<OwnedFd>> {
        self.devices.as_ref().map(|devices| devices.as_fd().try_clone_to_owned()).transpose()
    }

    pub(super) fn set_active(&mut self, is_active: bool) {
        self.devices.iter_mut().for_each(|devices| devices.set_active(is_active));
    }

    /// What has come by now, for a show that started at `origin`, on the monotonic clock.
    pub(super) fn take(&mut self, is_readable: bool, origin: Time) -> Vec<Report> {
        let mut reports = self.devices.as_mut().filter(|_| is_readable).map(Devices::read).unwrap_or_default();
        while let Some(report) = self.recording.pop_front_if(|report| origin + report.time <= Time::monotonic()) {
            reports.push(Report { time: origin + report.time, ..report });
        }
        reports
    }

    pub(super) fn next_wake(&self, origin: Time) -> Time {
        self.recording.front().map_or(Time::NEVER, |report| origin + report.time)
    }

    /// The index of the sign that `report` is for.
    pub(super) fn addressee(&mut self, report: &Report, signs: &[Sign]) -> usize {
        let named = signs.iter().position(|sign| sign.touch.names(&report.device));
        if matches!(report.event, Event::Key(_) | Event::Scan(_)) {
            return named.unwrap_or(self.touched);
        }
        self.touched = named.or(signs.iter().position(|sign| sign.touch.device.is_none())).unwrap_or(0);
        self.touched
    }
}

pub(super) fn is_control_c(report: &Report) -> bool {
    matches!(report.event, Event::Key(Key { name: "c", is_control_held: true, .. }))
}
