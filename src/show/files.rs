//! The pictures, folders and fonts that a show names, and what is wrong with them.

mod fonts;
mod videos;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::disk::{Disk, Found, MAX_FOLDER_ENTRIES};
use super::folder::{self, FileKind};
use super::{Purpose, verify};
use crate::data::{self, Sources};
use crate::document::{Fault, Field, Report, Severity, is_unprintable, quoted, quoted_path, suggest};
use crate::media::{PictureFile, is_video_name};

const MAX_PATH_BYTES: usize = 4096;
const RELATIVE: &str = "put the file beside the show file, and write its name";

/// Where a show names something. None stands for the path that was given in place of a show file.
pub(super) type Mention<'a> = Option<Field<'a>>;

pub(super) struct Files<'a> {
    /// The show file's.
    pub(super) report: &'a Report<'a>,
    pub(super) purpose: Purpose,
    disk: &'a mut Disk,
    /// None in a rehearsal, which fetches nothing.
    sources: Option<&'a mut Sources>,
    awaits_a_fetch: bool,
    by_spelling: FxHashMap<(&'a Path, &'a str), Option<PictureFile>>,
    folders: FxHashMap<PathBuf, Rc<[PictureFile]>>,
    folder_entries: usize,
    /// Those that a check has yet to decode.
    pictures: Vec<(Arc<Path>, Mention<'a>)>,
    fonts: fonts::Fonts<'a>,
}

impl<'a> Files<'a> {
    pub(super) fn new(
        report: &'a Report<'a>,
        purpose: Purpose,
        disk: &'a mut Disk,
        sources: Option<&'a mut Sources>,
    ) -> Self {
        let (awaits_a_fetch, by_spelling, folders, folder_entries, pictures, fonts) = Default::default();
        Self { report, purpose, disk, sources, awaits_a_fetch, by_spelling, folders, folder_entries, pictures, fonts }
    }

    /// The picture that `source` names, by its path or its address, if there is one by now.
    pub(super) fn picture(&mut self, source: Field<'a>) -> Option<PictureFile> {
        let spelling = spelling(source)?;
        // Only what the author wrote may lead out of the folder.
        let key = Some((source.report.path, spelling)).filter(|_| !source.is_given());
        if let Some(known) = key.and_then(|key| self.by_spelling.get(&key)) {
            return known.clone();
        }
        let file = if data::is_url(spelling) {
            self.fetched(source, spelling)
        } else {
            let path = self.resolve(source)?;
            if is_video_name(&path) {
                return source.fail(Fault::new(format!("{} is a video", quoted_path(&path)), "write `type: video`"));
            }
            self.picture_at(&path, Some(source))
        };
        self.by_spelling.extend(key.map(|key| (key, file.clone())));
        file
    }

    fn fetched(&mut self, source: Field<'a>, address: &str) -> Option<PictureFile> {
        let Some(result) = self.sources.as_mut().and_then(|sources| sources.picture(address)) else {
            self.awaits_a_fetch = true;
            return None;
        };
        result.map_err(|cause| source.warning(Fault::bare(cause))).ok()
    }

    pub(super) fn picture_at(&mut self, path: &Path, mention: Mention<'a>) -> Option<PictureFile> {
        let fault = match self.disk.find(path) {
            Found::Unfinished => return None,
            Found::Nothing(error) => unreachable(path, error, mention),
            Found::Folder | Found::Other => Fault::new(
                format!("{} is not a file", quoted_path(path)),
                "name a picture; `type: folder` plays a folder",
            ),
            Found::File(version) => {
                let file = PictureFile { path: path.into(), version, page: 0 };
                match self.disk.pages(&file) {
                    Ok(_) => {
                        self.note_picture(&file, mention);
                        return Some(file);
                    }
                    Err(_) if FileKind::of(path) == FileKind::OtherMedia => folder::unplayable(path),
                    Err(cause) => verify::cannot_show(path, &cause),
                }
            }
        };
        self.unusable(mention, fault);
        None
    }

    /// Each of its pages.
    pub(super) fn pages(&mut self, file: &PictureFile) -> impl Iterator<Item = PictureFile> + use<> {
        let (file, count) = (file.clone(), self.disk.pages(file).unwrap_or(1));
        (0..count).map(move |page| PictureFile { page, ..file.clone() })
    }

    /// The slides of the folder, or the document, that `source` names.
    pub(super) fn folder(&mut self, source: Field<'a>) -> Rc<[PictureFile]> {
        self.resolve(source).map(|path| self.folder_at(&path, Some(source))).unwrap_or_default()
    }

    pub(super) fn folder_at(&mut self, path: &Path, mention: Mention<'a>) -> Rc<[PictureFile]> {
        if let Some(known) = self.folders.get(path) {
            return known.clone();
        }
        let slides: Rc<[_]> = match self.disk.find(path) {
            Found::Folder => self.list(path, mention).into(),
            Found::Nothing(error) => {
                self.unusable(mention, unreachable(path, error, mention));
                Rc::default()
            }
            _ => self.picture_at(path, mention).map(|file| self.pages(&file).collect()).unwrap_or_default(),
        };
        self.folders.insert(path.to_owned(), slides.clone());
        slides
    }

    /// For a check, decodes every picture and looks for every font. Returns whether a picture has yet to be fetched.
    pub(super) fn finish(self) -> bool {
        if self.purpose == Purpose::Check {
            let paths: Vec<_> = self.pictures.iter().map(|(path, _)| &**path).collect();
            verify::pictures(&paths)
                .into_iter()
                .for_each(|(index, fault)| self.unusable(self.pictures[index].1, fault));
            self.verify_fonts();
        }
        self.awaits_a_fetch
    }

    pub(super) fn add(&self, severity: Severity, mention: Mention, fault: Fault) {
        mention.map_or(self.report, |field| field.report).add(severity, mention.map(Field::span), fault);
    }

    /// The path that `source` names.
    pub(super) fn resolve(&self, source: Field) -> Option<PathBuf> {
        path_spelt(self.origin_of(source), spelling(source)?, source)
    }

    /// The file from which its path starts. For a template that is the show file, whichever it is written in.
    fn origin_of<'f>(&self, source: Field<'f>) -> &'f Path
    where
        'a: 'f,
    {
        if source.is_given() { self.report.path } else { source.report.path }
    }

    fn note_picture(&mut self, file: &PictureFile, mention: Mention<'a>) {
        if self.purpose == Purpose::Check && !is_video_name(&file.path) && self.disk.decoded.insert(file.path.clone()) {
            self.pictures.push((file.path.clone(), mention));
        }
    }

    fn list(&mut self, path: &Path, mention: Mention<'a>) -> Vec<PictureFile> {
        let (contents, mut slides) = (self.disk.folder(path), Vec::new());
        self.folder_entries += contents.entries;
        if self.folder_entries > MAX_FOLDER_ENTRIES {
            let message = format!("the show's folders hold more than {MAX_FOLDER_ENTRIES} files");
            self.add(
                Severity::Error,
                mention,
                Fault::new(message, "name a folder that holds only what is to be shown"),
            );
            return slides;
        }
        contents.skipped.iter().for_each(|fault| self.add(Severity::Warning, mention, fault.clone()));
        for file in &contents.pictures {
            match self.disk.pages(file) {
                Ok(_) => {
                    self.note_picture(file, mention);
                    slides.extend(self.pages(file));
                }
                Err(cause) => {
                    let severity = if self.purpose == Purpose::Check { Severity::Error } else { Severity::Warning };
                    self.add(severity, mention, verify::cannot_show(&file.path, &cause));
                }
            }
        }
        if slides.is_empty() {
            let message = format!("there are no pictures in the folder {}", quoted_path(path));
            let help = if mention.is_some() { "add some, or a PDF" } else { "add some, a PDF, or a `show.yaml`" };
            self.unusable(mention, Fault::new(message, help));
        }
        slides
    }

    /// A sign plays on without one of its files, but not without the only one.
    pub(super) fn unusable(&self, mention: Mention, fault: Fault) {
        let plays_on = self.purpose != Purpose::Check && mention.is_some();
        self.add(if plays_on { Severity::Warning } else { Severity::Error }, mention, fault);
    }
}

/// The path that `source` names, from the file in which it is written.
pub(super) fn local_path(source: Field) -> Option<PathBuf> {
    path_spelt(source.report.path, spelling(source)?, source)
}

/// A template that gives nothing names nothing.
fn spelling(source: Field<'_>) -> Option<&str> {
    match source.text(MAX_PATH_BYTES)? {
        text if source.is_given() => Some(text.trim()).filter(|text| !text.is_empty()),
        text if text.trim().is_empty() => {
            source.fail(Fault::new("this path is empty", "write one, relative to the show file"))
        }
        text => Some(text),
    }
}

/// `spelling` is the text of `source`, or a part of that.
fn path_spelt(file: &Path, spelling: &str, source: Field) -> Option<PathBuf> {
    let refuse = |complaint: &str, help| source.fail(Fault::new(format!("{} {complaint}", quoted(spelling)), help));
    if spelling.contains("://") {
        return source.fail(Fault::new("only an `image`, a `video` and `data` can come from an address", RELATIVE));
    } else if spelling.starts_with("\\\\") || matches!(spelling.as_bytes(), [_, b':', b'\\' | b'/', ..]) {
        return refuse("is a path on a Windows computer", RELATIVE);
    } else if spelling.contains(is_unprintable) {
        return refuse("holds a control character", "inside double quotes `\\` starts an escape: write `/` instead");
    }
    source.confining(spelling)?;
    Some(file.parent().unwrap_or(Path::new("")).join(spelling.replace('\\', "/")).components().collect())
}

fn unreachable(path: &Path, error: i32, mention: Mention) -> Fault {
    let error = io::Error::from_raw_os_error(error);
    let fault = match error.kind() {
        ErrorKind::NotFound => Fault::new(
            format!("{} does not exist", quoted_path(path)),
            if mention.is_some() {
                "paths are relative to the show file"
            } else {
                "name a show file, a folder or a picture"
            },
        ),
        _ => Fault::new(format!("cannot read {}: {error}", quoted_path(path)), "check the path and its permissions"),
    };
    let path = path.to_owned();
    fault.guessing(move || near_name(&path).or_else(|| suggest::lookalike(&path.to_string_lossy())))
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
