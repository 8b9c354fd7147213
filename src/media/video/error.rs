//! Why a video cannot be played.

use serde::{Deserialize, Serialize};

/// The most pixels that a frame may have on either side.
pub(super) const MAX_SIDE: u32 = 8192;

/// Why a video cannot be played. The message leaves naming the source to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum VideoError {
    /// Its libraries or its basic plugins cannot be loaded.
    #[error(
        "video needs GStreamer; install the packages gstreamer1.0-plugins-base, gstreamer1.0-plugins-good, \
         gstreamer1.0-plugins-bad and gstreamer1.0-libav"
    )]
    NoGstreamer,
    /// Nothing is at the path.
    #[error("there is no such file; check the spelling, including upper and lower case")]
    Missing,
    /// Opening it failed in another way.
    #[error("cannot read the file: {0}")]
    Unreadable(String),
    /// It is some other kind of file, or has only sound.
    #[error("this is not an MP4, MOV, MKV or WebM video")]
    NotVideo,
    /// It stops early, has no index, or cannot be decoded.
    #[error("the video is damaged or cut short ({0}); copy or export it again")]
    Damaged(String),
    /// Nothing that is installed reads it.
    #[error("nothing here reads {format}; install the package {package}, or convert the video to H.264")]
    NoPlugin {
        /// The codec, container or protocol.
        format: String,
        /// Debian's package that is most likely to.
        package: String,
    },
    /// Its frames are beyond the limit.
    #[error("the video is more than {MAX_SIDE} pixels wide or high; export it smaller")]
    TooLarge,
    /// A stream gave no frame.
    #[error("cannot play the stream: {0}")]
    Unreachable(String),
    /// The helper gave no frame for too long, and was killed.
    #[error("the decoder hung, and was stopped")]
    Hung,
    /// The helper died, or said something impossible.
    #[error("the decoder crashed or was killed")]
    Crashed,
    /// The system would not start a process or a thread.
    #[error("cannot start the decoder: {0}")]
    CannotStart(String),
}
