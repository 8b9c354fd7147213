//! Sources that are files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rustix::fs::{Mode, OFlags};

use super::MAX_MEBIBYTES;
use super::age::Birth;
use super::format::Content;
use super::held::Keeper;
use super::trouble::Trouble;
use crate::document::suggest;

/// What changes when a file does, or when it becomes readable.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    inode: u64,
    size: u64,
    changed: (i64, i64),
    modified: Timestamp,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let found = path.metadata().ok()?;
        let modified = found.modified().ok().and_then(|time| time.try_into().ok()).unwrap_or_default();
        Some(Self { inode: found.ino(), size: found.len(), changed: (found.ctime(), found.ctime_nsec()), modified })
    }
}

pub(super) struct FileSource {
    pub(super) path: PathBuf,
    pub(super) keeper: Keeper,
    stamp: Option<Stamp>,
}

impl FileSource {
    pub(super) fn open(path: PathBuf, keeper: Keeper) -> Self {
        let mut source = Self { stamp: Stamp::of(&path), path, keeper };
        source.take(Birth::at(source.stamp.map(|stamp| stamp.modified).unwrap_or_default()));
        source
    }

    pub(super) fn reread(&mut self) {
        let stamp = Stamp::of(&self.path);
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.take(Birth::now());
        }
    }

    fn take(&mut self, birth: Birth) {
        match read(&self.path) {
            // Someone is writing it, and the next look will find that it has changed again.
            Ok(_) if Stamp::of(&self.path) != self.stamp => {}
            Ok(bytes) => self.keeper.offer(Content::of_file(&self.path, bytes), Default::default(), birth),
            Err(trouble) => self.keeper.fail(trouble),
        }
    }
}

/// The whole of a file that is within the limit.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Trouble> {
    let unreadable = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => Trouble::new(
            "the file does not exist",
            near_name(path).unwrap_or_else(|| "paths are relative to the show file".to_owned()),
        ),
        _ => Trouble::new(format!("the file cannot be read: {error}"), "check the path and its permissions"),
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Trouble::new("it is not a file", "name a file, not a folder, pipe or device"));
    } else if metadata.len() > MAX_MEBIBYTES << 20 {
        return Err(Trouble::too_large(MAX_MEBIBYTES));
    }
    // Should a pipe have taken the file's place since, it must not hold the thread.
    let opened = rustix::fs::open(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty());
    let file = File::from(opened.map_err(|error| unreadable(error.into()))?);
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    file.take(MAX_MEBIBYTES << 20).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn near_name(path: &Path) -> Option<String> {
    let entries = Path::new(".").join(path.parent()?).read_dir().ok()?.flatten().take(10_000);
    let names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    suggest::near_spelling(path.file_name()?.to_str()?, &names)
}
