//! Pixels in memory, ready for a texture.

use std::fmt;

use glam::UVec2;

/// What the bytes of a [`Bitmap`] mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PixelFormat {
    /// One byte of coverage.
    Alpha,
    /// RGBA in which every alpha is 255, so it needs no blending.
    Opaque,
    /// Premultiplied RGBA.
    Translucent,
}

impl PixelFormat {
    /// The size of one pixel.
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Alpha => 1,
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
