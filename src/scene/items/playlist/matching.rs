//! Finds a playlist's entries again in a newer description of it.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Entry;
use crate::scene::Item;

/// How far among entries that look alike an equal one is looked for.
const REACH: usize = 64;

/// For each of `old`, the one of `new` that continues it.
///
/// Likeness in every respect decides first, then the key, then a picture's path, and last the place.
pub(super) fn partners(old: &[Entry], new: &[Entry]) -> Vec<Option<usize>> {
    let mut pairing = Pairing { old, new, partners: vec![None; old.len()], taken: vec![false; new.len()] };
    pairing.join(|entry| Some(gist(&entry.item)), |old, new| old.item == new.item);
    pairing.join(|entry| entry.subject().key, |_, _| true);
    pairing.join(|entry| entry.picture().filter(|_| entry.subject().key.is_none()), |_, _| true);
    // New data leaves each entry on its line.
    pairing.join(|entry| plain_kind(entry).zip(entry.subject().line), |_, _| true);
    pairing.join_neighbours();
    pairing.partners
}

struct Pairing<'a> {
    old: &'a [Entry],
    new: &'a [Entry],
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    /// Pairs, in order, those that are left, have the same `mark` and `suit` each other.
    fn join<M: Hash + Eq>(&mut self, mark: impl Fn(&'a Entry) -> Option<M>, suit: impl Fn(&Entry, &Entry) -> bool) {
        let mut waiting = FxHashMap::<M, VecDeque<usize>>::default();
        for (index, entry) in self.new.iter().enumerate().filter(|&(index, _)| !self.taken[index]) {
            mark(entry).into_iter().for_each(|mark| waiting.entry(mark).or_default().push_back(index));
        }
        for (entry, partner) in self.old.iter().zip(&mut self.partners).filter(|(_, partner)| partner.is_none()) {
            let Some(alike) = mark(entry).and_then(|mark| waiting.get_mut(&mark)) else { continue };
            let found = alike.iter().take(REACH).position(|&index| suit(entry, &self.new[index]));
            *partner = found.and_then(|found| alike.remove(found)).inspect(|&index| self.taken[index] = true);
        }
    }

    /// Pairs those of one kind that follow a pair.
    fn join_neighbours(&mut self) {
        let mut place = 0;
        for (entry, partner) in self.old.iter().zip(&mut self.partners) {
            let is_free = partner.is_none() && self.taken.get(place) == Some(&false);
            if is_free && plain_kind(entry).is_some() && plain_kind(entry) == plain_kind(&self.new[place]) {
                (*partner, self.taken[place]) = (Some(place), true);
            }
            place = partner.map_or(place, |partner| partner + 1);
        }
    }
}

/// The kind of an entry that has neither a key nor a path to be known by.
fn plain_kind(entry: &Entry) -> Option<&'static str> {
    (entry.subject().key.is_none() && entry.picture().is_none()).then(|| entry.subject().kind.name())
}

/// The same for equal items.
fn gist(item: &Item) -> u64 {
    let own = FxBuildHasher.hash_one((item.key, item.kind.name(), item.kind.detail()));
    item.children.iter().fold(own, |all, child| FxBuildHasher.hash_one((all, gist(child))))
}
