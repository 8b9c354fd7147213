//! Decides from a device's capabilities what it is. Its name plays no part.

use std::fmt;

use evdev::{AbsoluteAxisCode as Abs, KeyCode, PropType, RelativeAxisCode as Rel};

use super::Description;
use super::decoder::layout;
use super::names::is_key;

/// logind acts on these, and could not if their device were grabbed.
const POWER_KEYS: [KeyCode; 6] = [
    KeyCode::KEY_POWER,
    KeyCode::KEY_POWER2,
    KeyCode::KEY_SLEEP,
    KeyCode::KEY_SUSPEND,
    KeyCode::KEY_WAKEUP,
    KeyCode::KEY_RESTART,
];

/// No real axis has this code. HID devices with many axes run on through it into the multitouch codes.
const ABS_RESERVED: Abs = Abs(0x2e);

/// How a device tells of places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    /// Multitouch protocol B.
    Slotted,
    /// Multitouch protocol A.
    Anonymous,
    Single,
    Pointer,
}

/// What a device is taken for, which may be several things at once. `Display` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub(super) surface: Option<Surface>,
    pub(super) is_mouse: bool,
    pub(super) has_wheel: bool,
    pub(super) has_keys: bool,
    /// If so, it may be a scanner.
    pub(super) has_letters: bool,
}

/// Why a device is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unused {
    /// Its positions are not places on a screen.
    #[error("it is a touchpad")]
    Touchpad,
    /// It says so.
    #[error("it is an accelerometer")]
    Accelerometer,
    /// They are the system's to act on.
    #[error("it has only power keys")]
    PowerKeys,
    /// Switches, sensors and the like.
    #[error("it has no keys and does not point")]
    Other,
}

impl Role {
    /// What a device with these capabilities is.
    pub fn of(device: &Description) -> Result<Self, Unused> {
        if device.properties.contains(&PropType::ACCELEROMETER) {
            return Err(Unused::Accelerometer);
        }
        let counts = |axis| device.relative.contains(&axis);
        let surface = surface(device);
        let role = Self {
            surface: surface.ok(),
            is_mouse: counts(Rel::REL_X) && counts(Rel::REL_Y) && device.has_key(KeyCode::BTN_LEFT),
            has_wheel: counts(Rel::REL_WHEEL) || counts(Rel::REL_HWHEEL),
            has_keys: device.keys.iter().any(|key| is_key(*key) && !POWER_KEYS.contains(key)),
            has_letters: device.keys.iter().any(|&key| layout::is_letter(key)),
        };
        match surface {
            Ok(_) => Ok(role),
            Err(_) if role.is_mouse || role.has_wheel || role.has_keys => Ok(role),
            Err(_) if POWER_KEYS.iter().any(|&key| device.has_key(key)) => Err(Unused::PowerKeys),
            Err(why) => Err(why),
        }
    }
}

fn surface(device: &Description) -> Result<Surface, Unused> {
    let is = |property| device.properties.contains(&property);
    let has_position = device.has_axis(Abs::ABS_X) && device.has_axis(Abs::ABS_Y);
    let is_multitouch = device.has_axis(Abs::ABS_MT_POSITION_X)
        && device.has_axis(Abs::ABS_MT_POSITION_Y)
        && !device.has_axis(ABS_RESERVED);
    let is_panel = is(PropType::DIRECT) || device.has_key(KeyCode::BTN_TOOL_PEN);
    let is_pad =
        device.has_key(KeyCode::BTN_TOOL_FINGER) || is(PropType::BUTTONPAD) || (is(PropType::POINTER) && is_multitouch);
    let is_joystick = device.keys.iter().any(|key| (KeyCode::BTN_TRIGGER..=KeyCode::BTN_THUMBR).contains(key));
    let has_button = device.has_key(KeyCode::BTN_LEFT);
    let feels_touch = device.has_key(KeyCode::BTN_TOUCH) || (device.has_axis(Abs::ABS_PRESSURE) && !is_joystick);

    if !has_position && !is_multitouch {
        Err(Unused::Other)
    } else if is_pad && !is_panel {
        Err(Unused::Touchpad)
    } else if is_multitouch {
        Ok(if device.has_axis(Abs::ABS_MT_SLOT) { Surface::Slotted } else { Surface::Anonymous })
    } else if has_button && !is_panel {
        // Whatever else it has: QEMU's tablet claims BTN_TOUCH too.
        Ok(Surface::Pointer)
    } else if feels_touch || has_button {
        Ok(Surface::Single)
    } else {
        Err(Unused::Other)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let surface = self.surface.map(|surface| match surface {
            Surface::Slotted => "multitouch panel (protocol B)",
            Surface::Anonymous => "multitouch panel (protocol A)",
            Surface::Single => "single-touch panel",
            Surface::Pointer => "absolute pointer",
        });
        let is_bare_wheel = self.has_wheel && !self.is_mouse && surface.is_none();
        let keys = self.has_keys.then_some(if self.has_letters { "keyboard or scanner" } else { "buttons" });
        let parts = [surface, self.is_mouse.then_some("mouse"), is_bare_wheel.then_some("wheel"), keys];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
