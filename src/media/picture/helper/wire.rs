//! What a helper and its parent say: a line of JSON each time, and after a picture's line its pixels.

use std::io::{self, BufRead, ErrorKind, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::media::{Picture, PictureError, PictureFile, PictureRequest, Timetable};
use crate::resource::{Bitmap, PixelFormat};
use crate::units::{Rect, UVec2};

/// What decoding one picture may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DecodeLimits {
    /// In bytes.
    pub memory: usize,
    /// Of the processor, so that a busy machine refuses no more than an idle one.
    pub time: Duration,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Load(PictureRequest),
    Measure(PictureFile),
    CountPages(PictureFile),
    FindHeic,
}

/// A [`Picture`] without its pixels.
#[derive(Serialize, Deserialize)]
struct Outline {
    frames: Vec<([u32; 2], PixelFormat)>,
    timetable: Option<Timetable>,
    shown: [u32; 2],
    natural: [f32; 2],
    crop: [[f32; 2]; 2],
    reduced: bool,
}

pub(super) fn send(mut socket: impl Write, message: &impl Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

pub(super) fn receive<T: DeserializeOwned>(socket: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    socket.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

pub(super) fn send_picture(mut socket: impl Write, picture: Result<Picture, PictureError>) -> io::Result<()> {
    let outline = picture.as_ref().map(|picture| Outline {
        frames: picture.frames.iter().map(|frame| (frame.size.into(), frame.format)).collect(),
        timetable: picture.timetable.clone(),
        shown: picture.shown.into(),
        natural: picture.natural.into(),
        crop: [picture.crop.min.into(), picture.crop.max.into()],
        reduced: picture.reduced,
    });
    send(&mut socket, &outline)?;
    // Each frame is freed as it goes, so the two processes do not both hold all of them.
    picture.into_iter().flat_map(|picture| picture.frames).try_for_each(|frame| socket.write_all(&frame.pixels))
}

/// A helper that offers more than `most_bytes` has gone wrong.
pub(super) fn receive_picture(
    socket: &mut impl BufRead,
    mut most_bytes: usize,
) -> io::Result<Result<Picture, PictureError>> {
    let Outline { frames, timetable, shown, natural, crop: [min, max], reduced } = match receive(socket)? {
        Ok(outline) => outline,
        Err(error) => return Ok(Err(error)),
    };
    let frames = frames.into_iter().map(|(size, format)| {
        let bytes = (size[0] as usize).saturating_mul(size[1] as usize).saturating_mul(format.bytes_per_pixel());
        most_bytes = most_bytes.checked_sub(bytes).ok_or(ErrorKind::InvalidData)?;
        let mut pixels = vec![0; bytes];
        socket.read_exact(&mut pixels).map(|()| Bitmap { size: UVec2::from(size), format, pixels })
    });
    let (frames, crop) = (frames.collect::<io::Result<_>>()?, Rect { min: min.into(), max: max.into() });
    Ok(Ok(Picture { frames, timetable, shown: shown.into(), natural: natural.into(), crop, reduced }))
}

/// A path as its bytes, which need not be UTF-8.
pub(in crate::media::picture) mod path {
    use std::ffi::OsString;
    use std::path::Path;
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        path.as_os_str().serialize(serializer)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Arc<Path>, D::Error> {
        Ok(Path::new(&OsString::deserialize(deserializer)?).into())
    }
}
