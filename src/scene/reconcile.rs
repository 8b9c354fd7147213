//! Brings the items into line with a new description of them, and disturbs only those that differ.

use std::any::Any;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::presence::Presence;
use super::{Item, ItemId, Scene};

/// How far among its siblings an unchanged item without a key is looked for.
const REACH: usize = 64;

impl Scene {
    /// Makes the item `id` what `item` describes.
    pub(super) fn reconcile(&mut self, id: ItemId, item: Item) {
        let Item { kind, style, animations, children, line, key } = item;
        let slot = &mut self.slots[id];
        let differs = *slot.kind != *kind || slot.style != style || slot.own_animations() != animations;
        if (&*slot.kind as &dyn Any).type_id() != (&*kind as &dyn Any).type_id() {
            slot.state = None;
            std::mem::take(&mut slot.spawned).into_iter().for_each(|spawned| self.remove(spawned));
        }
        let slot = &mut self.slots[id];
        (slot.kind, slot.style, slot.line, slot.key) = (kind, style, line, key);
        slot.animations = slot.with_started(animations);

        let before = std::mem::take(&mut slot.children);
        let (partners, gone) = self.pair(&before, &children);
        gone.into_iter().for_each(|child| self.remove(child));
        let children = children.into_iter().zip(partners).map(|(child, partner)| match partner {
            Some(partner) => {
                self.reconcile(partner, child);
                partner
            }
            None => self.insert(child, Some(id), Presence::Since(self.moment.now)),
        });
        let children: Vec<_> = children.collect();
        // A playlist keeps its bookmark in its description, so it has to hear of an equal one too.
        if differs || children != before || !self.slots[id].spawned.is_empty() {
            self.mark(id);
        }
        self.slots[id].children = children;
    }

    /// For each of `new`, the one of `old` that it continues; and those of `old` that are left over.
    ///
    /// Keys decide first, then likeness in every respect, and last the order among those of one kind.
    fn pair(&self, old: &[ItemId], new: &[Item]) -> (Vec<Option<ItemId>>, Vec<ItemId>) {
        let (mut keyed, mut plain) = (FxHashMap::<_, VecDeque<_>>::default(), VecDeque::new());
        for &id in old {
            self.slots[id].key.map_or(&mut plain, |key| keyed.entry(key).or_default()).push_back(id);
        }
        let mut partners: Vec<_> = new.iter().map(|item| keyed.get_mut(&item.key?)?.pop_front()).collect();
        let mut open: Vec<_> = (0..new.len()).filter(|&index| new[index].key.is_none()).collect();
        let same_kind = |id: ItemId, item: &Item| self.slots[id].kind.name() == item.kind.name();
        // Where only values have changed, as with new data, equal neighbours must not change places.
        let is_aligned = open.len() == plain.len()
            && open.iter().zip(&plain).all(|(&at, &id)| same_kind(id, &new[at]) && self.slots[id].line == new[at].line);
        if !is_aligned {
            while let Some((&at, &id)) = open.last().zip(plain.back())
                && self.is_described_by(id, &new[at])
            {
                (partners[at], _) = (plain.pop_back(), open.pop());
            }
            open.retain(|&at| {
                let found = plain.iter().take(REACH).position(|&id| self.is_described_by(id, &new[at]));
                partners[at] = found.and_then(|found| plain.remove(found));
                found.is_none()
            });
        }
        for at in open {
            let found = plain.iter().take(REACH).position(|&id| same_kind(id, &new[at]));
            partners[at] = found.and_then(|found| plain.remove(found));
        }
        (partners, keyed.into_values().flatten().chain(plain).collect())
    }

    fn is_described_by(&self, id: ItemId, item: &Item) -> bool {
        let slot = &self.slots[id];
        (slot.key, &*slot.kind, &slot.style, slot.own_animations(), slot.children.len())
            == (item.key, &*item.kind, &item.style, &item.animations[..], item.children.len())
            && slot.children.iter().zip(&item.children).all(|(&id, item)| self.is_described_by(id, item))
    }
}
