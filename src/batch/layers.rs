//! Keeps each layer's texture from one plan to the next, so that a still layer is drawn once.

use rustc_hash::FxHashMap;

use super::element::ElementId;
use crate::resource::{Changes, Resource, TextureFormat, TextureId, Upload};
use crate::units::{Rect, UVec2};

#[derive(Clone)]
pub(super) struct LayerTextures {
    /// The screen, in pixels.
    pub(super) screen: Rect,
    max_side: u32,
    kept: FxHashMap<ElementId, (TextureId, UVec2)>,
    wanted: FxHashMap<ElementId, (TextureId, UVec2)>,
}

impl LayerTextures {
    pub(super) fn new(screen: Rect, max_side: u32) -> Self {
        Self { screen, max_side, kept: FxHashMap::default(), wanted: FxHashMap::default() }
    }

    /// A texture for the pixels `drawn`, its size, and the pixels that it spans.
    ///
    /// It has a clear margin, which the sampler repeats for all that lies beyond. Past the GPU's
    /// limit it has fewer texels than pixels.
    pub(super) fn texture(&mut self, id: ElementId, drawn: Rect) -> (TextureId, UVec2, Rect) {
        let texel = (drawn.size().max_element() / (self.max_side - 3) as f32).max(1.0);
        let size = (drawn.size() / texel).ceil().as_uvec2() + 2;
        let kept = self.kept.get(&id).filter(|(_, kept_size)| *kept_size == size);
        let texture = kept.map_or_else(TextureId::fresh, |&(texture, _)| texture);
        self.wanted.insert(id, (texture, size));
        (texture, size, Rect::new(drawn.min - texel, size.as_vec2() * texel))
    }

    /// Makes the textures asked for since the last call, and releases the others.
    pub(super) fn settle(&mut self, changes: &mut Changes) {
        for (id, &(texture, size)) in &self.wanted {
            if self.kept.get(id) == Some(&(texture, size)) {
                self.kept.remove(id);
            } else {
                changes.uploads.push(Upload::Texture { id: texture, size, format: TextureFormat::Rgba });
            }
        }
        changes.releases.extend(self.kept.values().map(|&(texture, _)| Resource::Texture(texture)));
        self.kept = std::mem::take(&mut self.wanted);
    }
}
