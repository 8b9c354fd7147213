//! The upright size of a picture, with no pixel decoded.

use std::io::Cursor;

use glam::{DVec2, UVec2};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageReader};

use super::raster::upright;
use super::{gif, heif, jpeg, pdf, svg};
use crate::media::picture::file::Opened;
use crate::media::picture::format::Format;
use crate::media::{PictureError, PictureFile};

pub(super) fn size(opened: &Opened, file: &PictureFile) -> Result<DVec2, PictureError> {
    let bytes = opened.map()?;
    let size = match opened.format {
        Format::Pdf => pdf::size(pdf::page(&pdf::read(opened)?, file.page)?),
        Format::Svg => svg::size(&svg::parse(&bytes, &file.path)?),
        Format::Jpeg => jpeg::size(&bytes)?.as_dvec2(),
        Format::Gif => gif::size(&gif::open(&bytes)?).as_dvec2(),
        Format::Heif => heif::Photo::open(&bytes)?.size().as_dvec2(),
        Format::Png | Format::WebP | Format::Bmp | Format::Tiff => {
            let mut reader = ImageReader::new(Cursor::new(&*bytes)).with_guessed_format()?;
            reader.no_limits();
            let mut decoder = reader.into_decoder()?;
            let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
            upright(UVec2::from(decoder.dimensions()), orientation).as_dvec2()
        }
    };
    if size.min_element() > 0.0 { Ok(size) } else { Err(PictureError::sizeless()) }
}
