//! Which keys are down and where the plain axes stand.

use std::collections::BTreeSet;

use evdev::{AbsoluteAxisCode as Abs, EventType, KeyCode, RelativeAxisCode as Rel};

use crate::input::names::is_key;
use crate::input::role::Surface;
use crate::input::{Axis, Description, RawEvent, Role, Snapshot};
use crate::units::Vec2;

/// The two axes of a surface.
#[derive(Clone, Copy)]
pub(super) struct Area([Axis; 2]);

impl Area {
    pub(super) fn new(device: &Description, axes: [Abs; 2]) -> Self {
        Self(axes.map(|code| device.axis(code).unwrap_or_default()))
    }

    pub(super) fn place(self, [x, y]: [i32; 2]) -> Vec2 {
        Vec2::new(self.0[0].fraction(x), self.0[1].fraction(y))
    }
}

pub(super) struct Levels {
    held: BTreeSet<KeyCode>,
    pub(super) position: [i32; 2],
    pub(super) pressure: i32,
    /// Whether the left button is a mouse's. If the device is an absolute pointer too, it goes with what moved last.
    pub(super) is_relative: bool,
    is_both: bool,
}

impl Levels {
    pub(super) fn new(role: Role) -> Self {
        let is_both = role.is_mouse && role.surface == Some(Surface::Pointer);
        Self { held: BTreeSet::new(), position: [0; 2], pressure: 0, is_relative: role.is_mouse, is_both }
    }

    pub(super) fn note(&mut self, RawEvent { kind, code, value, .. }: RawEvent) {
        match kind {
            EventType::KEY if value == 0 => drop(self.held.remove(&KeyCode(code))),
            EventType::KEY => drop(self.held.insert(KeyCode(code))),
            EventType::RELATIVE if matches!(Rel(code), Rel::REL_X | Rel::REL_Y) => self.note_motion(true),
            EventType::ABSOLUTE => {
                self.set(Abs(code), value);
                if matches!(Abs(code), Abs::ABS_X | Abs::ABS_Y) {
                    self.note_motion(false);
                }
            }
            _ => {}
        }
    }

    fn note_motion(&mut self, is_relative: bool) {
        if self.is_both {
            self.is_relative = is_relative;
        }
    }

    fn set(&mut self, code: Abs, value: i32) {
        match code {
            Abs::ABS_X => self.position[0] = value,
            Abs::ABS_Y => self.position[1] = value,
            Abs::ABS_PRESSURE => self.pressure = value,
            _ => {}
        }
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) {
        self.held = snapshot.held.iter().copied().collect();
        snapshot.values.iter().for_each(|&(code, value)| self.set(code, value));
    }

    pub(super) fn release_all(&mut self) {
        self.held.clear();
    }

    pub(super) fn holds(&self, key: KeyCode) -> bool {
        self.held.contains(&key)
    }

    pub(super) fn is_key_held(&self) -> bool {
        self.held.iter().copied().any(is_key)
    }
}
