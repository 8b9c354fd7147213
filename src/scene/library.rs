//! What has been loaded, what is being, and who waits for it.

use std::hash::Hash;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loaded::{LoadedPicture, LoadedText};
use super::sprites::Sprites;
use super::workers::{Done, Workers};
use super::{ItemId, Unready};
use crate::media::{PictureRequest, TextRequest};

enum Entry<T> {
    Loading(FxHashSet<ItemId>),
    /// With the count of all loads, as it stood after this one.
    Ready(Rc<T>, u64),
    Failed,
}

struct Shelf<K, T> {
    entries: FxHashMap<K, Entry<T>>,
    loading: usize,
    loads: u64,
}

impl<K: Clone + Eq + Hash, T> Shelf<K, T> {
    fn new() -> Self {
        Self { entries: FxHashMap::default(), loading: 0, loads: 0 }
    }

    fn get(&mut self, request: K, waiter: ItemId, worker: &Sender<K>) -> Result<Rc<T>, Unready> {
        let entry = self.entries.entry(request).or_insert_with_key(|request| {
            self.loading += 1;
            _ = worker.send(request.clone());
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

    /// Returns those who waited.
    fn put(&mut self, request: K, loaded: Option<T>) -> FxHashSet<ItemId> {
        (self.loading, self.loads) = (self.loading - 1, self.loads + 1);
        match self.entries.insert(request, loaded.map_or(Entry::Failed, |it| Entry::Ready(Rc::new(it), self.loads))) {
            Some(Entry::Loading(waiters)) => waiters,
            _ => FxHashSet::default(),
        }
    }

    fn ready(&self) -> impl Iterator<Item = (&Rc<T>, u64)> {
        self.entries
            .values()
            .filter_map(|entry| if let Entry::Ready(it, load) = entry { Some((it, *load)) } else { None })
    }

    /// Drops what no item holds, of what was loaded from `first_load` on.
    fn drop_unused(&mut self, first_load: u64) {
        let unused = |entry: &Entry<T>| matches!(entry, Entry::Ready(it, load) if *load >= first_load && Rc::strong_count(it) == 1);
        self.entries.retain(|_, entry| !unused(entry));
    }
}

pub(super) struct Library {
    workers: Workers,
    pictures: Shelf<PictureRequest, LoadedPicture>,
    texts: Shelf<TextRequest, LoadedText>,
    pub(super) sprites: Sprites,
    /// Pictures that are out of use are kept while all together take no more bytes than this.
    picture_budget: usize,
    /// The files and causes that have been logged.
    reported: FxHashSet<(Option<Arc<Path>>, String)>,
}

impl Library {
    pub(super) fn new(workers: Workers, picture_budget: usize) -> Self {
        let (pictures, texts) = (Shelf::new(), Shelf::new());
        Self { workers, pictures, texts, sprites: Sprites::default(), picture_budget, reported: FxHashSet::default() }
    }

    pub(super) fn picture(&mut self, request: PictureRequest, waiter: ItemId) -> Result<Rc<LoadedPicture>, Unready> {
        self.pictures.get(request, waiter, &self.workers.pictures)
    }

    pub(super) fn text(&mut self, request: TextRequest, waiter: ItemId) -> Result<Rc<LoadedText>, Unready> {
        self.texts.get(request, waiter, &self.workers.texts)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.pictures.loading + self.texts.loading > 0
    }

    /// Takes in a finished job, and returns the items that waited for it. With `wait`, waits for one if any is due.
    pub(super) fn receive(&mut self, wait: bool) -> Option<FxHashSet<ItemId>> {
        let done = &self.workers.done;
        Some(match if wait && self.is_busy() { done.recv().ok()? } else { done.try_recv().ok()? } {
            Done::Picture(request, result) => {
                let picture = result.map_err(|cause| self.report(Some(request.path.clone()), cause)).ok();
                self.pictures.put(request, picture.map(|picture| LoadedPicture::new(picture, &mut self.sprites)))
            }
            Done::Text(request, result) => {
                let text = result.map_err(|cause| self.report(None, cause)).ok();
                self.texts.put(request, text.map(|text| LoadedText::new(&text, &mut self.sprites)))
            }
        })
    }

    /// Lets go of what is no longer shown.
    ///
    /// A playlist comes round in order, so dropping the oldest would drop each picture just before its turn.
    /// The oldest stay, and a playlist that fits the budget is decoded only once.
    pub(super) fn tidy(&mut self) {
        let (unused, used): (Vec<_>, Vec<_>) = self.pictures.ready().partition(|(it, _)| Rc::strong_count(it) == 1);
        let mut bytes: usize = used.iter().map(|(picture, _)| picture.bytes()).sum();
        let mut unused: Vec<(u64, usize)> = unused.into_iter().map(|(picture, load)| (load, picture.bytes())).collect();
        unused.sort_unstable();
        let first_over = unused.into_iter().find(|(_, size)| {
            bytes += size;
            bytes > self.picture_budget
        });
        if let Some((load, _)) = first_over {
            self.pictures.drop_unused(load);
        }
        // Those who waited have heard by now. Whoever asks later gets a fresh attempt.
        self.pictures.entries.retain(|_, entry| !matches!(entry, Entry::Failed));
        self.texts.drop_unused(0);
        self.sprites.tidy();
    }

    fn report(&mut self, path: Option<Arc<Path>>, cause: String) {
        let subject = path.as_ref().map_or("text".into(), |path| path.to_string_lossy().into_owned());
        if self.reported.insert((path, cause.clone())) {
            tracing::warn!("skipping {subject}: {cause}");
        }
    }
}
