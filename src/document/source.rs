//! The text of a file, and places in it.

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::problem::{Excerpt, Problem, Severity};
use super::secrets;

const MAX_MEBIBYTES: usize = 32;
/// The bytes of a line that are shown on either side of a problem's start.
const CONTEXT: usize = 64;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end.max(start) as u32 }
    }

    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) fn end(self) -> usize {
        self.end as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }
}

/// A file's text. Every line ends with `\n` alone.
pub(crate) struct Source {
    text: String,
    line_starts: OnceCell<Vec<u32>>,
}

impl Source {
    pub(crate) fn new(text: &str) -> Self {
        Self { text: join_surrogates(text.replace("\r\n", "\n").replace('\r', "\n")), line_starts: OnceCell::new() }
    }

    /// Reads the file that a message calls `noun`, such as "show file".
    pub(crate) fn read(path: &Path, noun: &str) -> Result<Self, Box<Problem>> {
        let refuse = |message: String, help: &str, excerpt| {
            let help = Some(help.to_owned());
            Err(Box::new(Problem { severity: Severity::Error, path: path.to_owned(), message, help, excerpt }))
        };
        let limit = MAX_MEBIBYTES << 20;
        let mut bytes = Vec::new();
        if let Err(error) = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)) {
            return refuse(format!("cannot read the {noun}: {error}"), "it must be a file that placard may read", None);
        }
        if bytes.len() > limit {
            return refuse(format!("the {noun} is larger than {MAX_MEBIBYTES} MiB"), "shorten it", None);
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(&text);
        let stray = if malformed { source.text.find(char::REPLACEMENT_CHARACTER) } else { source.text.find('\0') };
        match stray {
            Some(at) => refuse(
                format!("the {noun} is not UTF-8 text"),
                "save it again as plain text, with the encoding UTF-8",
                Some(source.excerpt(Span::new(at, at))),
            ),
            None => Ok(source),
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The line that holds `offset`, from 1.
    pub(super) fn line(&self, offset: usize) -> usize {
        let starts =
            self.line_starts.get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at as u32 + 1).collect());
        1 + starts.partition_point(|&start| start as usize <= offset)
    }

    pub(super) fn excerpt(&self, span: Span) -> Excerpt {
        let text = self.text();
        let start = span.start().min(text.trim_end_matches('\n').len());
        let line = line_around(text, start);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line.start);
        let to = text.ceil_char_boundary(from + 2 * CONTEXT).min(line.end);
        let [before, after] = [from > line.start, to < line.end].map(|cut| if cut { "..." } else { "" });
        let shown = |offset: usize| before.len() + offset.min(to) - from;
        Excerpt {
            line: self.line(start),
            column: text[line.start..start].chars().count() + 1,
            text: format!("{before}{}{after}", secrets::masked(text, from..to)),
            marked: shown(start)..shown(span.end()),
        }
    }
}

/// The line that holds `offset`, without its end.
pub(super) fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    start..text[offset..].find('\n').map_or(text.len(), |at| offset + at)
}

/// JSON writers escape an emoji as two halves, `\ud83d\ude00`, which the YAML parser refuses.
fn join_surrogates(text: String) -> String {
    if !text.trim_start().starts_with('{') {
        return text;
    }
    let half = |escape: Option<&str>| u16::from_str_radix(escape?.strip_prefix("\\u")?, 16).ok();
    let (mut joined, mut rest) = (String::with_capacity(text.len()), text.as_str());
    while let Some(at) = rest.find('\\') {
        joined.push_str(&rest[..at]);
        rest = &rest[at..];
        let halves = half(rest.get(..6)).zip(half(rest.get(6..12)));
        match halves.and_then(|(high, low)| char::decode_utf16([high, low]).next()?.ok()) {
            Some(whole) if whole.len_utf16() == 2 => {
                joined.push(whole);
                rest = &rest[12..];
            }
            _ => {
                let (escape, after) = rest.split_at(rest.ceil_char_boundary(2));
                joined.push_str(escape);
                rest = after;
            }
        }
    }
    joined + rest
}
