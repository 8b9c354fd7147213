//! Turns an item's style and animations into a motion in its parent's coordinates.

use glam::Vec4;

use super::{Animation, Length, Style, Target};
use crate::motion::{Keyframe, Motion, Pose, Property, Timing, Track};
use crate::units::{Time, Vec2};

/// What an item's values are relative to.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) parent: Vec2,
    /// Where its top left lies when `x` and `y` are zero.
    pub(super) origin: Vec2,
    pub(super) start: Time,
}

/// `own` gives the colour and parameter, which are not part of the style.
pub(super) fn motion(style: &Style, animations: &[Animation], own: Pose, frame: Frame) -> Motion {
    let offset = frame.origin + Vec2::new(style.x.resolve(frame.parent.x), style.y.resolve(frame.parent.y));
    let base =
        Pose { offset, rotation: style.rotation, scale: style.scale, opacity: style.opacity.clamp(0.0, 1.0), ..own };
    Motion::new(base, animations.iter().map(|animation| track(animation, &base, frame)).collect())
}

/// The scale at which the item should be sharp. It is needed before the item's size is known.
pub(super) fn reference_scale(style: &Style, animations: &[Animation]) -> f32 {
    let base = Pose { scale: style.scale, ..Pose::default() };
    let frame = Frame { parent: Vec2::ZERO, origin: Vec2::ZERO, start: Time::ZERO };
    let scaling = animations.iter().filter(|animation| animation.property == Property::Scale);
    Motion::new(base, scaling.map(|animation| track(animation, &base, frame)).collect()).reference().scale.abs()
}

/// Whether the author has taken the item off the grid of whole units: by a fraction, a scale or a turn.
pub(super) fn is_off_grid(style: &Style, animations: &[Animation]) -> bool {
    let lengths = [Some(style.x), Some(style.y), style.width, style.height];
    let has_fraction = |length| matches!(length, Some(Length::Units(units)) if units.fract() != 0.0);
    let leaves_grid = |animation: &Animation| match animation.property {
        Property::Rotation | Property::Scale => true,
        Property::X | Property::Y => animation
            .keyframes
            .iter()
            .any(|keyframe| matches!(keyframe.value, Target::Number(units) if units.fract() != 0.0)),
        _ => false,
    };
    style.scale != 1.0 || lengths.into_iter().any(has_fraction) || animations.iter().any(leaves_grid)
}

fn track(animation: &Animation, base: &Pose, frame: Frame) -> Track {
    let property = animation.property;
    let (origin, whole) = match property {
        Property::X => (frame.origin.x, frame.parent.x),
        Property::Y => (frame.origin.y, frame.parent.y),
        _ => (0.0, 1.0),
    };
    let keyframes = animation.keyframes.iter().map(|&Keyframe { at, value, easing }| {
        let value = match value {
            Target::Own => base.get(property),
            Target::Number(number) => Vec4::X * (origin + number),
            Target::Percent(percent) => Vec4::X * (origin + whole * percent / 100.0),
            Target::Color(color) => color.premultiplied(),
        };
        Keyframe { at, value, easing }
    });
    let timing = Timing { start: frame.start + animation.timing.start, ..animation.timing };
    Track { property, keyframes: keyframes.collect(), timing }
}
