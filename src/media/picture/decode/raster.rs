//! Decoded pixels on their way to a bitmap.

use glam::{UVec2, Vec2Swizzles};
use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};

use super::framing::Framing;
use super::resample::resample;
use crate::resource::{Bitmap, PixelFormat, premultiply};

/// A whole picture in premultiplied sRGB, lying as it was stored.
pub(super) struct Raster {
    pub(super) image: RgbaImage,
    pub(super) format: PixelFormat,
    pub(super) orientation: Orientation,
    /// The size in the file.
    pub(super) stored: UVec2,
    /// The pixels of `image` for each in the file, along a side. Its last row and column may lie partly outside.
    pub(super) scale: f64,
}

impl Raster {
    pub(super) fn upright_size(&self) -> UVec2 {
        upright(self.stored, self.orientation)
    }

    pub(super) fn into_bitmap(self, upright: &Framing) -> Bitmap {
        // Turning comes last, when there are fewest pixels to move.
        let stored = if is_sideways(self.orientation) { upright.transposed() } else { *upright };
        let origin = stored.origin * self.scale;
        let extent = (stored.extent * self.scale).min(UVec2::from(self.image.dimensions()).as_dvec2() - origin);
        let mut image = DynamicImage::from(resample(self.image, self.format, &Framing { origin, extent, ..stored }));
        image.apply_orientation(self.orientation);
        Bitmap { size: upright.size, format: self.format, pixels: image.into_bytes() }
    }
}

/// Gathers a raster row by row. It averages squares of pixels as they come, so a vast picture is never held whole.
pub(super) struct Rows {
    stored: UVec2,
    orientation: Orientation,
    /// The side of a square.
    step: u32,
    /// For the row of squares that is being gathered.
    sums: Vec<[u64; 4]>,
    taken: u32,
    pixels: Vec<u8>,
    opaque: bool,
}

impl Rows {
    /// Keeps twice the `density` that is needed, to leave the fine work to a good filter, if `most_bytes` allow.
    pub(super) fn new(stored: UVec2, orientation: Orientation, density: f64, most_bytes: usize) -> Self {
        let bytes = |step| 4 * squares(stored, step).element_product() as usize;
        let least = ((0.5 / density) as u32).clamp(1, stored.max_element());
        let step = (least..stored.max_element()).find(|&step| bytes(step) <= most_bytes).unwrap_or(least);
        let sums = vec![[0; 4]; stored.x.div_ceil(step) as usize];
        Self { stored, orientation, step, sums, taken: 0, pixels: Vec::with_capacity(bytes(step)), opaque: true }
    }

    /// Takes the next whole rows, in RGBA that is not premultiplied. They are spoilt.
    pub(super) fn push(&mut self, rows: &mut [u8]) {
        if rows.as_chunks::<4>().0.iter().fold(u8::MAX, |all, pixel| all & pixel[3]) != u8::MAX {
            self.opaque = false;
            premultiply(rows);
        }
        if self.step == 1 {
            return self.pixels.extend_from_slice(rows);
        }
        rows.as_chunks().0.chunks_exact(self.stored.x as usize).for_each(|row| self.average(row));
    }

    fn average(&mut self, row: &[[u8; 4]]) {
        let squares = || row.chunks(self.step as usize);
        for (sum, square) in self.sums.iter_mut().zip(squares()) {
            for pixel in square {
                sum.iter_mut().zip(pixel).for_each(|(sum, &value)| *sum += u64::from(value));
            }
        }
        let height = self.taken % self.step + 1;
        self.taken += 1;
        if height == self.step || self.taken == self.stored.y {
            for (sum, square) in self.sums.iter_mut().zip(squares()) {
                let count = square.len() as u64 * u64::from(height);
                self.pixels.extend(std::mem::take(sum).map(|sum| ((sum + count / 2) / count) as u8));
            }
        }
    }

    pub(super) fn finish(self) -> Raster {
        let Self { stored, orientation, step, pixels, opaque, .. } = self;
        let size = squares(stored, step);
        let image = RgbaImage::from_raw(size.x, size.y, pixels).expect("every row has been pushed");
        let format = if opaque { PixelFormat::Opaque } else { PixelFormat::Translucent };
        Raster { image, format, orientation, stored, scale: f64::from(step).recip() }
    }
}

pub(super) fn upright(stored: UVec2, orientation: Orientation) -> UVec2 {
    if is_sideways(orientation) { stored.yx() } else { stored }
}

pub(super) fn orientation(exif: Option<&[u8]>) -> Orientation {
    exif.and_then(Orientation::from_exif_chunk).unwrap_or(Orientation::NoTransforms)
}

fn is_sideways(orientation: Orientation) -> bool {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    matches!(orientation, Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH)
}

fn squares(size: UVec2, step: u32) -> UVec2 {
    size.map(|side| side.div_ceil(step))
}
