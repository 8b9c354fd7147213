//! Chooses a video's frame for each moment.

use std::sync::Arc;

use crate::resource::{Film, Frame, TextureId};
use crate::units::Time;

/// A frame is shown this much before it is due. Times in a file are rounded, and vblanks are not known exactly, so
/// frames that fall due just at vblanks would come unevenly. Whenever they get that near, the other lead is taken.
const LEADS: [Time; 2] = [Time::from_millis(1), Time::from_millis(5)];
const NEAR: Time = Time(200_000);

/// One video of a plan, and the frame that it is at.
#[derive(Clone)]
pub struct Showing {
    /// What the frame goes into.
    pub texture: TextureId,
    /// None until the first has come.
    pub frame: Option<Arc<Frame>>,
    pub(super) film: Film,
    /// The group that says whether it shows.
    pub(super) group: usize,
    /// Whether the last step brought another frame.
    pub(super) is_new: bool,
    lead: usize,
}

impl Showing {
    /// It goes on from the one among `before` that has its texture.
    pub(super) fn new(texture: TextureId, film: Film, group: usize, before: &[Self]) -> Self {
        let before = before.iter().find(|other| other.texture == texture);
        let (frame, lead) = before.map(|it| (it.frame.clone(), it.lead)).unwrap_or_default();
        Self { texture, frame, film, group, is_new: false, lead }
    }

    pub(super) fn advance(&mut self, time: Time) {
        let (position, frame) = (self.position(time), self.film.feed.frame_at(self.position(time)));
        self.is_new = frame.as_ref().map(Arc::as_ptr) != self.frame.as_ref().map(Arc::as_ptr);
        let mut edges = frame.iter().map(|frame| frame.time).chain(self.film.feed.next_time());
        let is_near = edges.any(|edge| (position - NEAR..position + NEAR).contains(&edge));
        self.lead ^= usize::from(is_near && time + LEADS[1] < self.film.until);
        self.frame = frame;
    }

    pub(super) fn wait_for(&self, time: Time) {
        self.film.feed.wait_for(self.position(time));
    }

    /// While the decoder is behind, that is at once.
    pub(super) fn next_change(&self, time: Time) -> Time {
        let Film { feed, zero, until } = &self.film;
        match feed.next_time() {
            Some(next) if next == Time::NEVER || *zero + next >= *until => Time::NEVER,
            Some(next) => *zero + next - LEADS[self.lead],
            None => time.max(*zero),
        }
    }

    fn position(&self, time: Time) -> Time {
        (time + LEADS[self.lead]).min(self.film.until - Time(1)) - self.film.zero
    }
}
