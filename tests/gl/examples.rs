//! The shows in `examples`, and how long each takes to do all that it does.

use std::any::Any;
use std::fs;
use std::path::{Path, PathBuf};

use placard::scene::Item;
use placard::scene::items::Playlist;
use placard::units::Time;

/// Every subfolder, so that a new example needs no mention anywhere.
pub(crate) fn examples() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")).unwrap();
    let mut examples: Vec<_> = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    examples.sort();
    assert!(!examples.is_empty());
    examples
}

/// The seconds until every animation has run once and every playlist is back at its first entry, and one more.
pub(crate) fn whole_length(show: &Path) -> f64 {
    let content = placard::show::load(show).unwrap_or_else(|problems| panic!("{problems}")).content;
    content.items.iter().map(length).max().unwrap_or(Time::ZERO).secs() + 1.0
}

fn length(item: &Item) -> Time {
    let entries = (&*item.kind as &dyn Any).downcast_ref().map_or(&[][..], Playlist::entries);
    let return_to_first = entries.first().map_or(Time::ZERO, |entry| entry.transition.length);
    let pass = entries.iter().fold(return_to_first, |sum, entry| sum + entry.duration);
    let runs = item.animations.iter().map(|animation| animation.timing.delay + animation.timing.duration);
    runs.chain(item.children.iter().map(length)).fold(pass, Time::max)
}
