//! Keeps every frame of an animation, at a size at which all of them fit.

use std::time::Duration;

use glam::UVec2;
use image::metadata::Orientation;

use super::color::ToSrgb;
use super::order::Order;
use super::raster::Rows;
use crate::media::picture::error::{MAX_ANIMATION_MEGAPIXELS, MAX_FRAMES};
use crate::media::{Picture, PictureError, Timetable};

/// Files ask for a delay this short only by oversight, so browsers take the second in its place.
const NO_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);
/// For the canvas, the frame being drawn on it, and a copy or two.
pub(super) const BYTES_PER_PIXEL: usize = 16;

/// Takes the whole canvas, in RGBA that is not premultiplied, and how long it shows.
pub(super) type Show<'a> = &'a mut dyn FnMut(&[u8], Duration) -> Result<(), PictureError>;

/// `play` goes through the frames once. It is called twice, as their size depends on how many differ.
pub(super) fn decode(
    size: UVec2,
    plays: Option<u32>,
    colors: &ToSrgb,
    order: Order,
    play: impl Fn(Show) -> Result<(), PictureError>,
) -> Result<Picture, PictureError> {
    order.admit(size, BYTES_PER_PIXEL)?;
    let (mut last, mut differs, mut ends, mut opaque) = (Vec::new(), Vec::new(), Vec::new(), true);
    play(&mut |canvas, delay| {
        check_length(size, differs.len() + 1)?;
        let delay = if delay <= NO_DELAY { USUAL_DELAY } else { delay };
        let end = ends.last().unwrap_or(&0) + delay.as_millis() as i64;
        differs.push(canvas != last);
        if differs.last() == Some(&true) {
            canvas.clone_into(&mut last);
            opaque &= canvas.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX);
        } else {
            ends.pop();
        }
        ends.push(end);
        Ok(())
    })?;
    if ends.is_empty() {
        return Err(PictureError::damaged("it has no frames"));
    }

    let plan = order.plan(size, ends.len(), opaque);
    let (mut frames, mut differs) = (Vec::new(), differs.into_iter());
    play(&mut |canvas, _| {
        if differs.next() == Some(true) {
            let mut rows = Rows::new(size, Orientation::NoTransforms, plan.framing.density(), usize::MAX);
            last.copy_from_slice(canvas);
            colors.apply(&mut last);
            rows.push(&mut last);
            frames.push(plan.pack(rows.finish().into_bitmap(&plan.framing)));
        }
        Ok(())
    })?;
    if frames.len() != ends.len() {
        // It was written to between the two passes.
        return Err(PictureError::Truncated);
    }
    Ok(plan.picture(frames, (ends.len() > 1).then_some(Timetable { ends, plays })))
}

pub(super) fn check_length(size: UVec2, frames: usize) -> Result<(), PictureError> {
    let pixels = size.as_u64vec2().element_product() * frames as u64;
    let fits = frames <= MAX_FRAMES && pixels <= MAX_ANIMATION_MEGAPIXELS * 1_000_000;
    if fits { Ok(()) } else { Err(PictureError::TooManyFrames) }
}
