//! Whether an item is there at all, and since when.

use super::{ItemId, Scene};
use crate::graph::Node;
use crate::units::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// Its time counts from then, or from its parent's start if that is later.
    Since(Time),
    /// It takes no space, and holds nothing that has been loaded.
    Away,
}

impl Presence {
    /// Together with its parent.
    pub(super) const AT_ONCE: Self = Self::Since(Time(i64::MIN));
}

impl Scene {
    /// Lets an item come or go as it should at this moment. Returns when it came, if it is there.
    pub(super) fn attend(&mut self, id: ItemId) -> Option<Time> {
        let slot = &mut self.slots[id];
        match (slot.presence, slot.style.visible) {
            (Presence::Since(since), true) => Some(since),
            (Presence::Away, true) => {
                slot.presence = Presence::Since(self.moment.now);
                Some(self.moment.now)
            }
            (Presence::Since(_), false) => {
                self.unpaint(id);
                self.slots[id].presence = Presence::Away;
                None
            }
            (Presence::Away, false) => None,
        }
    }

    /// Returns a subtree to what it was before its first painting.
    fn unpaint(&mut self, id: ItemId) {
        let slot = &mut self.slots[id];
        (slot.presence, slot.state, slot.wake) = (Presence::AT_ONCE, None, Time::NEVER);
        if slot.setting.take().is_none() {
            return;
        }
        (slot.inside, slot.leases) = (None, Vec::new());
        slot.parts.drain(..).for_each(|(_, part)| self.graph.remove(part));
        self.graph.set(slot.node, Node::default());
        self.graph.set_children(slot.node, Vec::new());
        let (children, spawned) = (slot.children.clone(), std::mem::take(&mut slot.spawned));
        spawned.into_iter().for_each(|spawned| self.remove(spawned));
        children.into_iter().for_each(|child| self.unpaint(child));
    }
}
