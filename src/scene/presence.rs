//! Whether an item is there at all, and since when.

use super::update::Setting;
use super::{Item, ItemId, Scene, Style, Unready};
use crate::graph::Node;
use crate::units::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// Its time counts from then, or from its parent's start if that is later.
    Since(Time),
    /// It takes no space, and holds nothing that has been loaded.
    Away,
}

/// Before any parent's start.
const ALL_ALONG: Time = Time(i64::MIN);

impl Presence {
    /// Together with its parent.
    pub(super) const AT_ONCE: Self = Self::Since(ALL_ALONG);
}

impl Scene {
    /// Lets an item come or go as it should at this moment. Returns when it came, if it is there.
    pub(super) fn attend(&mut self, id: ItemId) -> Option<Time> {
        let (before, since) = (self.slots[id].presence, self.due_since(id));
        let after = since.map_or(Presence::Away, Presence::Since);
        if after != before {
            self.unpaint(id);
            self.slots[id].presence = after;
            if before == Presence::Away {
                self.await_return(id);
            }
        }
        since
    }

    /// Loads what an absent item will soon need, by painting a copy of it that is not shown.
    pub(super) fn load_ahead(&mut self, id: ItemId, setting: Setting) {
        let Some(start) = self.imminent_return(id) else { return self.remove_spawned(id) };
        if self.slots[id].spawned.is_empty() {
            let item = self.description(id);
            let item = Item { style: Style { when: None, ..item.style }, ..item };
            let copy = self.insert(item, Some(id), Presence::AT_ONCE);
            self.slots[id].spawned.push(copy);
        }
        _ = self.visit(self.slots[id].spawned[0], Setting { start, ..setting });
    }

    fn due_since(&mut self, id: ItemId) -> Option<Time> {
        let Style { visible, fallback, .. } = self.slots[id].style;
        let since = self.scheduled_since(id).filter(|_| visible)?;
        // Its time runs on while it is away, so it need not be known when the others left.
        if fallback { self.is_needed(id).then_some(ALL_ALONG) } else { Some(since) }
    }

    /// Whether the items before a fallback show nothing. While they load, it stays as it is.
    fn is_needed(&self, id: ItemId) -> bool {
        let siblings = self.slots[id].parent.into_iter().flat_map(|parent| &self.slots[parent].children);
        let mut others = siblings.take_while(|&&other| other != id).map(|&other| &self.slots[other]);
        let has_shown = self.slots[id].setting.is_some();
        others.all(|other| {
            let is_loading = other.presence != Presence::Away && other.status == Err(Unready::Loading);
            self.graph.extent(other.node).is_empty() && (has_shown || !is_loading)
        })
    }

    fn description(&self, id: ItemId) -> Item {
        let slot = &self.slots[id];
        Item {
            kind: slot.kind.clone(),
            style: slot.style.clone(),
            animations: slot.own_animations().to_vec(),
            children: slot.children.iter().map(|&child| self.description(child)).collect(),
            line: slot.line,
            key: slot.key,
        }
    }

    fn remove_spawned(&mut self, id: ItemId) {
        std::mem::take(&mut self.slots[id].spawned).into_iter().for_each(|spawned| self.remove(spawned));
    }

    /// Returns a subtree to what it was before its first painting.
    pub(super) fn unpaint(&mut self, id: ItemId) {
        self.remove_spawned(id);
        let slot = &mut self.slots[id];
        (slot.presence, slot.state, slot.wake) = (Presence::AT_ONCE, None, Time::NEVER);
        (slot.own_status, slot.status) = (Err(Unready::Loading), Err(Unready::Loading));
        slot.course = None;
        slot.forget_started();
        if let (None, None) = (slot.setting.take(), slot.member.take()) {
            return;
        }
        (slot.inside, slot.leases) = (None, Vec::new());
        slot.parts.drain(..).for_each(|(_, part)| self.graph.remove(part));
        self.graph.set(slot.node, Node::default());
        self.graph.set_children(slot.node, Vec::new());
        for child in slot.children.clone() {
            self.calendar.forget(child);
            self.unpaint(child);
        }
    }
}
