//! Cuts a failing scene down to what makes it fail.

use placard::graph::{Node, Window};
use placard::motion::{Motion, Pose};
use placard::units::Vec2;

use crate::world::{World, posed};

/// Makes every simplification after which `fails` still holds.
pub(crate) fn shrink(world: &mut World, mut fails: impl FnMut(&mut World) -> bool) {
    for _ in 0..2 {
        for (parent, id) in world.nodes() {
            if !world.nodes().contains(&(parent, id)) {
                continue;
            }
            let children = world.graph.children(parent).collect();
            world.edit_children(parent, |children| children.retain(|&child| child != id));
            if !fails(world) {
                world.graph.set_children(parent, children);
            }
        }
        for (_, id) in world.nodes() {
            let mut tried = 0;
            while let Some(simple) = simpler(world.graph.node(id)).into_iter().nth(tried) {
                let before = world.graph.node(id).clone();
                world.graph.set(id, simple);
                if !fails(world) {
                    world.graph.set(id, before);
                    tried += 1;
                }
            }
        }
    }
}

fn without<T: Clone>(list: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..list.len()).map(|index| [&list[..index], &list[index + 1..]].concat())
}

fn simpler(node: &Node) -> Vec<Node> {
    let (pose, copy) = (node.motion.base, || node.clone());
    let poses = [
        Pose { offset: Vec2::ZERO, ..pose },
        Pose { rotation: 0.0, ..pose },
        Pose { scale: 1.0, ..pose },
        Pose { opacity: 1.0, ..pose },
    ];
    let plainer = [Node { clip: None, ..copy() }, Node { window: Window::ALWAYS, ..copy() }];
    without(&node.primitives)
        .map(|primitives| Node { primitives, ..copy() })
        .chain(without(node.motion.tracks()).map(|tracks| Node { motion: Motion::new(pose, tracks), ..copy() }))
        .chain(plainer)
        .chain(poses.map(|pose| posed(copy(), pose)))
        .filter(|other| other != node)
        .collect()
}
