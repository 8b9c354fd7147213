//! GIF: images are drawn one over another on a canvas, and some of them end a frame.

use std::ops::Range;
use std::time::Duration;

use gif::{ColorOutput, DecodeOptions, Decoder, DecodingError, DisposalMethod, Frame, MemoryLimit, Repeat};
use glam::UVec2;

use super::animation::{self, Show};
use super::color::ToSrgb;
use super::order::Order;
use crate::media::{Picture, PictureError};

pub(super) fn decode(bytes: &[u8], order: Order) -> Result<Picture, PictureError> {
    let mut decoder = open(bytes)?;
    let size = size(&decoder);
    order.admit(size, animation::BYTES_PER_PIXEL)?;
    let mut images = Vec::new();
    loop {
        match decoder.next_frame_info() {
            Ok(Some(image)) => images.push((image.delay, extent(image).cmpge(size).all())),
            // Some programs leave out the byte that ends the file.
            Err(DecodingError::UnexpectedEof) if bytes.ends_with(&[0]) && !images.is_empty() => break,
            Err(error) => return Err(error.into()),
            Ok(None) => break,
        }
        animation::check_length(size, images.len())?;
    }
    // The file counts the repeats, not the first play.
    let plays = if let Repeat::Finite(repeats) = decoder.repeat() { Some(u32::from(repeats) + 1) } else { None };
    let ends_frame = frame_ends(&images, plays != Some(1));
    let colors = ToSrgb::new(decoder.icc_profile(), false);
    animation::decode(size, plays, &colors, order, |show| play(open(bytes)?, size, &ends_frame, show))
}

pub(super) fn size(decoder: &Decoder<&[u8]>) -> UVec2 {
    UVec2::new(decoder.width().into(), decoder.height().into())
}

pub(super) fn open(bytes: &[u8]) -> Result<Decoder<&[u8]>, DecodingError> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.set_memory_limit(MemoryLimit::Unlimited);
    options.read_info(bytes)
}

/// Which images end a frame, given the delay of each and whether it fills the canvas.
///
/// One with no delay is a part of the next frame, unless it is plainly meant to be seen by itself.
fn frame_ends(images: &[(u16, bool)], repeats: bool) -> Vec<bool> {
    let is_timed = images.iter().any(|&(delay, _)| delay > 0);
    let ends = images.iter().enumerate().map(|(index, &(delay, fills))| match images.get(index + 1) {
        Some(&(_, next_fills)) if is_timed => delay > 0 || fills && next_fills,
        Some(_) => repeats,
        None => true,
    });
    ends.collect()
}

fn play(mut decoder: Decoder<&[u8]>, size: UVec2, ends_frame: &[bool], show: Show) -> Result<(), PictureError> {
    let mut canvas = vec![[0; 4]; size.element_product() as usize];
    for &ends_frame in ends_frame {
        let image = decoder.read_next_frame()?.ok_or(PictureError::Truncated)?;
        let before = (image.dispose == DisposalMethod::Previous).then(|| canvas.clone());
        for (row, pixels) in rows(image, size).zip(image.buffer.as_chunks().0.chunks(image.width.max(1).into())) {
            let drawn = canvas[row].iter_mut().zip(pixels).filter(|(_, pixel)| pixel[3] != 0);
            drawn.for_each(|(place, pixel)| *place = *pixel);
        }
        if ends_frame {
            show(canvas.as_flattened(), Duration::from_millis(10 * u64::from(image.delay)))?;
        }
        if image.dispose == DisposalMethod::Background {
            rows(image, size).for_each(|row| canvas[row].fill([0; 4]));
        }
        canvas = before.unwrap_or(canvas);
    }
    Ok(())
}

fn extent(image: &Frame) -> UVec2 {
    UVec2::new(image.width.into(), image.height.into())
}

/// The pixels of the canvas that each row of an image lies on.
fn rows(image: &Frame, canvas: UVec2) -> impl Iterator<Item = Range<usize>> {
    let first = UVec2::new(image.left.into(), image.top.into()).min(canvas);
    let end = (first + extent(image)).min(canvas);
    (first.y..end.y).map(move |y| (y * canvas.x + first.x) as usize..(y * canvas.x + end.x) as usize)
}

impl From<DecodingError> for PictureError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::UnexpectedEof => Self::Truncated,
            other => Self::damaged(other),
        }
    }
}
