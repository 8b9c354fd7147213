//! Tells what some bytes are, and reads them.

mod budget;
mod delimited;
mod feed;
mod html;
mod json;
mod parsed;
mod text;
mod workbook;
mod yaml;

pub use yaml::plain;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use encoding_rs::Encoding;

pub(super) use self::budget::Budget;
pub(super) use self::parsed::{Outline, Parsed};
use super::table::HeaderRow;
use super::trouble::Trouble;
use crate::document::Fault;
use crate::document::value::keyword;
use crate::template::Decimal;

/// Each format's names, which are also its extensions and the ends of its content types.
const NAMES: &[(&str, Format)] = &[
    ("csv", Format::Csv),
    ("tsv", Format::Csv),
    ("xlsx", Format::Xlsx),
    ("json", Format::Json),
    ("yaml", Format::Yaml),
    ("yml", Format::Yaml),
    ("feed", Format::Feed),
    ("rss", Format::Feed),
    ("atom", Format::Feed),
];
const FORMATS: &str = "use CSV, XLSX, JSON, YAML, or an RSS or Atom feed";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Csv,
    Xlsx,
    Json,
    Yaml,
    Feed,
}

impl Format {
    pub(super) fn named(text: &str) -> Result<Self, Fault> {
        keyword(text, "format", NAMES)
    }
}

/// What the show says about how to read a source. What it leaves out is worked out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Options {
    pub(super) format: Option<Format>,
    pub(super) sheet: Option<String>,
    pub(super) header_row: HeaderRow,
    pub(super) delimiter: Option<u8>,
    pub(super) decimal: Option<Decimal>,
    pub(super) encoding: Option<&'static Encoding>,
}

/// A source's bytes, and what came with them.
pub(super) struct Content {
    pub(super) bytes: Vec<u8>,
    pub(super) extension: Option<String>,
    pub(super) content_type: Option<String>,
    /// The URL that links are relative to, if it was fetched.
    pub(super) base: Option<String>,
}

impl Content {
    pub(super) fn of_file(path: &Path, bytes: Vec<u8>) -> Self {
        Self { bytes, extension: extension(path), content_type: None, base: None }
    }

    /// The format that its extension or its content type claims.
    fn label(&self) -> Option<Format> {
        let subtype =
            self.content_type.as_ref().and_then(|whole| whole.split(';').next()?.rsplit(['/', '+', '-']).next());
        self.extension.as_deref().into_iter().chain(subtype).find_map(|name| Format::named(name.trim()).ok())
    }
}

/// The extension of `path`, if it names a format.
pub(super) fn extension(path: &Path) -> Option<String> {
    path.extension()?.to_str().filter(|extension| Format::named(extension).is_ok()).map(str::to_owned)
}

pub(super) fn parse(content: &Content, options: &Options) -> Result<Parsed, Trouble> {
    // A library that panics on a strange file must not end the source's thread.
    let parsed = catch_unwind(AssertUnwindSafe(|| read(content, options)));
    parsed.unwrap_or_else(|_| Err(Trouble::new("it is damaged, and reading it crashed", "save it again")))
}

fn read(content: &Content, options: &Options) -> Result<Parsed, Trouble> {
    if content.bytes.starts_with(b"PK\x03\x04") {
        return workbook::read(&content.bytes, options);
    } else if content.bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let help = "save it as XLSX or CSV, with no password";
        return Err(Trouble::new("it is an old Excel file, or one with a password", help));
    }
    let text = text::decode(content, options.encoding)?;
    if text.trim().is_empty() {
        return Err(Trouble::new("it is empty", "save or export it again"));
    }
    refuse_web_page(text.as_bytes())?;
    match options.format.map_or_else(|| recognise(&text, content.label()), Ok)? {
        Format::Csv => delimited::read(&text, options),
        Format::Json => json::read(&text),
        Format::Yaml => yaml::read(&text, content.base.is_none()),
        Format::Feed => feed::read(&text, content.base.as_deref()),
        Format::Xlsx => Err(Trouble::new("it is text, not an XLSX workbook", "check the source, and its `format`")),
    }
}

/// Labels are often wrong, so they only decide what the text itself leaves open.
fn recognise(text: &str, label: Option<Format>) -> Result<Format, Trouble> {
    let text = text.trim_start();
    Ok(match label {
        _ if text.starts_with('<') => Format::Feed,
        Some(label @ (Format::Json | Format::Yaml)) => label,
        // A title or a column's name may be in square brackets.
        Some(Format::Csv) if !text.starts_with('{') => Format::Csv,
        _ if text.starts_with(['{', '[']) => Format::Json,
        _ if yaml::resembles(text) => Format::Yaml,
        _ if delimited::has_columns(text) || text.trim_end().contains('\n') => Format::Csv,
        _ => {
            let help = format!("{FORMATS}, and set `format` if it is one of those");
            return Err(Trouble::new("it is one line of text, in no known format", help));
        }
    })
}

/// What a login, a captive portal or a failing server sends in place of anything.
pub(super) fn refuse_web_page(bytes: &[u8]) -> Result<(), Trouble> {
    if html::is_page(&String::from_utf8_lossy(&bytes[..bytes.len().min(4096)])) {
        let help = "link to the file itself, such as a spreadsheet's CSV export, and check that it needs no login";
        return Err(Trouble::new("it is an HTML web page, such as a login or an error page", help));
    }
    Ok(())
}
