//! Cuts a part from a picture and shrinks it.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use glam::UVec2;
use image::RgbaImage;

use super::framing::Framing;
use crate::media::PixelFormat;

pub(super) fn resample(source: RgbaImage, format: PixelFormat, framing: &Framing) -> RgbaImage {
    let Framing { origin, extent, size, .. } = *framing;
    if size == UVec2::from(source.dimensions()) && extent == size.as_dvec2() {
        return source;
    }

    // As sharp as Lanczos to the eye, with less ringing around lettering and two thirds of the work. The resizer
    // only copies along an axis that needs no scaling. The pixels are premultiplied already.
    let options = ResizeOptions::new()
        .resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom))
        .crop(origin.x, origin.y, extent.x, extent.y)
        .use_alpha(false);
    let mut target = RgbaImage::new(size.x, size.y);
    let from = TypedImageRef::<U8x4>::from_buffer(source.width(), source.height(), &source).expect("an RGBA image");
    let mut to = TypedImage::<U8x4>::from_buffer(size.x, size.y, &mut target).expect("an RGBA image");
    Resizer::new().resize_typed(&from, &mut to, &options).expect("the framing lies within the picture");

    // The filter's overshoot and rounding must not break what the format promises.
    for [color @ .., alpha] in target.as_chunks_mut::<4>().0 {
        if format == PixelFormat::Opaque {
            *alpha = u8::MAX;
        }
        *color = color.map(|value| value.min(*alpha));
    }
    target
}
