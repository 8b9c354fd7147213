use super::Error;
use crate::batch::{Batcher, Commit};
use crate::board::{Board, Quality};
use crate::gpu::Info;
use crate::scene::{Content, Framing, Moment, Panel, Scene};
use crate::units::{Time, UVec2};

/// What a scene is compiled for.
#[derive(Clone, Debug)]
pub(super) struct Setup {
    /// The pixels that are drawn, which at a low quality are fewer than the screen's.
    pub(super) size: UVec2,
    pub(super) framing: Framing,
    /// Its memory is this screen's part of the whole.
    pub(super) board: Board,
    pub(super) quality: Quality,
}

/// The main thread's part: a scene, and the batcher that compiles it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    batcher: Batcher,
    has_committed: bool,
}

impl Stage {
    pub(super) fn new(
        content: Content,
        setup: &Setup,
        gpu: &Info,
        wake: impl Fn() + Clone + Send + 'static,
    ) -> Result<Self, Error> {
        let max_texture_side = gpu.max_texture_side.min(setup.board.max_texture_side);
        let panel = Panel { size: setup.size, framing: setup.framing, max_texture_side, quality: setup.quality };
        let batcher = Batcher::new(panel.size, panel.max_texture_side);
        Ok(Self { scene: Scene::new(content, panel, wake)?, batcher, has_committed: false })
    }

    /// A new plan, if the last is out of date. The first comes only when the scene is complete.
    pub(super) fn update(&mut self, moment: Moment) -> Result<Option<Commit>, Error> {
        let complete = self.scene.update(moment);
        if !(complete || self.has_committed) || !self.batcher.is_due(self.scene.graph(), moment.now) {
            return Ok(None);
        }
        let is_first = !std::mem::replace(&mut self.has_committed, true);
        let graph = self.scene.graph();
        if is_first && self.scene.has_failed() && graph.extent(graph.root()).is_empty() {
            return Err(Error::NothingToShow);
        }
        let changes = self.scene.take_changes();
        Ok(Some(self.batcher.compile(self.scene.graph(), moment.now, changes)))
    }

    /// When the next update is due, if nothing loads before.
    pub(super) fn next_wake(&self) -> Time {
        self.scene.next_wake().min(self.batcher.rebase_at())
    }
}
