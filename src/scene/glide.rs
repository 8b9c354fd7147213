//! Takes an item smoothly to where a new description or a new layout has put it.

use glam::Vec4;

use super::sizing::FRAME;
use crate::motion::{Easing, Keyframe, Motion, Property, Timing, Track, Value};
use crate::units::{Time, Vec2};

/// First those that follow from a size.
const PROPERTIES: [Property; 9] = [
    Property::X,
    Property::Y,
    Property::Width,
    Property::Height,
    Property::Scale,
    Property::Rotation,
    Property::Opacity,
    Property::Color,
    Property::Parameter,
];
const GEOMETRY: usize = 4;
const SCALE: usize = 4;
/// A smaller change is rounding.
const LEAST_CHANGE: f32 = 1e-3;

/// How an item takes on a new position, size, rotation, scale, opacity or colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glide {
    /// How long that takes.
    pub duration: Time,
    /// Its easing.
    pub easing: Easing,
}

/// Where an item is heading, and how it gets there.
pub(super) struct Course {
    targets: [Value; PROPERTIES.len()],
    /// At most one for a property.
    tracks: Vec<Track>,
}

impl Course {
    /// Of an item that is already there.
    pub(super) fn new(motion: &Motion, size: Vec2, now: Time) -> Self {
        let target = |property| match property {
            Property::Width => Vec4::X * size.x,
            Property::Height => Vec4::X * size.y,
            _ => {
                let end = Some(end_of(motion, property)).filter(|&end| end != Time::NEVER);
                motion.value(property, end.unwrap_or(now)).unwrap_or(motion.base.get(property))
            }
        };
        Self { targets: PROPERTIES.map(target), tracks: Vec::new() }
    }

    /// Heads for `motion` and `size` from where it is now. An item that an animated size carries along just follows.
    pub(super) fn steer(&mut self, glide: Glide, motion: &Motion, size: Vec2, is_carried: bool, now: Time) {
        let targets = Self::new(motion, size, now).targets;
        for (index, property) in PROPERTIES.into_iter().enumerate() {
            let (to, is_animated) = (targets[index], end_of(motion, property) > now);
            if to.abs_diff_eq(self.targets[index], LEAST_CHANGE) && !is_animated {
                continue;
            }
            let from = self.value(property, now).unwrap_or(self.targets[index]);
            self.tracks.retain(|track| track.property != property);
            if !(is_animated || is_carried && index < GEOMETRY) {
                let keyframes =
                    [(0.0, from), (1.0, to)].map(|(at, value)| Keyframe { at, value, easing: glide.easing });
                let timing = Timing { start: now, ..Timing::once(glide.duration) };
                self.tracks.push(Track { property, keyframes: keyframes.into(), timing });
            }
        }
        self.targets = targets;
        self.tracks.retain(|track| track.timing.end() > now);
    }

    /// Puts the way there into `motion` and `size`. Returns when the item should be painted again.
    pub(super) fn apply(&self, motion: &mut Motion, size: &mut Vec2, now: Time) -> Time {
        let Some(end) = self.tracks.iter().map(|track| track.timing.end()).max() else { return Time::NEVER };
        let is_side = |property| matches!(property, Property::Width | Property::Height);
        let (mut base, mut tracks) = (motion.base, motion.tracks().to_vec());
        let resizes = self.tracks.iter().any(|track| is_side(track.property));
        for track in &self.tracks {
            match track.property {
                Property::Width => size.x = track.value(now).x.max(0.0),
                Property::Height => size.y = track.value(now).x.max(0.0),
                // As a track it would run ahead of the size, and an edge that should stay put would waver.
                Property::X | Property::Y if resizes => {
                    base.set(track.property, track.value(now));
                    tracks.retain(|other| other.property != track.property);
                }
                _ => tracks.push(track.clone()),
            }
        }
        *motion = Motion::new(base, tracks);
        if resizes { end.min(now + FRAME) } else { end }
    }

    /// The scale at which to draw an item whose own is now `scale`. One that shrinks away keeps what it had.
    pub(super) fn sharp_scale(&self, scale: f32, now: Time) -> f32 {
        let running = self.tracks.iter().find(|track| track.property == Property::Scale && track.timing.end() > now);
        let largest = running.map_or(0.0, |track| track.keyframes[0].value.x.abs()).max(self.targets[SCALE].x.abs());
        if scale < largest / 8.0 { largest } else { scale }
    }

    fn value(&self, property: Property, now: Time) -> Option<Value> {
        self.tracks.iter().find(|track| track.property == property).map(|track| track.value(now))
    }
}

/// When the item's own animations of `property` are over.
fn end_of(motion: &Motion, property: Property) -> Time {
    let tracks = motion.tracks().iter().filter(|track| track.property == property);
    tracks.map(|track| track.timing.end()).max().unwrap_or(Time::ZERO)
}
