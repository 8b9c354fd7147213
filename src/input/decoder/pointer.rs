//! Absolute pointers: the mice of virtual machines and KVM switches.

use evdev::{AbsoluteAxisCode as Abs, KeyCode};

use super::contacts::{Contacts, Touch};
use super::levels::Area;
use super::{Levels, Out, Part};
use crate::input::{Description, Event, Phase, Snapshot};

pub(super) struct Pointer {
    area: Area,
    position: [i32; 2],
    was_pressed: bool,
    contacts: Contacts,
}

impl Pointer {
    pub(super) fn new(device: &Description) -> Self {
        let area = Area::new(device, [Abs::ABS_X, Abs::ABS_Y]);
        Self { area, position: [0; 2], was_pressed: false, contacts: Contacts::default() }
    }
}

impl Part for Pointer {
    fn end_report(&mut self, levels: &Levels, out: &mut Out) {
        let at = self.area.place(levels.position);
        let is_pressed = levels.holds(KeyCode::BTN_LEFT);
        let begins = is_pressed && !self.was_pressed && !levels.is_relative;
        if begins || self.contacts.first().is_some() {
            // Unlike a panel's, its position is good in the report that lets go.
            self.contacts.update(&[Touch::only(at)], out);
        } else if !is_pressed && levels.position != self.position {
            out.push(Event::Hover(at));
        }
        if !is_pressed {
            self.contacts.end(Phase::Up, out.now, out);
        }
        (self.position, self.was_pressed) = (levels.position, is_pressed);
    }

    fn interrupt(&mut self, out: &mut Out) {
        self.contacts.end(Phase::Cancel, out.now, out);
    }

    fn resume(&mut self, levels: &Levels, _: Option<&Snapshot>) {
        (self.position, self.was_pressed) = (levels.position, levels.holds(KeyCode::BTN_LEFT));
    }
}
