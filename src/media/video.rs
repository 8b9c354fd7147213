//! Video files and streams, decoded to frames in shared memory.
//!
//! In the player, a `reel` or a `probe` borrows a `helper` process, and `frames` checks what that sends over the `wire`.
//! In the helper, `decode` drives GStreamer through `gst`.

mod block;
mod clip;
mod decode;
mod error;
mod frames;
mod gst;
mod helper;
mod probe;
mod reel;
mod source;
mod wire;

pub use self::clip::ClipInfo;
pub(super) use self::decode::answer;
pub use self::error::VideoError;
pub use self::probe::{probe_clip, video_decoders};
pub use self::reel::{Reel, ReelRequest, ReelState};
pub use self::source::VideoSource;
