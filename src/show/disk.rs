//! What a show has found on the disk. Each thing is looked at once, until [`Disk::refresh`] looks again.

use std::hash::{BuildHasher, Hash};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::folder;
use crate::document::Fault;
use crate::media::{self, Caption, ClipInfo, PictureFile};

/// How many files and subfolders all of a show's folders may hold together.
pub(super) const MAX_FOLDER_ENTRIES: usize = 100_000;

/// The files that a program has open and is writing, by device and inode.
pub type Unfinished = FxHashSet<(u64, u64)>;

/// What lies at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    /// With its version.
    File(u64),
    /// A new file, which is still being written.
    Unfinished,
    Folder,
    Other,
    /// With the system's error number.
    Nothing(i32),
}

/// What a folder and its subfolders hold.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) pictures: Vec<PictureFile>,
    pub(super) skipped: Vec<Fault>,
    /// How many names that took a look at.
    pub(super) entries: usize,
    subfolders: Vec<PathBuf>,
}

/// Forgets what only data had named, once the data no longer does.
struct Cache<K, V>(FxHashMap<K, (V, Need)>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    None,
    ThisBuild,
    /// The show file itself names it.
    Lasting,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn get(&mut self, key: K, need: Need, look: impl FnOnce(&K) -> V) -> V {
        let (value, needed) = self.0.entry(key).or_insert_with_key(|key| (look(key), need));
        *needed = need.max(*needed);
        value.clone()
    }

    /// Drops what nothing needs, and lets each need up to `over` lapse.
    fn sweep(&mut self, over: Need) {
        self.0.retain(|_, (_, need)| {
            std::mem::replace(need, if *need > over { *need } else { Need::None }) != Need::None
        });
    }
}

pub(super) struct Disk {
    paths: Cache<PathBuf, Found>,
    folders: Cache<PathBuf, Rc<Contents>>,
    pages: Cache<PictureFile, Result<u32, String>>,
    clips: Cache<PictureFile, Result<ClipInfo, String>>,
    captions: Cache<PictureFile, Captions>,
    fonts: Cache<PathBuf, Rc<[(PathBuf, u64)]>>,
    unfinished: Unfinished,
    need: Need,
    /// The pictures that a check has decoded.
    pub(super) decoded: FxHashSet<Arc<Path>>,
}

impl Default for Disk {
    fn default() -> Self {
        let (paths, folders, pages, clips, captions, fonts, unfinished, decoded) = Default::default();
        Self {
            paths: Cache(paths),
            folders: Cache(folders),
            pages: Cache(pages),
            clips: Cache(clips),
            captions: Cache(captions),
            fonts: Cache(fonts),
            unfinished,
            need: Need::Lasting,
            decoded,
        }
    }
}

type Captions = Result<Arc<[Caption]>, String>;

impl Disk {
    pub(super) fn find(&mut self, path: &Path) -> Found {
        self.paths.get(path.to_owned(), self.need, |path| look_at(path, &self.unfinished))
    }

    pub(super) fn folder(&mut self, path: &Path) -> Rc<Contents> {
        self.folders.get(path.to_owned(), self.need, |path| Rc::new(list(path, &self.unfinished, &[])))
    }

    pub(super) fn fonts(&mut self, folder: &Path) -> Rc<[(PathBuf, u64)]> {
        self.fonts.get(folder.to_owned(), self.need, |folder| folder::fonts(folder).into())
    }

    pub(super) fn pages(&mut self, file: &PictureFile) -> Result<u32, String> {
        if media::is_video_name(&file.path) {
            return self.clip(file).map(|_| 1);
        }
        self.pages
            .get(file.clone(), self.need, |file| media::count_pages(&file.path).map_err(|error| error.to_string()))
    }

    pub(super) fn clip(&mut self, file: &PictureFile) -> Result<ClipInfo, String> {
        self.clips.get(file.clone(), self.need, |file| media::probe_clip(file).map_err(|error| error.to_string()))
    }

    pub(super) fn captions(&mut self, file: &PictureFile, read: fn(&Path) -> Captions) -> Captions {
        self.captions.get(file.clone(), self.need, |file| read(&file.path))
    }

    pub(super) fn is_being_written(&self, path: &Path) -> bool {
        !self.unfinished.is_empty() && look_at(path, &self.unfinished) == Found::Unfinished
    }

    /// What is asked for from now on is named by the show file, in place of what it named before.
    pub(super) fn begin_reading(&mut self) {
        self.sweep(Need::Lasting);
        self.need = Need::Lasting;
    }

    /// What is asked for from now on may be named by data.
    pub(super) fn begin_building(&mut self) {
        self.sweep(Need::ThisBuild);
        self.need = Need::ThisBuild;
    }

    fn sweep(&mut self, over: Need) {
        self.paths.sweep(over);
        self.folders.sweep(over);
        self.pages.sweep(over);
        self.clips.sweep(over);
        self.captions.sweep(over);
        self.fonts.sweep(over);
    }

    /// Looks at everything again, and returns whether anything has changed. An `unfinished` file stays as it was.
    pub(super) fn refresh(&mut self, unfinished: Unfinished) -> bool {
        let mut has_changed = false;
        for (path, (known, _)) in &mut self.paths.0 {
            let found = look_at(path, &unfinished);
            if found != *known && (found != Found::Unfinished || !matches!(known, Found::File(_))) {
                (*known, has_changed) = (found, true);
            }
        }
        for (path, (known, _)) in &mut self.folders.0 {
            let found = list(path, &unfinished, &known.pictures);
            has_changed |= (&found.pictures, found.skipped.len(), &found.subfolders)
                != (&known.pictures, known.skipped.len(), &known.subfolders);
            *known = Rc::new(found);
        }
        for (folder, (known, _)) in &mut self.fonts.0 {
            let found: Rc<[_]> = folder::fonts(folder).into();
            has_changed |= std::mem::replace(known, found.clone()) != found;
        }
        self.unfinished = unfinished;
        has_changed
    }

    /// The paths at which a change may matter.
    pub(super) fn interests(&self) -> impl Iterator<Item = &Path> {
        let subfolders = self.folders.0.values().flat_map(|(contents, _)| &contents.subfolders);
        self.paths.0.keys().chain(subfolders).map(PathBuf::as_path)
    }
}

fn look_at(path: &Path, unfinished: &Unfinished) -> Found {
    match path.metadata() {
        Err(error) => Found::Nothing(error.raw_os_error().unwrap_or_default()),
        Ok(found) if found.is_dir() => path
            .read_dir()
            .map_or_else(|error| Found::Nothing(error.raw_os_error().unwrap_or_default()), |_| Found::Folder),
        Ok(found) if !found.is_file() => Found::Other,
        Ok(file) if unfinished.contains(&(file.dev(), file.ino())) => Found::Unfinished,
        // The time of the last change also moves when permissions are mended, and cannot be set back by a copy.
        Ok(file) => Found::File(FxBuildHasher.hash_one((file.len(), file.mtime(), file.ctime(), file.ctime_nsec()))),
    }
}

/// A picture that is being written stays as it was `before`, or else is left out.
fn list(path: &Path, unfinished: &Unfinished, before: &[PictureFile]) -> Contents {
    let mut budget = MAX_FOLDER_ENTRIES;
    let Some(listing) = folder::list(path, &mut budget) else {
        return Contents { entries: MAX_FOLDER_ENTRIES + 1, ..Contents::default() };
    };
    let pictures = listing.pictures.into_iter().filter_map(|path| match look_at(&path, unfinished) {
        Found::File(version) => Some(PictureFile { path, version, page: 0 }),
        Found::Unfinished => before.iter().find(|file| file.path == path).cloned(),
        _ => None,
    });
    let (skipped, subfolders) = (listing.skipped, listing.subfolders);
    Contents { pictures: pictures.collect(), skipped, subfolders, entries: MAX_FOLDER_ENTRIES - budget }
}
