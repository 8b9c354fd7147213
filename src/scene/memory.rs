//! How a scene gives way when its pictures take too much memory.

use std::rc::Rc;

use super::Scene;

impl Scene {
    /// The bytes in pictures that no item shows, and that are kept in case one will.
    pub fn cached_bytes(&self) -> usize {
        self.library.cached_bytes()
    }

    /// Drops cached pictures until they take at most `bytes`.
    pub fn trim_cache(&mut self, bytes: usize) {
        self.library.trim_cache(bytes);
    }

    /// Says that the pictures loaded so far stay as they are, and that the cache may take `cache_size` bytes.
    pub fn admit_pictures(&mut self, cache_size: usize) {
        self.library.admit_pictures();
        self.library.cache_size = cache_size;
    }

    /// Starts to shrink or skip the pictures that have not been admitted, to save `excess` bytes.
    /// Returns false if they have nothing more to give.
    pub fn give_way(&mut self, excess: usize) -> bool {
        let changed = self.library.give_way(excess, |picture| {
            let holds = |lease: &Rc<_>| std::ptr::addr_eq(Rc::as_ptr(lease), Rc::as_ptr(picture));
            self.slots.iter().filter(|(_, slot)| slot.leases.iter().any(holds)).map(|(id, _)| id).collect()
        });
        changed.map(|items| items.into_iter().for_each(|id| self.mark(id))).is_some()
    }

    /// Whether a worker is still decoding a picture smaller.
    pub fn is_shrinking(&self) -> bool {
        self.library.is_shrinking()
    }
}
