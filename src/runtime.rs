//! Runs a scene: in real time on the main loop, or at chosen moments. Both go through the same steps.

mod estimate;
mod live;
mod offline;
mod setup;
mod stage;
mod touch_panel;

pub use estimate::{Estimate, Need, Needs, estimate};
pub use live::{Health, Options, Place, Sign, Supervisor, Update, Updates, hold_signals, play, probe};
pub use offline::{Conditions, Offline};
pub use stage::Urgency;
pub use touch_panel::TouchPanel;

use crate::board::Board;
use crate::render;
use crate::units::UVec2;

/// A scene could not be run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Drawing failed.
    #[error(transparent)]
    Render(#[from] render::Error),
    /// Files failed to load, and nothing else was to be shown.
    #[error("nothing is left to show; `placard check` lists the files that cannot be used")]
    NothingToShow,
    /// The show needs more GPU memory than the board has for it. A lower quality may fit.
    #[error("the show needs {} MiB of GPU memory, and the board has {} MiB for it", needed.div_ceil(1 << 20), budget >> 20)]
    OverBudget {
        /// In bytes.
        needed: usize,
        /// In bytes.
        budget: usize,
    },
    /// The panel is beyond the board's limit.
    #[error("{}x{} is too large for {board}, which draws at most {limit} pixels a side; choose a smaller size", size.x, size.y)]
    TooLarge {
        /// The panel's size.
        size: UVec2,
        /// The board's name.
        board: String,
        /// The longest side possible.
        limit: u32,
    },
    /// A thread could not be started.
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
    /// The main loop could not be set up or run.
    #[error("the main loop failed: {0}")]
    Loop(#[from] calloop::Error),
}

impl Error {
    fn unless_drawable(size: UVec2, board: &Board) -> Result<(), Self> {
        let limit = board.max_texture_side;
        if size.max_element() > limit { Err(Self::TooLarge { size, board: board.name.clone(), limit }) } else { Ok(()) }
    }
}
