use rustc_hash::FxHashMap;

use crate::graph::Window;
use crate::units::{Rect, Region, Time};

/// Where two plans differ. That depends on the moment, since some things show only for a while.
#[derive(Debug, Default)]
pub struct Damage(FxHashMap<Window, Region>);

impl Damage {
    /// Whether they never differ.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The pixels in which they can differ at `time`.
    pub fn at(&self, time: Time) -> Region {
        let mut all = Region::default();
        self.0.iter().filter(|(window, _)| window.holds(time)).for_each(|(_, region)| all.add_region(region));
        all
    }

    pub(super) fn join(&mut self, other: &Self) {
        other.0.iter().for_each(|(&window, region)| self.0.entry(window).or_default().add_region(region));
    }

    /// Something has come, gone or changed.
    pub(super) fn add(&mut self, rect: Rect, shown: Window) {
        if !rect.is_empty() && shown.start < shown.end {
            self.0.entry(shown).or_default().add(rect);
        }
    }

    /// Something is the same but for when it shows.
    pub(super) fn add_rescheduled(&mut self, rect: Rect, before: Window, after: Window) {
        for (one, other) in [(before.start, after.start), (before.end, after.end)] {
            self.add(rect, Window { start: one.min(other), end: one.max(other) });
        }
    }
}
