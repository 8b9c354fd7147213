//! Pixels in memory, ready for a texture.

use std::fmt;

use glam::UVec2;

/// What the bytes of a [`Bitmap`] mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum PixelFormat {
    /// One byte of coverage.
    Alpha,
    /// RGBA in which every alpha is 255, so it needs no blending.
    Opaque,
    /// Premultiplied RGBA.
    Translucent,
    /// Opaque, in a native 16-bit word: five bits of red on top, six of green and five of blue.
    Rgb565,
}

impl PixelFormat {
    /// The size of one pixel.
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Alpha => 1,
            Self::Rgb565 => 2,
            Self::Opaque | Self::Translucent => 4,
        }
    }
}

/// A rectangle of pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    /// Width and height.
    pub size: UVec2,
    /// What the bytes mean.
    pub format: PixelFormat,
    /// Rows from top to bottom, tightly packed.
    pub pixels: Vec<u8>,
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Bitmap({}x{} {:?})", self.size.x, self.size.y, self.format)
    }
}

/// Multiplies the colour of RGBA pixels by their alpha.
pub(crate) fn premultiply(pixels: &mut [u8]) {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        *color = color.map(|value| ((u16::from(value) * u16::from(*alpha) + 127) / 255) as u8);
    }
}
