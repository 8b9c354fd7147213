//! Multitouch protocol A: each report lists all fingers, in any order, and need not say which is which.

use evdev::{AbsoluteAxisCode as Abs, KeyCode};

use super::contacts::{Contacts, Touch};
use super::finger::{Finger, Gauge, Panel};
use super::{Levels, Out, Part};
use crate::input::raw::MAX_TOUCHES;
use crate::input::{Description, Phase, Snapshot};

/// The farthest that a finger goes in one report, as a fraction of the panel. Beyond it, one lifted and another landed.
const MAX_STEP: f32 = 0.3;

#[derive(Clone, Copy, Default)]
struct Entry {
    finger: Finger,
    has_position: [bool; 2],
    width: i32,
    /// A few panels do say which is which.
    tracking_id: Option<i32>,
}

/// A touch, with its tracking id if it has one.
type Sighting = (Touch, Option<i32>);

pub(super) struct Anonymous {
    panel: Panel,
    width: Gauge,
    touch_key: Gauge,
    entry: Entry,
    /// None until this report has a `SYN_MT_REPORT`.
    entries: Option<Vec<Entry>>,
    before: Vec<Sighting>,
    tracks: u64,
    /// After a gap nothing tells old fingers from new, so all are ignored until the panel is clear.
    is_waiting: bool,
    contacts: Contacts,
}

impl Anonymous {
    pub(super) fn new(device: &Description) -> Self {
        Self {
            panel: Panel::new(device),
            width: Gauge::default(),
            touch_key: Gauge::default(),
            entry: Entry::default(),
            entries: None,
            before: Vec::new(),
            tracks: 0,
            is_waiting: false,
            contacts: Contacts::default(),
        }
    }

    /// Gives each of `now` the track of the finger that it was, nearest pairs first.
    fn follow(&self, now: &mut [Sighting]) {
        let mut pairs = Vec::new();
        for (new, (touch, id)) in now.iter().enumerate() {
            for (old, (was, old_id)) in self.before.iter().enumerate() {
                let step = touch.at.distance(was.at);
                if id == old_id && (id.is_some() || step <= MAX_STEP) {
                    pairs.push((step, new, old));
                }
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut is_found, mut is_taken) = ([false; MAX_TOUCHES], [false; MAX_TOUCHES]);
        for (_, new, old) in pairs {
            if !is_found[new] && !is_taken[old] {
                (is_found[new], is_taken[old]) = (true, true);
                now[new].0.track = self.before[old].0.track;
            }
        }
    }
}

impl Part for Anonymous {
    fn key(&mut self, code: KeyCode, value: i32, _: &Levels, _: &mut Out) {
        // The first finger has landed, so the panel was clear.
        self.is_waiting &= (code, value) != (KeyCode::BTN_TOUCH, 1);
    }

    fn absolute(&mut self, code: Abs, value: i32) {
        self.entry.finger.set(code, value);
        match code {
            Abs::ABS_MT_POSITION_X => self.entry.has_position[0] = true,
            Abs::ABS_MT_POSITION_Y => self.entry.has_position[1] = true,
            Abs::ABS_MT_TOUCH_MAJOR => self.entry.width = value,
            Abs::ABS_MT_TRACKING_ID => self.entry.tracking_id = Some(value),
            _ => {}
        }
    }

    fn end_finger(&mut self) {
        let (entry, entries) = (std::mem::take(&mut self.entry), self.entries.get_or_insert_default());
        if entry.has_position == [true; 2] && entry.tracking_id.is_none_or(|id| id >= 0) && entries.len() < MAX_TOUCHES
        {
            entries.push(entry);
        }
    }

    fn end_report(&mut self, levels: &Levels, out: &mut Out) {
        self.entry = Entry::default();
        let is_touched = levels.holds(KeyCode::BTN_TOUCH);
        let is_clear = self.touch_key.shows_lifted(is_touched.into());
        // A report with no list is about something else, such as a key, if BTN_TOUCH is still down.
        let Some(entries) = self.entries.take().or((!is_touched).then(Vec::new)) else { return };
        let mut now = Vec::new();
        for Entry { finger, width, tracking_id, .. } in entries {
            if !(is_clear || self.width.shows_lifted(width) || self.panel.is_hovering(finger, levels)) {
                self.tracks += 1;
                now.push((self.panel.locate(self.tracks, finger), tracking_id));
            }
        }
        self.is_waiting &= !now.is_empty();
        if !self.is_waiting {
            self.follow(&mut now);
            self.contacts.update(&now.iter().map(|&(touch, _)| touch).collect::<Vec<_>>(), out);
            self.before = now;
        }
    }

    fn interrupt(&mut self, out: &mut Out) {
        self.contacts.end(Phase::Cancel, out.now, out);
        self.before.clear();
        self.is_waiting = true;
    }

    fn resume(&mut self, levels: &Levels, _: Option<&Snapshot>) {
        (self.entry, self.entries) = (Entry::default(), None);
        self.is_waiting |= levels.holds(KeyCode::BTN_TOUCH);
    }
}
