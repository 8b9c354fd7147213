//! A device as the kernel presents it.

use evdev::{AbsoluteAxisCode as Abs, EventType, KeyCode, PropType, RelativeAxisCode as Rel, SynchronizationCode};

use crate::units::Time;

/// The most fingers that are followed on one panel.
pub(super) const MAX_TOUCHES: usize = 64;

/// What a device can report.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// Such as whether it lies over a screen.
    pub properties: Vec<PropType>,
    /// Its keys and buttons.
    pub keys: Vec<KeyCode>,
    /// Its axes that count steps.
    pub relative: Vec<Rel>,
    /// Its axes that have a position.
    pub absolute: Vec<(Abs, Axis)>,
}

impl Description {
    pub(super) fn axis(&self, wanted: Abs) -> Option<Axis> {
        self.absolute.iter().find(|(code, _)| *code == wanted).map(|&(_, axis)| axis)
    }

    pub(super) fn has_axis(&self, code: Abs) -> bool {
        self.axis(code).is_some()
    }

    pub(super) fn has_key(&self, code: KeyCode) -> bool {
        self.keys.contains(&code)
    }
}

/// The range of an absolute axis, with both ends in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Axis {
    /// The value at the left or the top.
    pub min: i32,
    /// The value at the right or the bottom.
    pub max: i32,
}

impl Axis {
    /// How far along `value` is, as libinput reckons it.
    pub(super) fn fraction(self, value: i32) -> f32 {
        let (min, max) = (f64::from(self.min), f64::from(self.max));
        let length = if max < min { max - min - 1.0 } else { max - min + 1.0 };
        ((f64::from(value) - min) / length) as f32
    }
}

/// The kernel's `input_event`. It has no `Debug`, since it may be part of what a visitor typed.
#[derive(Clone, Copy)]
pub struct RawEvent {
    /// When the kernel had it.
    pub time: Time,
    /// What `code` is a code of.
    pub kind: EventType,
    /// Which key or axis.
    pub code: u16,
    /// For a key, 0 is a release, 1 a press and 2 a repeat.
    pub value: i32,
}

impl RawEvent {
    /// Whether it says that the kernel's queue overflowed.
    pub(super) fn is_loss(self) -> bool {
        self.kind == EventType::SYNCHRONIZATION && self.code == SynchronizationCode::SYN_DROPPED.0
    }
}

/// The state of a device at one moment. The kernel sends only changes from it.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// The keys and buttons that are down.
    pub held: Vec<KeyCode>,
    /// The value of each absolute axis, and of `ABS_MT_SLOT`.
    pub values: Vec<(Abs, i32)>,
    /// The values of each multitouch axis, by slot.
    pub slots: Vec<(Abs, Vec<i32>)>,
}
