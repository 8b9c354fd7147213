//! Makes a picture from a file, whole or not at all. All of this runs in a helper process.
//!
//! A format with pixels gives a `Raster`, already shrunk as far as that comes cheap, which is then resampled to its
//! `Framing`. One without draws straight to its framing.

mod animation;
mod color;
mod dither;
mod framing;
mod gif;
mod heif;
mod jpeg;
mod measure;
mod order;
mod pdf;
mod plain;
mod png;
mod raster;
mod resample;
mod scans;
mod svg;
mod svg_fonts;

use std::path::Path;

use self::order::Order;
use super::file::{self, Opened};
use super::format::Format;
use super::{Picture, PictureError, PictureFile, PictureRequest};

/// `memory` is what the process may take.
pub(super) fn picture(request: &PictureRequest, memory: usize) -> Result<Picture, PictureError> {
    let order = Order { request, memory };
    with_opened(&request.file, |opened| match opened.format {
        Format::Jpeg => Ok(order.still(jpeg::decode(&opened.map()?, order)?)),
        Format::Png => png::decode(&opened.map()?, order),
        Format::Gif => gif::decode(&opened.map()?, order),
        Format::WebP => plain::webp(&opened.map()?, order),
        Format::Bmp => plain::bmp(&opened.map()?, order),
        Format::Tiff => plain::tiff(&opened.map()?, order),
        Format::Heif => Ok(order.still(heif::Photo::open(&opened.map()?)?.decode(order)?)),
        Format::Svg => svg::draw(&svg::parse(&opened.map()?, &request.file.path)?, order),
        Format::Pdf => Ok(pdf::draw(pdf::page(&pdf::read(opened)?, request.file.page)?, order)),
    })
}

pub(super) fn size(file: &PictureFile) -> Result<[f32; 2], PictureError> {
    with_opened(file, |opened| Ok(measure::size(opened, file)?.as_vec2().into()))
}

pub(super) fn count_pages(pdf: &Path) -> Result<u32, PictureError> {
    Ok(pdf::read(&file::open(pdf)?)?.pages().len() as u32)
}

pub(super) fn find_heic() -> Result<(), PictureError> {
    heif::find_hevc_decoder()
}

fn with_opened<T>(
    file: &PictureFile,
    read: impl FnOnce(&Opened) -> Result<T, PictureError>,
) -> Result<T, PictureError> {
    let opened = file::open(&file.path)?;
    if file.page > 0 && opened.format != Format::Pdf {
        return Err(PictureError::NoSuchPage(file.page + 1, 1));
    }
    match read(&opened) {
        // Decoders have many ways to put it.
        Err(PictureError::Damaged(_)) if opened.looks_cut()? => Err(PictureError::Truncated),
        result => result,
    }
}
