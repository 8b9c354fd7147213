//! Opaque pictures in 16 bits a pixel.

use crate::resource::{Bitmap, PixelFormat};

/// The side of the pattern.
const PERIOD: usize = 8;

/// Rounds each channel up or down by an ordered pattern, so that any small area keeps its colour and skies do not band.
pub(super) fn to_sixteen_bits(bitmap: &Bitmap) -> Bitmap {
    let mut pixels = Vec::with_capacity(bitmap.pixels.len() / 2);
    for (y, row) in bitmap.pixels.chunks_exact(4 * bitmap.size.x as usize).enumerate() {
        let thresholds: [u32; PERIOD] = std::array::from_fn(|x| threshold(x, y));
        for (&[red, green, blue, _], threshold) in row.as_chunks().0.iter().zip(thresholds.iter().cycle()) {
            let level = |value: u8, top: u32| ((u32::from(value) * top + threshold) / 255) as u16;
            pixels.extend((level(red, 31) << 11 | level(green, 63) << 5 | level(blue, 31)).to_ne_bytes());
        }
    }
    Bitmap { size: bitmap.size, format: PixelFormat::Rgb565, pixels }
}

/// Bayer's matrix, spread evenly between 0 and 255.
fn threshold(x: usize, y: usize) -> u32 {
    let rank = (0..PERIOD.ilog2()).fold(0, |rank, bit| rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1);
    ((2 * rank + 1) * 255 / (2 * PERIOD * PERIOD)) as u32
}
