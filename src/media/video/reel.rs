//! One playing of one video. A thread of its own, in `run`, does all the talking to the helper.

mod run;

use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::thread;

use serde::{Deserialize, Serialize};

use super::wire::{Sound, remote};
use super::{ClipInfo, VideoError, VideoSource};
use crate::resource::Feed;
use crate::sync::lock;
use crate::units::Time;

/// What to play, and from where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReelRequest {
    /// The file or stream.
    pub source: VideoSource,
    /// Whether a file starts over at its end.
    pub loops: bool,
    /// A file's first frame is the one that is due at this time, which may lie in a later loop.
    #[serde(with = "remote::Nanoseconds")]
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

/// One playing of one video, which stops when this is dropped. Only [`Reel::wait`] blocks.
pub struct Reel(Arc<Shared>);

struct Shared {
    state: Mutex<ReelState>,
    changed: Condvar,
    feed: Feed,
    copied_bytes: AtomicU64,
    /// Frames keep this, so it must not keep them.
    mailbox: Arc<Mailbox>,
}

/// What other threads have for the reel's.
#[derive(Default)]
struct Mailbox {
    mail: Mutex<Mail>,
    /// An eventfd.
    bell: OnceLock<OwnedFd>,
}

#[derive(Default)]
struct Mail {
    released: Vec<Time>,
    sound: Sound,
    is_dropped: bool,
}

impl Reel {
    /// Starts to load it. `wake` is called in another thread, at each change of state.
    pub fn open(request: ReelRequest, wake: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::new(Shared {
            state: Mutex::new(ReelState::Loading),
            changed: Condvar::new(),
            feed: Feed::default(),
            copied_bytes: AtomicU64::new(0),
            mailbox: Arc::default(),
        });
        let theirs = shared.clone();
        if let Err(error) = thread::Builder::new().name("reel".into()).spawn(move || run::run(request, &theirs, &wake))
        {
            shared.feed.end();
            shared.set(ReelState::Failed(VideoError::CannotStart(error.to_string())));
        }
        Self(shared)
    }

    /// As it is now.
    pub fn state(&self) -> ReelState {
        lock(&self.0.state).clone()
    }

    /// Blocks until it is no longer loading. A helper that takes too long over that is killed.
    pub fn wait(&self) -> ReelState {
        let state = self.0.changed.wait_while(lock(&self.0.state), |state| *state == ReelState::Loading);
        state.unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Where its frames arrive. The decoder waits while five of them have not been dropped.
    pub fn feed(&self) -> &Feed {
        &self.0.feed
    }

    /// `zero` is the monotonic time at which the video's time zero is or was on screen. With none it is silent.
    /// A `volume` of 1 leaves the sound as it is.
    pub fn set_sound(&self, zero: Option<Time>, volume: f32) {
        let sound = Sound { zero, volume: if volume > 0.0 { volume.min(10.0) } else { 0.0 } };
        if lock(&self.0.mailbox.mail).sound != sound {
            self.0.mailbox.post(|mail| mail.sound = sound);
        }
    }

    /// What the helper's CPU has copied or converted after decoding.
    pub fn copied_bytes(&self) -> u64 {
        self.0.copied_bytes.load(Ordering::Relaxed)
    }
}

impl Drop for Reel {
    fn drop(&mut self) {
        self.0.mailbox.post(|mail| mail.is_dropped = true);
    }
}

impl Shared {
    fn set(&self, state: ReelState) {
        *lock(&self.state) = state;
        self.changed.notify_all();
    }
}

impl Mailbox {
    fn post(&self, write: impl FnOnce(&mut Mail)) {
        write(&mut lock(&self.mail));
        if let Some(bell) = self.bell.get() {
            _ = rustix::io::write(bell, &1_u64.to_ne_bytes());
        }
    }
}
