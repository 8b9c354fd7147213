//! Panels that feel one touch: resistive ones, and pens.

use evdev::{AbsoluteAxisCode as Abs, KeyCode};

use super::contacts::{Contacts, Touch};
use super::finger::Gauge;
use super::levels::Area;
use super::{Levels, Out, Part};
use crate::input::{Description, Phase, Snapshot};
use crate::units::Time;

/// A light touch makes and breaks. A break is a bounce if it is shorter than this,
const BOUNCE: Time = Time::from_millis(25);
/// and the touch comes back within this fraction of the panel.
const BOUNCE_REACH: f32 = 0.1;

pub(super) struct Single {
    area: Area,
    /// The key that says it is touched. With none, any pressure does.
    key: Option<KeyCode>,
    pressure: Gauge,
    /// When it let go, if that may yet prove to be a bounce.
    lifted: Option<Time>,
    contacts: Contacts,
}

impl Single {
    pub(super) fn new(device: &Description) -> Self {
        Self {
            area: Area::new(device, [Abs::ABS_X, Abs::ABS_Y]),
            key: [KeyCode::BTN_TOUCH, KeyCode::BTN_LEFT].into_iter().find(|&key| device.has_key(key)),
            pressure: Gauge::default(),
            lifted: None,
            contacts: Contacts::default(),
        }
    }

    fn touch(&mut self, levels: &Levels) -> Option<Touch> {
        let is_weightless = self.pressure.shows_lifted(levels.pressure);
        let is_touched = self.key.map_or(levels.pressure > 0, |key| levels.holds(key) && !is_weightless);
        is_touched.then(|| Touch::only(self.area.place(levels.position)))
    }
}

impl Part for Single {
    fn end_report(&mut self, levels: &Levels, out: &mut Out) {
        match (self.touch(levels), self.contacts.first()) {
            (Some(touch), was) => {
                if was.is_some_and(|was| was.distance(touch.at) > BOUNCE_REACH) {
                    self.expire(out);
                }
                self.lifted = None;
                self.contacts.update(&[touch], out);
            }
            // The position is not taken: as the layers part, the reading drifts to a corner.
            (None, Some(_)) => self.lifted = self.lifted.or(Some(out.now)),
            (None, None) => {}
        }
    }

    fn interrupt(&mut self, out: &mut Out) {
        self.lifted = None;
        self.contacts.end(Phase::Cancel, out.now, out);
    }

    fn resume(&mut self, levels: &Levels, _: Option<&Snapshot>) {
        let touch = self.touch(levels);
        self.contacts.ignore(touch);
    }

    fn deadline(&self) -> Option<Time> {
        self.lifted.map(|lifted| lifted + BOUNCE)
    }

    fn expire(&mut self, out: &mut Out) {
        if let Some(lifted) = self.lifted.take() {
            self.contacts.end(Phase::Up, lifted, out);
        }
    }
}
