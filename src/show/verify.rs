//! The slow checks, which playing leaves until a picture or font is needed.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::document::{Fault, Mention, Report, Severity, Span, quoted, quoted_path};
use crate::media::{Typesetter, verify_picture};

/// Each thread holds a whole decoded picture.
const MAX_THREADS: usize = 4;

/// Decodes each file once, and reports a bad one where it is first named.
pub(super) fn pictures(named: &[(Arc<Path>, Mention)], report: &Report) {
    let mut seen = FxHashSet::default();
    let distinct: Vec<_> = named.iter().filter(|(path, _)| seen.insert(path)).collect();
    let next = AtomicUsize::new(0);
    let (failed, failures) = std::sync::mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS) {
            scope.spawn(|| {
                for &picture in iter::from_fn(|| distinct.get(next.fetch_add(1, Ordering::Relaxed))) {
                    if let Err(error) = verify_picture(&picture.0) {
                        failed.send((picture, error)).expect("the receiver outlives the scope");
                    }
                }
            });
        }
    });
    let mut failures: Vec<_> = failures.try_iter().collect();
    failures.sort_by_key(|((path, _), _)| path);
    for ((path, mention), error) in failures {
        let fault = Fault::bare(format!("cannot show {}: {error}", quoted_path(path)));
        report.add(Severity::Error, *mention, fault);
    }
}

pub(super) fn fonts(named: &FxHashMap<Arc<str>, Span>, report: &Report) {
    let mut typesetter = None;
    for (families, span) in named {
        if !typesetter.get_or_insert_with(Typesetter::new).has_font(families) {
            let message = format!("the font {} is not installed", quoted(families));
            report.warning(*span, Fault::new(message, "install it, or name a family that `fc-list : family` prints"));
        }
    }
}
