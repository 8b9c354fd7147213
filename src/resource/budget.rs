//! Counts GPU memory with no GL.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Changes, Resource, TextureFormat, TextureId, Upload};
use crate::units::UVec2;

/// Two of colour and one of depth, each with four bytes a pixel.
const SCREEN_BUFFERS: usize = 3;
/// The least that a kernel gives out.
const PAGE: usize = 4096;

/// What a texture takes. VideoCore IV pads most, to whole tiles of a page each, so all are counted as it does.
pub fn texture_bytes(size: UVec2, format: TextureFormat) -> usize {
    let tile = match format {
        TextureFormat::Video(_) => {
            return texture_bytes(size, TextureFormat::Alpha) + 2 * texture_bytes((size + 1) / 2, TextureFormat::Alpha);
        }
        TextureFormat::Alpha => UVec2::new(64, 64),
        TextureFormat::Rgb565 => UVec2::new(64, 32),
        TextureFormat::Rgba => UVec2::new(32, 32),
    };
    size.x.div_ceil(tile.x) as usize * size.y.div_ceil(tile.y) as usize * PAGE
}

/// What the buffers of a screen take.
pub fn screen_bytes(size: UVec2) -> usize {
    SCREEN_BUFFERS * texture_bytes(size, TextureFormat::Rgba)
}

/// What is on the GPU once all the changes entered so far have been carried out.
pub struct Tally {
    sizes: FxHashMap<Resource, usize>,
    total: usize,
    /// The textures that the last plan uses.
    in_use: FxHashSet<TextureId>,
}

impl Tally {
    /// Starts with the buffers of a screen of that size.
    pub fn new(screen: UVec2) -> Self {
        Self { sizes: FxHashMap::default(), total: screen_bytes(screen), in_use: FxHashSet::default() }
    }

    /// The bytes in all of it.
    pub fn total(&self) -> usize {
        self.total
    }

    /// Whether the last plan uses that texture.
    pub fn is_in_use(&self, texture: TextureId) -> bool {
        self.in_use.contains(&texture)
    }

    /// Rearranges `changes` to need as little as they can, and gives the most bytes taken while they are carried out.
    ///
    /// What they both make and release is left out, and what the last plan does not use goes before anything is made.
    pub fn trim(&self, changes: &mut Changes) -> usize {
        let released: FxHashSet<Resource> = changes.releases.iter().copied().collect();
        changes.uploads.retain(|upload| !released.contains(&upload.subject()));
        changes.releases.retain(|&resource| match resource {
            _ if !self.sizes.contains_key(&resource) => false,
            Resource::Texture(id) if !self.is_in_use(id) => {
                changes.uploads.insert(0, Upload::Evict(id));
                false
            }
            _ => true,
        });
        changes.uploads.iter().fold(self.total, |total, upload| match upload {
            Upload::Evict(_) => total - self.sizes[&upload.subject()],
            _ => total + made_bytes(upload).unwrap_or(0),
        })
    }

    /// Enters trimmed `changes`, which go with a plan that has these textures `in_use`.
    pub fn enter(&mut self, changes: &Changes, in_use: impl IntoIterator<Item = TextureId>) {
        let evicted = changes.uploads.iter().filter(|upload| matches!(upload, Upload::Evict(_))).map(Upload::subject);
        for resource in evicted.chain(changes.releases.iter().copied()) {
            self.total -= self.sizes.remove(&resource).unwrap_or(0);
        }
        for (upload, bytes) in changes.uploads.iter().filter_map(|upload| Some((upload, made_bytes(upload)?))) {
            self.sizes.insert(upload.subject(), bytes);
            self.total += bytes;
        }
        self.in_use = in_use.into_iter().collect();
    }
}

fn made_bytes(upload: &Upload) -> Option<usize> {
    match upload {
        &Upload::Texture { size, format, .. } => Some(texture_bytes(size, format)),
        Upload::Buffer { vertices, indices, .. } => {
            Some(size_of_val(&vertices[..]).next_multiple_of(PAGE) + size_of_val(&indices[..]).next_multiple_of(PAGE))
        }
        Upload::Texels { .. } | Upload::Evict(_) => None,
    }
}
