//! Multitouch protocol B: each finger has a slot, and only changes are sent.

use evdev::AbsoluteAxisCode as Abs;

use super::contacts::Contacts;
use super::finger::{Finger, Panel};
use super::{Levels, Out, Part};
use crate::input::raw::MAX_TOUCHES;
use crate::input::{Description, Phase, Snapshot};

#[derive(Clone, Copy, Default)]
struct Slot {
    /// It outlives a contact, since the next one sends only what differs.
    finger: Finger,
    tracking_id: Option<i32>,
    /// Unlike a tracking id, never used twice.
    track: u64,
}

pub(super) struct Slots {
    panel: Panel,
    slots: Vec<Slot>,
    /// May be out of range, and then values go nowhere.
    current: usize,
    tracks: u64,
    contacts: Contacts,
}

impl Slots {
    pub(super) fn new(device: &Description) -> Self {
        let last = device.axis(Abs::ABS_MT_SLOT).and_then(|axis| usize::try_from(axis.max).ok()).unwrap_or(0);
        let slots = vec![Slot::default(); (last + 1).min(MAX_TOUCHES)];
        Self { panel: Panel::new(device), slots, current: 0, tracks: 0, contacts: Contacts::default() }
    }

    fn set(&mut self, index: usize, code: Abs, value: i32) {
        let Some(slot) = self.slots.get_mut(index) else { return };
        slot.finger.set(code, value);
        let tracking_id = (value >= 0).then_some(value);
        if code == Abs::ABS_MT_TRACKING_ID && tracking_id != slot.tracking_id {
            self.tracks += 1;
            (slot.tracking_id, slot.track) = (tracking_id, self.tracks);
        }
    }
}

impl Part for Slots {
    fn absolute(&mut self, code: Abs, value: i32) {
        if code == Abs::ABS_MT_SLOT {
            self.current = usize::try_from(value).unwrap_or(usize::MAX);
        } else {
            self.set(self.current, code, value);
        }
    }

    fn end_report(&mut self, levels: &Levels, out: &mut Out) {
        let mut touches = Vec::new();
        for slot in self.slots.iter().filter(|slot| slot.tracking_id.is_some()) {
            let touch = self.panel.locate(slot.track, slot.finger);
            if touch.is_palm || !self.panel.is_hovering(slot.finger, levels) {
                touches.push(touch);
            }
        }
        self.contacts.update(&touches, out);
    }

    fn interrupt(&mut self, out: &mut Out) {
        self.contacts.end(Phase::Cancel, out.now, out);
        // Any of them may lift unseen, and its id be used again.
        self.slots.iter_mut().for_each(|slot| slot.tracking_id = None);
    }

    fn resume(&mut self, _: &Levels, snapshot: Option<&Snapshot>) {
        if let Some(snapshot) = snapshot {
            for (code, values) in &snapshot.slots {
                values.iter().enumerate().for_each(|(index, &value)| self.set(index, *code, value));
            }
            if let Some(&(code, value)) = snapshot.values.iter().find(|(code, _)| *code == Abs::ABS_MT_SLOT) {
                self.absolute(code, value);
            }
        }
        let in_use = self.slots.iter().filter(|slot| slot.tracking_id.is_some());
        self.contacts.ignore(in_use.map(|slot| self.panel.locate(slot.track, slot.finger)));
    }
}
