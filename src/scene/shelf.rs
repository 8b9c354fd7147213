//! Things that workers load, by what was asked for.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ItemId, Unready};

enum Entry<T> {
    Loading(FxHashSet<ItemId>),
    /// With the count of all loads, as it stood after this one.
    Ready(Rc<T>, u64),
    Failed,
}

pub(super) struct Shelf<K, T> {
    entries: FxHashMap<K, Entry<T>>,
    pub(super) loading: usize,
    loads: u64,
}

impl<K: Eq + Hash, T> Shelf<K, T> {
    pub(super) fn new() -> Self {
        Self { entries: FxHashMap::default(), loading: 0, loads: 0 }
    }

    /// Calls `order` if nobody has asked for it yet.
    pub(super) fn get(&mut self, request: K, waiter: ItemId, order: impl FnOnce(&K)) -> Result<Rc<T>, Unready> {
        let entry = self.entries.entry(request).or_insert_with_key(|request| {
            self.loading += 1;
            order(request);
            Entry::Loading(FxHashSet::default())
        });
        match entry {
            Entry::Ready(loaded, _) => Ok(loaded.clone()),
            Entry::Failed => Err(Unready::Failed),
            Entry::Loading(waiters) => {
                waiters.insert(waiter);
                Err(Unready::Loading)
            }
        }
    }

    /// Forgets what was loaded, and expects it anew.
    pub(super) fn reopen(&mut self, request: K, waiters: FxHashSet<ItemId>) {
        self.loading += 1;
        self.entries.insert(request, Entry::Loading(waiters));
    }

    /// Returns those who waited.
    pub(super) fn put(&mut self, request: K, loaded: Option<T>) -> FxHashSet<ItemId> {
        (self.loading, self.loads) = (self.loading - 1, self.loads + 1);
        match self.entries.insert(request, loaded.map_or(Entry::Failed, |it| Entry::Ready(Rc::new(it), self.loads))) {
            Some(Entry::Loading(waiters)) => waiters,
            _ => FxHashSet::default(),
        }
    }

    /// What has been loaded and is held by an item, or else by none, each with its place in the order of loading.
    pub(super) fn ready(&self, held: bool) -> impl Iterator<Item = (u64, &K, &Rc<T>)> {
        self.entries.iter().filter_map(move |(request, entry)| match entry {
            Entry::Ready(it, load) if held == (Rc::strong_count(it) > 1) => Some((*load, request, it)),
            _ => None,
        })
    }

    pub(super) fn pending(&self) -> impl Iterator<Item = &K> {
        self.entries.iter().filter(|(_, entry)| matches!(entry, Entry::Loading(_))).map(|(request, _)| request)
    }

    /// Drops what no item holds, of what was loaded from `first_load` on.
    pub(super) fn drop_unused(&mut self, first_load: u64) {
        let unused = |entry: &Entry<T>| matches!(entry, Entry::Ready(it, load) if *load >= first_load && Rc::strong_count(it) == 1);
        self.entries.retain(|_, entry| !unused(entry));
    }

    pub(super) fn forget_failures(&mut self) {
        self.entries.retain(|_, entry| !matches!(entry, Entry::Failed));
    }
}
