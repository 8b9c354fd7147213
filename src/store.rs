//! Files that must survive a power cut: each is written whole, synced, then renamed.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

/// One name for a whole folder, so that power cuts leave one stray file at most.
const UNFINISHED: &str = ".unfinished";

/// Puts `bytes` at `path`, for this user alone, and makes its folders. After a crash the file is the old or the new.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    make_folder(folder)?;
    let directory = File::open(folder)?;
    // Writers take turns at the one name, in this process or another.
    directory.lock()?;
    let unfinished = folder.join(UNFINISHED);
    _ = fs::remove_file(&unfinished);
    let written = write_new(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, path));
    written.inspect_err(|_| _ = fs::remove_file(&unfinished))?;
    directory.sync_all()
}

/// Makes a folder and those above it, for this user alone.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}
