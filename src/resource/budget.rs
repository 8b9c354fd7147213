//! Counts GPU memory with no GL.

use super::TextureFormat;
use crate::units::UVec2;

/// Two of colour and one of depth, each with four bytes a pixel.
const SCREEN_BUFFERS: usize = 3;

/// What a texture takes. VideoCore IV pads most, to whole tiles of 4 KiB, so all are counted as it does.
pub fn texture_bytes(size: UVec2, format: TextureFormat) -> usize {
    let tile = match format {
        TextureFormat::Alpha => UVec2::new(64, 64),
        TextureFormat::Rgba => UVec2::new(32, 32),
    };
    size.x.next_multiple_of(tile.x) as usize * size.y.next_multiple_of(tile.y) as usize * format.bytes()
}

/// What the buffers of a screen take.
pub fn screen_bytes(size: UVec2) -> usize {
    SCREEN_BUFFERS * texture_bytes(size, TextureFormat::Rgba)
}
