//! Finds the items at a point, by the same graph from which the picture is drawn.

use crate::graph::{Ink, Node, NodeId, Outline, Primitive, Shape};
use crate::motion::Pose;
use crate::scene::{ItemId, Pressed, Scene, Trigger};
use crate::units::{Rect, Time, Transform, Vec2};

/// In design units. A rule or an underline that is thinner stops no touch.
const THINNEST_OBSTACLE: f32 = 8.0;

/// An item that was under a finger when that landed.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) item: ItemId,
    /// From design units to the item's own, and to its parent's.
    pub(super) to_own: Transform,
    pub(super) to_parent: Transform,
}

impl Scene {
    /// The topmost item that stops a touch at `point`, and then those that hold it.
    pub(super) fn hit(&self, point: Vec2, time: Time) -> Vec<Link> {
        let mut chain = Vec::new();
        _ = self
            .roots()
            .rev()
            .any(|root| self.reach(self.slots[root].node, Transform::IDENTITY, point, time, &mut chain));
        chain
    }

    /// The items that show at `time`, from front to back.
    pub(in crate::scene) fn shown(&self, time: Time) -> Vec<ItemId> {
        let (mut items, mut pending) = (Vec::new(), vec![self.slots[self.root].node]);
        while let Some(id) = pending.pop() {
            if is_present(self.graph.node(id), time) {
                items.extend(self.owners.get(id).filter(|&&item| self.slots[item].inside.is_some()));
                pending.extend(self.graph.children(id).rev());
            }
        }
        items.reverse();
        items
    }

    /// The upright box around an item that shows, in design units.
    pub(super) fn bounds(&self, item: ItemId, time: Time) -> Option<Rect> {
        let (slot, mut pending) = (&self.slots[item], vec![(self.slots[self.root].node, Transform::IDENTITY)]);
        while let Some((id, above)) = pending.pop() {
            let node = self.graph.node(id);
            let to_design = above * node.motion.at(time).transform(node.pivot);
            if id == slot.node {
                return Some(to_design.bounds(Rect::sized(slot.inside?.parent)));
            }
            pending.extend(self.graph.children(id).map(|child| (child, to_design)));
        }
        None
    }

    /// A point of the panel, in fractions of it, at which a finger would press something, or else is on a control.
    pub fn somewhere_to_touch(&self) -> Option<Vec2> {
        let (time, to_screen) = (self.moment.now, self.root_setting.to_screen);
        let shown = self.shown(time);
        let looks_pressed = |item: &&ItemId| {
            self.slots[**item].style.interaction.as_ref().is_some_and(|it| it.pressed != Pressed::SAME)
        };
        let wanted =
            shown.iter().filter(looks_pressed).chain(shown.iter().filter(|&&item| self.slots[item].kind.is_control()));
        let mut centres = wanted.filter_map(|&item| Some((item, self.bounds(item, time)?.center())));
        let (_, centre) =
            centres.find(|&(item, centre)| self.hit(centre, time).iter().any(|link| link.item == item))?;
        Some(to_screen.point(centre) / self.panel.size.as_vec2())
    }

    fn reach(&self, id: NodeId, to_parent: Transform, point: Vec2, time: Time, chain: &mut Vec<Link>) -> bool {
        let (node, item) = (self.graph.node(id), self.owners.get(id).copied());
        let blocks = item.and_then(|item| self.slots[item].style.interaction.as_ref()?.blocks);
        let pose = node.motion.at(time);
        if !is_present(node, time)
            || blocks == Some(false)
            || pose.opacity <= 0.0
            || !(pose.scale * pose.scale).is_normal()
        {
            return false;
        }
        let to_own = pose.transform(node.pivot).inverse() * to_parent;
        let own = to_own.point(point);
        let in_children = node.clip.is_none_or(|clip| clip.holds(own))
            && self.graph.children(id).rev().any(|child| self.reach(child, to_own, point, time, chain));
        let in_box = |item: ItemId| {
            let slot = &self.slots[item];
            (blocks.is_some() || self.wants_touch(item))
                && slot.inside.is_some_and(|it| Outline::new(Rect::sized(it.parent), slot.kind.radius()).holds(own))
        };
        let is_covered = || node.primitives.iter().any(|primitive| covers(primitive, &pose, own));
        let is_hit = in_children || is_covered() || item.is_some_and(in_box);
        chain.extend(item.filter(|_| is_hit).map(|item| Link { item, to_own, to_parent }));
        is_hit
    }

    fn wants_touch(&self, item: ItemId) -> bool {
        let slot = &self.slots[item];
        let mut handlers = slot.style.interaction.iter().flat_map(|interaction| &interaction.handlers);
        slot.kind.is_control()
            || handlers.any(|(trigger, _)| !matches!(trigger, Trigger::Key(_) | Trigger::Scan | Trigger::End))
    }
}

/// What is held is on its way out, and a second tap must not reach it.
fn is_present(node: &Node, time: Time) -> bool {
    node.window.holds(time) && node.holds_at.is_none_or(|held| time < held)
}

/// Letters, borders and pictures with clear parts let a touch through.
fn covers(primitive: &Primitive, pose: &Pose, point: Vec2) -> bool {
    let Shape::Fill { outline, band: None, .. } = primitive.shape() else { return false };
    let alpha = if let Ink::Fixed(color) = primitive.ink { color.0[3] } else { pose.color.w };
    alpha > 0.0
        && primitive.is_solid()
        && outline.rect.size().min_element() >= THINNEST_OBSTACLE
        && outline.holds(point)
}
