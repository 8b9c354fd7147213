//! What a show would ask of a board, worked out with no GL.
//!
//! `occasions` chooses times of day and `tour` moments, `walk` compiles the show at each, and `frame` reckons what
//! drawing it takes.

mod frame;
mod occasions;
mod tour;
mod walk;

use jiff::Timestamp;

use super::setup::Setup;
use super::{Conditions, Error};
use crate::board::{Board, Quality};
use crate::scene::{Content, Label};
use crate::units::{Time, UVec2};
use tour::Tour;

/// That of the screen, unless half is given up.
const FRAME_RATE: f64 = 60.0;

/// The most that a show needs of one thing.
#[derive(Clone, Debug, Default)]
pub struct Need {
    /// In bytes, or in pixels or vertices a frame.
    pub peak: f64,
    /// What the board has, in the same unit.
    pub budget: f64,
    /// When the peak comes.
    pub at: Time,
    /// The item that needs most, and how much.
    pub costliest: Option<(Label, f64)>,
}

impl Need {
    /// Whether the board has less.
    pub fn is_over(&self) -> bool {
        self.peak > self.budget
    }
}

/// What a show needs at one quality.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// The quality.
    pub quality: Quality,
    /// GPU memory, with the screen's buffers and without the picture cache.
    pub memory: Need,
    /// Pixels shaded.
    pub fill: Need,
    /// Vertices shaded.
    pub geometry: Need,
    /// Whether anything moves. If not, fill and geometry are those of a whole frame, which may take its time.
    pub moves: bool,
}

impl Needs {
    /// Whether frames would come late.
    pub fn is_slow(&self) -> bool {
        self.moves && (self.fill.is_over() || self.geometry.is_over())
    }

    fn against(mut self, board: &Board, quality: Quality) -> Self {
        let rate = if quality < Quality::HalfRate { FRAME_RATE } else { FRAME_RATE / 2.0 };
        (self.quality, self.memory.budget) = (quality, board.memory as f64);
        (self.fill.budget, self.geometry.budget) = (board.pixels_per_second / rate, board.vertices_per_second / rate);
        self
    }
}

/// How a show would fare on a board.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// At full quality, or at the one that is pinned.
    pub wanted: Needs,
    /// At the quality at which the board would end up. Pictures shrink if memory is still short there.
    pub played: Needs,
    /// Where the walk ended, if the playlists were too long for a whole pass.
    pub cut_short_at: Option<Time>,
}

/// Walks one pass of the show on a panel of that size, for each of its schedules. It decodes the pictures that it meets.
pub fn estimate(content: &Content, panel: UVec2, conditions: Conditions) -> Result<Estimate, Error> {
    let Conditions { framing, board, quality: pinned } = conditions;
    let board = board.unwrap_or_else(|| Board::detect(None));
    Error::unless_drawable(panel, &board)?;
    let walls = occasions::occasions(content, Timestamp::now());
    let tours: Vec<_> = walls.into_iter().map(|wall| Tour::of(content, wall)).collect();
    let needs_at = |quality: Quality| {
        let boundless = Board { memory: usize::MAX, ..board.clone() };
        let setup = Setup::first(content, panel, framing, boundless, Some(quality));
        Ok::<_, Error>(walk::walk(content, &setup, &tours)?.against(&board, quality))
    };
    let wanted = needs_at(pinned.unwrap_or_default())?;
    let first = Setup::first(content, panel, framing, board.clone(), pinned);
    let mut played = wanted.clone();
    while let Some(lower) = played.quality.lower().filter(|_| pinned.is_none()) {
        let now = Setup { size: played.quality.drawn_size(panel), quality: played.quality, ..first.clone() };
        let is_short = now.leaner().is_some() && (played.memory.is_over() || played.quality < first.quality);
        played = match (is_short || played.is_slow(), now.leaner()) {
            (false, _) => break,
            (true, Some(_)) => needs_at(lower)?,
            // The same pixels are drawn.
            (true, None) => played.against(&board, lower),
        };
    }
    Ok(Estimate { wanted, played, cut_short_at: tours.iter().find_map(|tour| tour.cut_short_at) })
}
