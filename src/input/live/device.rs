//! One device that is in use.

use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::folder;
use super::node::Node;
use crate::input::{Decoder, Identity, Report, Role};
use crate::units::Time;

/// A key that is held for longer is taken to be stuck, and no longer puts off the grab.
const STUCK: Time = Time::from_millis(2000);

#[derive(Clone, Copy, PartialEq)]
enum Grab {
    /// For keys to be released, until this time at most. Otherwise the console would never hear that they were.
    Waiting(Time),
    /// Another program has it. Events come only if that lets go.
    Refused,
    Held,
}

pub(super) struct Device {
    path: PathBuf,
    node: Node,
    identity: Arc<Identity>,
    decoder: Decoder,
    grab: Grab,
}

impl Device {
    /// None if it is to be left alone.
    pub(super) fn open(path: &Path) -> io::Result<Option<Self>> {
        let mut node = Node::open(path)?;
        let Ok(mut decoder) = Decoder::new(&node.description()?) else { return Ok(None) };
        // Whatever is queued is older than the snapshot.
        node.read(&mut Vec::new())?;
        decoder.restore(&node.snapshot()?);
        let (now, identity) = (Time::monotonic(), Arc::new(folder::identity(path, node.name())));
        let mut device = Self { path: path.to_owned(), node, identity, decoder, grab: Grab::Waiting(now + STUCK) };
        device.grab(now);
        Ok(Some(device))
    }

    pub(super) fn role(&self) -> Role {
        self.decoder.role()
    }

    /// Takes up what udev has added since.
    pub(super) fn identify(&mut self) {
        let identity = folder::identity(&self.path, self.node.name());
        if identity != *self.identity {
            self.identity = Arc::new(identity);
        }
    }

    /// Fails if the device has gone.
    pub(super) fn read(&mut self, now: Time, reports: &mut Vec<Report>) -> io::Result<()> {
        let mut events = Vec::new();
        let outcome = self.node.read(&mut events);
        let loss = events.iter().position(|event| event.is_loss());
        events[..loss.unwrap_or(events.len())].iter().for_each(|&event| self.decoder.feed(event));
        outcome?;
        if loss.is_some() {
            // The device can only say how it is now, so what was queued after the loss goes too.
            self.decoder.interrupt(Time::monotonic());
            self.decoder.restore(&self.node.snapshot()?);
        }
        self.decoder.advance(now);
        if matches!(self.grab, Grab::Waiting(_)) || (self.grab == Grab::Refused && !events.is_empty()) {
            self.grab(now);
        }
        self.report(reports);
        Ok(())
    }

    /// When to read it, even if it has sent nothing.
    pub(super) fn deadline(&self) -> Option<Time> {
        let grab = if let Grab::Waiting(until) = self.grab { Some(until) } else { None };
        self.decoder.deadline().into_iter().chain(grab).min()
    }

    pub(super) fn close(mut self, reports: &mut Vec<Report>) {
        self.decoder.interrupt(Time::monotonic());
        self.report(reports);
    }

    fn grab(&mut self, now: Time) {
        let is_overdue = matches!(self.grab, Grab::Waiting(until) if until <= now);
        if self.decoder.is_key_held() && !is_overdue {
            return;
        }
        let outcome = self.node.grab();
        if outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ResourceBusy)
            && self.grab != Grab::Refused
        {
            tracing::warn!("another program has grabbed {self}, so nothing will be heard from it");
        }
        self.grab = if outcome.is_ok() { Grab::Held } else { Grab::Refused };
    }

    fn report(&mut self, reports: &mut Vec<Report>) {
        let events = self.decoder.take().into_iter();
        reports.extend(events.map(|(time, event)| Report { time, device: self.identity.clone(), event }));
    }
}

impl fmt::Display for Device {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({})", self.path.display(), self.identity.name)
    }
}

impl AsFd for Device {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.node.as_fd()
    }
}
