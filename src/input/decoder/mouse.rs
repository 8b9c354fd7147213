//! Mice, and the wheel of any device.

use evdev::{KeyCode, RelativeAxisCode as Rel};

use super::{Levels, Out, Part};
use crate::input::{Event, Phase, Snapshot};
use crate::units::Vec2;

#[derive(Default)]
pub(super) struct Mouse {
    /// Otherwise only its wheel counts.
    moves: bool,
    motion: Vec2,
    wheel: Vec2,
    was_pressed: bool,
    is_clicking: bool,
}

impl Mouse {
    pub(super) fn new(moves: bool) -> Self {
        Self { moves, ..Self::default() }
    }

    fn end_click(&mut self, phase: Phase, out: &mut Out) {
        if std::mem::take(&mut self.is_clicking) {
            out.push(Event::Click(phase));
        }
    }
}

impl Part for Mouse {
    fn relative(&mut self, code: Rel, value: i32) {
        // A fine wheel sends whole notches too.
        match code {
            Rel::REL_X if self.moves => self.motion.x += value as f32,
            Rel::REL_Y if self.moves => self.motion.y += value as f32,
            Rel::REL_HWHEEL => self.wheel.x += value as f32,
            Rel::REL_WHEEL => self.wheel.y -= value as f32,
            _ => {}
        }
    }

    fn end_report(&mut self, levels: &Levels, out: &mut Out) {
        if self.motion != Vec2::ZERO {
            out.push(Event::Motion(std::mem::take(&mut self.motion)));
        }
        let is_pressed = levels.holds(KeyCode::BTN_LEFT);
        if !is_pressed {
            self.end_click(Phase::Up, out);
        } else if !self.was_pressed && levels.is_relative {
            self.is_clicking = true;
            out.push(Event::Click(Phase::Down));
        }
        self.was_pressed = is_pressed;
        if self.wheel != Vec2::ZERO {
            out.push(Event::Wheel(std::mem::take(&mut self.wheel)));
        }
    }

    fn interrupt(&mut self, out: &mut Out) {
        self.end_click(Phase::Cancel, out);
        (self.motion, self.wheel) = (Vec2::ZERO, Vec2::ZERO);
    }

    fn resume(&mut self, levels: &Levels, _: Option<&Snapshot>) {
        self.was_pressed = self.is_clicking || levels.holds(KeyCode::BTN_LEFT);
    }
}
