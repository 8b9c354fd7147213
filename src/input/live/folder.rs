//! What the file system says of input devices, and when that changes.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use rustix::fs::{major, minor};

use crate::input::{Calibration, Identity};

const LINK_FOLDERS: [&str; 2] = ["by-id", "by-path"];

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The event files in order of their numbers, each with its inode.
pub(super) fn event_files(folder: &Path) -> Vec<(PathBuf, u64)> {
    let numbered = |path: PathBuf| {
        let number: u32 = path.file_name()?.to_str()?.strip_prefix("event")?.parse().ok()?;
        Some((number, path.metadata().ok()?.ino(), path))
    };
    let mut files: Vec<_> = entries(folder).filter_map(numbered).collect();
    files.sort();
    files.into_iter().map(|(_, inode, path)| (path, inode)).collect()
}

/// All that the device at `path` goes by.
pub(super) fn identity(path: &Path, name: &str) -> Identity {
    let links = LINK_FOLDERS.iter().flat_map(|folder| entries(&path.with_file_name(folder)));
    let mut links: Vec<_> =
        links.filter(|link| link.read_link().is_ok_and(|to| to.file_name() == path.file_name())).collect();
    links.sort();
    Identity { name: name.to_owned(), path: Some(path.to_owned()), links, calibration: calibration(path) }
}

fn calibration(path: &Path) -> Option<Calibration> {
    let number = path.metadata().ok()?.rdev();
    let record = fs::read(format!("/run/udev/data/c{}:{}", major(number), minor(number))).ok()?;
    let record = String::from_utf8_lossy(&record);
    Calibration::from_udev(record.lines().find_map(|line| line.strip_prefix("E:LIBINPUT_CALIBRATION_MATRIX="))?)
}

/// The name of a device that cannot be opened.
pub(super) fn public_name(path: &Path) -> String {
    let file = Path::new("/sys/class/input").join(path.file_name().unwrap_or_default()).join("device/name");
    fs::read_to_string(file).map_or_else(|_| "unnamed".to_owned(), |name| name.trim().to_owned())
}

/// Becomes readable when a file in the folder comes, goes, or has its permissions set.
pub(super) struct Watch {
    inotify: OwnedFd,
    folder: PathBuf,
    /// The watch on the folder above, which is kept only while the folder itself is missing.
    above: Option<i32>,
}

impl Watch {
    pub(super) fn new(folder: &Path) -> io::Result<Self> {
        let inotify = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
        let mut watch = Self { inotify, folder: folder.to_owned(), above: None };
        watch.renew()?;
        Ok(watch)
    }

    /// Reads all that has arrived, and returns whether anything had.
    pub(super) fn drain(&mut self) -> bool {
        let (mut buffer, mut has_changed) = ([0; 1024], false);
        while rustix::io::read(&self.inotify, &mut buffer).is_ok_and(|length| length > 0) {
            has_changed = true;
        }
        if has_changed && let Err(error) = self.renew() {
            tracing::warn!("cannot watch {}: {error}", self.folder.display());
        }
        has_changed
    }

    /// The folders exist only while they hold something. To watch one again changes nothing.
    fn renew(&mut self) -> io::Result<()> {
        let arrivals = WatchFlags::CREATE | WatchFlags::MOVED_TO;
        let changes = arrivals | WatchFlags::DELETE | WatchFlags::ATTRIB;
        let watch = |path: &Path, flags| inotify::add_watch(&self.inotify, path, flags);
        if watch(&self.folder, changes).is_err() {
            self.above = Some(watch(self.folder.parent().unwrap_or(&self.folder), arrivals)?);
            // It may have come in between.
            watch(&self.folder, changes).ok();
        } else if let Some(above) = self.above.take() {
            inotify::remove_watch(&self.inotify, above)?;
        }
        for links in LINK_FOLDERS {
            watch(&self.folder.join(links), changes).ok();
        }
        Ok(())
    }
}

impl AsFd for Watch {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.inotify.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_folder_is_followed_as_it_comes_and_goes() {
        let root = tempfile::tempdir().unwrap();
        let (folder, file) = (root.path().join("input"), root.path().join("input/event3"));
        let mut watch = Watch::new(&folder).unwrap();
        let mut hears = |change: io::Result<()>| {
            change.unwrap();
            std::iter::from_fn(|| watch.drain().then_some(())).count() > 0
        };
        for _ in 0..2 {
            assert!(hears(fs::create_dir(&folder)));
            assert!(!hears(fs::write(root.path().join("other"), "").and(fs::remove_file(root.path().join("other")))));
            assert!(hears(fs::write(&file, "")));
            assert!(hears(fs::set_permissions(&file, fs::Permissions::from_mode(0o660))));
            assert!(hears(fs::create_dir(folder.join("by-id"))));
            assert!(hears(symlink("../event3", folder.join("by-id/panel"))));
            assert!(hears(symlink("../event30", folder.join("by-id/keyboard"))));
            assert_eq!(identity(&file, "Panel").links, [folder.join("by-id/panel")]);
            assert!(hears(fs::remove_dir_all(&folder)));
        }
    }

    #[test]
    fn event_files_are_listed_by_number() {
        let root = tempfile::tempdir().unwrap();
        for name in ["event10", "mice", "event2", "js0"] {
            fs::write(root.path().join(name), "").unwrap();
        }
        let paths: Vec<_> = event_files(root.path()).into_iter().map(|(path, _)| path).collect();
        assert_eq!(paths, ["event2", "event10"].map(|name| root.path().join(name)));
    }
}
