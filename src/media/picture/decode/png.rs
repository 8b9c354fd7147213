//! PNG, a row at a time wherever the file allows.

use std::io::Cursor;

use glam::UVec2;
use png::{ColorType, DecodingError, Transformations};

use super::color::ToSrgb;
use super::order::Order;
use super::plain;
use super::raster::orientation;
use crate::media::{Picture, PictureError};

pub(super) fn decode(bytes: &[u8], order: Order) -> Result<Picture, PictureError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    let header = decoder.read_header_info()?;
    let (size, is_interlaced) = (UVec2::from(header.size()), header.interlaced);
    order.admit(size, if is_interlaced { 4 } else { 0 })?;

    let mut reader = decoder.read_info()?;
    if reader.info().animation_control.is_some() {
        return plain::animated_png(bytes, order);
    }
    let is_grey = reader.output_color_type().0 == ColorType::GrayscaleAlpha;
    let colors = ToSrgb::new(reader.info().icc_profile.as_deref(), is_grey);
    let mut rows = order.rows(size, orientation(reader.info().exif_metadata.as_deref()));
    let mut rgba = Vec::new();
    let mut push = |row: &[u8]| {
        rgba.clear();
        if is_grey {
            rgba.extend(row.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]));
        } else {
            rgba.extend_from_slice(row);
        }
        colors.apply(&mut rgba);
        rows.push(&mut rgba);
    };
    if is_interlaced {
        let mut whole = vec![0; reader.output_buffer_size().ok_or(PictureError::NoRoom)?];
        let line = reader.next_frame(&mut whole)?.line_size;
        whole.chunks_exact(line).for_each(push);
    } else {
        while let Some(row) = reader.next_row()? {
            push(row.data());
        }
    }
    Ok(order.still(rows.finish()))
}

impl From<DecodingError> for PictureError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            other => Self::damaged(other),
        }
    }
}
