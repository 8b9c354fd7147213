//! Entries that take turns.
//!
//! A `programme` says what there is, its `timetable` which entry plays when, and a `run` follows that on one screen.
//! An entry is built and loaded ahead of its turn, and `cues` puts it into the graph with the time at which it is to
//! appear. The change itself is then the render thread's, and needs nothing from this one.

mod booking;
mod crossfade;
pub(in crate::scene) mod cues;
mod entry;
mod matching;
mod pan_zoom;
mod period;
mod programme;
mod run;
mod shuffle;
mod timetable;
mod turn;

use std::sync::{Arc, Mutex};

use jiff::Timestamp;

pub use entry::{Effect, Entry, Transition};
pub use programme::Programme;

use crate::scene::{Command, Context, ItemKind, Painter, Unready};
use crate::units::Time;
use run::{Bookmark, Run};
use timetable::Timetable;

/// Shows its entries in turn, for ever.
#[derive(Clone, Debug, Default)]
pub struct Playlist {
    programme: Arc<Programme>,
    /// Shared by its clones, so that a screen that joins takes up where the others are.
    bookmark: Arc<Mutex<Option<Bookmark>>>,
}

impl PartialEq for Playlist {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.programme, &other.programme) || self.programme == other.programme
    }
}

impl Playlist {
    /// Starts with the first entry that is due.
    pub fn new(programme: Programme) -> Self {
        Self { programme: Arc::new(programme), bookmark: Arc::default() }
    }

    /// What it plays.
    pub fn programme(&self) -> &Programme {
        &self.programme
    }

    /// All of its entries, as they were written.
    pub fn entries(&self) -> &[Entry] {
        self.programme.entries()
    }

    /// The entries that are due at `wall`, in the order of the first pass.
    pub fn first_pass(&self, wall: Timestamp) -> Vec<&Entry> {
        let order = Timetable::new(self.programme.clone(), wall).first_pass(Time::ZERO);
        order.into_iter().map(|entry| &self.entries()[entry]).collect()
    }
}

impl ItemKind for Playlist {
    fn name(&self) -> &'static str {
        "playlist"
    }

    fn detail(&self) -> String {
        format!("{} entries", self.entries().len())
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let state = painter.state::<Option<Run>>();
        let mut run = state.borrow_mut();
        if let Some(over) = run.take_if(|run| !run.can_go_on(self, painter)) {
            over.end(painter);
        }
        run.get_or_insert_with(|| Run::new(self, painter)).paint(self, painter)
    }

    fn obey(&self, context: &mut Context<'_>, command: &Command) -> bool {
        context.state::<Option<Run>>().borrow_mut().as_mut().is_some_and(|run| run.hear(command))
    }
}
