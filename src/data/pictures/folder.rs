//! Where fetched pictures are kept.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::Access;
use tempfile::TempDir;

use crate::data::format;
use crate::data::shelf;
use crate::data::signal::Signal;
use crate::data::trouble::Trouble;
use crate::media::{self, PictureFile};
use crate::store;

/// The number is the version of the folder's format.
const NAME: &str = "pictures-1";
const BUDGET_MEBIBYTES: u64 = 256;

pub(super) struct Folder {
    lasting: Option<PathBuf>,
    /// Locked while a picture is being put away, so that the budget holds.
    temporary: Signal<Temporary>,
}

/// Stands in where there is no store, or none that can be written.
#[derive(Default)]
enum Temporary {
    #[default]
    Unmade,
    Made(TempDir),
    Removed,
}

impl Folder {
    pub(super) fn new(store: Option<&Path>) -> Self {
        Self { lasting: store.map(|store| store.join(NAME)), temporary: Signal::default() }
    }

    /// A picture from an earlier run.
    pub(super) fn find(&self, name: &str) -> Option<PictureFile> {
        in_use(&self.lasting.as_ref()?.join(name)).ok()
    }

    /// Puts `bytes` in place of the picture `name`, if they are a picture.
    pub(super) fn keep(
        &self,
        name: &str,
        bytes: &[u8],
        is_in_use: impl Fn(&str) -> bool,
    ) -> Result<PictureFile, Trouble> {
        let unstored = |error: io::Error| {
            Trouble::new(format!("the picture cannot be stored: {error}"), "check the state folder and the disk")
        };
        let mut temporary = self.temporary.lock();
        let folder = self.writable(&mut temporary).map_err(unstored)?;
        let path = folder.join(name);
        if fs::read(&path).is_ok_and(|kept| kept == bytes) {
            return in_use(&path).map_err(unstored);
        }
        format::refuse_web_page(bytes)?;
        let replaced = path.metadata().map_or(0, |kept| kept.len());
        if !shelf::prune(&folder, (BUDGET_MEBIBYTES << 20) + replaced - bytes.len() as u64, is_in_use) {
            let message = format!("the show's pictures by URL take more than {BUDGET_MEBIBYTES} MiB");
            return Err(Trouble::new(message, "use fewer or smaller ones"));
        }
        let untested = folder.join(".untested");
        store::write(&untested, bytes).map_err(unstored)?;
        if let Err(error) = media::count_pages(&untested) {
            _ = fs::remove_file(untested);
            return Err(Trouble::new(error.to_string(), "the URL must lead to the picture itself"));
        }
        fs::rename(untested, &path).and_then(|()| in_use(&path)).map_err(unstored)
    }

    /// Removes a temporary folder now, since the process may end before the threads that share this do.
    pub(super) fn close(&self) {
        *self.temporary.lock() = Temporary::Removed;
    }

    fn writable(&self, temporary: &mut Temporary) -> io::Result<PathBuf> {
        if let Some(lasting) = &self.lasting
            && store::make_folder(lasting).is_ok()
            && rustix::fs::access(lasting, Access::WRITE_OK).is_ok()
        {
            return Ok(lasting.clone());
        }
        if matches!(temporary, Temporary::Unmade) {
            *temporary = Temporary::Made(TempDir::with_prefix("placard-")?);
        }
        match temporary {
            Temporary::Made(folder) => Ok(folder.path().to_owned()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

fn in_use(path: &Path) -> io::Result<PictureFile> {
    let found = path.metadata()?;
    shelf::mark_used(path);
    let written = (found.mtime() as u64).wrapping_mul(1_000_000_000).wrapping_add(found.mtime_nsec() as u64);
    // Two versions within one tick of the kernel's clock differ in their inodes.
    Ok(PictureFile { version: written ^ found.ino().rotate_left(32), ..PictureFile::from(path) })
}
