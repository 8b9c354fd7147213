//! Turns an item's style and animations into a motion in its parent's coordinates.

use glam::Vec4;

use super::{Animation, Length, Style, Target};
use crate::motion::{Keyframe, Motion, Pose, Property, Timing, Track, Value};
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
    let posing =
        animations.iter().filter(|animation| !matches!(animation.property, Property::Width | Property::Height));
    Motion::new(base, posing.map(|animation| pose_track(animation, &base, frame)).collect())
}

/// The scale at which the item should be sharp. It is needed before the item's size is known.
pub(super) fn reference_scale(style: &Style, animations: &[Animation]) -> f32 {
    let base = Pose { scale: style.scale, ..Pose::default() };
    let frame = Frame { parent: Vec2::ZERO, origin: Vec2::ZERO, start: Time::ZERO };
    let scaling = animations.iter().filter(|animation| animation.property == Property::Scale);
    Motion::new(base, scaling.map(|animation| pose_track(animation, &base, frame)).collect()).reference().scale.abs()
}

/// Whether the author has taken the item off the grid of whole units: by a fraction, a scale or a turn.
/// In a layout a size does not count, as its neighbours must still meet it.
pub(super) fn is_off_grid(style: &Style, animations: &[Animation], in_flow: bool) -> bool {
    let [width, height] = [style.width, style.height].map(|side| side.filter(|_| !in_flow));
    let lengths = [Some(style.x), Some(style.y), width, height];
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

fn pose_track(animation: &Animation, base: &Pose, frame: Frame) -> Track {
    let (origin, whole) = match animation.property {
        Property::X => (frame.origin.x, frame.parent.x),
        Property::Y => (frame.origin.y, frame.parent.y),
        _ => (0.0, 1.0),
    };
    track(animation, frame.start, |target| match target {
        Target::Own => base.get(animation.property),
        Target::Number(number) => Vec4::X * (origin + number),
        Target::Percent(percent) => Vec4::X * (origin + whole * percent / 100.0),
        Target::Color(color) => color.premultiplied(),
    })
}

/// For an item that appeared at `start`.
pub(super) fn track(animation: &Animation, start: Time, value_of: impl Fn(Target) -> Value) -> Track {
    let keyframe = |&Keyframe { at, value, easing }| Keyframe { at, value: value_of(value), easing };
    let timing = Timing { start: start + animation.timing.start, ..animation.timing };
    Track { property: animation.property, keyframes: animation.keyframes.iter().map(keyframe).collect(), timing }
}
