//! Finds the pictures and the fonts in a folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use walkdir::{DirEntry, WalkDir};

use crate::document::{Fault, quoted_path};
use crate::media::{export_advice, has_picture_content, is_font_name, is_picture_name, is_video_name};
use crate::template::without_accents;

/// The names under which a folder may hold a show, in order of preference.
pub const SHOW_NAMES: [&str; 3] = ["show.yaml", "show.yml", "show.json"];
/// The extensions of files that may start like a picture but are none to show: unfinished copies, backups, a camera's
/// thumbnails, and a designer's originals.
const PASSED_OVER: &[&str] = &[
    "!qb",
    "!sync",
    "!ut",
    "ai",
    "bak",
    "crdownload",
    "download",
    "filepart",
    "jpg_original",
    "old",
    "opdownload",
    "orig",
    "part",
    "partial",
    "temp",
    "thm",
    "tmp",
];
/// What operating systems and file servers leave behind, besides names that start with a dot.
const SYSTEM_NAMES: &[&str] = &[
    "#recycle",
    "#snapshot",
    "$RECYCLE.BIN",
    "@eaDir",
    "@Recycle",
    "__MACOSX",
    "lost+found",
    "RECYCLER",
    "System Volume Information",
];

/// What a file holds, by its name or else by its first bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FileKind {
    /// Or a PDF, or a video.
    Picture,
    /// Something meant to be shown, but that cannot be.
    OtherMedia,
    Other,
}

impl FileKind {
    pub(super) fn of(path: &Path) -> Self {
        if is_picture_name(path) || is_video_name(path) || has_picture_content(path) {
            Self::Picture
        } else if export_advice(path).is_some() {
            Self::OtherMedia
        } else {
            Self::Other
        }
    }
}

/// What a folder and its subfolders hold.
#[derive(Default)]
pub(super) struct Listing {
    /// In natural order of their names, ignoring case.
    pub(super) pictures: Vec<Arc<Path>>,
    /// What was passed over, though someone may expect to see it.
    pub(super) skipped: Vec<Fault>,
    pub(super) subfolders: Vec<PathBuf>,
}

/// Lists `root`, unless that means looking at more names than `budget` has left.
pub(super) fn list(root: &Path, budget: &mut usize) -> Option<Listing> {
    let real_root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    // The walk finds loops below the root by itself, but would follow a link to a folder above it.
    let leads_up = |entry: &DirEntry| {
        entry.path_is_symlink() && entry.path().canonicalize().is_ok_and(|target| real_root.starts_with(target))
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by(|a, b| {
        natord::compare_ignore_case(&sort_name(a), &sort_name(b)).then_with(|| a.file_name().cmp(b.file_name()))
    });
    let wanted = |entry: &DirEntry| {
        entry.depth() == 0 || !(is_hidden(entry.file_name()) || is_passed_over(entry) || leads_up(entry))
    };
    let (mut listing, mut unplayables) = (Listing::default(), Vec::new());
    for entry in walk.into_iter().filter_entry(wanted) {
        *budget = budget.checked_sub(1)?;
        match entry {
            Ok(entry) if entry.file_type().is_file() => match FileKind::of(entry.path()) {
                FileKind::Picture => listing.pictures.push(entry.path().into()),
                FileKind::OtherMedia => unplayables.push(entry.into_path()),
                FileKind::Other if entry.depth() == 1 && resembles_show(entry.file_name()) => {
                    let message = format!("{} is not read as a show", quoted_path(entry.path()));
                    listing.skipped.push(Fault::new(message, "a folder's show must be named `show.yaml`"));
                }
                FileKind::Other => {}
            },
            Ok(entry) if entry.file_type().is_dir() => listing.subfolders.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let hidden = error.depth() > 0 && path.file_name().is_some_and(is_hidden);
                if let (Some(cause), None, false) = (error.io_error(), error.loop_ancestor(), hidden) {
                    let message = format!("cannot read {}: {cause}", quoted_path(path));
                    listing.skipped.push(Fault::new(message, "make it readable, or remove it"));
                }
            }
        }
    }
    if !unplayables.is_empty() || listing.pictures.iter().any(|path| is_video_name(path)) {
        let stems: FxHashSet<_> = listing.pictures.iter().filter(|it| !is_video_name(it)).map(|it| stem(it)).collect();
        let is_own = |path: &Path| !(is_companion(path) && stems.contains(&stem(path)));
        listing.pictures.retain(|path| !is_video_name(path) || is_own(path));
        let missed = unplayables.iter().filter(|path| is_own(path));
        listing.skipped.extend(missed.map(|path| unplayable(path)));
    }
    Some(listing)
}

/// The font files in `root` and anywhere in its `fonts` folder, with their sizes, and the folders in which more may come.
pub(super) fn fonts(root: &Path) -> Vec<(PathBuf, u64)> {
    const MOST_NAMES: usize = 100_000;
    let is_font = |entry: &DirEntry| {
        // A download has the same fonts for browsers beside them.
        let is_for_the_web = entry.path().extension().is_some_and(|extension| is_among(extension, &["woff", "woff2"]));
        is_font_name(entry.path()) && !is_for_the_web
    };
    let may_hold_fonts = |entry: &DirEntry| entry.depth() > 1 || is_among(entry.file_name(), &["fonts"]);
    let wanted = |entry: &DirEntry| {
        !is_hidden(entry.file_name()) && if entry.file_type().is_dir() { may_hold_fonts(entry) } else { is_font(entry) }
    };
    let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter().filter_entry(wanted);
    let sized = |entry: DirEntry| Some((entry.path().to_owned(), entry.metadata().ok()?.len()));
    walk.take(MOST_NAMES).flatten().filter_map(sized).collect()
}

/// The fault of a file of [`FileKind::OtherMedia`].
pub(super) fn unplayable(path: &Path) -> Fault {
    Fault::bare(format!("cannot show {}: {}", quoted_path(path), export_advice(path).unwrap_or_default()))
}

/// Whether a picture of the same name would stand for it: it is a Live Photo's clip, or what the picture was exported
/// from. Any other video is something of its own.
fn is_companion(path: &Path) -> bool {
    let is_from_phone = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"IMG_"));
    is_from_phone || !is_video_name(path) || path.extension().is_some_and(|extension| is_among(extension, &["mov"]))
}

fn stem(path: &Path) -> OsString {
    path.with_extension("").into_os_string().to_ascii_lowercase()
}

/// Without a picture's extension, so that `a.jpg` comes before `a 2.jpg`, and without leading zeros, which `natord`
/// would take for the start of a fraction.
fn sort_name(entry: &DirEntry) -> String {
    let stem = entry.path().file_stem().filter(|_| is_picture_name(entry.path()) || is_video_name(entry.path()));
    let mut name = String::new();
    for character in without_accents(&stem.unwrap_or(entry.file_name()).to_string_lossy()).chars() {
        let after_lone_zero =
            name.strip_suffix('0').is_some_and(|before| !before.ends_with(|last: char| last.is_ascii_digit()));
        if after_lone_zero && character.is_ascii_digit() {
            name.pop();
        }
        name.push(character);
    }
    name
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || name.as_encoded_bytes().starts_with(b"~$")
        || name.as_encoded_bytes().ends_with(b"~")
        || is_among(name, SYSTEM_NAMES)
}

/// Safari's unfinished download is a folder.
fn is_passed_over(entry: &DirEntry) -> bool {
    let extensions = if entry.file_type().is_dir() { &["download"] } else { PASSED_OVER };
    entry.path().extension().is_some_and(|extension| is_among(extension, extensions))
}

/// As `Show.yaml` does, and the `show.yaml.txt` that Notepad saves.
fn resembles_show(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.to_lowercase().starts_with("show.y") && !SHOW_NAMES.contains(&&*name)
}

fn is_among(name: &OsStr, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}
