//! A primitive with all that it inherits: the unit that is tessellated, ordered and merged.

use std::borrow::Cow;
use std::rc::Rc;

use glam::{BVec2, Vec4};

use super::fingerprint;
use super::group::Rig;
use super::plan::State;
use super::ride::Ride;
use crate::graph::{NodeId, Primitive};
use crate::motion::Property;
use crate::units::{Rect, Transform, Vec2};

/// Names an element from one plan to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ElementId {
    /// A node's primitive, by index.
    Primitive(NodeId, usize),
    /// The result of drawing a node as a layer.
    Layer(NodeId),
    /// The result of drawing a node's children for clipping.
    Clip(NodeId),
}

/// The ways in which something leaves its reference pose.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Freedom {
    /// Along the screen's axes.
    pub(super) slides: BVec2,
    pub(super) scales: bool,
    pub(super) turns: bool,
    /// About how often it doubles its size, at most.
    pub(super) doublings: u8,
    pub(super) fades: bool,
}

impl Freedom {
    pub(super) fn moves(self) -> bool {
        self.slides.any()
    }

    /// With the motion of `rig` too.
    pub(super) fn and(self, rig: &Rig) -> Self {
        let motion = &rig.motion;
        let along = |property, axis: Vec2| axis.cmpne(Vec2::ZERO) & BVec2::splat(motion.animates(property));
        let slides = along(Property::X, rig.basis) | along(Property::Y, rig.basis.perp());
        let (smallest, largest) = motion.range(Property::Scale);
        let growth = smallest.abs().max(largest.abs()) / rig.reference.scale.abs();
        Self {
            doublings: self.doublings.saturating_add(growth.log2().round() as u8),
            slides: self.slides | slides | BVec2::splat(motion.pivots()),
            scales: self.scales || motion.animates(Property::Scale),
            turns: self.turns || motion.animates(Property::Rotation),
            fades: self.fades || motion.animates(Property::Opacity),
        }
    }
}

pub(super) struct Element<'a> {
    pub(super) id: ElementId,
    pub(super) primitive: Cow<'a, Primitive>,
    /// The same for two elements only if their primitives are.
    pub(super) revision: u64,
    /// From the node's coordinates to pixels, in the reference pose.
    pub(super) placement: Transform,
    /// Premultiplied, at the two ends of a tint track. Equal without one.
    pub(super) colors: [Vec4; 2],
    pub(super) freedom: Freedom,
    pub(super) ride: Option<Rc<Ride<'a>>>,
    /// Its triangles are cut to this.
    pub(super) cut: Option<Rect>,
    /// Whether its interior goes in an opaque batch.
    pub(super) opaque: bool,
    /// That of its blended part.
    pub(super) state: State,
    /// Holds it through its own motion, before its group's.
    pub(super) bounds: Rect,
    /// The pixels that it can ever touch.
    pub(super) swept: Rect,
    /// The index of the pass that draws its texture.
    pub(super) layer: Option<usize>,
}

impl Element<'_> {
    /// The same for two elements only if their vertices are, depth and epoch aside.
    pub(super) fn shape_look(&self) -> u64 {
        let colors = self.colors.map(|color| color.to_array().map(f32::to_bits));
        let ride = self.ride.as_ref().map(|ride| ride.look);
        fingerprint((self.revision, self.id, self.placement, colors, self.freedom, ride, self.cut, self.opaque))
    }
}
