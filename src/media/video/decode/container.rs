//! Opens a file, and makes sure that it is a whole MP4 or Matroska file before GStreamer sees any of it.

use std::fs::File;
use std::io::ErrorKind;
use std::mem;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;

use crate::media::VideoError;
use crate::media::video::gst::Sample;
use crate::units::Time;

const MATROSKA: [u8; 4] = [0x1a, 0x45, 0xdf, 0xa3];
const FIRST_BOXES: [&[u8]; 7] = [b"ftyp", b"moov", b"mdat", b"free", b"skip", b"wide", b"pnot"];
/// A file in fragments has a great many, and the rest are taken on trust.
const MOST_BOXES: usize = 2000;
const MOST_INDEX_BYTES: u64 = 4 << 20;

/// An open video file. It stays the same file when another takes its name.
pub(super) struct Container {
    file: File,
    is_matroska: bool,
    /// Whether an MP4 file says so. GStreamer 1.22 reads that flag from the wrong byte.
    pub(super) is_full_range: bool,
}

impl Container {
    pub(super) fn open(path: &Path) -> Result<Self, VideoError> {
        // Opening a named pipe would block.
        let opened = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path);
        let (facts, file) =
            opened.and_then(|file| Ok((file.metadata()?, file))).map_err(|error| match error.kind() {
                ErrorKind::NotFound => VideoError::Missing,
                kind => VideoError::Unreadable(kind.to_string()),
            })?;
        if !facts.is_file() {
            return Err(VideoError::NotVideo);
        }
        let mut container = Self { file, is_matroska: false, is_full_range: false };
        let start = container.bytes_at(0);
        container.is_matroska = start.starts_with(&MATROSKA);
        let flaw = match () {
            () if facts.len() == 0 => Some("it is empty"),
            () if container.is_matroska => container.flaw_in_matroska(facts.len()),
            () if FIRST_BOXES.contains(&&start[4..8]) => container.flaw_in_mp4(facts.len()),
            () => return Err(VideoError::NotVideo),
        };
        flaw.map_or(Ok(container), |flaw| Err(VideoError::Damaged(flaw.into())))
    }

    pub(super) fn uri(&self) -> String {
        format!("file:///proc/self/fd/{}", self.file.as_raw_fd())
    }

    /// When a sample starts and ends. For Matroska, GStreamer's own reckoning changes with each seek.
    pub(super) fn span_of(&self, sample: &Sample) -> Option<Range<Time>> {
        if self.is_matroska { sample.span_as_stamped() } else { sample.span_in_file() }
    }

    /// Zeroes past the end.
    fn bytes_at(&self, offset: u64) -> [u8; 16] {
        let mut bytes = [0; 16];
        _ = self.file.read_at(&mut bytes, offset);
        bytes
    }

    fn flaw_in_mp4(&mut self, length: u64) -> Option<&'static str> {
        let (mut offset, mut has_index) = (0_u64, false);
        for _ in 0..MOST_BOXES {
            let head = self.bytes_at(offset);
            let size = match number(&head[..4]) {
                1 => number(&head[8..]),
                size => size,
            };
            let kind = &head[4..8];
            if kind == b"moov" && !mem::replace(&mut has_index, true) {
                self.is_full_range = self.says_full_range(offset, size);
            }
            offset = offset.saturating_add(size);
            // Some phones put data of their own after the last box.
            if offset > length && matches!(kind, b"mdat" | b"moov" | b"moof") {
                return Some("its end is missing");
            }
            if size < 8 || offset >= length {
                return (!has_index).then_some("it has no index");
            }
        }
        None
    }

    fn says_full_range(&self, index: u64, size: u64) -> bool {
        let mut bytes = vec![0; size.min(MOST_INDEX_BYTES) as usize];
        _ = self.file.read_at(&mut bytes, index);
        // The flag follows the primaries, the transfer and the matrix.
        bytes.windows(15).find(|colours| colours.starts_with(b"colrnclx")).is_some_and(|colours| colours[14] >= 0x80)
    }

    /// It is a header and then a segment, each with a name of four bytes and a size.
    fn flaw_in_matroska(&self, length: u64) -> Option<&'static str> {
        let end_of = |offset: u64| {
            let head = self.bytes_at(offset);
            let width = (head[4].leading_zeros() as usize + 1).min(8);
            let unknown = (1 << (7 * width)) - 1;
            let size = number(&head[4..4 + width]) & unknown;
            (size != unknown).then_some(offset + 4 + width as u64 + size)
        };
        (end_of(end_of(0)?)? > length).then_some("its end is missing")
    }
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
