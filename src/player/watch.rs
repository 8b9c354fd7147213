//! Hears of changes to files, and knows which are still being written.

use std::ffi::OsStr;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};

use crate::show::Unfinished;

/// A file that is still open counts as whole once it has been left alone for this long.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Watch {
    /// Readable when [`Watch::drain`] has something to do.
    pub(super) inotify: OwnedFd,
    folders: FxHashMap<i32, PathBuf>,
    /// Those that have been written to and not closed, and when.
    open: FxHashMap<PathBuf, Instant>,
}

impl Watch {
    pub(super) fn new() -> io::Result<Self> {
        let inotify = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
        Ok(Self { inotify, folders: FxHashMap::default(), open: FxHashMap::default() })
    }

    /// Watches these paths, and no others. Returns whether that takes in a new folder, which may have changed unseen.
    pub(super) fn follow<'a>(&mut self, paths: impl Iterator<Item = &'a PathBuf>) -> bool {
        // Editors and `rsync` replace a file, and deployments a link, so it is the folders around them that are watched.
        let (mut wanted, mut seen) = (FxHashSet::default(), FxHashSet::default());
        for path in paths.filter_map(|path| std::path::absolute(path).ok()) {
            let links =
                path.ancestors().take_while(|part| seen.insert(part.to_path_buf())).filter(|part| part.is_symlink());
            let ends = links.flat_map(|link| [Some(link.to_owned()), link.canonicalize().ok()]).flatten();
            wanted.extend(
                ends.chain([path.clone()])
                    .filter_map(|end| Some(end.ancestors().skip(1).find(|it| it.is_dir())?.to_owned())),
            );
            wanted.extend(path.is_dir().then_some(path));
        }
        let changes = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE | WatchFlags::ATTRIB;
        let flags =
            changes | WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE | WatchFlags::MOVE_SELF | WatchFlags::DELETE_SELF;
        let add = |folder: PathBuf| Some((inotify::add_watch(&self.inotify, &folder, flags).ok()?, folder));
        let folders: FxHashMap<_, _> = wanted.into_iter().filter_map(add).collect();
        let before = std::mem::replace(&mut self.folders, folders);
        before
            .keys()
            .filter(|id| !self.folders.contains_key(id))
            .for_each(|&id| _ = inotify::remove_watch(&self.inotify, id));
        self.folders.keys().any(|id| !before.contains_key(id))
    }

    /// Reads all that the kernel has to say. Returns whether that was more than further writes to open files.
    pub(super) fn drain(&mut self) -> bool {
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let (mut events, mut has_changed) = (inotify::Reader::new(&self.inotify, &mut buffer), false);
        while let Ok(event) = events.next() {
            let name = event.file_name().map(|name| Path::new(OsStr::from_bytes(name.to_bytes())));
            let path = self.folders.get(&event.wd()).zip(name).map(|(folder, name)| folder.join(name));
            match path {
                Some(path) if event.events().contains(ReadFlags::MODIFY) => _ = self.open.insert(path, Instant::now()),
                Some(_) if event.events().contains(ReadFlags::ATTRIB) => has_changed = true,
                Some(path) => (_, has_changed) = (self.open.remove(&path), true),
                None => has_changed = true,
            }
        }
        has_changed
    }

    pub(super) fn unfinished(&mut self) -> Unfinished {
        self.open.retain(|_, written| written.elapsed() < PATIENCE);
        self.open.keys().filter_map(|path| path.metadata().ok()).map(|file| (file.dev(), file.ino())).collect()
    }
}
