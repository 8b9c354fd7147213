//! Video files and streams, decoded to frames in shared memory.

mod clip;
mod error;
mod source;

pub use self::clip::ClipInfo;
pub use self::error::VideoError;
pub use self::source::VideoSource;
use super::PictureFile;
use crate::resource::Feed;
use crate::units::Time;

/// What a file holds. Its first frame is decoded to find out.
pub fn probe_clip(_file: &PictureFile) -> Result<ClipInfo, VideoError> {
    Err(VideoError::NoGstreamer)
}

/// For each codec that can be played: its name, the element that decodes it, and whether that is hardware.
pub fn video_decoders() -> Result<Vec<(String, String, bool)>, VideoError> {
    Err(VideoError::NoGstreamer)
}

/// What to play, and from where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReelRequest {
    /// The file or stream.
    pub source: VideoSource,
    /// Whether a file starts over at its end.
    pub loops: bool,
    /// The first frame is the one that is due at this time, which may lie in a later loop.
    pub from: Time,
    /// Without this, sound is not even decoded.
    pub has_sound: bool,
}

/// How far a [`Reel`] has come.
#[derive(Clone, Debug, PartialEq)]
pub enum ReelState {
    /// There is no frame yet.
    Loading,
    /// The first frame is in the feed. It stays so after the last.
    Ready(ClipInfo),
    /// The feed has ended, and keeps its last frame.
    Failed(VideoError),
}

/// One playing of one video.
pub struct Reel(Feed);

impl Reel {
    /// `wake` is called at each change of state.
    pub fn open(_request: ReelRequest, _wake: impl Fn() + Send + 'static) -> Self {
        let feed = Feed::default();
        feed.end();
        Self(feed)
    }

    /// As it is now.
    pub fn state(&self) -> ReelState {
        ReelState::Failed(VideoError::NoGstreamer)
    }

    /// Blocks until it is no longer loading.
    pub fn wait(&self) -> ReelState {
        self.state()
    }

    /// Where its frames arrive.
    pub fn feed(&self) -> &Feed {
        &self.0
    }

    /// `zero` is the monotonic time at which the video's time zero is on screen. With none it is silent.
    pub fn set_sound(&self, _zero: Option<Time>, _volume: f32) {}

    /// What the helper's CPU has copied or converted.
    pub fn copied_bytes(&self) -> u64 {
        0
    }
}
