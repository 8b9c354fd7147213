//! What both multitouch protocols say of one finger, and whether that amounts to a touch.

use evdev::{AbsoluteAxisCode as Abs, KeyCode};

use super::Levels;
use super::contacts::Touch;
use super::levels::Area;
use crate::input::Description;

const MT_TOOL_PALM: i32 = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Finger {
    pub(super) position: [i32; 2],
    pressure: i32,
    distance: i32,
    tool: i32,
}

impl Finger {
    pub(super) fn set(&mut self, code: Abs, value: i32) {
        match code {
            Abs::ABS_MT_POSITION_X => self.position[0] = value,
            Abs::ABS_MT_POSITION_Y => self.position[1] = value,
            Abs::ABS_MT_PRESSURE => self.pressure = value,
            Abs::ABS_MT_DISTANCE => self.distance = value,
            Abs::ABS_MT_TOOL_TYPE => self.tool = value,
            _ => {}
        }
    }
}

/// A measure of how hard or how broadly a finger presses. Many panels claim one and leave it at zero, so zero means "not
/// touching" only once there has been something else.
#[derive(Default)]
pub(super) struct Gauge {
    is_real: bool,
}

impl Gauge {
    pub(super) fn shows_lifted(&mut self, value: i32) -> bool {
        self.is_real |= value > 0;
        self.is_real && value <= 0
    }
}

pub(super) struct Panel {
    area: Area,
    has_touch_key: bool,
    has_pressure: bool,
    pressure: Gauge,
}

impl Panel {
    pub(super) fn new(device: &Description) -> Self {
        Self {
            area: Area::new(device, [Abs::ABS_MT_POSITION_X, Abs::ABS_MT_POSITION_Y]),
            has_touch_key: device.has_key(KeyCode::BTN_TOUCH),
            has_pressure: device.has_axis(Abs::ABS_MT_PRESSURE),
            pressure: Gauge::default(),
        }
    }

    pub(super) fn locate(&self, track: u64, finger: Finger) -> Touch {
        Touch { track, at: self.area.place(finger.position), is_palm: finger.tool == MT_TOOL_PALM }
    }

    /// Whether it is near the glass but not on it.
    pub(super) fn is_hovering(&mut self, finger: Finger, levels: &Levels) -> bool {
        // BTN_TOUCH alone proves nothing: QEMU may send it to another device.
        let denies_touch = self.has_touch_key && !levels.holds(KeyCode::BTN_TOUCH);
        let may_hover = levels.holds(KeyCode::BTN_TOOL_PEN) || (self.has_pressure && finger.pressure <= 0);
        self.pressure.shows_lifted(finger.pressure) || finger.distance > 0 || (denies_touch && may_hover)
    }
}
