//! Reads a picture file, once its first bytes and its size show that it is worth reading.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use image::ImageFormat;
use rustix::fs::{Mode, OFlags};

use super::error::{MAX_FILE_MEGABYTES, PictureError};

/// The whole of a file.
pub(super) enum Encoded {
    Jpeg(Vec<u8>),
    Png(Vec<u8>),
}

pub(super) fn read(path: &Path) -> Result<Encoded, PictureError> {
    // Asked before opening, since opening a device can itself do something.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(PictureError::NotAFile(if metadata.is_dir() { "folder" } else { "pipe, socket or device" }));
    }
    // Should a pipe have taken the file's place since, it must not hold the thread.
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty()).map_err(std::io::Error::from)?);

    let mut bytes = Vec::new();
    (&file).take(32).read_to_end(&mut bytes)?;
    let encoded = match image::guess_format(&bytes) {
        Ok(ImageFormat::Jpeg) => Encoded::Jpeg,
        Ok(ImageFormat::Png) => Encoded::Png,
        other => return Err(refusal(other.ok(), &bytes)),
    };

    if metadata.len() > MAX_FILE_MEGABYTES * 1_000_000 {
        return Err(PictureError::FileTooLarge(metadata.len()));
    }
    bytes.reserve_exact(metadata.len() as usize);
    file.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(encoded(bytes))
}

/// Names what people commonly mistake for a picture that will play.
fn refusal(format: Option<ImageFormat>, start: &[u8]) -> PictureError {
    PictureError::Unsupported(match (format, start) {
        (Some(ImageFormat::Gif), _) => "GIF",
        (Some(ImageFormat::WebP), _) => "WebP",
        (Some(ImageFormat::Avif), _) => "AVIF",
        (Some(ImageFormat::Tiff), _) => "TIFF or camera raw",
        (Some(ImageFormat::Bmp), _) => "BMP",
        (
            _,
            [_, _, _, _, b'f', b't', b'y', b'p', b'h', b'e', ..] | [_, _, _, _, b'f', b't', b'y', b'p', b'm', b'i', ..],
        ) => "HEIC",
        (_, [_, _, _, _, b'f', b't', b'y', b'p', ..] | [0x1a, 0x45, 0xdf, 0xa3, ..]) => "video",
        (_, [b'%', b'P', b'D', b'F', ..]) => "PDF",
        (_, [b'<', b's', b'v', b'g', ..] | [b'<', b'?', b'x', b'm', b'l', ..]) => "SVG",
        (_, []) => return PictureError::Empty,
        _ => return PictureError::Unrecognised,
    })
}
