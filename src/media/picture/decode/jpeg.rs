//! JPEG, decoded at the smallest scale that has the pixels needed.

use glam::UVec2;
use image::RgbaImage;
use libjpeg_turbo_rs::{DecodeLimits, DecodeWarning, Decoder, FrameHeader, JpegError, PixelFormat, ScalingFactor};

use super::color::ToSrgb;
use super::order::Order;
use super::raster::{Raster, orientation, upright};
use super::scans::{finished_components, is_unfilled};
use crate::media::PictureError;
use crate::resource;

pub(super) fn decode(bytes: &[u8], order: Order) -> Result<Raster, PictureError> {
    let mut decoder = open(bytes)?;
    let header = decoder.header();
    let (stored, components) = (stored_size(header), header.components.len());
    order.admit(stored, 0)?;
    if is_unfilled(bytes) || header.is_progressive && finished_components(bytes) < components {
        return Err(PictureError::Truncated);
    }

    let orientation = orientation(decoder.exif_data());
    let eighths = eighths(header, order.density(stored, orientation), order.memory)?;
    let is_scale = |scale: &ScalingFactor| 8 * scale.num() == eighths * scale.denom();
    decoder.set_scale(ScalingFactor::SUPPORTED.into_iter().find(is_scale).expect("it has every number of eighths"));
    let icc = decoder.icc_profile().unwrap_or_default();
    let from_ink = ToSrgb::cmyk(icc.as_deref()).filter(|_| components == 4);
    decoder.set_output_format(if from_ink.is_some() { PixelFormat::Cmyk } else { PixelFormat::Rgba });

    let mut decoded = decoder.decode_image()?;
    if decoded.warnings.iter().any(|warning| matches!(warning, DecodeWarning::TruncatedData { .. })) {
        return Err(PictureError::Truncated);
    }
    from_ink.unwrap_or_else(|| ToSrgb::new(icc.as_deref(), components == 1)).apply(&mut decoded.data);
    let image = RgbaImage::from_raw(decoded.width as u32, decoded.height as u32, decoded.data);
    let image = image.ok_or_else(|| PictureError::rare("JPEG"))?;
    // A lossless JPEG comes whole.
    let scale = if UVec2::from(image.dimensions()) == stored { 1.0 } else { f64::from(eighths) / 8.0 };
    Ok(Raster { image, format: resource::PixelFormat::Opaque, orientation, stored, scale })
}

pub(super) fn size(bytes: &[u8]) -> Result<UVec2, PictureError> {
    let decoder = open(bytes)?;
    Ok(upright(stored_size(decoder.header()), orientation(decoder.exif_data())))
}

fn open(bytes: &[u8]) -> Result<Decoder<'_>, JpegError> {
    // The size is judged by the caller, with a better message.
    let any_size =
        DecodeLimits { max_width: usize::MAX, max_height: usize::MAX, max_pixels: u64::MAX, ..DecodeLimits::default() };
    Decoder::new_with_limits(bytes, any_size)
}

fn stored_size(header: &FrameHeader) -> UVec2 {
    UVec2::new(header.width.into(), header.height.into())
}

/// The scale to decode at: whole, a half, a quarter or an eighth. Where memory is short, sharpness gives way.
fn eighths(header: &FrameHeader, density: f64, memory: usize) -> Result<u32, PictureError> {
    let pixels = f64::from(header.width) * f64::from(header.height);
    let blocks = header.components.iter().map(|it| f64::from(it.horizontal_sampling) * f64::from(it.vertical_sampling));
    // A progressive file brings every coefficient a few bits at a time, so all are held, whatever the scale.
    let samples = pixels * blocks.clone().sum::<f64>() / blocks.fold(1.0, f64::max);
    let coefficients = if header.is_progressive { 2.0 * samples } else { 0.0 };
    // Each component before and after upsampling, and the result.
    let bytes_per_pixel = 2.0 * header.components.len() as f64 + 4.0;
    let fits = |&eighths: &u32| {
        coefficients + pixels * (f64::from(eighths) / 8.0).powi(2) * bytes_per_pixel <= 0.9 * memory as f64
    };
    let enough = ((8.0 * density).ceil() as u32).next_power_of_two().min(8);
    let refusal = if header.is_progressive { PictureError::NoRoomForProgressive } else { PictureError::NoRoom };
    (1..=enough).rev().find(fits).ok_or(refusal)
}

impl From<JpegError> for PictureError {
    fn from(error: JpegError) -> Self {
        match error {
            JpegError::UnexpectedEof => Self::Truncated,
            JpegError::AllocationFailed { .. } => Self::NoRoom,
            JpegError::Unsupported(_) => Self::rare("JPEG"),
            other => Self::damaged(other),
        }
    }
}
