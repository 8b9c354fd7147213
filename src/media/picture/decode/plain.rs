//! The formats that the `image` crate decodes whole.

use std::io::{Cursor, ErrorKind};

use glam::UVec2;
use image::codecs::bmp::BmpDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::tiff::TiffDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::{LoopCount, Orientation};
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageResult, Limits, Rgba};

use super::animation;
use super::color::ToSrgb;
use super::order::Order;
use crate::media::{Picture, PictureError};

/// The rows that are turned into RGBA at a time.
const BAND: u32 = 16;

pub(super) fn bmp(bytes: &[u8], order: Order) -> Result<Picture, PictureError> {
    still(BmpDecoder::new(Cursor::new(bytes))?, order)
}

pub(super) fn tiff(bytes: &[u8], order: Order) -> Result<Picture, PictureError> {
    still(TiffDecoder::new(Cursor::new(bytes))?, order)
}

pub(super) fn webp(bytes: &[u8], order: Order) -> Result<Picture, PictureError> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
    if !decoder.has_animation() {
        return still(decoder, order);
    }
    animated(&mut decoder, order, || {
        let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
        // As in browsers, a frame that is disposed of leaves nothing, whatever colour the file suggests.
        decoder.set_background_color(Rgba([0; 4]))?;
        Ok(decoder)
    })
}

pub(super) fn animated_png(bytes: &[u8], order: Order) -> Result<Picture, PictureError> {
    animated(&mut PngDecoder::new(Cursor::new(bytes))?, order, || PngDecoder::new(Cursor::new(bytes))?.apng())
}

fn still(mut decoder: impl ImageDecoder, order: Order) -> Result<Picture, PictureError> {
    let size = UVec2::from(decoder.dimensions());
    order.admit(size, decoder.color_type().bytes_per_pixel().into())?;
    decoder.set_limits(Limits::no_limits())?;
    let (colors, orientation) = (colors(&mut decoder), decoder.orientation().unwrap_or(Orientation::NoTransforms));
    let image = DynamicImage::from_decoder(decoder)?;
    let mut rows = order.rows(size, orientation);
    for top in (0..size.y).step_by(BAND as usize) {
        let mut band = image.crop_imm(0, top, size.x, BAND).into_rgba8();
        colors.apply(&mut band);
        rows.push(&mut band);
    }
    drop(image);
    Ok(order.still(rows.finish()))
}

fn animated<'a, D: AnimationDecoder<'a>>(
    header: &mut impl ImageDecoder,
    order: Order,
    open: impl Fn() -> ImageResult<D>,
) -> Result<Picture, PictureError> {
    let plays = match open()?.loop_count() {
        LoopCount::Infinite => None,
        LoopCount::Finite(plays) => Some(plays.get()),
    };
    animation::decode(header.dimensions().into(), plays, &colors(header), order, |show| {
        open()?.into_frames().try_for_each(|frame| {
            let frame = frame?;
            show(frame.buffer(), frame.delay().into())
        })
    })
}

fn colors(decoder: &mut impl ImageDecoder) -> ToSrgb {
    ToSrgb::new(decoder.icc_profile().unwrap_or_default().as_deref(), !decoder.color_type().has_color())
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::Truncated,
            ImageError::Unsupported(error) => Self::rare(&error.format_hint().to_string().to_uppercase()),
            other => Self::damaged(other),
        }
    }
}
