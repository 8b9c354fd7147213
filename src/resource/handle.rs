use std::sync::atomic::{AtomicU64, Ordering};

use super::Transfer;
use crate::units::UVec2;

/// Names a texture. No name is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(pub u64);

/// Names a vertex buffer with its index buffer. No name is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferId(pub u64);

fn fresh_name() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl TextureId {
    /// A name that nothing has yet.
    pub fn fresh() -> Self {
        Self(fresh_name())
    }
}

impl BufferId {
    /// A name that nothing has yet.
    pub fn fresh() -> Self {
        Self(fresh_name())
    }
}

/// What a texel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureFormat {
    /// Coverage alone.
    Alpha,
    /// Premultiplied colour.
    Rgba,
    /// Opaque colour in 16 bits.
    Rgb565,
    /// The luma of a video's current frame. It has the chroma beside it, and the render thread fills both.
    Video(Transfer),
}

impl TextureFormat {
    /// All but those of video.
    pub const STILL: [Self; 3] = [Self::Alpha, Self::Rgba, Self::Rgb565];

    /// The size of a texel.
    pub fn bytes(self) -> usize {
        match self {
            Self::Alpha | Self::Video(_) => 1,
            Self::Rgb565 => 2,
            Self::Rgba => 4,
        }
    }
}

/// Something to make or fill on the GPU.
#[derive(Debug)]
pub enum Upload {
    /// Makes a texture with undefined contents.
    Texture {
        /// Its name.
        id: TextureId,
        /// In texels.
        size: UVec2,
        /// What it holds.
        format: TextureFormat,
    },
    /// Fills part of a texture.
    Texels {
        /// The texture.
        id: TextureId,
        /// The part's top left corner.
        origin: UVec2,
        /// The part's size.
        size: UVec2,
        /// Its rows, top first and tightly packed.
        bytes: Vec<u8>,
    },
    /// Makes a buffer, which is never written again.
    Buffer {
        /// Its name.
        id: BufferId,
        /// Vertices, in the layout of the batch that draws them.
        vertices: Vec<u32>,
        /// Triangles.
        indices: Vec<u16>,
    },
    /// Makes room: deletes a texture that the plan on screen does not use.
    Evict(TextureId),
}

impl Upload {
    /// What it makes, fills or deletes.
    pub fn subject(&self) -> Resource {
        match *self {
            Self::Texture { id, .. } | Self::Texels { id, .. } | Self::Evict(id) => Resource::Texture(id),
            Self::Buffer { id, .. } => Resource::Buffer(id),
        }
    }
}

/// Anything that can be released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    /// A texture.
    Texture(TextureId),
    /// A buffer.
    Buffer(BufferId),
}

/// What must happen on the GPU around a change of plan.
#[derive(Debug, Default)]
pub struct Changes {
    /// In order, before the new plan is drawn.
    pub uploads: Vec<Upload>,
    /// Once the old plan is no longer drawn.
    pub releases: Vec<Resource>,
}

impl Changes {
    /// Adds `later` ones, to go with their plan.
    pub fn append(&mut self, later: Self) {
        self.uploads.extend(later.uploads);
        self.releases.extend(later.releases);
    }
}
