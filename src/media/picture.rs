//! Picture files and documents, decoded to the size at which they are shown.
//!
//! Decoders read files that anyone may have made, so they run in helper processes, which `decoders` keeps and `helper`
//! starts. In one of those, `decode` makes the picture.

mod decode;
mod decoders;
mod error;
mod file;
mod format;
mod helper;
mod timetable;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

pub use self::decoders::{DecodeLimits, Decoders};
pub use self::error::PictureError;
pub use self::file::has_picture_content;
pub use self::format::{export_advice, is_picture_name, is_video_name};
pub(super) use self::helper::answer;
pub use self::timetable::Timetable;
use crate::resource::Bitmap;
use crate::units::Rect;

/// How a picture meets the box that holds it, as CSS's `object-fit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PictureFile {
    /// Its file, whatever the name says of the format.
    #[serde(with = "helper::wire::path")]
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

impl fmt::Display for PictureFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.page {
            0 => write!(out, "{}", self.path.display()),
            page => write!(out, "page {} of {}", page + 1, self.path.display()),
        }
    }
}

/// A file, and the box in which it will be shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PictureRequest {
    /// What to show.
    pub file: PictureFile,
    /// The width of the box in screen pixels. A missing side follows the picture's shape.
    pub width: Option<u32>,
    /// The height of the box in screen pixels.
    pub height: Option<u32>,
    /// How the picture meets the box.
    pub fit: Fit,
    /// The bytes that its frames may take together. Beyond them it has fewer pixels than are shown.
    pub most_bytes: usize,
    /// A second such limit, which holds only if there are several frames.
    pub most_animation_bytes: usize,
    /// Whether an opaque picture that is too large for an atlas takes 16 bits a pixel.
    pub sixteen_bit: bool,
}

impl PictureRequest {
    /// The whole picture at its best, for a box of that width and height.
    pub fn new(file: PictureFile, [width, height]: [Option<u32>; 2]) -> Self {
        let (most_bytes, most_animation_bytes) = (usize::MAX, usize::MAX);
        Self { file, width, height, fit: Fit::Contain, most_bytes, most_animation_bytes, sixteen_bit: false }
    }
}

/// A picture in sRGB, upright and with no more pixels than will be seen.
#[derive(Clone, Debug)]
pub struct Picture {
    /// One, unless it is animated. All have the size at which they are shown, or are smaller if the file is:
    /// enlarging is left to the GPU.
    pub frames: Vec<Bitmap>,
    /// When each frame shows, if there are several.
    pub timetable: Option<Timetable>,
    /// The size, in screen pixels, at which it is to be shown.
    pub shown: UVec2,
    /// The upright size of the picture in the file. That of an SVG or a page is in CSS pixels.
    pub natural: Vec2,
    /// The part of a frame to show, in its pixels: all, unless [`Fit::Cover`] cuts through a pixel.
    pub crop: Rect,
    /// Whether it lost sharpness to keep within [`PictureRequest::most_bytes`].
    pub reduced: bool,
}

/// Reads, decodes, crops and shrinks a picture, and turns it upright.
pub fn load_picture(request: &PictureRequest) -> Result<Picture, PictureError> {
    Decoders::shared().load(request)
}

/// What [`Picture::natural`] would be, with no pixel decoded.
pub fn measure_picture(file: &PictureFile) -> Result<Vec2, PictureError> {
    Decoders::shared().measure(file)
}

/// Decodes every page and frame of a file to prove that it can be shown.
pub fn verify_picture(path: &Path) -> Result<(), PictureError> {
    (0..count_pages(path)?).try_for_each(|page| verify_page(path, page))
}

/// How many slides a file makes: the pages of a PDF, else one.
///
/// It is quick enough for every file of a folder: of a picture it reads both ends, and the rest only if that looks cut.
pub fn count_pages(path: &Path) -> Result<u32, PictureError> {
    let opened = file::open(path)?;
    if opened.format == format::Format::Pdf {
        return Decoders::shared().count_pages(&path.into());
    }
    if opened.looks_cut()? {
        verify_page(path, 0)?;
    }
    Ok(1)
}

/// The formats that can be shown on this machine, in words.
pub fn picture_formats() -> String {
    let heic = match Decoders::shared().can_decode_heic() {
        Ok(()) => "HEIC through libheif".to_owned(),
        Err(error) => error.to_string(),
    };
    format!("JPEG, PNG, WebP, GIF, BMP, TIFF, SVG and PDF, in software; {heic}")
}

fn verify_page(path: &Path, page: u32) -> Result<(), PictureError> {
    const THUMBNAIL: Option<u32> = Some(64);
    load_picture(&PictureRequest::new(PictureFile { page, ..path.into() }, [THUMBNAIL; 2])).map(drop)
}

impl Fit {
    /// The size at which something of the shape `natural` is shown in a box of the size `frame`.
    pub fn size(self, natural: Vec2, frame: Vec2) -> Vec2 {
        match self {
            Self::Contain => natural * (frame / natural).min_element(),
            Self::Cover => natural * (frame / natural).max_element(),
            Self::Fill => frame,
        }
    }
}
