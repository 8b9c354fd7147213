//! Ties the show's time to the wall clock, and keeps the alarms of items that have a `when`.

use jiff::Timestamp;
use rustc_hash::FxHashMap;

use super::presence::Presence;
use super::{ItemId, Moment, Scene, Unready};
use crate::schedule::{Spell, When};
use crate::units::Time;

/// The two clocks are not read at one instant, so a smaller difference does not count as a step.
const SMALLEST_STEP: Time = Time::from_millis(100);
/// An item starts to load this long before it returns.
const LOADING_TIME: Time = Time::from_millis(3000);
/// The picture waits at most this long for an item that has returned and still loads.
const LONGEST_WAIT: Time = Time::from_millis(5000);
/// After a step of the clock, it waits at most this long for whatever loads.
const WAIT_AFTER_STEP: Time = Time::from_millis(1000);

#[derive(Default)]
pub(super) struct Calendar {
    /// The wall clock at time zero. None before the first update.
    start: Option<Timestamp>,
    watches: FxHashMap<ItemId, Watch>,
    /// Items that have returned and still load, each with the end of the wait for it.
    awaited: Vec<(ItemId, Time)>,
    /// The end of the wait after a step. Nothing was loaded ahead for that, not even by a playlist.
    settling_until: Option<Time>,
}

/// What has been worked out of one item's `when`.
struct Watch {
    when: When,
    /// The calendar's, as it was then.
    start: Timestamp,
    spell: Spell,
    /// When the item is to be marked.
    alarm: Time,
}

impl Calendar {
    pub(super) fn start(&self) -> Timestamp {
        self.start.unwrap_or_default()
    }

    pub(super) fn forget(&mut self, id: ItemId) {
        self.watches.remove(&id);
    }

    pub(super) fn next_alarm(&self) -> Time {
        let alarms = self.watches.values().map(|watch| watch.alarm).chain(self.settling_until);
        alarms.chain(self.awaited.iter().map(|&(_, end)| end)).min().unwrap_or(Time::NEVER)
    }
}

impl Scene {
    /// Whether an item that has just returned still loads. The last picture should stay up, or it would leave a gap.
    pub fn awaits_return(&self) -> bool {
        !self.calendar.awaited.is_empty() || self.calendar.settling_until.is_some()
    }

    /// Marks the items whose alarms are due, and if the wall clock has been set, all that may depend on it.
    ///
    /// It also runs on while the show's clock stands at zero, which is put right when the show `has_started`.
    pub(super) fn follow_clock(&mut self, has_started: bool) {
        let Moment { now, wall, live } = self.moment;
        let start = (Time::ZERO - now).after(wall);
        let step = start.duration_since(*self.calendar.start.get_or_insert(start)).unsigned_abs();
        let mut due: Vec<_> = Vec::new();
        if has_started || (live || now > Time::ZERO) && Time::from(step) >= SMALLEST_STEP {
            self.calendar.start = Some(start);
            self.calendar.settling_until = (live && !has_started).then_some(now + WAIT_AFTER_STEP);
            let timed = self.slots.iter().filter(|(_, slot)| slot.wake != Time::NEVER || slot.state.is_some());
            due.extend(timed.map(|(id, _)| id).chain(self.calendar.watches.keys().copied()));
        }
        for (&id, watch) in self.calendar.watches.iter_mut().filter(|(_, watch)| watch.alarm <= now) {
            watch.alarm = Time::NEVER;
            due.push(id);
        }
        due.into_iter().for_each(|id| self.mark(id));
    }

    pub(super) fn await_return(&mut self, id: ItemId) {
        if self.moment.live {
            self.calendar.awaited.push((id, self.moment.now + LONGEST_WAIT));
        }
    }

    pub(super) fn tidy_calendar(&mut self) {
        self.calendar.watches.retain(|&id, _| self.slots.contains_key(id));
        self.calendar.settling_until.take_if(|end| self.moment.now >= *end || !self.library.is_busy());
        self.calendar.awaited.retain(|&(id, end)| {
            let slot = self.slots.get(id).filter(|slot| slot.presence != Presence::Away);
            self.moment.now < end && slot.is_some_and(|slot| slot.status == Err(Unready::Loading))
        });
    }

    /// When an item's time starts, if its `when` lets it be there.
    pub(super) fn scheduled_since(&mut self, id: ItemId) -> Option<Time> {
        let (slot, Moment { now, live, .. }, start) = (&self.slots[id], self.moment, self.calendar.start());
        let known = if let Presence::Since(since) = slot.presence { since } else { now };
        let Some(when) = slot.style.when.as_ref().filter(|_| slot.style.visible) else {
            self.calendar.forget(id);
            return Some(known);
        };
        let old = self.calendar.watches.get(&id);
        let valid = old.filter(|old| old.when == *when && old.start == start).map(|old| old.spell);
        let spell = valid.filter(|spell| now < spell.until).unwrap_or_else(|| when.spell(start, now));
        // Nobody has been looking since then. What an edit or a step of the clock brings back starts now instead.
        let unseen_from = match (valid, slot.presence, &slot.setting) {
            (Some(old), ..) => old.until - Time(1),
            (None, Presence::Since(since), None) => since.max(self.inherited_start(id)),
            (None, ..) => now,
        };
        let since = spell.holds.then(|| when.last_change(start, unseen_from, now).unwrap_or(known));
        let loading = spell.until - LOADING_TIME;
        let alarm = if live && !spell.holds && now < loading { loading } else { spell.until };
        self.calendar.watches.insert(id, Watch { when: when.clone(), start, spell, alarm });
        since
    }

    /// When an absent item returns, if it is time to load it.
    pub(super) fn imminent_return(&self, id: ItemId) -> Option<Time> {
        let Watch { when, start, spell, .. } = self.calendar.watches.get(&id)?;
        let is_near = self.moment.live && !spell.holds && spell.until - LOADING_TIME <= self.moment.now;
        (is_near && when.holds_at(spell.until.after(*start))).then_some(spell.until)
    }

    fn inherited_start(&self, id: ItemId) -> Time {
        let mut above = std::iter::successors(self.slots[id].parent, |&parent| self.slots[parent].parent);
        above.find_map(|parent| Some(self.slots[parent].setting?.start)).unwrap_or(Time::ZERO)
    }
}
