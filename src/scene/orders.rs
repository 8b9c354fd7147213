//! Carries out [`Order`]s.

use super::{Animation, Command, ItemId, Order, Scene, Slot};
use crate::motion::Timing;
use crate::units::Time;

/// For an order that no item can carry out yet.
const LONGEST_WAIT: Time = Time::from_millis(5000);

impl Slot {
    /// Puts the cued animations that have been started after those that it is described with.
    pub(super) fn with_started(&self, mut animations: Vec<Animation>) -> Vec<Animation> {
        for (name, start) in &self.started {
            let cued = self.style.interaction.iter().flat_map(|it| &it.cued).filter(|(own, _)| own == name);
            animations
                .extend(cued.map(|(_, it)| Animation { timing: Timing { start: *start, ..it.timing }, ..it.clone() }));
        }
        animations
    }

    /// Its animations as it is described.
    pub(super) fn own_animations(&self) -> &[Animation] {
        &self.animations[..self.animations.len() - self.with_started(Vec::new()).len()]
    }

    pub(super) fn forget_started(&mut self) -> bool {
        self.animations.truncate(self.own_animations().len());
        !std::mem::take(&mut self.started).is_empty()
    }
}

impl Scene {
    /// Has `order` carried out at the next update, by the items that are there after any new content has been painted.
    /// If none can, it waits for those that are loading.
    pub fn order(&mut self, order: Order) {
        self.orders.push((order, None));
    }

    /// Returns whether any was.
    pub(super) fn carry_out_orders(&mut self) -> bool {
        let (now, mut any) = (self.moment.now, false);
        for (order, since) in std::mem::take(&mut self.orders) {
            let Order { target, command } = &order;
            let is_meant =
                |slot: &Slot| target.is_none() || slot.style.interaction.as_ref().is_some_and(|it| it.id == *target);
            let items: Vec<ItemId> = self.slots.iter().filter(|(_, slot)| is_meant(slot)).map(|(id, _)| id).collect();
            let is_done = items.into_iter().filter(|&item| self.command(item, command)).count() > 0;
            let since = since.unwrap_or(now);
            if !is_done && *command != Command::Reset && self.is_loading() && now < since + LONGEST_WAIT {
                self.orders.push((order, Some(since)));
            }
            any |= is_done;
        }
        any
    }

    /// Returns whether the item has done anything.
    fn command(&mut self, id: ItemId, command: &Command) -> bool {
        let Some(slot) = self.slots.get_mut(id) else { return false };
        let Some(setting) = slot.setting else { return false };
        let mut cued = slot.style.interaction.iter().flat_map(|interaction| &interaction.cued);
        let has_changed = match command {
            Command::Animate(name) if cued.any(|(own, _)| own == name) => {
                let own = slot.own_animations().to_vec();
                slot.started.retain(|(other, _)| other != name);
                slot.started.push((name.clone(), self.moment.now - setting.start));
                slot.animations = slot.with_started(own);
                true
            }
            Command::Focus if slot.kind.keyboard().is_some() => {
                self.focus(Some(id));
                true
            }
            Command::Reset => {
                let has_started = slot.forget_started();
                self.focus(None);
                has_started || id == self.root
            }
            _ => false,
        };
        if has_changed {
            self.mark(id);
        }
        self.consult(id, |kind, context| kind.obey(context, command)) || has_changed
    }
}
