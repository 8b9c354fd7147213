//! The videos that a scene's items are playing.

use std::rc::{Rc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::workers::Done;
use super::{Context, ItemId};
use crate::media::{Reel, ReelRequest};
use crate::resource::{Sprite, Transfer};
use crate::units::UVec2;

#[derive(Default)]
pub(super) struct Reels {
    opened: u64,
    /// By number, each with its item.
    owners: FxHashMap<u64, (ItemId, Weak<Reel>)>,
    loading: FxHashSet<u64>,
}

/// Reports also when its reel has been dropped, or the scene would wait for that for ever.
struct Herald(u64, Box<dyn Fn(Done) -> bool + Send>);

impl Herald {
    fn report(&self) {
        self.1(Done::Reel(self.0));
    }
}

impl Drop for Herald {
    fn drop(&mut self) {
        self.report();
    }
}

impl Reels {
    pub(super) fn is_busy(&self) -> bool {
        !self.loading.is_empty()
    }

    /// Returns the item that has the reel of that `number`, if any still does.
    pub(super) fn hear(&mut self, number: u64) -> Option<ItemId> {
        self.loading.remove(&number);
        self.owners.retain(|_, (_, reel)| reel.strong_count() > 0);
        self.owners.get(&number).map(|&(item, _)| item)
    }
}

impl Context<'_> {
    /// Starts to decode a video. The item is painted again whenever the reel's state changes.
    pub fn open_reel(&mut self, request: ReelRequest) -> Rc<Reel> {
        let library = &mut self.scene.library;
        library.reels.opened += 1;
        let number = library.reels.opened;
        let herald = Herald(number, (library.workers.reporter)());
        let reel = Rc::new(Reel::open(request, move || herald.report()));
        library.reels.owners.insert(number, (self.id, Rc::downgrade(&reel)));
        library.reels.loading.insert(number);
        reel
    }

    /// A texture for a video's frames. If that is beyond the GPU, the longest side that it can have.
    pub fn video_texture(&mut self, size: UVec2, transfer: Transfer) -> Result<Sprite, u32> {
        let limit = self.scene.panel.max_texture_side;
        if size.max_element() > limit {
            Err(limit)
        } else {
            Ok(self.scene.library.sprites.textures.add_video(size, transfer))
        }
    }

    /// Logs why something cannot be shown, unless that has been said before.
    pub fn complain(&mut self, message: String) {
        self.scene.library.report(message);
    }
}
