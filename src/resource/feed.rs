//! The frames of a video, on their way from a decoder straight to the render thread.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use crate::sync::lock;
use crate::units::{Time, UVec2};

/// One picture of a video, in Y'CbCr with 8 bits a sample.
pub struct Frame {
    /// When it is due, from the start of the video. This goes on growing from one loop to the next.
    pub time: Time,
    /// Of its luma, with no padding.
    pub size: UVec2,
    /// Luma, and then either Cb and Cr, or both in one plane with Cb first.
    pub planes: Vec<Plane>,
    /// What its samples mean.
    pub coding: Coding,
    /// Dropping this gives the memory back to the decoder.
    pub memory: Box<dyn AsRef<[u8]> + Send + Sync>,
}

/// Where one plane of a [`Frame`] lies in its memory. All of it has been checked to lie within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane {
    /// In samples, or in pairs of them.
    pub size: UVec2,
    /// In bytes.
    pub offset: usize,
    /// The bytes from one row to the next.
    pub stride: usize,
}

/// How Y'CbCr becomes colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coding {
    /// The shares of red and of blue in luma: BT.709's are 0.2126 and 0.0722.
    pub luma_weights: [f32; 2],
    /// Whether luma runs from 0 to 255, and not from 16 to 235.
    pub is_full_range: bool,
    /// How that depends on light.
    pub transfer: Transfer,
}

/// Both kinds of HDR have BT.2020's primaries.
#[derive(strum::VariantArray, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transfer {
    /// It is shown as it is.
    Standard,
    /// Hybrid log-gamma, as phones record.
    Hlg,
    /// The perceptual quantiser of HDR10.
    Pq,
}

/// A feed, and when its frames are due in a show.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    /// The frames.
    pub feed: Feed,
    /// The show's time at the video's time zero.
    pub zero: Time,
    /// No frame is shown that is due at this time of the show, or later.
    pub until: Time,
}

/// A queue of frames, in order of time. Its clones are the same queue.
#[derive(Clone, Default)]
pub struct Feed(Arc<(Mutex<Queue>, Condvar)>);

#[derive(Default)]
struct Queue {
    /// The first is the one on screen, if that is due.
    frames: VecDeque<Arc<Frame>>,
    has_ended: bool,
    asked: Time,
}

impl Feed {
    /// Adds a frame. How many may wait is the decoder's business.
    pub fn push(&self, frame: Frame) {
        self.change(|queue| queue.frames.push_back(Arc::new(frame)));
    }

    /// Says that no more will come. The last stays.
    pub fn end(&self) {
        self.change(|queue| queue.has_ended = true);
    }

    /// The last frame that is due by `time`, or else the first. Those before it are dropped.
    pub fn frame_at(&self, time: Time) -> Option<Arc<Frame>> {
        lock(&self.0.0).pass(time).cloned()
    }

    /// When the frame after the last one given is due, or never after the end. None if that has yet to come.
    pub fn next_time(&self) -> Option<Time> {
        let queue = lock(&self.0.0);
        queue.frames.get(1).map(|frame| frame.time).or(queue.has_ended.then_some(Time::NEVER))
    }

    /// How far its last frame is behind the last time that was asked for, while more are to come.
    pub fn lag(&self) -> Time {
        let queue = lock(&self.0.0);
        queue.frames.back().filter(|_| !queue.has_ended).map_or(Time::ZERO, |frame| queue.asked - frame.time)
    }

    /// Waits until it is known which frame is due at `time`.
    pub fn wait_for(&self, time: Time) {
        let is_unknown = |queue: &mut Queue| {
            queue.pass(time);
            queue.frames.len() < 2 && !queue.has_ended
        };
        drop(self.0.1.wait_while(lock(&self.0.0), is_unknown).unwrap_or_else(PoisonError::into_inner));
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut lock(&self.0.0));
        self.0.1.notify_all();
    }
}

impl Queue {
    fn pass(&mut self, time: Time) -> Option<&Arc<Frame>> {
        self.asked = time;
        let over = self.frames.iter().skip(1).take_while(|frame| frame.time <= time).count();
        self.frames.drain(..over);
        self.frames.front()
    }
}

impl PartialEq for Feed {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Feed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Feed")
    }
}
