use super::Error;
use super::setup::Setup;
use crate::batch::{Batcher, Commit};
use crate::gpu::Info;
use crate::scene::{Content, Moment, Scene};
use crate::units::Time;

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
        let panel = setup.panel(gpu.max_texture_side);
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
