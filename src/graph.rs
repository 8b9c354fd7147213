//! The render tree, as plain data.
//!
//! It says what the picture is at every moment, and nothing of how to draw it cheaply. A node's own
//! primitives are drawn first, in order, then its children, each over what came before.

mod cell;
mod material;
mod node;
mod primitive;

use slotmap::SlotMap;

pub use cell::Cell;
pub use material::{MATERIALS, Material, QR_MODULES};
pub use node::{Node, Window};
pub use primitive::{Ink, MOST_VERTICES, Mapping, Mesh, MeshVertex, Outline, Primitive, Quad, Shape};

use crate::motion::Property;
use crate::units::{Color, Rect};

slotmap::new_key_type! {
    /// Names a node of a [`Graph`].
    pub struct NodeId;
}

/// When each part of a node last changed. No value is used twice in one graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revisions {
    /// Of [`Node::motion`].
    pub motion: u64,
    /// Of [`Node::primitives`].
    pub primitives: u64,
}

struct Slot {
    node: Node,
    children: Vec<NodeId>,
    revisions: Revisions,
}

/// A tree of nodes whose root has the screen's pixels as its coordinates.
pub struct Graph {
    slots: SlotMap<NodeId, Slot>,
    root: NodeId,
    revision: u64,
    background: Color,
}

impl Graph {
    /// An empty root over `background`.
    pub fn new(background: Color) -> Self {
        let mut graph = Self { slots: SlotMap::default(), root: NodeId::default(), revision: 0, background };
        graph.root = graph.insert(Node::default());
        graph
    }

    /// What lies behind everything.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Changes that.
    pub fn set_background(&mut self, background: Color) {
        self.revision += u64::from(std::mem::replace(&mut self.background, background) != background);
    }

    /// The node that holds all others.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// Grows whenever anything changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Adds a node, which shows once it is some other's child.
    pub fn insert(&mut self, node: Node) -> NodeId {
        self.revision += 1;
        let revisions = Revisions { motion: self.revision, primitives: self.revision };
        self.slots.insert(Slot { node, children: Vec::new(), revisions })
    }

    /// Adds a node as the last child of `parent`.
    pub fn append(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = self.insert(node);
        self.slots[parent].children.push(id);
        id
    }

    /// Replaces a node and keeps its children. What stays the same costs nothing later.
    pub fn set(&mut self, id: NodeId, node: Node) {
        let slot = &mut self.slots[id];
        if slot.node == node {
            return;
        }
        self.revision += 1;
        if slot.node.motion != node.motion {
            slot.revisions.motion = self.revision;
        }
        if slot.node.primitives != node.primitives {
            slot.revisions.primitives = self.revision;
        }
        slot.node = node;
    }

    /// Replaces a node's children. Those left out still exist.
    pub fn set_children(&mut self, id: NodeId, children: Vec<NodeId>) {
        if self.slots[id].children != children {
            self.revision += 1;
            self.slots[id].children = children;
        }
    }

    /// Removes one node, and not its children.
    pub fn remove(&mut self, id: NodeId) {
        self.revision += 1;
        self.slots.remove(id);
    }

    /// The node of that name.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.slots[id].node
    }

    /// When its parts last changed.
    pub fn revisions(&self, id: NodeId) -> Revisions {
        self.slots[id].revisions
    }

    /// Its children, back to front.
    pub fn children(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + '_ {
        self.slots[id].children.iter().copied().filter(|&child| self.slots.contains_key(child))
    }

    /// Holds all that the subtree ever draws, in its parent's coordinates.
    pub fn extent(&self, id: NodeId) -> Rect {
        let children = self.children(id).map(|child| self.extent(child)).fold(Rect::EMPTY, Rect::union);
        self.node(id).extent(children)
    }

    /// The largest rectangle, in its parent's coordinates, that one primitive of the subtree always hides.
    pub fn cover(&self, id: NodeId) -> Rect {
        let node = self.node(id);
        if node.motion.range(Property::Opacity).0 < 1.0 || node.window != Window::ALWAYS || node.additive {
            return Rect::EMPTY;
        }
        let clip = node.clip.map_or(Rect::EVERYTHING, Outline::interior);
        let own = node.primitives.iter().filter(|primitive| node.is_opaque(primitive.ink)).map(Primitive::cover);
        let largest = own
            .chain(self.children(id).map(|child| self.cover(child).intersection(clip)))
            .max_by(|a, b| a.area().total_cmp(&b.area()));
        largest.map_or(Rect::EMPTY, |rect| node.motion.always_covered(rect, node.pivot))
    }
}
