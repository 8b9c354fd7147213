//! One entry under a show's `data:`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::Encoding;

use super::address::{Address, is_url};
use super::format::{Format, Options};
use super::headers::Headers;
use super::http::{self, Request};
use super::table::HeaderRow;
use crate::document::value::{is_not, keyword};
use crate::document::{self, DURATION, Fault, Field, Fields, Problems, Source, quoted, quoted_path};
use crate::template::Decimal;

pub(super) const DEFAULT_REFRESH: Duration = Duration::from_secs(300);
const LONGEST_DAYS: f64 = 36_500.0;

/// Where some data is, and how to read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub(super) place: Place,
    pub(super) options: Options,
    pub(super) max_age: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Place {
    File(PathBuf),
    Url { request: Box<Request>, refresh: Duration },
}

impl Declaration {
    /// Reads one as a show file has it, such as `{ source: menu.csv }`, with paths relative to `folder`.
    pub fn parse(yaml: &str, folder: &Path) -> Result<Self, Problems> {
        let (declaration, problems) = document::walk(folder, &Source::new(yaml), |field| Self::read(field, folder));
        declaration.filter(|_| !problems.has_errors()).ok_or(problems)
    }

    pub(crate) fn read(field: Field, folder: &Path) -> Option<Self> {
        let mut fields = field.fields("a data source", "{ source: menu.csv }")?;
        let options = Options {
            format: fields.parse("format", Format::named),
            sheet: fields.parse("sheet", text),
            header_row: fields.parse("header_row", header_row).unwrap_or_default(),
            delimiter: fields.parse("delimiter", delimiter),
            decimal: fields.parse("decimal", decimal),
            encoding: fields.parse("encoding", encoding),
        };
        let max_age = fields.parse("max_age", period);
        let place = place(&mut fields, folder);
        if let (Some(Place::Url { refresh, .. }), Some(max_age)) = (&place, max_age)
            && max_age <= *refresh
        {
            let message = "`max_age` is no longer than `refresh`, so the data will vanish between fetches";
            field.warning(Fault::new(message, "set a shorter `refresh`; the default is `5m`"));
        }
        fields.finish();
        Some(Self { place: place?, options, max_age })
    }

    /// Its file, unless it is a URL.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::File(path) => Some(path),
            Place::Url { .. } => None,
        }
    }

    /// What a message calls it. Even a URL's path may be a key, as a shared spreadsheet's is.
    pub(super) fn subject(&self) -> String {
        match &self.place {
            Place::File(path) => quoted_path(path),
            Place::Url { request, .. } => quoted(request.address.host()),
        }
    }
}

/// The keys for fetching are allowed with a file too, so that one can stand in for a URL.
fn place(fields: &mut Fields, folder: &Path) -> Option<Place> {
    let source = fields.require("source", "menu.csv");
    let refresh = fields.parse("refresh", period).unwrap_or(DEFAULT_REFRESH);
    let request = request(fields, folder, http::DEFAULT_TIMEOUT);
    let (source, spelling) = (source?, source?.parse(text)?);
    let place = if is_url(&spelling) {
        let url = |address| Place::Url { request: Box::new(request(address)), refresh };
        Address::parse(&spelling).map(url).map_err(Fault::from)
    } else {
        source.confined()?;
        path(&spelling, folder).map(Place::File)
    };
    place.map_or_else(|fault| source.fail(fault), Some)
}

/// Reads the keys that say how to reach a server, and gives what makes a request of an address.
pub(super) fn request(
    fields: &mut Fields,
    folder: &Path,
    timeout: Duration,
) -> impl FnOnce(Address) -> Request + use<> {
    let timeout = fields.parse("timeout", period).unwrap_or(timeout);
    let ca_file =
        fields.get("ca_file").and_then(Field::confined).and_then(|file| file.parse(|text| path(text, folder)));
    let headers = fields.get("headers").and_then(|headers| Headers::read(headers, folder)).unwrap_or_default();
    move |address| Request { address, headers, ca_file, timeout }
}

/// Takes anything, since a parser's refusal would repeat what may be a secret.
pub(super) fn text(text: &str) -> Result<String, Fault> {
    Ok(text.to_owned())
}

fn path(text: &str, folder: &Path) -> Result<PathBuf, Fault> {
    const HELP: &str = "write a path relative to the show file, or a URL that starts with `https://`";
    if text.is_empty() {
        Err(Fault::new("the path is empty", HELP))
    } else if text.starts_with("\\\\") || matches!(text.as_bytes(), [_, b':', b'\\' | b'/', ..]) {
        Err(Fault::new(format!("{} is a path on a Windows computer", quoted(text)), HELP))
    } else if text.starts_with("www.") || text.contains(":/") || (text.contains('?') && text.contains('=')) {
        Err(Fault::new("this looks like a URL with its start missing or mistyped", HELP))
    } else {
        Ok(folder.join(text.replace('\\', "/")).components().collect())
    }
}

fn period(text: &str) -> Result<Duration, Fault> {
    match DURATION.read(text)? {
        seconds if (0.1..=LONGEST_DAYS * 86_400.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(Fault::new(
            format!("{} is out of range", quoted(text)),
            format!("write a duration from `100ms` to `{LONGEST_DAYS}d`"),
        )),
    }
}

fn header_row(text: &str) -> Result<HeaderRow, Fault> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(HeaderRow::None);
    }
    let number = text.parse().ok().filter(|number| *number > 0);
    number.map(HeaderRow::Number).ok_or_else(|| is_not(text, "a row", "write its number, from 1, or `none`"))
}

fn delimiter(text: &str) -> Result<u8, Fault> {
    match text.as_bytes() {
        [mark] if mark.is_ascii_punctuation() && *mark != b'"' => Ok(*mark),
        // A tab itself has been trimmed away.
        [] => Ok(b'\t'),
        _ => keyword(text, "delimiter", &[("comma", b','), ("semicolon", b';'), ("tab", b'\t'), ("bar", b'|')]),
    }
}

fn decimal(text: &str) -> Result<Decimal, Fault> {
    keyword(text, "decimal mark", &[("point", Decimal::Point), ("comma", Decimal::Comma)])
}

fn encoding(text: &str) -> Result<&'static Encoding, Fault> {
    Encoding::for_label_no_replacement(text.as_bytes())
        .ok_or_else(|| is_not(text, "an encoding", "write one such as `windows-1252`, `macintosh` or `shift_jis`"))
}
