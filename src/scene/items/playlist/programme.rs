//! A playlist's entries in one flat list, with what its nesting means as rules over stretches of that list.

use std::ops::Range;

use super::Entry;
use super::shuffle::Shuffle;
use crate::scene::Item;
use crate::schedule::When;
use crate::units::Time;

/// Entries, and the rules for when and in which order they play. Inner rules come before outer ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Programme {
    entries: Vec<Entry>,
    pub(super) conditions: Vec<(Range<usize>, When)>,
    pub(super) fallbacks: Vec<Fallback>,
    pub(super) shuffles: Vec<Shuffle>,
    pub(super) longest_transition: Time,
    /// Whether a transition moves an entry.
    pub(super) has_movement: bool,
}

/// The entries `by` play only while none of `of` can.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fallback {
    pub(super) of: Range<usize>,
    pub(super) by: Range<usize>,
}

impl From<Entry> for Programme {
    fn from(entry: Entry) -> Self {
        let transition = entry.transition.within(entry.duration);
        let (longest_transition, has_movement) = (transition.length, transition.moves());
        Self { entries: vec![entry], longest_transition, has_movement, ..Self::default() }
    }
}

impl Programme {
    /// One whole pass of each of `parts`, in order.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::default();
        parts.into_iter().for_each(|part| _ = all.append(part));
        all
    }

    /// One whole pass of each of `parts`, in an order that follows from `seed` and the number of the pass.
    pub fn shuffled(parts: impl IntoIterator<Item = Self>, seed: u64) -> Self {
        let mut all = Self::default();
        let stretches = parts.into_iter().map(|part| all.append(part)).filter(|part| !part.is_empty()).collect();
        all.shuffles.extend(Shuffle::new(stretches, &all.entries, seed));
        all
    }

    /// The same, but due only `when`.
    pub fn only(mut self, when: When) -> Self {
        self.conditions.push((0..self.entries.len(), when));
        self
    }

    /// The same, with `fallback` in its place while none of its entries is due and playable.
    pub fn or(mut self, fallback: Self) -> Self {
        let (of, by) = (0..self.entries.len(), self.append(fallback));
        self.fallbacks.push(Fallback { of, by });
        self
    }

    /// The same, with each entry's item changed.
    pub fn map(self, mut change: impl FnMut(Item) -> Item) -> Self {
        let entries = self.entries.into_iter().map(|entry| Entry { item: change(entry.item), ..entry }).collect();
        Self { entries, ..self }
    }

    /// All of its entries, as they were written.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The schedules that its entries keep to.
    pub fn schedules(&self) -> impl Iterator<Item = &When> {
        self.conditions.iter().map(|(_, when)| when)
    }

    /// Whether every entry has a schedule, so that there may be times with none due.
    pub fn can_run_out(&self) -> bool {
        let mut is_scheduled = vec![false; self.entries.len()];
        self.conditions.iter().for_each(|(stretch, _)| is_scheduled[stretch.clone()].fill(true));
        !self.entries.is_empty() && !is_scheduled.contains(&false)
    }

    /// Returns where the entries of `other` now lie.
    fn append(&mut self, other: Self) -> Range<usize> {
        let start = self.entries.len();
        let moved = |stretch: Range<usize>| start + stretch.start..start + stretch.end;
        let fallbacks =
            other.fallbacks.into_iter().map(|Fallback { of, by }| Fallback { of: moved(of), by: moved(by) });
        self.fallbacks.extend(fallbacks);
        self.conditions.extend(other.conditions.into_iter().map(|(stretch, when)| (moved(stretch), when)));
        self.shuffles.extend(other.shuffles.into_iter().map(|shuffle| shuffle.moved(moved)));
        self.entries.extend(other.entries);
        self.longest_transition = self.longest_transition.max(other.longest_transition);
        self.has_movement |= other.has_movement;
        start..self.entries.len()
    }
}
