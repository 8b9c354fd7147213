//! Random changes to a scene.

use placard::graph::{Node, NodeId};
use placard::motion::{Motion, Pose};

use super::Dice;
use super::scenes::Maker;

impl Maker<'_> {
    pub(crate) fn edit(&mut self) {
        let (nodes, root) = (self.world.nodes(), self.world.graph.root());
        if nodes.len() < 3 {
            return self.subtree(root, 0);
        }
        let (parent, id) = self.random.pick(&nodes);
        let depth = u8::from(parent != root);
        match self.random.u8(..10) {
            0 => self.world.remove(id),
            1 => {
                self.subtree(parent, depth);
                self.world.edit_children(parent, |children| {
                    let place = self.random.usize(..children.len());
                    children[place..].rotate_right(1);
                });
            }
            2 => self.world.edit_children(parent, |children| self.random.shuffle(children)),
            3 => self.adopt(parent, id, &nodes),
            _ => {
                let node = self.changed(self.world.graph.node(id).clone(), depth);
                self.world.graph.set(id, node);
            }
        }
    }

    /// Moves a node to another parent.
    fn adopt(&mut self, parent: NodeId, id: NodeId, nodes: &[(NodeId, NodeId)]) {
        let (new_parent, _) = self.random.pick(nodes);
        if new_parent != id && self.world.descendants(id).iter().all(|&(_, below)| below != new_parent) {
            self.world.edit_children(parent, |children| children.retain(|&child| child != id));
            self.world.edit_children(new_parent, |children| children.push(id));
        }
    }

    /// `node` with one thing different.
    fn changed(&mut self, mut node: Node, depth: u8) -> Node {
        let (old, new, other) = (node.motion.base, self.pose(depth), self.node(depth));
        let poses = [
            Pose { offset: old.offset + (new.offset - old.offset).clamp_length_max(3.0), ..old },
            Pose { rotation: new.rotation, ..old },
            Pose { scale: new.scale, ..old },
            Pose { opacity: self.random.pick(&[0.0, 0.3, 0.6, 1.0]), ..old },
            Pose { color: new.color, ..old },
            Pose { parameter: new.parameter, ..old },
        ];
        match self.random.u8(..14) {
            0 | 1 => node.primitives = other.primitives,
            2 => node.pivot = other.pivot,
            3 => node.window = self.window(),
            4 | 5 => node.clip = self.random.chance(0.8).then(|| self.outline(1.5 * self.kind.largest)),
            6 => node.layer ^= true,
            7 => node.motion = Motion::new(old, self.tracks(old)),
            8 => node.motion = old.into(),
            _ => node.motion = Motion::new(self.random.pick(&poses), node.motion.tracks().to_vec()),
        }
        node
    }
}
