//! Keyboards and buttons.

use evdev::KeyCode;

use super::burst::Burst;
use super::{Levels, Out, Part, layout};
use crate::input::names::name_of;
use crate::input::{Event, Key};
use crate::units::Time;

const SHIFT: [KeyCode; 2] = [KeyCode::KEY_LEFTSHIFT, KeyCode::KEY_RIGHTSHIFT];
const CONTROL: [KeyCode; 2] = [KeyCode::KEY_LEFTCTRL, KeyCode::KEY_RIGHTCTRL];
const ALT: [KeyCode; 2] = [KeyCode::KEY_LEFTALT, KeyCode::KEY_RIGHTALT];
const META: [KeyCode; 2] = [KeyCode::KEY_LEFTMETA, KeyCode::KEY_RIGHTMETA];
const LOCKS: [KeyCode; 2] = [KeyCode::KEY_CAPSLOCK, KeyCode::KEY_NUMLOCK];

pub(super) struct Keys {
    /// Only a device with letters may be a scanner.
    burst: Option<Burst>,
    is_caps_locked: bool,
    /// Only this may repeat, so the Enter that started the program does not.
    last_pressed: Option<KeyCode>,
}

impl Keys {
    pub(super) fn new(has_letters: bool) -> Self {
        Self { burst: has_letters.then(Burst::default), is_caps_locked: false, last_pressed: None }
    }
}

impl Part for Keys {
    fn key(&mut self, code: KeyCode, value: i32, levels: &Levels, out: &mut Out) {
        let is_repeat = value == 2;
        if value == 0 || (is_repeat && self.last_pressed != Some(code)) {
            return;
        }
        let Some(name) = name_of(code) else { return };
        self.last_pressed = Some(code);
        self.is_caps_locked ^= code == KeyCode::KEY_CAPSLOCK && !is_repeat;

        let holds = |pair: [KeyCode; 2]| pair.iter().any(|&key| levels.holds(key));
        let is_control_held = holds(CONTROL);
        let typed = layout::character(code, holds(SHIFT), self.is_caps_locked).filter(|_| !holds(ALT) && !holds(META));
        let key = Key { name, text: typed.filter(|_| !is_control_held), is_control_held, is_repeat };
        match &mut self.burst {
            None => out.push(Event::Key(key)),
            // These are not keys in their own right, or a scanner's first capital would give one.
            Some(burst) if [SHIFT, CONTROL, ALT, META, LOCKS].as_flattened().contains(&code) => burst.prolong(out.now),
            Some(burst) => {
                let typed = match name {
                    "enter" => Some('\r'),
                    "tab" => Some('\t'),
                    _ if is_control_held => typed.and_then(layout::with_control),
                    _ => typed,
                };
                burst.press(key, typed.filter(|_| !is_repeat), out);
            }
        }
    }

    fn interrupt(&mut self, out: &mut Out) {
        self.last_pressed = None;
        self.burst.iter_mut().for_each(|burst| burst.spoil(out.now));
    }

    fn deadline(&self) -> Option<Time> {
        self.burst.as_ref()?.deadline()
    }

    fn expire(&mut self, out: &mut Out) {
        self.burst.iter_mut().for_each(|burst| burst.settle(out));
    }
}
