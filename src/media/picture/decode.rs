//! JPEG and PNG files become premultiplied RGBA, whole or not at all.

use std::io::Cursor;
use std::panic;
use std::path::Path;

use glam::{UVec2, Vec2Swizzles};
use image::metadata::Orientation;
use image::{DynamicImage, GrayAlphaImage, RgbImage, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::error::{MAX_MEGAPIXELS, MAX_SIDE, PictureError};
use super::file::{self, Encoded};
use super::scans::finished_components;
use crate::resource::{PixelFormat, premultiply};

/// A picture at full size, lying as it was stored.
pub(super) struct Decoded {
    pub(super) image: RgbaImage,
    pub(super) format: PixelFormat,
    pub(super) orientation: Orientation,
}

impl Decoded {
    /// Whether turning it upright swaps its width and height.
    pub(super) fn is_sideways(&self) -> bool {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        matches!(self.orientation, Rotate90 | Rotate90FlipH | Rotate270 | Rotate270FlipH)
    }

    pub(super) fn upright_size(&self) -> UVec2 {
        let stored = UVec2::from(self.image.dimensions());
        if self.is_sideways() { stored.yx() } else { stored }
    }
}

pub(super) fn decode(path: &Path) -> Result<Decoded, PictureError> {
    let encoded = file::read(path)?;
    panic::catch_unwind(|| match &encoded {
        Encoded::Jpeg(bytes) => decode_jpeg(bytes),
        Encoded::Png(bytes) => decode_png(bytes),
    })
    .unwrap_or_else(|_| Err(PictureError::Damaged("the decoder crashed".into())))
}

fn decode_jpeg(bytes: &[u8]) -> Result<Decoded, PictureError> {
    // Cameras write sloppy headers, so those are read leniently. The pixels are not: a lenient decoder paints
    // whatever it cannot read grey.
    let lenient = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), lenient);
    decoder.decode_headers()?;
    let header = decoder.info().ok_or(PictureError::Truncated)?;
    let (width, height) = (header.width.into(), header.height.into());
    check_size(width, height)?;
    if header.sof.is_progressive() && finished_components(bytes) < header.components.into() {
        return Err(PictureError::Truncated);
    }

    // The one colour space from which the decoder has no way to RGBA.
    let is_rgb = decoder.input_colorspace() == Some(ColorSpace::RGB);
    let output = if is_rgb { ColorSpace::RGB } else { ColorSpace::RGBA };
    decoder.set_options(lenient.set_strict_mode(true).jpeg_set_out_colorspace(output));
    let pixels = decoder.decode()?;
    let image = if is_rgb {
        RgbImage::from_raw(width, height, pixels).map(DynamicImage::from)
    } else {
        RgbaImage::from_raw(width, height, pixels).map(DynamicImage::from)
    };
    let image = image.ok_or(PictureError::Truncated)?.into_rgba8();
    Ok(Decoded { image, format: PixelFormat::Opaque, orientation: orientation(decoder.exif().map(Vec::as_slice)) })
}

fn decode_png(bytes: &[u8]) -> Result<Decoded, PictureError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    check_size(width, height)?;

    let mut reader = decoder.read_info()?;
    let (color, _) = reader.output_color_type();
    let mut pixels = vec![0; width as usize * height as usize * color.samples()];
    reader.next_frame(&mut pixels)?;
    let image = if color == png::ColorType::GrayscaleAlpha {
        GrayAlphaImage::from_raw(width, height, pixels).map(DynamicImage::from)
    } else {
        RgbaImage::from_raw(width, height, pixels).map(DynamicImage::from)
    };
    let mut image = image.ok_or(PictureError::Truncated)?.into_rgba8();

    let format = if image.pixels().all(|pixel| pixel[3] == u8::MAX) {
        PixelFormat::Opaque
    } else {
        premultiply(&mut image);
        PixelFormat::Translucent
    };
    Ok(Decoded { image, format, orientation: orientation(reader.info().exif_metadata.as_deref()) })
}

fn check_size(width: u32, height: u32) -> Result<(), PictureError> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(PictureError::TooManyPixels(UVec2::new(width, height)));
    }
    if width.min(height) == 0 {
        return Err(PictureError::Damaged("its header gives no size".into()));
    }
    Ok(())
}

fn orientation(exif: Option<&[u8]>) -> Orientation {
    exif.and_then(Orientation::from_exif_chunk).unwrap_or(Orientation::NoTransforms)
}

impl From<DecodeErrors> for PictureError {
    fn from(error: DecodeErrors) -> Self {
        match error {
            DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => Self::Truncated,
            DecodeErrors::Unsupported(_) => Self::Unsupported("this rare kind of JPEG"),
            other => Self::Damaged(other.to_string().trim().trim_matches('"').to_owned()),
        }
    }
}

impl From<png::DecodingError> for PictureError {
    fn from(error: png::DecodingError) -> Self {
        match error {
            png::DecodingError::IoError(error) => error.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}
