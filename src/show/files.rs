//! The pictures, folders and fonts that a show names. Each is looked at once, however often it is named.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::folder::{self, FileKind};
use super::verify;
use crate::document::{Fault, Field, Mention, Report, Severity, Span, is_unprintable, quoted, quoted_path, suggest};

/// How many files and subfolders all of a show's folders may hold together.
const MAX_FOLDER_ENTRIES: usize = 100_000;
const MAX_PATH_BYTES: usize = 4096;

/// Why a show is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Play,
    Check,
}

pub(super) struct Files<'a> {
    report: &'a Report<'a>,
    purpose: Purpose,
    by_spelling: FxHashMap<&'a str, Arc<Path>>,
    folders: FxHashMap<PathBuf, Rc<[Arc<Path>]>>,
    folder_budget: usize,
    /// Those that exist.
    pictures: Vec<(Arc<Path>, Mention)>,
    fonts: FxHashMap<Arc<str>, Span>,
}

impl<'a> Files<'a> {
    pub(super) fn new(report: &'a Report<'a>, purpose: Purpose) -> Self {
        Self {
            report,
            purpose,
            by_spelling: FxHashMap::default(),
            folders: FxHashMap::default(),
            folder_budget: MAX_FOLDER_ENTRIES,
            pictures: Vec::new(),
            fonts: FxHashMap::default(),
        }
    }

    /// The picture that `source` names, whether or not it exists.
    pub(super) fn picture(&mut self, source: Field<'a>) -> Option<Arc<Path>> {
        let spelling = source.text(MAX_PATH_BYTES)?;
        if let Some(known) = self.by_spelling.get(spelling) {
            return Some(known.clone());
        }
        let path = self.picture_at(&self.resolve(source, spelling)?, Some(source.span()));
        self.by_spelling.insert(spelling, path.clone());
        Some(path)
    }

    pub(super) fn picture_at(&mut self, path: &Path, mention: Mention) -> Arc<Path> {
        let shared = Arc::<Path>::from(path);
        match path.metadata() {
            Err(error) => self.unreachable(path, &error, mention),
            Ok(found) if !found.is_file() => {
                let message = format!("{} is not a file", quoted_path(path));
                self.unusable(mention, Fault::new(message, "name a picture; `type: folder` plays a folder"));
            }
            Ok(_) if FileKind::of(path) == FileKind::OtherMedia => {
                self.unusable(mention, folder::unplayable(path));
            }
            Ok(_) => self.pictures.push((shared.clone(), mention)),
        }
        shared
    }

    /// The pictures in the folder that `source` names.
    pub(super) fn folder(&mut self, source: Field<'a>) -> Rc<[Arc<Path>]> {
        let path = source.text(MAX_PATH_BYTES).and_then(|spelling| self.resolve(source, spelling));
        path.map(|path| self.folder_at(&path, Some(source.span()))).unwrap_or_default()
    }

    pub(super) fn folder_at(&mut self, path: &Path, mention: Mention) -> Rc<[Arc<Path>]> {
        if let Some(known) = self.folders.get(path) {
            return known.clone();
        }
        let pictures: Rc<[_]> = self.list(path, mention).into();
        self.pictures.extend(pictures.iter().map(|picture| (picture.clone(), mention)));
        self.folders.insert(path.to_owned(), pictures.clone());
        pictures
    }

    pub(super) fn font(&mut self, families: &str, span: Span) -> Arc<str> {
        if let Some((known, _)) = self.fonts.get_key_value(families) {
            return known.clone();
        }
        let shared = Arc::<str>::from(families);
        self.fonts.insert(shared.clone(), span);
        shared
    }

    /// Decodes every picture and looks for every font.
    pub(super) fn verify(&self) {
        verify::pictures(&self.pictures, self.report);
        verify::fonts(&self.fonts, self.report);
    }

    fn resolve(&self, source: Field, spelling: &str) -> Option<PathBuf> {
        const RELATIVE: &str = "put the file beside the show file, and write its name";
        let refuse = |complaint: &str, help| source.fail(Fault::new(format!("{} {complaint}", quoted(spelling)), help));
        if spelling.trim().is_empty() {
            return source.fail(Fault::new("`source` is empty", "write a path, relative to the show file"));
        } else if spelling.contains("://") {
            return refuse("is an address, which this version of placard does not support", RELATIVE);
        } else if spelling.starts_with("\\\\") || matches!(spelling.as_bytes(), [_, b':', b'\\' | b'/', ..]) {
            return refuse("is a path on a Windows computer", RELATIVE);
        } else if spelling.contains(is_unprintable) {
            return refuse(
                "holds a control character",
                "inside double quotes `\\` starts an escape: write `/` instead",
            );
        }
        let beside = self.report.path.parent().unwrap_or(Path::new(""));
        Some(beside.join(spelling.replace('\\', "/")).components().collect())
    }

    fn list(&mut self, path: &Path, mention: Mention) -> Vec<Arc<Path>> {
        if let Err(error) = path.read_dir() {
            self.unreachable(path, &error, mention);
            return Vec::new();
        }
        let Some(listing) = folder::list(path, &mut self.folder_budget) else {
            let message = format!("the show's folders hold more than {MAX_FOLDER_ENTRIES} files");
            let fault = Fault::new(message, "name a folder that holds only what is to be shown");
            self.report.add(Severity::Error, mention, fault);
            return Vec::new();
        };
        for fault in listing.skipped {
            self.report.add(Severity::Warning, mention, fault);
        }
        if listing.pictures.is_empty() {
            let message = format!("there are no pictures in the folder {}", quoted_path(path));
            let help =
                if mention.is_some() { "add JPEG or PNG files" } else { "add JPEG or PNG files, or a `show.yaml`" };
            self.unusable(mention, Fault::new(message, help));
        }
        listing.pictures
    }

    fn unreachable(&self, path: &Path, error: &std::io::Error, mention: Mention) {
        let fault = match error.kind() {
            ErrorKind::NotFound => Fault::new(
                format!("{} does not exist", quoted_path(path)),
                if mention.is_some() {
                    "paths are relative to the show file"
                } else {
                    "name a show file, a folder or a picture"
                },
            ),
            ErrorKind::NotADirectory if path.is_file() => {
                Fault::new(format!("{} is not a folder", quoted_path(path)), "`type: image` shows one picture")
            }
            _ => {
                Fault::new(format!("cannot read {}: {error}", quoted_path(path)), "check the path and its permissions")
            }
        };
        let path = path.to_owned();
        let guess = move || near_name(&path).or_else(|| suggest::lookalike(&path.to_string_lossy()));
        self.unusable(mention, fault.guessing(guess));
    }

    /// A sign plays on without one of its files, but not without the only one.
    fn unusable(&self, mention: Mention, fault: Fault) {
        let plays_on = self.purpose == Purpose::Play && mention.is_some();
        self.report.add(if plays_on { Severity::Warning } else { Severity::Error }, mention, fault);
    }
}

/// Suggests a neighbour of the first part of `path` that does not exist.
fn near_name(path: &Path) -> Option<String> {
    let missing = path.ancestors().take_while(|part| !part.as_os_str().is_empty() && !part.exists()).last()?;
    let wanted = Path::new(missing.file_name()?);
    let folder = Path::new(".").join(missing.parent()?);
    let entries = folder.read_dir().ok()?.flatten().take(MAX_FOLDER_ENTRIES).map(|entry| entry.file_name());
    let mut names: Vec<_> = entries.filter(|name| name != wanted).filter_map(|name| name.into_string().ok()).collect();
    names.sort_unstable();
    let stem = wanted.file_stem()?;
    let same_stem =
        names.iter().find(|name| Path::new(name).file_prefix().is_some_and(|other| other.eq_ignore_ascii_case(stem)));
    let by_stem = same_stem.map(|name| suggest::did_you_mean(name));
    by_stem.or_else(|| suggest::near_spelling(wanted.to_str()?, &names))
}
