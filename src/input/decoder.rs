//! Turns one device's raw events into [`Event`]s.

mod anonymous;
mod burst;
mod contacts;
mod finger;
mod keys;
pub(super) mod layout;
mod levels;
mod mouse;
mod pointer;
mod single;
mod slots;

use evdev::{AbsoluteAxisCode as Abs, EventType, KeyCode, RelativeAxisCode as Rel, SynchronizationCode as Syn};

use super::role::Surface;
use super::{Description, Event, RawEvent, Role, Snapshot, Unused};
use crate::units::Time;
use levels::Levels;

/// One side of a device, such as its keys or its touches. Each hears everything, after [`Levels`] has.
trait Part: Send {
    fn key(&mut self, _code: KeyCode, _value: i32, _levels: &Levels, _out: &mut Out) {}
    fn absolute(&mut self, _code: Abs, _value: i32) {}
    fn relative(&mut self, _code: Rel, _value: i32) {}
    /// `SYN_MT_REPORT`: one finger has been described.
    fn end_finger(&mut self) {}
    /// `SYN_REPORT`: all that changed at one moment has been told.
    fn end_report(&mut self, _levels: &Levels, _out: &mut Out) {}
    /// Events have been lost, or no more will come. Cancels whatever is under way.
    fn interrupt(&mut self, out: &mut Out);
    /// Events can be trusted again. Whatever is down now began unseen, and is ignored until it lifts.
    fn resume(&mut self, _levels: &Levels, _snapshot: Option<&Snapshot>) {}
    /// When something that is held back is due.
    fn deadline(&self) -> Option<Time> {
        None
    }
    /// The deadline has come.
    fn expire(&mut self, _out: &mut Out) {}
}

/// The events that are ready, and the time of the raw event in hand.
#[derive(Default)]
struct Out {
    now: Time,
    latest: Time,
    events: Vec<(Time, Event)>,
}

impl Out {
    fn push(&mut self, event: Event) {
        self.push_at(self.now, event);
    }

    /// For what was held back. It keeps its own time, unless something later has gone before it.
    fn push_at(&mut self, time: Time, event: Event) {
        self.latest = self.latest.max(time);
        self.events.push((self.latest, event));
    }
}

/// The state of one device. It does no I/O and reads no clock.
pub struct Decoder {
    role: Role,
    levels: Levels,
    parts: Vec<Box<dyn Part>>,
    /// Whether the report in hand has lost its beginning.
    is_broken: bool,
    out: Out,
}

impl Decoder {
    /// For a device that is at rest, unless it is of no use.
    pub fn new(device: &Description) -> Result<Self, Unused> {
        let role = Role::of(device)?;
        let surface = role.surface.map(|surface| -> Box<dyn Part> {
            match surface {
                Surface::Slotted => Box::new(slots::Slots::new(device)),
                Surface::Anonymous => Box::new(anonymous::Anonymous::new(device)),
                Surface::Single => Box::new(single::Single::new(device)),
                Surface::Pointer => Box::new(pointer::Pointer::new(device)),
            }
        });
        let mut parts = Vec::from_iter(surface);
        parts.push(Box::new(mouse::Mouse::new(role.is_mouse)));
        parts.push(Box::new(keys::Keys::new(role.has_letters)));
        Ok(Self { role, levels: Levels::new(role), parts, is_broken: false, out: Out::default() })
    }

    /// What the device is taken for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Takes in the device's next event.
    pub fn feed(&mut self, event: RawEvent) {
        if event.is_loss() {
            return self.interrupt(event.time);
        }
        if self.is_broken {
            self.out.now = event.time;
        } else {
            self.advance(event.time);
        }
        self.levels.note(event);
        let RawEvent { kind, code, value, .. } = event;
        let ends_report = kind == EventType::SYNCHRONIZATION && Syn(code) == Syn::SYN_REPORT;
        let Self { levels, out, is_broken, .. } = self;
        for part in &mut self.parts {
            match kind {
                // Even in a broken report these are true, and they will not be sent again.
                EventType::ABSOLUTE => part.absolute(Abs(code), value),
                _ if *is_broken && ends_report => part.resume(levels, None),
                _ if *is_broken => {}
                _ if ends_report => part.end_report(levels, out),
                EventType::KEY => part.key(KeyCode(code), value, levels, out),
                EventType::RELATIVE => part.relative(Rel(code), value),
                EventType::SYNCHRONIZATION if Syn(code) == Syn::SYN_MT_REPORT => part.end_finger(),
                _ => {}
            }
        }
        self.is_broken &= !ends_report;
    }

    /// Takes the device's state from the device itself: when it is opened, and after `SYN_DROPPED`. A finger or a button
    /// that is already down is ignored until it lifts.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.levels.restore(snapshot);
        self.parts.iter_mut().for_each(|part| part.resume(&self.levels, Some(snapshot)));
        self.is_broken = false;
    }

    /// Cancels all that is under way, because the device has gone or events were lost.
    pub fn interrupt(&mut self, now: Time) {
        // What was held back may have gone on in the lost events, so it is not let out first.
        self.out.now = now;
        self.parts.iter_mut().for_each(|part| part.interrupt(&mut self.out));
        self.levels.release_all();
        self.is_broken = true;
    }

    /// When to call [`advance`](Self::advance), if no event comes first.
    pub fn deadline(&self) -> Option<Time> {
        self.parts.iter().filter_map(|part| part.deadline()).min()
    }

    /// Lets out what was held back, given that nothing more happened before `now`.
    pub fn advance(&mut self, now: Time) {
        self.out.now = now;
        for part in self.parts.iter_mut().filter(|part| part.deadline().is_some_and(|due| due <= now)) {
            part.expire(&mut self.out);
        }
    }

    /// The events since the last call, with times that never go back.
    pub fn take(&mut self) -> Vec<(Time, Event)> {
        std::mem::take(&mut self.out.events)
    }

    pub(super) fn is_key_held(&self) -> bool {
        self.levels.is_key_held()
    }
}
