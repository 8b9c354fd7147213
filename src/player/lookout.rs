//! Watches the shows that could not be played, until one can.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use crate::show;

const PERIOD: Duration = Duration::from_secs(3);
const MOST_FILES: usize = 10_000;

/// Its thread ends when a show is mended, or when this is dropped.
pub(super) struct Lookout {
    thread: JoinHandle<()>,
    _until_dropped: Sender<()>,
}

impl Lookout {
    pub(super) fn start(paths: Vec<PathBuf>) -> io::Result<Self> {
        let (_until_dropped, dropped) = mpsc::channel();
        let mut shows: Vec<_> = paths.into_iter().map(|path| Broken { path, files: None, is_tried: false }).collect();
        let watch = move || {
            while !shows.iter_mut().any(Broken::is_mended) {
                let Err(RecvTimeoutError::Timeout) = dropped.recv_timeout(PERIOD) else { return };
            }
        };
        Ok(Self { thread: thread::Builder::new().name("lookout".into()).spawn(watch)?, _until_dropped })
    }

    pub(super) fn has_seen_one_mended(&self) -> bool {
        self.thread.is_finished()
    }
}

struct Broken {
    path: PathBuf,
    files: Option<Vec<[i64; 2]>>,
    /// Whether it has failed to load with these files.
    is_tried: bool,
}

impl Broken {
    /// Tries only files that have stopped changing, so that a folder is not taken in the middle of a copy.
    fn is_mended(&mut self) -> bool {
        let files = Some(change_times(&self.path));
        if self.files != files {
            (self.files, self.is_tried) = (files, false);
            return false;
        }
        !std::mem::replace(&mut self.is_tried, true) && show::load(&self.path).is_ok()
    }
}

fn change_times(path: &Path) -> Vec<[i64; 2]> {
    let entries = WalkDir::new(path).follow_links(true).into_iter().take(MOST_FILES).flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| [file.ctime(), file.ctime_nsec()]).collect()
}
