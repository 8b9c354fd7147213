//! Frames at chosen moments, with all media loaded, on the calling thread.

use jiff::Timestamp;

use super::setup::Setup;
use super::stage::Stage;
use super::{Error, TouchPanel, Urgency};
use crate::board::{Board, Quality};
use crate::input::Report;
use crate::render::{Destination, Renderer};
use crate::scene::{Content, Framing, Moment, Order, Scene, Signal};
use crate::units::{Time, UVec2};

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
    /// What it draws with. After [`Offline::show`] it holds that frame, at the size that its quality draws.
    pub renderer: Renderer,
    content: Content,
    destination: Destination,
    panel: UVec2,
    setup: Setup,
    wall_at_start: Timestamp,
    rehearses: bool,
}

impl Offline {
    /// `wall_at_start` is the wall clock at time zero.
    pub fn new(
        content: Content,
        destination: Destination,
        Conditions { framing, board, quality }: Conditions,
        wall_at_start: Timestamp,
    ) -> Result<Self, Error> {
        let mut renderer = Renderer::open(destination.clone())?;
        let panel = renderer.screen().size;
        let board = board.unwrap_or_else(|| Board::detect(Some(&renderer.gpu().info().renderer)));
        Error::unless_drawable(panel, &board)?;
        let setup = Setup::first(&content, panel, framing, board, quality);
        if setup.size != panel {
            renderer = open(destination.clone(), setup.size)?;
        }
        let stage = Stage::new(content.clone(), &setup, renderer.gpu().info(), || {})?;
        Ok(Self { stage, renderer, content, destination, panel, setup, wall_at_start, rehearses: false })
    }

    /// Compiles shaders ahead of need, as a live player does. Call it before the first frame.
    pub fn rehearse(&mut self) -> Result<(), Error> {
        self.rehearses = true;
        Ok(self.renderer.rehearse_still_shaders()?)
    }

    /// Makes it no failure to have nothing to show, as [`Offline::set_content`] may bring more.
    pub fn expect_more(&mut self) {
        self.stage.may_be_empty = true;
    }

    /// The size of the panel, to which a display would scale the frames.
    pub fn panel(&self) -> UVec2 {
        self.panel
    }

    /// The board whose limits it keeps to.
    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    /// What it has given up so far.
    pub fn quality(&self) -> Quality {
        self.setup.quality
    }

    /// The most bytes that it has taken on the GPU at this quality, as the budget counts them.
    pub fn peak_memory(&self) -> usize {
        self.stage.peak()
    }

    /// The scene, as it was at the last moment shown.
    pub fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// Plays `content` from `now` on, in place of the last. What the two share plays on.
    pub fn set_content(&mut self, content: Content, now: Time) {
        self.content = content.clone();
        self.stage.set_content(
            content,
            Moment { now, wall: now.after(self.wall_at_start), live: false },
            Urgency::Leisure,
        );
    }

    /// Takes in what a device has reported, through `panel`. Its time is the show's, and must not go back.
    pub fn input(&mut self, report: &Report, panel: &TouchPanel) {
        let event = panel.locate(report, &self.stage.scene);
        self.stage.scene.input(&event, report.time);
    }

    /// See [`Scene::order`].
    pub fn order(&mut self, order: Order) {
        self.stage.scene.order(order);
    }

    /// See [`Scene::take_signals`].
    pub fn take_signals(&mut self) -> Vec<Signal> {
        self.stage.scene.take_signals()
    }

    /// Brings the picture to `now`, which must not go back. Returns whether that took a frame.
    pub fn show(&mut self, now: Time) -> Result<bool, Error> {
        self.advance(now)?;
        self.renderer.playhead().into_iter().for_each(|playhead| playhead.await_videos(now));
        Ok(self.renderer.frame(now)?.is_some())
    }

    /// The same, but for drawing the frame.
    pub fn advance(&mut self, now: Time) -> Result<(), Error> {
        let moment = Moment { now, wall: now.after(self.wall_at_start), live: false };
        loop {
            let played = self.stage.settle(moment, |commit| {
                self.renderer.accept(commit);
                Ok(self.renderer.catch_up(usize::MAX)?)
            });
            match (played, self.setup.leaner()) {
                (Err(Error::OverBudget { .. }), Some(leaner)) => {
                    self.renderer = open(self.destination.clone(), leaner.size)?;
                    self.stage = Stage::new(self.content.clone(), &leaner, self.renderer.gpu().info(), || {})?;
                    self.setup = leaner;
                    if self.rehearses {
                        self.rehearse()?;
                    }
                }
                (played, _) => return played,
            }
        }
    }

    /// A live player would do nothing until then.
    pub fn next_change(&self) -> Time {
        self.stage.next_wake().min(self.renderer.next_change())
    }
}

fn open(destination: Destination, size: UVec2) -> Result<Renderer, Error> {
    Ok(Renderer::open(match destination {
        Destination::Headless { buffers, .. } => Destination::Headless { size, buffers },
        other => other,
    })?)
}
