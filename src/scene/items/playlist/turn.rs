//! A booking that a screen has taken up.

use super::Transition;
use super::booking::Booking;
use crate::scene::{ItemId, Painter};
use crate::units::Time;

pub(super) struct Turn {
    pub(super) booking: Booking,
    /// None for a pause.
    pub(super) item: Option<ItemId>,
    /// Tells it from all other turns of its run.
    pub(super) serial: u64,
    /// When it appears, which is after it is due if it or one before it was late.
    pub(super) start: Time,
    pub(super) transition: Transition,
    pub(super) progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Loading,
    Ready,
    /// It was ready, and has since been changed into something that fails.
    Broken,
}

impl Turn {
    /// When its transition is over.
    pub(super) fn settled(&self) -> Time {
        self.start + self.transition.length
    }

    pub(super) fn has_loaded(&self) -> bool {
        self.progress != Progress::Loading
    }

    pub(super) fn remove(self, painter: &mut Painter<'_>) {
        self.item.into_iter().for_each(|item| painter.remove(item));
    }
}
