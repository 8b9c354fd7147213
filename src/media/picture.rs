//! Picture files, decoded to the size at which they are shown.

mod decode;
mod dither;
mod error;
mod file;
mod framing;
mod resample;
mod scans;

use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use image::DynamicImage;

pub use self::error::PictureError;
use self::framing::Framing;
use crate::resource::{Bitmap, PixelFormat, Textures};
use crate::units::Rect;

/// How a picture meets the box that holds it, as CSS's `object-fit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fit {
    /// All of it shows, centred.
    #[default]
    Contain,
    /// It fills the box, and what sticks out is cut off evenly.
    Cover,
    /// It is stretched to the box.
    Fill,
}

/// A picture on the disk.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PictureFile {
    /// Its file, whatever the name says of the format.
    pub path: Arc<Path>,
    /// Differs whenever the file's contents do, so that it is then read again.
    pub version: u64,
    /// Which page of a PDF, from 0. Any other file has only page 0.
    pub page: u32,
}

impl From<&Path> for PictureFile {
    fn from(path: &Path) -> Self {
        Self { path: path.into(), version: 0, page: 0 }
    }
}

/// A file, and the box in which it will be shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PictureRequest {
    /// What to show.
    pub file: PictureFile,
    /// The width of the box in screen pixels. A missing side follows the picture's shape.
    pub width: Option<u32>,
    /// The height of the box in screen pixels.
    pub height: Option<u32>,
    /// How the picture meets the box.
    pub fit: Fit,
    /// The bytes that the bitmap may take. Beyond them it has fewer pixels than are shown.
    pub most_bytes: usize,
    /// Whether an opaque picture that is too large for an atlas takes 16 bits a pixel.
    pub sixteen_bit: bool,
}

/// A picture, upright and with no more pixels than will be seen.
#[derive(Clone, Debug)]
pub struct Picture {
    /// Of the size at which it is shown, or smaller if the file is: enlarging is left to the GPU.
    pub bitmap: Bitmap,
    /// The size, in screen pixels, at which it is to be shown.
    pub shown: UVec2,
    /// The upright size of the picture in the file.
    pub natural: UVec2,
    /// The part of the bitmap to show, in its pixels: all, unless [`Fit::Cover`] cuts through a pixel.
    pub crop: Rect,
    /// Whether it lost sharpness to keep within [`PictureRequest::most_bytes`].
    pub reduced: bool,
}

/// Reads, decodes, crops and shrinks a picture, and turns it upright.
pub fn load_picture(request: &PictureRequest) -> Result<Picture, PictureError> {
    let decoded = decode::decode(&request.file.path)?;
    let natural = decoded.upright_size();
    let sharp = Framing::new(natural, request, usize::MAX);
    let packs = request.sixteen_bit && decoded.format == PixelFormat::Opaque && !Textures::shares(sharp.size);
    let format = if packs { PixelFormat::Rgb565 } else { decoded.format };
    let framing = Framing::new(natural, request, request.most_bytes / format.bytes_per_pixel());

    // Turning comes last, when there are fewest pixels to move.
    let stored_framing = if decoded.is_sideways() { framing.transposed() } else { framing };
    let mut image = DynamicImage::from(resample::resample(decoded.image, decoded.format, &stored_framing));
    image.apply_orientation(decoded.orientation);

    let bitmap = Bitmap { size: framing.size, format: decoded.format, pixels: image.into_bytes() };
    let bitmap = if packs { dither::to_sixteen_bits(&bitmap) } else { bitmap };
    Ok(Picture { bitmap, shown: framing.shown, natural, crop: framing.crop, reduced: framing.size != sharp.size })
}

/// Decodes the whole of a picture to prove that it can be shown, and gives its upright size.
pub fn verify_picture(path: &Path) -> Result<UVec2, PictureError> {
    Ok(decode::decode(path)?.upright_size())
}

/// How many slides a file makes: the pages of a PDF, else one. Of any other file it reads only the first bytes.
pub fn count_pages(path: &Path) -> Result<u32, PictureError> {
    file::read(path).map(|_| 1)
}

/// Whether a file is named like a picture that can be shown.
pub fn is_picture_name(path: &Path) -> bool {
    const EXTENSIONS: [&str; 6] = ["jpg", "jpeg", "jpe", "jfif", "pjpeg", "png"];
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
