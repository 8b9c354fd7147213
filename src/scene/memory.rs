//! How a scene gives way when its pictures take too much memory.

use std::rc::Rc;

use super::Scene;
use crate::resource::TextureId;

impl Scene {
    /// The bytes in pictures that no item shows, and that are kept in case one will.
    pub fn cached_bytes(&self) -> usize {
        self.library.cached_bytes()
    }

    /// Drops cached pictures until they take at most `bytes`.
    pub fn trim_cache(&mut self, bytes: usize) {
        self.library.trim_cache(bytes);
    }

    /// Lets the cache take `bytes` from now on.
    pub fn set_cache_size(&mut self, bytes: usize) {
        self.library.cache_size = bytes;
    }

    /// Lets the frames of an animated picture take `bytes` together.
    pub fn limit_animations(mut self, bytes: usize) -> Self {
        self.library.largest_animation = bytes;
        self
    }

    /// Awaits the pictures that are loading now. Returns whether there are any.
    pub fn await_loading(&mut self) -> bool {
        self.library.await_loading()
    }

    /// Starts to shrink or skip the pictures that are not on screen, to save `excess` bytes, and awaits them.
    /// Returns false if they have nothing more to give.
    pub fn give_way(&mut self, excess: usize, is_on_screen: impl Fn(TextureId) -> bool) -> bool {
        let changed = self.library.give_way(excess, is_on_screen, |picture| {
            let holds = |lease: &Rc<_>| std::ptr::addr_eq(Rc::as_ptr(lease), Rc::as_ptr(picture));
            self.slots.iter().filter(|(_, slot)| slot.leases.iter().any(holds)).map(|(id, _)| id).collect()
        });
        changed.map(|items| items.into_iter().for_each(|id| self.mark(id))).is_some()
    }

    /// Whether an awaited picture is still loading.
    pub fn is_awaiting(&self) -> bool {
        self.library.is_awaiting()
    }
}
