use super::Error;
use super::setup::Setup;
use crate::batch::{Batcher, Commit, Piece};
use crate::gpu::Info;
use crate::resource::Tally;
use crate::scene::{Content, Moment, Scene};
use crate::units::Time;

/// Enough for a short playlist. A long one would fill any cache and gain little.
const LARGEST_CACHE: usize = 32 << 20;
/// An animated picture may take one part in so many of the budget, so that it does not make a whole show give way.
const ANIMATION_SHARE: usize = 4;
/// New content is held back this long at most if a new item would be missing.
const LONGEST_HOLD: Time = Time::from_millis(5000);

/// How long new content is held back while anything loads, so that it appears as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Nobody is waiting for it.
    #[default]
    Leisure,
    /// It answers a visitor.
    Answer,
    /// It only brings rows that a moving list is about to need.
    Supply,
}

impl Urgency {
    fn hold(self) -> Time {
        Time::from_millis([500, 50, 0][self as usize])
    }
}

/// The main thread's part: a scene, the batcher that compiles it, and the tally of what that takes on the GPU.
pub(super) struct Stage {
    pub(super) scene: Scene,
    /// Whether to play on with nothing to show.
    pub(super) may_be_empty: bool,
    batcher: Batcher,
    tally: Tally,
    budget: usize,
    largest_cache: usize,
    /// Whether a lower quality would save memory.
    can_step_down: bool,
    /// A commit that did not fit. The plan before it plays on while its pictures shrink.
    held: Option<Commit>,
    peak: usize,
    has_committed: bool,
    /// Until new content has been committed: the end of the wait for it, and of that for new items in it.
    holds: Option<[Time; 2]>,
}

impl Stage {
    pub(super) fn new(
        content: Content,
        setup: &Setup,
        gpu: &Info,
        wake: impl Fn() + Clone + Send + 'static,
    ) -> Result<Self, Error> {
        Self::with_limit(content, setup, gpu.max_texture_side, wake)
    }

    pub(super) fn with_limit(
        content: Content,
        setup: &Setup,
        max_texture_side: u32,
        wake: impl Fn() + Clone + Send + 'static,
    ) -> Result<Self, Error> {
        Error::unless_drawable(setup.size, &setup.board)?;
        let panel = setup.panel(&content, max_texture_side);
        Ok(Self {
            scene: Scene::new(content, panel, wake)?.limit_animations(setup.board.memory / ANIMATION_SHARE),
            may_be_empty: false,
            batcher: Batcher::new(panel.size, panel.max_texture_side),
            tally: Tally::new(setup.size),
            budget: setup.board.memory,
            largest_cache: LARGEST_CACHE,
            can_step_down: setup.leaner().is_some(),
            held: None,
            peak: 0,
            has_committed: false,
            holds: None,
        })
    }

    /// Keeps no picture that is out of use, so that its peak is what the show needs.
    pub(super) fn without_cache(self) -> Self {
        Self { largest_cache: 0, ..self }
    }

    pub(super) fn set_content(&mut self, content: Content, moment: Moment, urgency: Urgency) {
        self.scene.set_content(content, moment);
        let [short, long] = self.holds.get_or_insert([Time::NEVER; 2]);
        (*short, *long) = ((moment.now + urgency.hold()).min(*short), (moment.now + LONGEST_HOLD).min(*long));
    }

    /// Whether the graph has changes that wait for something to load.
    pub(super) fn is_holding_back(&self) -> bool {
        self.batcher.is_due(self.scene.graph(), self.scene.moment().now) || self.scene.is_loading()
    }

    /// The pieces of the plan that has just been compiled, at `now`.
    pub(super) fn census(&self, now: Time) -> Vec<Vec<Piece>> {
        self.batcher.census(self.scene.graph(), now)
    }

    /// A new plan, if the last is out of date. The first comes only when the scene is complete.
    ///
    /// After [`Error::OverBudget`] the stage is of no more use.
    pub(super) fn update(&mut self, moment: Moment) -> Result<Option<Commit>, Error> {
        loop {
            let was_held = self.held.is_some();
            let Some(mut commit) = self.compile(moment)? else { return Ok(None) };
            let needed = self.make_room(&mut commit);
            if needed > self.budget && self.can_step_down {
                return Err(Error::OverBudget { needed, budget: self.budget });
            }
            if needed <= self.budget || !self.give_way(needed - self.budget, was_held) {
                self.admit(&commit, needed);
                return Ok(Some(commit));
            }
            self.held = Some(commit);
        }
    }

    /// Updates until all that `moment` needs has loaded.
    ///
    /// Each step is committed, because only that frees the pictures which a playlist passes on its way.
    pub(super) fn settle(
        &mut self,
        moment: Moment,
        mut take: impl FnMut(Commit) -> Result<(), Error>,
    ) -> Result<(), Error> {
        loop {
            self.update(moment)?.map(&mut take).transpose()?;
            if !self.scene.wait_for_worker() {
                return Ok(());
            }
        }
    }

    /// When the next update is due, if nothing loads before.
    pub(super) fn next_wake(&self) -> Time {
        let rebase_at = if self.held.is_some() || self.scene.awaits_return() || self.scene.is_rearranging() {
            Time::NEVER
        } else {
            self.batcher.rebase_at()
        };
        let Some(holds) = self.holds else { return self.scene.next_wake().min(rebase_at) };
        let ends = holds.into_iter().filter(|&end| end > self.scene.moment().now);
        ends.fold(self.scene.next_wake(), Time::min)
    }

    /// The most bytes that the commits so far have taken on the GPU, with the screen's buffers.
    pub(super) fn peak(&self) -> usize {
        self.peak
    }

    fn compile(&mut self, moment: Moment) -> Result<Option<Commit>, Error> {
        let complete = self.scene.update(moment);
        self.holds = self.holds.filter(|ends| self.scene.is_loading() && moment.now < ends[usize::from(!complete)]);
        let is_due = self.held.is_some() || self.batcher.is_due(self.scene.graph(), moment.now);
        let waits = self.scene.is_awaiting()
            || self.scene.awaits_return()
            || self.scene.is_rearranging()
            || self.holds.is_some();
        if !(complete || self.has_committed) || !is_due || waits {
            return Ok(None);
        }
        if !(self.has_committed || self.may_be_empty) && self.scene.has_failed() {
            return Err(Error::NothingToShow);
        }
        let changes = self.scene.take_changes();
        let commit = self.batcher.compile(self.scene.graph(), moment.now, changes);
        Ok(Some(match self.held.take() {
            Some(held) => held.followed_by(commit),
            None => commit,
        }))
    }

    /// Drops as much of the cache as `commit` needs, and gives the most bytes taken on the way to its plan.
    fn make_room(&mut self, commit: &mut Commit) -> usize {
        loop {
            let (needed, cached) = (self.tally.trim(&mut commit.changes), self.scene.cached_bytes());
            if needed <= self.budget || cached == 0 {
                return needed;
            }
            self.scene.trim_cache(cached.saturating_sub(needed - self.budget));
            commit.changes.append(self.scene.take_changes());
        }
    }

    /// Returns false if nothing more can be saved.
    fn give_way(&mut self, excess: usize, has_waited: bool) -> bool {
        // The rest of an entry's pictures come first, so that all shrink alike.
        !has_waited && self.scene.await_loading()
            || self.scene.give_way(excess, |texture| self.tally.is_in_use(texture))
    }

    fn admit(&mut self, commit: &Commit, needed: usize) {
        if needed > self.budget && self.peak <= self.budget {
            let excess = Error::OverBudget { needed, budget: self.budget };
            tracing::warn!("{excess}; trying all the same, as nothing is left to give up");
        }
        (self.peak, self.has_committed) = (self.peak.max(needed), true);
        self.tally.enter(&commit.changes, commit.plan.textures());
        let in_use = self.tally.total().saturating_sub(self.scene.cached_bytes());
        // Only half, since a driver that needs contiguous memory cannot use every gap.
        self.scene.set_cache_size((self.budget.saturating_sub(in_use) / 2).min(self.largest_cache));
    }
}
