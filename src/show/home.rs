//! Each show's own folder within the state folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::data;

/// The folders of other shows are deleted beyond this many, those played longest ago first.
const MOST_OTHERS: usize = 15;

/// The folder for the show at `path`, which need not exist yet.
pub(super) fn claim(state_dir: &Path, path: &Path) -> PathBuf {
    let (shows, name) = (state_dir.join("shows"), data::name_for(path));
    let home = shows.join(&name);
    _ = File::open(&home).and_then(|folder| folder.set_modified(SystemTime::now()));
    // The state folder is the user's choice, and may hold folders of their own.
    let is_another =
        |other: &str| other != name && other.len() == name.len() && other.bytes().all(|it| it.is_ascii_hexdigit());
    let others = fs::read_dir(&shows)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.file_name().to_str().is_some_and(is_another));
    let mut others: Vec<_> =
        others.filter_map(|other| Some((other.metadata().ok()?.modified().ok()?, other.path()))).collect();
    others.sort();
    others.iter().rev().skip(MOST_OTHERS).for_each(|(_, folder)| _ = fs::remove_dir_all(folder));
    home
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_the_longest_unplayed_shows_are_forgotten() {
        let state = tempfile::tempdir().unwrap();
        let home = |name: &str| state.path().join("shows").join(data::name_for(Path::new(name)));
        let folders = [state.path().join("shows/mine")].into_iter().chain((0..18).map(|it| home(&it.to_string())));
        let folders: Vec<_> = folders.collect();
        for (hours, folder) in (0..).zip(&folders) {
            fs::create_dir_all(folder).unwrap();
            File::open(folder).unwrap().set_modified(SystemTime::UNIX_EPOCH + Duration::from_hours(hours)).unwrap();
        }
        assert_eq!(claim(state.path(), Path::new("0")), home("0"));
        let gone: Vec<_> = folders.into_iter().filter(|folder| !folder.exists()).collect();
        assert_eq!(gone, [home("1"), home("2")]);
    }
}
