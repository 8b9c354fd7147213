//! One evaluation: what it may still spend, and what it has read.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use minijinja::Value;

use super::cell::text_of;
use super::clock::Clock;
use super::failure::{Failure, Outcome};
use super::missing::Lookups;
use super::program::Form;
use super::world::{Globals, Scope};

/// A step is about one operator, filter, element of a list, or 16 bytes of text.
pub(super) const MAX_STEPS: usize = 1_000_000;
pub(super) const MAX_TEXT_BYTES: usize = 1_000_000;
pub(super) const MAX_DEPTH: usize = 100;
const BYTES_PER_STEP: usize = 16;

/// A name, and the fields and positions that a template spells out after it: `news[0].title`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    pub(super) name: String,
    pub(super) keys: Vec<Value>,
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) globals: Arc<Globals>,
    pub(super) scope: Scope,
    pub(super) clock: Clock,
    form: Form,
    /// Every path in the template.
    pub(super) paths: Arc<[Path]>,
    steps: AtomicUsize,
    log: Mutex<Log>,
}

#[derive(Debug, Default)]
pub(super) struct Log {
    /// The positions of the paths that were read.
    pub(super) reads: BTreeSet<usize>,
    pub(super) lookups: Lookups,
    pub(super) printed_bytes: usize,
}

impl Run {
    pub(super) fn new(globals: Arc<Globals>, scope: Scope, paths: Arc<[Path]>, form: Form) -> Self {
        let clock = Clock::new(globals.now, globals.zone.clone());
        Self { globals, scope, clock, form, paths, steps: AtomicUsize::new(0), log: Mutex::default() }
    }

    pub(super) fn log(&self) -> MutexGuard<'_, Log> {
        crate::sync::lock(&self.log)
    }

    /// For a row that a filter is choosing or sorting. In a `for_each`, one that fails is reported and left out.
    pub(super) fn spare_others<T>(&self, row: Outcome<T>) -> Outcome<Option<T>> {
        match row {
            Err(failure) if self.form == Form::Expression => {
                // This fails in its turn if the cause was running out of steps.
                self.spend(100)?;
                self.log().lookups.left_out.get_or_insert(failure);
                Ok(None)
            }
            row => row.map(Some),
        }
    }

    pub(super) fn steps(&self) -> usize {
        self.steps.load(Relaxed)
    }

    /// Call this before the work, so that too much of it is never begun.
    pub(super) fn spend(&self, steps: usize) -> Outcome<()> {
        let total = self.steps().saturating_add(steps);
        if total > MAX_STEPS {
            let help = "make its loops and lists shorter, or prepare the data at its source";
            return Err(Failure::new("the template takes more than 1,000,000 steps", help));
        }
        self.steps.store(total, Relaxed);
        Ok(())
    }

    /// Pays for handling one value. Even asking whether long text is blank takes time.
    pub(super) fn touch(&self, value: &Value) -> Outcome<()> {
        self.spend(1 + text_of(value).map_or(0, str::len) / (4 * BYTES_PER_STEP))
    }

    /// Pays for reading text.
    pub(super) fn scan(&self, bytes: usize) -> Outcome<()> {
        self.spend(bytes / BYTES_PER_STEP)
    }

    /// Pays for making text.
    pub(super) fn allot(&self, bytes: usize) -> Outcome<()> {
        if bytes > MAX_TEXT_BYTES { Err(too_long()) } else { self.scan(bytes) }
    }
}

pub(super) fn too_long() -> Failure {
    Failure::new("the template makes text of more than 1,000,000 bytes", "use a part of it, such as `news[:20]`")
}

pub(super) fn too_deep() -> Failure {
    Failure::new("the template nests more than 100 deep", "split it up with `{% set %}`, and keep its lists flat")
}
