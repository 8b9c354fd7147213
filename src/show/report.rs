//! Collects problems while a show is read.

use std::cell::RefCell;
use std::fmt;
use std::path::Path;

use rustc_hash::FxHashSet;

use super::problem::{Problem, Problems, Severity};
use super::source::{Source, Span};

const MAX_QUOTED_CHARS: usize = 120;

/// A cause and its remedy, not yet tied to a place.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) message: String,
    pub(super) help: Option<String>,
}

impl Fault {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: Some(help.into()) }
    }

    /// A fault for which a remedy may yet be found.
    pub(super) fn bare(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    /// Takes a more particular remedy, if there is one.
    pub(super) fn prefer(self, help: Option<String>) -> Self {
        Self { help: help.or(self.help), ..self }
    }

    /// Something that show files define, but that this version cannot do.
    pub(super) fn unsupported(what: &str) -> Self {
        Self::new(format!("this version of placard does not support {what}"), "remove it")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

/// The author's words for a message: in backticks, short, and safe for a terminal.
pub(super) fn quoted(text: &str) -> String {
    let mut shown = String::from('`');
    for character in text.chars().take(MAX_QUOTED_CHARS) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown + if text.chars().nth(MAX_QUOTED_CHARS).is_some() { "...`" } else { "`" }
}

/// A long path keeps its end, which names the file.
pub(super) fn quoted_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.char_indices().rev().nth(MAX_QUOTED_CHARS - 4) {
        Some((cut @ 1.., _)) => quoted(&format!("...{}", &text[cut..])),
        _ => quoted(&text),
    }
}

/// Where the show file names something. `None` stands for the path that was given in place of a show file.
pub(super) type Mention = Option<Span>;

/// The problems found so far in one show.
pub(super) struct Report<'a> {
    /// The show file, or the folder or picture that stands for one.
    pub(super) path: &'a Path,
    source: Option<&'a Source>,
    problems: RefCell<Problems>,
    /// An alias has its anchor read again, which must not report the same mistake again.
    seen: RefCell<FxHashSet<(Mention, String)>>,
}

impl<'a> Report<'a> {
    pub(super) fn new(path: &'a Path, source: Option<&'a Source>) -> Self {
        Self { path, source, problems: RefCell::default(), seen: RefCell::default() }
    }

    /// The text of the show file.
    pub(super) fn text(&self) -> &'a str {
        self.source.map_or("", Source::text)
    }

    pub(super) fn error(&self, span: Span, fault: Fault) {
        self.add(Severity::Error, Some(span), fault, || None);
    }

    pub(super) fn warning(&self, span: Span, fault: Fault) {
        self.add(Severity::Warning, Some(span), fault, || None);
    }

    /// `better_help` may be slow: it runs only for a problem that will be shown.
    pub(super) fn add(
        &self,
        severity: Severity,
        span: Mention,
        fault: Fault,
        better_help: impl FnOnce() -> Option<String>,
    ) {
        let identity = (span, fault.message.clone());
        let mut problems = self.problems.borrow_mut();
        if self.seen.borrow().contains(&identity) || !problems.admit(severity, &fault.message) {
            return;
        }
        self.seen.borrow_mut().insert(identity);
        let Fault { message, help } = fault.prefer(better_help());
        let excerpt = self.source.zip(span).map(|(source, span)| source.excerpt(span));
        problems.insert(Problem { severity, path: self.path.to_owned(), message, help, excerpt });
    }

    pub(super) fn into_problems(self) -> Problems {
        self.problems.into_inner()
    }
}
