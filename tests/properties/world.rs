//! A graph with its textures, and short ways to write nodes.

use std::collections::HashMap;
use std::fmt;

use placard::batch::{Batcher, Commit};
use placard::graph::{Graph, Ink, Node, NodeId, Outline, Primitive};
use placard::motion::{Motion, Pose, Property, Track};
use placard::resource::{Bitmap, Margin, Sprite, TextureId, Textures};
use placard::units::{Color, Rect, Time, Vec2};

use crate::ms;

/// The shader's clock runs ahead by less than this, so that it is never late for a jump.
const SHADER_LEAD: Time = Time(100_000);

pub(crate) struct World {
    pub(crate) graph: Graph,
    pub(crate) textures: Textures,
    bitmaps: HashMap<(TextureId, [u32; 2]), Bitmap>,
}

fn place(sprite: &Sprite) -> (TextureId, [u32; 2]) {
    (sprite.texture, sprite.uv.min.to_array().map(f32::to_bits))
}

/// Whether the track changes so little in the shader's lead that both paths should show the same at `time`.
fn is_calm(track: &Track, time: Time) -> bool {
    let limit = match track.property {
        Property::X | Property::Y | Property::Rotation => 0.03,
        _ => 0.001,
    };
    [Time(1), SHADER_LEAD].iter().all(|&ahead| track.value(time + ahead).abs_diff_eq(track.value(time), limit))
}

impl World {
    pub(crate) fn new(background: Color) -> Self {
        Self { graph: Graph::new(background), textures: Textures::default(), bitmaps: HashMap::new() }
    }

    /// Adds a node over all others.
    pub(crate) fn add(&mut self, node: Node) -> NodeId {
        self.graph.append(self.graph.root(), node)
    }

    pub(crate) fn sprite(&mut self, bitmap: Bitmap, margin: Margin) -> Sprite {
        let sprite = self.textures.add(bitmap.clone(), margin);
        self.bitmaps.insert(place(&sprite), bitmap);
        sprite
    }

    pub(crate) fn bitmap(&self, sprite: &Sprite) -> &Bitmap {
        &self.bitmaps[&place(sprite)]
    }

    pub(crate) fn compile(&mut self, batcher: &mut Batcher, now: Time) -> Commit {
        batcher.compile(&self.graph, now, self.textures.take_changes())
    }

    /// Every node under `parent`, each after and with its own parent.
    pub(crate) fn descendants(&self, parent: NodeId) -> Vec<(NodeId, NodeId)> {
        let family = |child| [(parent, child)].into_iter().chain(self.descendants(child));
        self.graph.children(parent).flat_map(family).collect()
    }

    pub(crate) fn nodes(&self) -> Vec<(NodeId, NodeId)> {
        self.descendants(self.graph.root())
    }

    /// A moment soon after `time` at which no track is about to jump. None if one always moves too fast to tell.
    pub(crate) fn calm_moment(&self, time: Time) -> Option<Time> {
        let tracks: Vec<&Track> =
            self.nodes().iter().flat_map(|&(_, id)| self.graph.node(id).motion.tracks()).collect();
        (0..100).map(|tries| time + ms(3 * tries)).find(|&time| tracks.iter().all(|track| is_calm(track, time)))
    }

    pub(crate) fn edit(&mut self, id: NodeId, change: impl FnOnce(&mut Node)) {
        let mut node = self.graph.node(id).clone();
        change(&mut node);
        self.graph.set(id, node);
    }

    pub(crate) fn edit_children(&mut self, id: NodeId, change: impl FnOnce(&mut Vec<NodeId>)) {
        let mut children = self.graph.children(id).collect();
        change(&mut children);
        self.graph.set_children(id, children);
    }

    /// Removes a node and all under it.
    pub(crate) fn remove(&mut self, id: NodeId) {
        self.descendants(id).into_iter().for_each(|(_, below)| self.graph.remove(below));
        self.graph.remove(id);
    }

    fn describe(&self, id: NodeId, indent: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let node = self.graph.node(id);
        writeln!(out, "{:indent$}{node}; pivot {}", "", node.pivot)?;
        for track in node.motion.tracks() {
            let keyframes: Vec<_> = track.keyframes.iter().map(|key| (key.at, key.value.x, key.easing)).collect();
            writeln!(out, "{:indent$}~ {:?} {keyframes:?} {:?}", "", track.property, track.timing)?;
        }
        self.graph.children(id).try_for_each(|child| self.describe(child, indent + 2, out))
    }
}

impl fmt::Display for World {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(self.graph.root(), 0, out)
    }
}

pub(crate) fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(Vec2::new(x, y), Vec2::new(width, height))
}

pub(crate) fn sharp(rect: Rect) -> Outline {
    Outline::new(rect, 0.0)
}

/// A still node that draws `primitives`.
pub(crate) fn drawing(primitives: impl IntoIterator<Item = Primitive>) -> Node {
    Node { primitives: primitives.into_iter().collect(), ..Node::default() }
}

/// A still rectangle of one colour.
pub(crate) fn block(rect: Rect, rgba: [u8; 4]) -> Node {
    drawing([Primitive::fill(sharp(rect), Ink::Fixed(Color::from_bytes(rgba)))])
}

pub(crate) fn animated(node: Node, tracks: impl Into<Vec<Track>>) -> Node {
    Node { motion: Motion::new(node.motion.base, tracks.into()), ..node }
}

pub(crate) fn posed(node: Node, pose: Pose) -> Node {
    Node { motion: Motion::new(pose, node.motion.tracks().to_vec()), ..node }
}
