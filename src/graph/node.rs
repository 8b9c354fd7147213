use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Ink, Outline, Primitive, Shape};
use crate::motion::{Motion, Property};
use crate::resource::Film;
use crate::units::{Rect, Time, Vec2};

/// The stretch of time in which something shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    /// Its first moment.
    pub start: Time,
    /// The first moment after it.
    pub end: Time,
}

impl Window {
    /// All time.
    pub const ALWAYS: Self = Self { start: Time(i64::MIN), end: Time::NEVER };

    /// Whether `time` lies in it.
    pub fn holds(self, time: Time) -> bool {
        (self.start..self.end).contains(&time)
    }
}

impl Default for Window {
    fn default() -> Self {
        Self::ALWAYS
    }
}

/// A transform, an opacity, a clip, a layer and some geometry. Most nodes use few of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Where it lies in its parent, its opacity and its colour, over time.
    pub motion: Motion,
    /// The point about which it turns and scales.
    pub pivot: Vec2,
    /// When it and its children show.
    pub window: Window,
    /// It shows only while so many pixels make one of its parent's units. Siblings draw one thing at other sizes.
    pub scales: Option<Range<f32>>,
    /// Cuts its children, and not its own primitives.
    pub clip: Option<Outline>,
    /// Whether it moves in whole pixels. Its clip may then be a scissor, and need no layer.
    pub snaps: bool,
    /// The moment at which the subtree's tracks stop, unless a node further in names another.
    pub holds_at: Option<Time>,
    /// Draws the subtree by itself first, so that opacity applies to the result.
    pub layer: bool,
    /// As a layer whose result is added to what lies under it. Two that fade in step make a true cross-fade.
    /// Its parent should be a layer with no clip, which then bounds what it is added to.
    pub additive: bool,
    /// What it draws.
    pub primitives: Vec<Primitive>,
    /// What fills the video texture of its primitives.
    pub film: Option<Box<Film>>,
    /// A hint that its primitives are often replaced, and should not share a buffer with lasting ones.
    pub volatile: bool,
}

impl Node {
    /// Holds all that it ever draws, in its parent's coordinates, given the same of its children in its own.
    pub fn extent(&self, children: Rect) -> Rect {
        let children = self.clip.map_or(children, |clip| children.intersection(clip.rect));
        let all = self.primitives.iter().map(Primitive::bounds).fold(children, Rect::union);
        self.motion.sweep(all, self.pivot)
    }

    /// Whether any of its primitives is a mesh, whose material reads the node's parameter.
    pub fn has_mesh(&self) -> bool {
        self.primitives.iter().any(|primitive| matches!(primitive.shape(), Shape::Mesh(_)))
    }

    /// What the pictures and glyphs that it draws take on the GPU.
    pub fn sprite_bytes(&self) -> usize {
        let sprites = self.primitives.iter().flat_map(|primitive| {
            let quads = if let Shape::Quads(quads) = primitive.shape() { &quads[..] } else { &[] };
            quads.iter().map(|quad| &quad.sprite).chain(primitive.sprite())
        });
        let distinct: FxHashMap<_, _> = sprites
            .map(|sprite| ((sprite.texture, sprite.uv.min.to_array().map(f32::to_bits)), sprite.bytes()))
            .collect();
        distinct.values().sum()
    }

    /// Whether `ink` is opaque at all times, leaving opacity aside.
    pub fn is_opaque(&self, ink: Ink) -> bool {
        match ink {
            Ink::Fixed(color) => color.is_opaque(),
            Ink::Own => self.motion.limits(Property::Color).0.w >= 1.0,
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pose = self.motion.base;
        let facts = [
            (pose.offset != Vec2::ZERO).then(|| format!("offset {},{}", pose.offset.x, pose.offset.y)),
            (pose.rotation != 0.0).then(|| format!("rotation {}", pose.rotation)),
            (pose.scale != 1.0).then(|| format!("scale {}", pose.scale)),
            (pose.opacity != 1.0).then(|| format!("opacity {}", pose.opacity)),
            (self.window.start > Time::ZERO).then(|| format!("from {}", self.window.start)),
            (self.window.end != Time::NEVER).then(|| format!("until {}", self.window.end)),
            self.scales.as_ref().map(|scales| format!("at scales {scales:?}")),
            self.clip.map(|clip| format!("clip {clip}")),
            self.holds_at.filter(|&time| time != Time::NEVER).map(|time| format!("holds at {time}")),
            self.layer.then(|| "layer".to_owned()),
            self.additive.then(|| "additive".to_owned()),
        ];
        let tracks = self.motion.tracks().iter().map(|track| format!("animates {:?}", track.property).to_lowercase());
        let levers = self.motion.levers().iter().map(|lever| format!("steers {:?}", lever.property).to_lowercase());
        let primitives = self.primitives.iter().map(Primitive::to_string);
        let facts: Vec<String> = facts.into_iter().flatten().chain(tracks).chain(levers).chain(primitives).collect();
        write!(out, "node{}{}", if facts.is_empty() { "" } else { ": " }, facts.join("; "))
    }
}
