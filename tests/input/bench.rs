//! Made-up devices, and a short way to write their events and what comes of them.

use evdev::{AbsoluteAxisCode as Abs, EventType, KeyCode, PropType, RelativeAxisCode as Rel, SynchronizationCode};
use placard::input::{Axis, Decoder, Description, Event, RawEvent};
use placard::units::{Time, Vec2};

pub(crate) const SLOTTED: &str = "DIRECT BTN_TOUCH ABS_X ABS_Y SLOT ID X Y";
pub(crate) const ANONYMOUS: &str = "DIRECT X Y";
pub(crate) const RESISTIVE: &str = "BTN_TOUCH ABS_X ABS_Y ABS_PRESSURE";
pub(crate) const TABLET: &str = "BTN_LEFT BTN_RIGHT BTN_TOUCH BTN_GEAR_UP ABS_X ABS_Y REL_WHEEL";
pub(crate) const MOUSE: &str = "BTN_LEFT BTN_RIGHT REL_X REL_Y REL_WHEEL REL_HWHEEL";
pub(crate) const KEYBOARD: &str = "KEY_A KEY_1 KEY_ENTER KEY_POWER";

/// The type and code with the kernel's `name`, or a short one.
pub(crate) fn code(name: &str) -> (EventType, u16) {
    let name = match name {
        "X" => "ABS_MT_POSITION_X",
        "Y" => "ABS_MT_POSITION_Y",
        "ID" => "ABS_MT_TRACKING_ID",
        "SLOT" => "ABS_MT_SLOT",
        ";" => "SYN_REPORT",
        "|" => "SYN_MT_REPORT",
        other => other,
    };
    match &name[..3] {
        "ABS" => (EventType::ABSOLUTE, name.parse::<Abs>().unwrap().0),
        "REL" => (EventType::RELATIVE, name.parse::<Rel>().unwrap().0),
        "SYN" => (EventType::SYNCHRONIZATION, name.parse::<SynchronizationCode>().unwrap().0),
        _ => (EventType::KEY, name.parse::<KeyCode>().unwrap().0),
    }
}

/// From `NAME=value`, or a name alone.
pub(crate) fn event(word: &str, time: Time) -> RawEvent {
    let (name, value) = word.split_once('=').unwrap_or((word, "0"));
    let (kind, code) = code(name);
    RawEvent { time, kind, code, value: value.parse().unwrap() }
}

/// A device with these properties and codes. Axes run from 0 to 99, and it has four slots.
pub(crate) fn describe(words: &str) -> Description {
    let mut device = Description::default();
    for word in words.split_whitespace() {
        match word.parse::<PropType>().map_err(|_| code(word)) {
            Ok(property) => device.properties.push(property),
            Err((EventType::ABSOLUTE, code)) => {
                device.absolute.push((Abs(code), Axis { min: 0, max: if word == "SLOT" { 3 } else { 99 } }));
            }
            Err((EventType::RELATIVE, code)) => device.relative.push(Rel(code)),
            Err((_, code)) => device.keys.push(KeyCode(code)),
        }
    }
    device
}

pub(crate) struct Bench {
    pub(crate) decoder: Decoder,
    pub(crate) now: Time,
    ids: Vec<u64>,
}

impl Bench {
    pub(crate) fn new(device: &str) -> Self {
        Self { decoder: Decoder::new(&describe(device)).unwrap(), now: Time::ZERO, ids: Vec::new() }
    }

    /// `NAME=value` is an event, `;` ends a report, `|` ends a finger, and `+n` lets n milliseconds pass.
    pub(crate) fn send(&mut self, stream: &str) {
        for word in stream.split_whitespace() {
            if let Some(milliseconds) = word.strip_prefix('+') {
                self.now = self.now + Time::from_millis(milliseconds.parse().unwrap());
                self.decoder.advance(self.now);
            } else {
                self.decoder.feed(event(word, self.now));
            }
        }
    }

    /// Contacts are lettered in order of appearance, and places are in the device's own units.
    #[track_caller]
    pub(crate) fn check(&mut self, stream: &str, expected: &str) -> &mut Self {
        self.send(stream);
        let events: Vec<_> = self.decoder.take().into_iter().map(|(_, event)| self.spell(event)).collect();
        assert_eq!(events.join(", "), expected, "after {stream}");
        self
    }

    fn spell(&mut self, event: Event) -> String {
        let pair = |at: Vec2| format!("{:.0} {:.0}", at.x, at.y);
        match event {
            Event::Contact { id, phase, at } => {
                if !self.ids.contains(&id) {
                    self.ids.push(id);
                }
                let letter = ('a'..).zip(&self.ids).find(|(_, known)| **known == id).unwrap().0;
                format!("{letter} {phase:?} {}", pair(at * 100.0))
            }
            Event::Hover(at) => format!("Hover {}", pair(at * 100.0)),
            Event::Motion(by) => format!("Motion {}", pair(by)),
            Event::Wheel(by) => format!("Wheel {}", pair(by)),
            Event::Click(phase) => format!("Click {phase:?}"),
            Event::Scan(text) => format!("Scan {text}"),
            Event::Key(key) => {
                let text = key.text.map(|text| format!("({text})")).unwrap_or_default();
                let flag = |is_set, word| if is_set { word } else { "" };
                format!("{}{}{text}{}", flag(key.is_control_held, "^"), key.name, flag(key.is_repeat, " again"))
            }
        }
    }
}
