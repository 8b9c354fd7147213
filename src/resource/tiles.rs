//! Cuts a picture into textures that a GPU can hold.

use std::ops::Range;

use super::Bitmap;
use crate::units::{Rect, UVec2};

/// The texels that a tile repeats from each neighbour, so that the filter blends across their border.
const OVERLAP: u32 = 1;

/// One of the textures that show a picture together.
#[derive(Debug)]
pub struct Tile<T> {
    /// Its texels.
    pub texels: T,
    /// Where the first of them lies in the picture.
    pub origin: UVec2,
    /// Its column and row.
    pub place: [usize; 2],
}

/// A picture, or the part of it that can be seen, in tiles.
#[derive(Debug)]
pub struct Tiles<T> {
    /// At least one.
    pub tiles: Vec<Tile<T>>,
    /// Where columns meet and where rows do, in the picture's texels.
    pub borders: [Vec<u32>; 2],
    /// The size of the whole picture.
    pub size: UVec2,
}

impl Tiles<Bitmap> {
    /// Holds the texels of `bitmap` that `wanted` touches, in as few tiles of at most `max_side` as can.
    pub fn cut(bitmap: Bitmap, wanted: Rect, max_side: u32) -> Self {
        let (size, wanted) = (bitmap.size, wanted.rounded_out());
        let first = wanted.min.as_uvec2().min(size - 1);
        let end = wanted.max.as_uvec2().clamp(first + 1, size);
        let [columns, rows] = [0, 1].map(|axis| split(first[axis]..end[axis], max_side));
        let borders = [&columns, &rows].map(|spans| spans[1..].iter().map(|span| span.start + OVERLAP).collect());
        if (columns[0].len(), rows[0].len()) == (size.x as usize, size.y as usize) {
            return Self { tiles: vec![Tile { texels: bitmap, origin: UVec2::ZERO, place: [0, 0] }], borders, size };
        }
        let places = (0..rows.len()).flat_map(|row| (0..columns.len()).map(move |column| [column, row]));
        let tiles = places.map(|place @ [column, row]| Tile {
            texels: part(&bitmap, columns[column].clone(), rows[row].clone()),
            origin: UVec2::new(columns[column].start, rows[row].start),
            place,
        });
        Self { tiles: tiles.collect(), borders, size }
    }
}

/// Overlapping spans of about equal length.
fn split(whole: Range<u32>, max_side: u32) -> Vec<Range<u32>> {
    let length = whole.end - whole.start;
    let count = if length <= max_side { 1 } else { length.div_ceil(max_side - 2 * OVERLAP) };
    let border = |index: u32| whole.start + length * index / count;
    let span =
        |index| border(index).saturating_sub(OVERLAP).max(whole.start)..whole.end.min(border(index + 1) + OVERLAP);
    (0..count).map(span).collect()
}

fn part(bitmap: &Bitmap, columns: Range<u32>, rows: Range<u32>) -> Bitmap {
    let texel = bitmap.format.bytes_per_pixel();
    let lines = bitmap.pixels.chunks_exact(bitmap.size.x as usize * texel).skip(rows.start as usize).take(rows.len());
    let lines: Vec<_> = lines.map(|line| &line[columns.start as usize * texel..columns.end as usize * texel]).collect();
    Bitmap { size: UVec2::new(columns.len() as u32, rows.len() as u32), format: bitmap.format, pixels: lines.concat() }
}
