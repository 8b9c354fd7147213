//! A folder of bounded size, whose files are named by hashes so that the names give no URL away.

use std::fs::{self, File, FileTimes};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ring::digest::{Context, SHA256};

/// What a small file takes on the disk. Counting it bounds the number of files too.
const LEAST_BYTES: u64 = 16 << 10;

/// A name that only these `parts` have.
pub(super) fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut context = Context::new(&SHA256);
    for part in parts {
        context.update(&(part.len() as u64).to_le_bytes());
        context.update(part);
    }
    context.finish().as_ref()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Notes that a file is still wanted, which `noatime` would not.
pub(super) fn mark_used(path: &Path) {
    _ = File::open(path).and_then(|file| file.set_times(FileTimes::new().set_accessed(SystemTime::now())));
}

/// Deletes the files that have been out of use longest, until the rest fit in `budget`. Says whether they do.
pub(super) fn prune(folder: &Path, budget: u64, is_in_use: impl Fn(&str) -> bool) -> bool {
    let mut total = 0;
    let mut spare: Vec<((i64, i64), u64, PathBuf)> = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (Ok(found), Ok(name)) = (entry.metadata(), entry.file_name().into_string()) else { continue };
        // Any other is being written.
        if found.is_file() && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let size = found.len().max(LEAST_BYTES);
            total += size;
            spare.extend((!is_in_use(&name)).then(|| ((found.atime(), found.atime_nsec()), size, entry.path())));
        }
    }
    spare.sort_unstable();
    for (_, size, path) in spare {
        if total > budget && fs::remove_file(path).is_ok() {
            total -= size;
        }
    }
    total <= budget
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_longest_unused_files_go_first() {
        let folder = tempfile::tempdir().unwrap();
        for (age, name) in ["d", "c", "b", "a"].into_iter().enumerate() {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(1 << 20).unwrap();
            let used = SystemTime::now() - Duration::from_hours(age as u64);
            file.set_times(FileTimes::new().set_accessed(used)).unwrap();
        }
        let left = || ["a", "b", "c", "d"].map(|name| folder.path().join(name).exists());
        assert!(prune(folder.path(), 3 << 20, |name| name == "a"));
        assert_eq!(left(), [true, false, true, true]);
        assert!(!prune(folder.path(), 1, |name| name == "a"));
        assert_eq!(left(), [true, false, false, false]);
    }
}
