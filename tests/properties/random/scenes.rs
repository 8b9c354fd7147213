//! Random trees of nodes.

use fastrand::Rng;
use placard::graph::{Node, NodeId, Window};
use placard::motion::{Motion, Pose, Property, Track};
use placard::units::{Rect, Time, UVec2, Vec2};

use super::{Dice, tracks};
use crate::world::{World, block};
use crate::{Round, ms};

/// What a scene may hold.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) panel: UVec2,
    /// The longest side of a shape.
    pub(crate) largest: f32,
    /// Whether every edge lies between two pixels.
    pub(crate) on_grid: bool,
    pub(crate) translucent: bool,
    /// The share of nodes that are animated.
    pub(crate) moving: f32,
}

pub(crate) struct Maker<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) random: &'a mut Rng,
    pub(crate) kind: Kind,
    /// Animations and windows start about now.
    pub(crate) now: Time,
}

pub(crate) fn scene(round: &mut Round, kind: Kind) -> World {
    let mut world = World::new(round.random.color(true));
    let root = world.graph.root();
    let mut maker = Maker { world: &mut world, random: &mut round.random, kind, now: round.start };
    for _ in 0..maker.random.u8(2..8) {
        let before = maker.random.clone();
        maker.subtree(root, 0);
        // A twin that shows at another time has groups that differ in nothing else.
        if maker.random.chance(0.15) {
            *maker.random = before;
            maker.subtree(root, 0);
            let twins: Vec<NodeId> = maker.world.graph.children(root).rev().take(2).collect();
            for id in twins {
                let window = maker.window();
                maker.world.edit(id, |node| node.window = window);
            }
        }
    }
    world
}

impl Maker<'_> {
    /// Adds a last child to `parent`, which lies `depth` below the root.
    pub(super) fn subtree(&mut self, parent: NodeId, depth: u8) {
        if self.random.chance(0.04) {
            let panel = self.kind.panel.as_vec2();
            let cover = Rect::new(self.random.point(-panel / 2.0, panel / 2.0).round(), panel);
            self.world.graph.append(parent, block(cover, [40, 90, 160, 255]));
            return;
        }
        let mut node = self.node(depth);
        let children = if depth < 3 && self.random.chance(0.5) { self.random.u8(1..4) } else { 0 };
        // An additive node's parent is the root, or a layer that does not clip, as in a cross-fade.
        let sums = children > 0 && self.kind.translucent && self.random.chance(0.12);
        if children > 0 {
            node.clip = (!sums && self.random.chance(0.45)).then(|| self.outline(1.5 * self.kind.largest));
            node.layer |= sums;
        }
        let id = self.world.graph.append(parent, node.clone());
        (0..children).for_each(|_| self.subtree(id, depth + 1));
        if depth == 0 && self.kind.translucent && self.random.chance(0.05) {
            self.world.edit(id, |node| node.additive = true);
        }
        for child in self.world.graph.children(id).collect::<Vec<_>>() {
            let additive = sums && self.random.chance(0.7);
            self.world.edit(child, |node| node.additive = additive);
        }
        // Siblings that move alike share a shader or a group.
        if !node.motion.tracks().is_empty() && self.random.chance(0.3) {
            for _ in 0..2 {
                let mut tracks = node.motion.tracks().to_vec();
                tracks
                    .iter_mut()
                    .for_each(|track| track.timing.delay = track.timing.delay + ms(self.random.pick(&[0, 0, 300])));
                let motion = Motion::new(self.pose(depth), tracks);
                let sibling = Node { motion, ..self.node(depth) };
                self.world.graph.append(parent, sibling);
            }
        }
    }

    pub(super) fn node(&mut self, depth: u8) -> Node {
        let pose = self.pose(depth);
        let tracks = if self.random.chance(self.kind.moving) { self.tracks(pose) } else { Vec::new() };
        let pivot = self.random.point(Vec2::splat(-10.0), Vec2::splat(10.0));
        Node {
            motion: Motion::new(pose, tracks),
            pivot: self.settle(pivot),
            window: if self.random.chance(0.12) { self.window() } else { Window::ALWAYS },
            layer: self.random.chance(0.2),
            primitives: (0..self.random.pick(&[0, 1, 1, 1, 2, 3])).flat_map(|_| self.primitives()).collect(),
            volatile: self.random.chance(0.1),
            ..Node::default()
        }
    }

    pub(super) fn window(&mut self) -> Window {
        let start = self.now + ms(100 * self.random.i64(-20..20));
        let end = start + ms(100 * self.random.i64(1..50));
        self.random.pick(&[Window { start, end }, Window { start, ..Window::ALWAYS }, Window { end, ..Window::ALWAYS }])
    }

    pub(super) fn pose(&mut self, depth: u8) -> Pose {
        let (panel, near) = (self.kind.panel.as_vec2(), Vec2::splat(self.kind.largest / 3.0));
        let offset = match depth {
            _ if self.random.chance(0.04) => self.random.point(-2.0 * panel, 2.0 * panel),
            0 => self.random.point(Vec2::ZERO, panel),
            _ => self.random.point(-near, near),
        };
        let (opaque, on_grid) = (self.is_opaque(), self.kind.on_grid);
        let (offset, random) = (self.settle(offset), &mut *self.random);
        let rotation = match random.u8(..10) {
            0..2 => random.pick(&[90.0, 180.0, 270.0, -90.0, 450.0]),
            2..4 if !on_grid => random.between(-180.0, 180.0),
            _ => 0.0,
        };
        let scale = match random.u8(..12) {
            0 => -1.0,
            1..4 if !on_grid => random.between(0.4, 1.8) * random.pick(&[1.0, 1.0, -1.0]),
            _ => 1.0,
        };
        let opacity = match random.u8(..40) {
            0 => 0.0,
            1..10 if self.kind.translucent => random.between(0.2, 0.9),
            _ => 1.0,
        };
        Pose { offset, rotation, scale, opacity, color: random.color(opaque).premultiplied(), parameter: random.f32() }
    }

    pub(super) fn tracks(&mut self, pose: Pose) -> Vec<Track> {
        let random = &mut *self.random;
        let reach = self.kind.largest * random.pick(&[0.5, 0.5, 0.5, 2.0]);
        let start = self.now + if random.chance(0.15) { ms(100 * random.i64(-20..20)) } else { Time::ZERO };
        let shared = tracks::timing(random, start);
        let around = |value: f32, reach: f32| (value - reach, value + reach);
        let ranges = [
            (Property::X, around(pose.offset.x.round(), reach)),
            (Property::X, around(pose.offset.x.round(), reach)),
            (Property::Y, around(pose.offset.y.round(), reach)),
            (Property::Rotation, around(pose.rotation, random.pick(&[10.0, 90.0, 200.0]))),
            (Property::Scale, around(pose.scale, pose.scale / 4.0)),
            (Property::Opacity, (0.0, 1.0)),
            (Property::Opacity, (0.0, 1.0)),
            (Property::Color, (0.0, 1.0)),
            (Property::Parameter, (0.0, 1.0)),
        ];
        let count = random.pick(&[1, 1, 1, 2, 3]);
        let track = |_| {
            let (property, range) = random.pick(&ranges);
            let timing = if random.bool() { shared } else { tracks::timing(random, start) };
            tracks::track(random, property, range, timing)
        };
        (0..count).map(track).collect()
    }
}
