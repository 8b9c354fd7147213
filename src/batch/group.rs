//! Motion that the render thread evaluates, once for a whole subtree.
//!
//! Vertices are stored in pixels, as they lie in the reference pose. Motion is the difference from
//! that pose, so a subtree at rest is drawn exactly as a still one.

use std::ops::Range;

use glam::Vec4;

use super::fingerprint;
use crate::graph::Window;
use crate::motion::{Motion, Pose, Property, Span};
use crate::units::{Rect, Time, Transform, Vec2};

/// A node's motion, and how it lies on the screen.
#[derive(Clone, Debug)]
pub(super) struct Rig {
    pub(super) motion: Motion,
    /// The pose in which the vertices are stored.
    pub(super) reference: Pose,
    /// The parent's x axis, in pixels.
    pub(super) basis: Vec2,
    /// In pixels, in the reference pose.
    pub(super) pivot: Vec2,
    /// Whether it shifts by whole pixels.
    pub(super) snaps: bool,
    /// It stays as it is at this moment.
    pub(super) stops: Time,
}

impl Rig {
    /// The shift in pixels that takes the reference pose to `offset`.
    pub(super) fn shift(&self, offset: Vec2) -> Vec2 {
        self.basis.rotate(offset - self.reference.offset)
    }

    fn transform(&self, pose: &Pose) -> Transform {
        let (turn, scale) = (pose.rotation - self.reference.rotation, pose.scale / self.reference.scale);
        let shift = self.shift(pose.offset);
        // The nudge settles a tie the same way for nodes that move together, or against each other.
        let shift = if self.snaps { (shift + shift.signum() / 64.0).round() } else { shift };
        Transform::shift(shift) * Transform::about(self.pivot, turn, scale)
    }

    /// Holds `rect`, given in the reference pose, in every pose.
    pub(super) fn sweep(&self, rect: Rect) -> Rect {
        let (smallest, largest) = self.motion.range(Property::Scale);
        let scales = (smallest / self.reference.scale, largest / self.reference.scale);
        let (first, last) = self.motion.range(Property::Rotation);
        let turned =
            rect.swept_about(self.pivot, (first - self.reference.rotation, last - self.reference.rotation), scales);
        turned.swept_along(self.path())
    }

    /// Holds all of the reference pose that can ever lie in `rect`. None if that has no bound.
    pub(super) fn unsweep(&self, rect: Rect) -> Option<Rect> {
        let (Self { motion, reference, .. }, path) = (self, self.path());
        let ((first, last), (smallest, largest)) = (motion.range(Property::Rotation), motion.range(Property::Scale));
        let unmoved = rect.swept_along(Rect { min: -path.max, max: -path.min });
        let (degrees, scales) = (
            (reference.rotation - last, reference.rotation - first),
            (reference.scale / largest, reference.scale / smallest),
        );
        (smallest * largest > 0.0).then(|| unmoved.swept_about(self.pivot, degrees, scales))
    }

    /// Holds every shift that it makes.
    fn path(&self) -> Rect {
        Rect::around(self.motion.path().corners().map(|offset| self.shift(offset)))
    }

    /// The same for two rigs only if they move vertices alike.
    pub(super) fn look(&self) -> u64 {
        let motion = &self.motion;
        let pivot = if motion.pivots() { self.pivot } else { Vec2::ZERO };
        let basis = if motion.shifts() { self.basis } else { Vec2::X };
        let place = Transform { axis: basis, offset: pivot };
        let steering = motion.levers().first().map(|_| (motion.levers(), self.reference.transform(Vec2::ZERO)));
        fingerprint((motion.tracks(), steering, motion.base.parameter.to_bits(), place, self.snaps, self.stops))
    }
}

/// The uniforms that a group gives its batches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupState {
    /// From stored pixels to the pass's.
    pub transform: Transform,
    /// Zero also when it is outside its window.
    pub opacity: f32,
    /// The node's own colour.
    pub color: Vec4,
    /// The node's own parameter.
    pub parameter: f32,
    /// It draws only on these pixels.
    pub scissor: Rect,
}

impl GroupState {
    pub(super) const REST: Self = Self {
        transform: Transform::IDENTITY,
        opacity: 1.0,
        color: Vec4::ONE,
        parameter: 0.0,
        scissor: Rect::EVERYTHING,
    };

    /// Whether its batches draw anything.
    pub fn shows(&self) -> bool {
        self.opacity > 0.0
    }
}

/// A subtree that moves, fades or appears as one.
#[derive(Clone, Debug)]
pub struct Group {
    /// The group whose transform it follows.
    pub(super) carrier: usize,
    /// The group whose opacity it inherits. It differs from the carrier at the edge of a layer.
    pub(super) fader: usize,
    pub(super) rig: Option<Rig>,
    pub(super) window: Window,
    /// A clip that moves with it, in stored pixels.
    clip: Option<Rect>,
    /// It shows only while its carrier enlarges it by so much.
    zooms: Option<Range<f32>>,
    /// When it and all above it show.
    pub(super) shown: Window,
    /// The same for two groups only if their states are, whenever both show. Zero for no motion at all.
    pub(super) look: u64,
}

impl Group {
    pub(super) const STILL: Self = Self {
        carrier: 0,
        fader: 0,
        rig: None,
        window: Window::ALWAYS,
        clip: None,
        zooms: None,
        shown: Window::ALWAYS,
        look: 0,
    };

    /// `carrier` and `fader` are indices into `earlier`.
    pub(super) fn new(earlier: &[Self], carrier: usize, fader: usize, rig: Option<Rig>, window: Window) -> Self {
        let look = match (earlier[carrier].look, earlier[fader].look, rig.as_ref().map(Rig::look)) {
            (carried, faded, None) if carried == faded => carried,
            looks => fingerprint(looks),
        };
        let above = earlier[fader].shown;
        let shown = Window { start: window.start.max(above.start), end: window.end.min(above.end) };
        Self { carrier, fader, rig, window, clip: None, zooms: None, shown, look }
    }

    /// The same, scissored to `clip` wherever that has moved.
    pub(super) fn clipped(self, clip: Rect) -> Self {
        Self { clip: Some(clip), look: fingerprint((self.look, clip)), ..self }
    }

    /// One that follows the group `above`, and shows only while that enlarges it by one of `zooms`.
    pub(super) fn at_zooms(earlier: &[Self], above: usize, zooms: Range<f32>) -> Self {
        let group = Self::new(earlier, above, above, None, Window::ALWAYS);
        Self {
            look: fingerprint((group.look, zooms.start.to_bits(), zooms.end.to_bits())),
            zooms: Some(zooms),
            ..group
        }
    }

    /// Its state at `time`, given those of the groups before it.
    pub(super) fn state(&self, time: Time, earlier: &[GroupState]) -> GroupState {
        let is_its_size = self.zooms.as_ref().is_none_or(|it| it.contains(&earlier[self.carrier].transform.scale()));
        let opacity = if self.window.holds(time) && is_its_size { earlier[self.fader].opacity } else { 0.0 };
        let GroupState { transform, scissor, .. } = earlier[self.carrier];
        let scissor = self.clip.map_or(scissor, |clip| scissor.intersection(transform.bounds(clip).rounded()));
        let inherited = GroupState { transform, opacity, scissor, ..GroupState::REST };
        let Some(rig) = self.rig.as_ref().filter(|_| inherited.shows()) else { return inherited };
        let pose = rig.motion.at(time.min(rig.stops));
        let fade = if rig.motion.animates(Property::Opacity) { pose.opacity } else { 1.0 };
        GroupState {
            transform: inherited.transform * rig.transform(&pose),
            opacity: opacity * fade,
            color: pose.color,
            parameter: pose.parameter,
            scissor,
        }
    }

    /// When its own part of the state next changes.
    pub(super) fn next_change(&self, time: Time) -> Time {
        if time < self.window.start {
            return self.window.start;
        }
        if time >= self.window.end {
            return Time::NEVER;
        }
        self.rig.as_ref().map_or(Span::NEVER, |rig| rig.motion.next_change(time)).start.min(self.window.end)
    }
}
