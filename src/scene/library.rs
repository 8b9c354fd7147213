//! What has been loaded, what is being, and who waits for it.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::loaded::LoadedPicture;
use super::loaded_text::LoadedText;
use super::reels::Reels;
use super::shelf::Shelf;
use super::sprites::Sprites;
use super::workers::{Done, PictureJob, PictureTask, TextJob, Workers};
use super::{ItemId, Unready};
use crate::media::{PictureFile, TextExtent, TextRequest, TextStyle};
use crate::resource::TextureId;
use crate::units::Vec2;

/// No picture is shrunk to fewer bytes, so none moves into an atlas, whose new page would take more.
const SMALLEST_SHRUNK: usize = 420_000;

pub(super) struct Library {
    pub(super) workers: Workers,
    pub(super) reels: Reels,
    pictures: Shelf<PictureJob, LoadedPicture>,
    sizes: Shelf<PictureFile, Vec2>,
    texts: Shelf<TextRequest, LoadedText>,
    extents: Shelf<(Arc<str>, TextStyle), TextExtent>,
    pub(super) sprites: Sprites,
    /// The bytes that pictures which are out of use may take.
    pub(super) cache_size: usize,
    /// The bytes that any one picture may take.
    pub(super) largest_picture: usize,
    /// The same for all the frames of one.
    pub(super) largest_animation: usize,
    /// The pictures that have to load before it is known what fits.
    awaited: FxHashSet<PictureJob>,
    /// What has been logged.
    reported: FxHashSet<String>,
}

impl Library {
    pub(super) fn new(workers: Workers, largest_picture: usize) -> Self {
        Self {
            workers,
            reels: Reels::default(),
            pictures: Shelf::new(),
            sizes: Shelf::new(),
            texts: Shelf::new(),
            extents: Shelf::new(),
            sprites: Sprites::default(),
            cache_size: 0,
            largest_picture: largest_picture.max(SMALLEST_SHRUNK),
            largest_animation: usize::MAX,
            awaited: FxHashSet::default(),
            reported: FxHashSet::default(),
        }
    }

    pub(super) fn picture(&mut self, job: PictureJob, waiter: ItemId) -> Result<Rc<LoadedPicture>, Unready> {
        let task = |job: &PictureJob| PictureTask::Load(job.clone(), job.request.most_bytes);
        self.pictures.get(job, waiter, |job| _ = self.workers.pictures.send(task(job)))
    }

    pub(super) fn picture_size(&mut self, file: PictureFile, waiter: ItemId) -> Result<Rc<Vec2>, Unready> {
        self.sizes.get(file, waiter, |file| _ = self.workers.pictures.send(PictureTask::Measure(file.clone())))
    }

    pub(super) fn text(&mut self, request: TextRequest, waiter: ItemId) -> Result<Rc<LoadedText>, Unready> {
        self.texts.get(request, waiter, |request| _ = self.workers.texts.send(TextJob::Set(request.clone())))
    }

    pub(super) fn extent(&mut self, text: (Arc<str>, TextStyle), waiter: ItemId) -> Result<Rc<TextExtent>, Unready> {
        self.extents.get(text, waiter, |text| _ = self.workers.texts.send(TextJob::Measure(text.clone())))
    }

    pub(super) fn is_busy(&self) -> bool {
        self.pictures.loading + self.sizes.loading + self.texts.loading + self.extents.loading > 0
            || self.reels.is_busy()
    }

    /// Takes in a finished job, and returns the items that waited for it. With `wait`, waits for one if any is due.
    pub(super) fn receive(&mut self, wait: bool) -> Option<FxHashSet<ItemId>> {
        let done = &self.workers.done;
        Some(match if wait && self.is_busy() { done.recv().ok()? } else { done.try_recv().ok()? } {
            Done::Picture(job, result) => {
                self.awaited.remove(&job);
                let path = &job.request.file;
                let picture = result.map_err(|cause| self.report(format!("skipping {path}: {cause}"))).ok();
                if picture.as_ref().is_some_and(|picture| picture.reduced) {
                    self.report(format!("showing {path} less sharply: the GPU's memory has no room for all of it"));
                }
                self.pictures.put(job, picture.map(|picture| LoadedPicture::new(picture, &mut self.sprites)))
            }
            Done::Reel(number) => self.reels.hear(number).into_iter().collect(),
            Done::PictureSize(file, result) => {
                let size = result.map_err(|cause| self.report(format!("skipping {file}: {cause}"))).ok();
                self.sizes.put(file, size)
            }
            Done::Extent(text, result) => {
                let extent = result.map_err(|cause| self.report(format!("skipping text: {cause}"))).ok();
                self.extents.put(text, extent.map(|extent| *extent))
            }
            Done::Text(request, result) => {
                let text = result.map_err(|cause| self.report(format!("skipping text: {cause}"))).ok();
                if let Some(remedy) = text.as_ref().and_then(|text| text.missing.remedy()) {
                    self.report(format!("some text has characters that no font has; {remedy}"));
                }
                self.texts.put(request, text.map(|text| LoadedText::new(text, &mut self.sprites)))
            }
        })
    }

    /// Lets go of what is no longer shown.
    pub(super) fn tidy(&mut self) {
        self.trim_cache(self.cache_size);
        // Those who waited have heard by now. Whoever asks later gets a fresh attempt.
        self.pictures.forget_failures();
        self.sizes.forget_failures();
        self.sizes.drop_unused(0);
        self.texts.drop_unused(0);
        self.extents.drop_unused(0);
        self.sprites.tidy();
    }

    /// A playlist comes round in order, so dropping the oldest would drop each picture just before its turn.
    /// The oldest stay, and a playlist that fits is decoded only once.
    pub(super) fn trim_cache(&mut self, mut room: usize) {
        let mut unused: Vec<_> = self.pictures.ready(false).map(|(load, _, picture)| (load, picture.bytes())).collect();
        unused.sort_unstable();
        let first_over =
            unused.into_iter().find(|&(_, bytes)| room.checked_sub(bytes).map(|left| room = left).is_none());
        if let Some((load, _)) = first_over {
            self.pictures.drop_unused(load);
        }
    }

    pub(super) fn cached_bytes(&self) -> usize {
        self.pictures.ready(false).map(|(.., picture)| picture.bytes()).sum()
    }

    /// Awaits the pictures that are loading now, and no later ones. Returns whether there are any.
    pub(super) fn await_loading(&mut self) -> bool {
        self.awaited.extend(self.pictures.pending().cloned());
        self.is_awaiting()
    }

    pub(super) fn is_awaiting(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Sets about saving `excess` bytes in the pictures that are not on screen: by decoding them all smaller, or
    /// when they are as small as can be, by failing the last. Returns the items to paint again, or None if it cannot.
    pub(super) fn give_way(
        &mut self,
        excess: usize,
        is_on_screen: impl Fn(TextureId) -> bool,
        holders: impl Fn(&Rc<LoadedPicture>) -> FxHashSet<ItemId>,
    ) -> Option<FxHashSet<ItemId>> {
        let new = self.pictures.ready(true).filter(|(.., picture)| !picture.textures().any(&is_on_screen));
        let mut new: Vec<_> = new.map(|(load, job, picture)| (load, job.clone(), picture.clone())).collect();
        let large: Vec<_> = new.extract_if(.., |(.., picture)| picture.decoded_bytes() > SMALLEST_SHRUNK).collect();
        let [large_bytes, small_bytes] =
            [&large, &new].map(|pictures| pictures.iter().map(|(.., picture)| picture.bytes()).sum::<usize>());
        if !large.is_empty() {
            // A tenth is for padding, so that one round is usually enough.
            let share = 0.9 * large_bytes.saturating_sub(excess) as f64 / large_bytes as f64;
            for (_, job, picture) in large {
                let most_bytes = ((picture.decoded_bytes() as f64 * share) as usize).max(SMALLEST_SHRUNK);
                self.pictures.reopen(job.clone(), holders(&picture));
                self.awaited.insert(job.clone());
                _ = self.workers.pictures.send(PictureTask::Load(job, most_bytes));
            }
            return Some(FxHashSet::default());
        }
        let (_, job, picture) = new.into_iter().max_by_key(|(load, ..)| *load).filter(|_| small_bytes >= excess)?;
        self.report(format!("skipping {}: the GPU's memory has no room for it", job.request.file));
        self.pictures.reopen(job.clone(), holders(&picture));
        Some(self.pictures.put(job, None))
    }

    pub(super) fn report(&mut self, message: String) {
        if !self.reported.contains(&message) {
            tracing::warn!("{message}");
            self.reported.insert(message);
        }
    }
}
