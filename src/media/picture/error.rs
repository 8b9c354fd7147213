//! Why a picture cannot be shown, and the limits on one.

use std::io;

use glam::UVec2;

pub(super) const MAX_FILE_MEGABYTES: u64 = 256;
pub(super) const MAX_MEGAPIXELS: u64 = 128;
pub(super) const MAX_SIDE: u32 = 65_535;

/// Why a picture cannot be shown. The message leaves naming the file to the caller.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// Nothing is at the path.
    #[error("there is no such file; check the spelling, including upper and lower case")]
    Missing,
    /// The file is closed to this user.
    #[error("permission denied; make the file and its folders readable by the user that runs placard")]
    Forbidden,
    /// Reading failed in another way.
    #[error("cannot read the file: {0}")]
    Unreadable(io::Error),
    /// The path names something other than a plain file.
    #[error("this is a {0}; name a JPEG or PNG file")]
    NotAFile(&'static str),
    /// The file has no bytes.
    #[error("the file is empty; copy it again")]
    Empty,
    /// The content is of a known kind that cannot be shown.
    #[error("{0} is not supported as a picture; export it as JPEG or PNG")]
    Unsupported(&'static str),
    /// The content is of no known kind.
    #[error("the content is neither JPEG nor PNG; export the picture as one of those")]
    Unrecognised,
    /// The file has this many bytes, which is over the limit.
    #[error("the file has {} MB, over the limit of {MAX_FILE_MEGABYTES} MB; export it smaller", .0.div_ceil(1_000_000))]
    FileTooLarge(u64),
    /// The header gives this size, which is over the limit.
    #[error(
        "{}x{} pixels is over the limit of {MAX_MEGAPIXELS} megapixels and {MAX_SIDE} a side; export it smaller",
        .0.x,
        .0.y
    )]
    TooManyPixels(UVec2),
    /// The file ends before the picture does.
    #[error("the file ends before the picture does; copy it again")]
    Truncated,
    /// The decoder gave up, for this reason.
    #[error("the picture is damaged ({0}); copy or export it again")]
    Damaged(String),
}

impl PictureError {
    /// Whether this is how a file looks while it is being copied.
    pub fn is_unfinished(&self) -> bool {
        matches!(self, Self::Empty | Self::Truncated)
    }
}

impl From<io::Error> for PictureError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::PermissionDenied => Self::Forbidden,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error),
        }
    }
}
