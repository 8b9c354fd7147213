//! Why a picture cannot be shown, and the limits on one.

use std::io;

use serde::{Deserialize, Serialize};

pub(super) const MAX_FILE_MEGABYTES: u64 = 512;
pub(super) const MAX_MEGAPIXELS: u64 = 256;
pub(super) const MAX_SIDE: u32 = 65_500;
pub(super) const MAX_FRAMES: usize = 5000;
pub(super) const MAX_ANIMATION_MEGAPIXELS: u64 = 2000;
pub(super) const MAX_PAGES: u32 = 5000;

/// Why a picture cannot be shown. The message leaves naming the file to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum PictureError {
    /// Nothing is at the path.
    #[error("there is no such file; check the spelling, including upper and lower case")]
    Missing,
    /// The file is closed to this user.
    #[error("permission denied; make the file and its folders readable by the user that runs placard")]
    Forbidden,
    /// Reading failed in another way.
    #[error("cannot read the file: {0}")]
    Unreadable(String),
    /// The path names something other than a plain file.
    #[error("this is a {0}; name a picture file")]
    NotAFile(String),
    /// The file has no bytes.
    #[error("the file is empty; copy it again")]
    Empty,
    /// The content is of a known kind that cannot be shown. This says so, with the remedy.
    #[error("{0}")]
    Unsupported(String),
    /// The content is of no known kind.
    #[error("the content is not a picture or a PDF; export it as JPEG, PNG or PDF")]
    Unrecognised,
    /// The system lacks the library for HEIC, or that lacks this codec.
    #[error("HEIC and AVIF need {0}; install that, or export the picture as JPEG")]
    NotInstalled(String),
    /// The PDF asks for a password.
    #[error("the PDF is locked; export it without a password")]
    Locked,
    /// The page that was asked for, from 1, and how many there are.
    #[error("there is no page {0}; the last is page {1}")]
    NoSuchPage(u32, u32),
    /// The file has this many bytes, which is over the limit.
    #[error("the file has {} MB, over the limit of {MAX_FILE_MEGABYTES} MB; export it smaller", .0.div_ceil(1_000_000))]
    FileTooLarge(u64),
    /// The header gives this width and height, which is over the limit.
    #[error("{0}x{1} pixels is over the limit of {MAX_MEGAPIXELS} megapixels and {MAX_SIDE} a side; export it smaller")]
    TooManyPixels(u32, u32),
    /// The animation is over a limit.
    #[error(
        "the animation is over the limit of {MAX_FRAMES} frames and {MAX_ANIMATION_MEGAPIXELS} megapixels in all; \
         export it shorter or smaller"
    )]
    TooManyFrames,
    /// The PDF has this many pages, which is over the limit.
    #[error("the PDF has {0} pages, over the limit of {MAX_PAGES}; export only those that are to be shown")]
    TooManyPages(usize),
    /// Decoding takes more memory than a helper may have.
    #[error("decoding it takes more memory than this machine can spare; export it smaller")]
    NoRoom,
    /// The same, for a JPEG that would fit if it were not progressive.
    #[error(
        "a progressive JPEG of this size takes more memory than this machine can spare; \
         export it smaller, or as a baseline JPEG"
    )]
    NoRoomForProgressive,
    /// Decoding was stopped after this many seconds.
    #[error("decoding it takes more than {0} s; export it smaller, or as JPEG or PNG")]
    TooSlow(u64),
    /// The file ends before the picture does.
    #[error("the file ends before the picture does; copy it again")]
    Truncated,
    /// The decoder gave up, for this reason.
    #[error("the picture is damaged ({0}); copy or export it again")]
    Damaged(String),
    /// No process could be started, for this reason.
    #[error("cannot start a process to decode it: {0}")]
    NoHelper(String),
}

impl PictureError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string().trim().to_owned())
    }

    pub(super) fn sizeless() -> Self {
        Self::damaged("its header gives no size")
    }

    pub(super) fn crashed() -> Self {
        Self::damaged("it crashed the decoder")
    }

    /// For a variant of a format that otherwise plays.
    pub(super) fn rare(format: &str) -> Self {
        Self::Unsupported(format!("this rare kind of {format} is not supported; export it as an ordinary JPEG or PNG"))
    }
}

impl From<io::Error> for PictureError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::PermissionDenied => Self::Forbidden,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}
