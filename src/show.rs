//! Show files and folders of media become items.
//!
//! `build` walks the [`document`](crate::document), and gives every value to a parser in `value`.

mod build;
mod files;
mod folder;
mod value;
mod verify;

use std::path::Path;

use jiff::tz::TimeZone;

use build::Builder;
use files::{Files, Purpose};
use folder::{FileKind, SHOW_NAMES};

use crate::document::{Field, Report, Source, yaml};
pub use crate::document::{Problem, Problems, Severity};
use crate::locale::Locale;
use crate::scene::{Content, Item};
use crate::units::{Color, Time};

/// A show that has been read.
#[derive(Debug)]
pub struct Show {
    /// What to play.
    pub content: Content,
    /// What is wrong, but does not keep the show from playing.
    pub warnings: Problems,
}

impl Show {
    fn of(items: Vec<Item>) -> Self {
        Self { content: Content { size: None, background: Color::BLACK, items }, warnings: Problems::default() }
    }
}

/// Reads a show file, a folder that holds `show.yaml`, a folder of pictures, or one picture. Decodes no picture.
///
/// A file that the show names but that is missing is only a warning, so that a sign plays the rest.
pub fn load(path: &Path) -> Result<Show, Problems> {
    load_in(path, None, Locale::default())
}

/// Does what [`load`] does, with `zone` and `locale` in place of the device's.
pub fn load_in(path: &Path, zone: Option<TimeZone>, locale: Locale) -> Result<Show, Problems> {
    let (show, problems) = read(path, Purpose::Play, zone, locale);
    if problems.has_errors() { Err(problems) } else { Ok(Show { warnings: problems, ..show }) }
}

/// Finds all that [`load`] does, then decodes every picture and looks for every font. An unusable file is an error.
pub fn check(path: &Path) -> Problems {
    read(path, Purpose::Check, None, Locale::default()).1
}

/// Reads `500ms`, `2.5s`, `10m`, `3h`, `400d` or a number of seconds.
pub fn parse_duration(text: &str) -> Result<Time, String> {
    value::duration(text.trim()).map_err(|fault| fault.to_string())
}

fn read(path: &Path, purpose: Purpose, zone: Option<TimeZone>, locale: Locale) -> (Show, Problems) {
    let show_file = if path.is_dir() {
        SHOW_NAMES.iter().map(|name| path.join(name)).find(|file| file.symlink_metadata().is_ok())
    } else {
        (FileKind::of(path) == FileKind::Other && path.exists()).then(|| path.to_owned())
    };
    let source = match show_file.as_deref().map(|file| Source::read(file, "show file")).transpose() {
        Ok(source) => source,
        Err(problem) => return (Show::of(Vec::new()), Problems::from(*problem)),
    };
    let report = Report::new(show_file.as_deref().unwrap_or(path), source.as_ref());
    let root = source.as_ref().map(|source| yaml::parse(source, &report));
    let mut builder = Builder::new(&report, Files::new(&report, purpose), zone);
    builder.locale = locale;
    let show = match &root {
        Some(Some(root)) => builder.show(Field::root(root, &report)),
        Some(None) => Show::of(Vec::new()),
        None if path.is_dir() => Show::of(vec![builder.slideshow(path)]),
        None => Show::of(vec![builder.single_picture(path)]),
    };
    if purpose == Purpose::Check {
        builder.files.verify();
    }
    (show, report.into_problems())
}
