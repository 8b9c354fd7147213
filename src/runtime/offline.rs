//! Frames at chosen moments, with all media loaded, on the calling thread.

use jiff::Timestamp;

use super::Error;
use super::setup::Setup;
use super::stage::Stage;
use crate::board::{Board, Quality};
use crate::render::{Destination, Renderer};
use crate::scene::{Content, Framing, Moment, Scene};
use crate::units::Time;

/// What an [`Offline`] player imitates.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// How the picture lies on the panel.
    pub framing: Framing,
    /// The limits to keep to. Without them, the board is detected.
    pub board: Option<Board>,
    /// The quality to keep to. Without one, it is the best that fits the board's memory.
    pub quality: Option<Quality>,
}

/// A player whose clock moves only when told to.
pub struct Offline {
    stage: Stage,
    /// What it draws with. After [`Offline::show`] it holds that frame.
    pub renderer: Renderer,
    wall_at_start: Timestamp,
}

impl Offline {
    /// `wall_at_start` is the wall clock at time zero.
    pub fn new(
        content: Content,
        destination: Destination,
        Conditions { framing, board, quality }: Conditions,
        wall_at_start: Timestamp,
    ) -> Result<Self, Error> {
        let renderer = Renderer::open(destination)?;
        let (gpu, size) = (renderer.gpu().info(), renderer.screen().size);
        let board = board.unwrap_or_else(|| Board::detect(Some(&gpu.renderer)));
        let setup = Setup { size, ..Setup::first(&content, size, framing, board, quality) };
        Ok(Self { stage: Stage::new(content, &setup, gpu, || {})?, renderer, wall_at_start })
    }

    /// The scene, as it was at the last moment shown.
    pub fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// Brings the picture to `now`, which must not go back. Returns whether that took a frame.
    pub fn show(&mut self, now: Time) -> Result<bool, Error> {
        let moment = Moment { now, wall: now.after(self.wall_at_start), live: false };
        // Each step is committed, because only that frees the pictures which a playlist passes on its way.
        loop {
            if let Some(commit) = self.stage.update(moment)? {
                self.renderer.accept(commit);
                self.renderer.catch_up(usize::MAX)?;
            }
            if !self.stage.scene.wait_for_worker() {
                return Ok(self.renderer.frame(now)?.is_some());
            }
        }
    }

    /// A live player would do nothing until then.
    pub fn next_change(&self) -> Time {
        self.stage.next_wake().min(self.renderer.next_change())
    }
}
