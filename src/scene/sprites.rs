//! Small pictures that many items share: glyphs and gradients.

use rustc_hash::FxHashMap;

use crate::media::GlyphKey;
use crate::resource::{Bitmap, Margin, Sprite, Textures};

/// Sprites that nothing shows are dropped once this many texels have been added since the last time.
const TEXELS_BETWEEN_SWEEPS: u32 = 512 * 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Glyph(GlyphKey),
    /// A hash of all that it was made from.
    Generated(u64),
}

#[derive(Default)]
pub(super) struct Sprites {
    pub(super) textures: Textures,
    shared: FxHashMap<Key, Sprite>,
    added_texels: u32,
}

impl Sprites {
    pub(super) fn get(&mut self, key: Key, margin: Margin, make: impl FnOnce() -> Bitmap) -> Sprite {
        let add = || {
            let sprite = self.textures.add(make(), margin);
            self.added_texels = self.added_texels.saturating_add(sprite.size.element_product());
            sprite
        };
        self.shared.entry(key).or_insert_with(add).clone()
    }

    pub(super) fn tidy(&mut self) {
        if self.added_texels >= TEXELS_BETWEEN_SWEEPS {
            self.added_texels = 0;
            self.shared.retain(|_, sprite| sprite.is_shared());
        }
    }
}
