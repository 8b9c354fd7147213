//! Opens a picture file, if its first bytes and its size show that it is worth reading.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;

use memmap2::Mmap;
use rustix::fs::{Mode, OFlags};

use super::error::{MAX_FILE_MEGABYTES, PictureError};
use super::format::Format;

/// How much is read at each end of a file to judge it.
const END_BYTES: u64 = 4096;

pub(super) struct Opened {
    pub(super) format: Format,
    file: File,
    start: Vec<u8>,
    length: u64,
}

pub(super) fn open(path: &Path) -> Result<Opened, PictureError> {
    // Asked before opening, since opening a device can itself do something.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(PictureError::NotAFile(if metadata.is_dir() { "folder" } else { "pipe, socket or device" }.into()));
    }
    // Should a pipe have taken the file's place since, it must not hold the thread.
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty()).map_err(io::Error::from)?);

    let mut start = Vec::with_capacity(END_BYTES as usize);
    (&file).take(END_BYTES).read_to_end(&mut start)?;
    let (format, length) = (Format::of(&start, path)?, metadata.len());
    if length > MAX_FILE_MEGABYTES * 1_000_000 {
        return Err(PictureError::FileTooLarge(length));
    }
    Ok(Opened { format, file, start, length })
}

/// Whether a file starts like a picture or a PDF.
pub fn has_picture_content(path: &Path) -> bool {
    matches!(open(path), Ok(_) | Err(PictureError::FileTooLarge(_)))
}

impl Opened {
    /// Whether it may stop before its picture does.
    pub(super) fn looks_cut(&self) -> io::Result<bool> {
        let from = self.length.saturating_sub(END_BYTES);
        let mut end = vec![0; (self.length - from) as usize];
        self.file.read_exact_at(&mut end, from)?;
        Ok(self.format.looks_cut(&self.start, &end, self.length))
    }

    /// All its bytes, in memory that the kernel can take back at any time. Only for use in a helper.
    #[expect(unsafe_code, reason = "a large photo would otherwise take half of a small board's allowance")]
    pub(super) fn map(&self) -> io::Result<Mmap> {
        // SAFETY: if the file changes meanwhile, the worst is a wrong picture or the end of the helper. A changed
        // file is read again, and a helper is replaced.
        unsafe { Mmap::map(&self.file) }
    }
}
