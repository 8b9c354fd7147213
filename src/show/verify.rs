//! The slow checks, which playing leaves until a picture is needed.

use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

use crate::document::{Fault, quoted_path};
use crate::media::verify_picture;

/// Each thread holds a whole decoded picture.
const MAX_THREADS: usize = 4;

/// Decodes each file. Gives the index and the fault of each that is bad, in order.
pub(super) fn pictures(paths: &[&Path]) -> Vec<(usize, Fault)> {
    let next = AtomicUsize::new(0);
    let (failed, failures) = std::sync::mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS).min(paths.len()) {
            scope.spawn(|| {
                for index in
                    iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < paths.len())
                {
                    if let Err(error) = verify_picture(paths[index]) {
                        failed.send((index, error.to_string())).expect("the receiver outlives the scope");
                    }
                }
            });
        }
    });
    let mut failures: Vec<_> = failures.try_iter().collect();
    failures.sort();
    failures.into_iter().map(|(index, cause)| (index, cannot_show(paths[index], &cause))).collect()
}

pub(super) fn cannot_show(path: &Path, cause: &str) -> Fault {
    Fault::bare(format!("cannot show {}: {cause}", quoted_path(path)))
}
