//! Brings each flip to the thread that waits for it.
//!
//! A card has one queue of events for all its screens. Whichever thread reads it posts what is meant for the others.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::{Arc, Mutex, Weak};

use drm::control::{Device, Event, PageFlipEvent, crtc};
use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::io::Errno;

use crate::sync::lock;
use crate::units::Time;

/// Where the flips of one CRTC arrive.
#[derive(Debug)]
pub(super) struct Mailbox {
    crtc: crtc::Handle,
    /// The time and sequence number.
    flip: Mutex<Option<(Time, u32)>>,
    bell: OwnedFd,
}

#[derive(Debug, Default)]
pub(super) struct Mailboxes(Mutex<Vec<Weak<Mailbox>>>);

impl Mailboxes {
    pub(super) fn add(&self, crtc: crtc::Handle) -> io::Result<Arc<Mailbox>> {
        let bell = eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?;
        let mailbox = Arc::new(Mailbox { crtc, flip: Mutex::new(None), bell });
        let mut all = lock(&self.0);
        all.retain(|mailbox| mailbox.strong_count() > 0);
        all.push(Arc::downgrade(&mailbox));
        Ok(mailbox)
    }

    /// The time and sequence number of the next flip for `own`. None if there is none by `deadline`.
    pub(super) fn wait(&self, card: &impl Device, own: &Mailbox, deadline: Time) -> io::Result<Option<(Time, u32)>> {
        loop {
            let (flip, left) = (lock(&own.flip).take(), deadline - Time::monotonic());
            if flip.is_some() || left <= Time::ZERO {
                return Ok(flip);
            }
            let mut sources = [PollFd::new(card, PollFlags::IN), PollFd::new(&own.bell, PollFlags::IN)];
            match poll(&mut sources, Timespec::try_from(left.duration()).ok().as_ref()) {
                Ok(_) | Err(Errno::INTR) => {}
                Err(cause) => return Err(cause.into()),
            }
            let [events, bell] = sources.map(|source| source.revents());
            if !bell.is_empty() {
                _ = rustix::io::read(&own.bell, &mut [0; 8]);
            }
            if events.intersects(PollFlags::ERR | PollFlags::HUP) {
                return Err(Errno::NODEV.into());
            }
            if !events.is_empty() {
                self.deliver(card, own)?;
            }
        }
    }

    fn deliver(&self, card: &impl Device, reader: &Mailbox) -> io::Result<()> {
        let events = match card.receive_events() {
            // Another thread was faster.
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return Ok(()),
            events => events?,
        };
        for event in events {
            let Event::PageFlip(PageFlipEvent { crtc, duration, frame }) = event else { continue };
            for mailbox in lock(&self.0).iter().filter_map(Weak::upgrade).filter(|mailbox| mailbox.crtc == crtc) {
                *lock(&mailbox.flip) = Some((duration.into(), frame));
                if crtc != reader.crtc {
                    rustix::io::write(&mailbox.bell, &1_u64.to_ne_bytes())?;
                }
            }
        }
        Ok(())
    }
}
