//! Random scenes, tracks and edits.

pub(crate) mod edits;
pub(crate) mod scenes;
pub(crate) mod shapes;
pub(crate) mod tracks;

use fastrand::Rng;
use placard::units::{Color, Vec2};

/// Short ways to ask for a random value.
pub(crate) trait Dice {
    fn chance(&mut self, share: f32) -> bool;
    fn between(&mut self, low: f32, high: f32) -> f32;
    fn pick<T: Clone>(&mut self, options: &[T]) -> T;
    fn point(&mut self, low: Vec2, high: Vec2) -> Vec2;
    fn color(&mut self, opaque: bool) -> Color;
}

impl Dice for Rng {
    fn chance(&mut self, share: f32) -> bool {
        self.f32() < share
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.f32()
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.usize(..options.len())].clone()
    }

    fn point(&mut self, low: Vec2, high: Vec2) -> Vec2 {
        Vec2::new(self.between(low.x, high.x), self.between(low.y, high.y))
    }

    fn color(&mut self, opaque: bool) -> Color {
        Color::from_bytes([self.u8(..), self.u8(..), self.u8(..), if opaque { 255 } else { self.u8(60..230) }])
    }
}
