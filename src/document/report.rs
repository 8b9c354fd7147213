//! Collects problems while a file is read.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::problem::{Problem, Problems, Severity};
use super::secrets;
use super::source::{Source, Span};

const MAX_QUOTED_CHARS: usize = 120;

/// A cause and its remedy, not yet tied to a place.
#[derive(Clone)]
pub struct Fault {
    message: String,
    help: Option<String>,
    /// A search for a better remedy. It may be slow, so it only runs for a problem that will be shown.
    guess: Option<Rc<dyn Fn() -> Option<String>>>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..Self::bare(message) }
    }

    /// A fault with no remedy apart from its message.
    pub(crate) fn bare(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, guess: None }
    }

    /// Takes a more particular remedy, if there is one.
    pub(crate) fn prefer(self, help: Option<String>) -> Self {
        if help.is_some() { Self { help, guess: None, ..self } } else { self }
    }

    /// Takes the remedy that `guess` will find, if it finds one.
    pub(crate) fn guessing(self, guess: impl Fn() -> Option<String> + 'static) -> Self {
        Self { guess: Some(Rc::new(guess)), ..self }
    }

    fn remedy(&self) -> Option<String> {
        self.guess.as_ref().and_then(|guess| guess()).or_else(|| self.help.clone())
    }

    /// Something that show files define, but that this version cannot do.
    pub(crate) fn unsupported(what: &str) -> Self {
        Self::new(format!("this version of placard does not support {what}"), "remove it")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)?;
        self.remedy().iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

/// The author's words for a message: in backticks, short, and safe for a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown = String::from('`');
    for character in text.chars().take(MAX_QUOTED_CHARS) {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown + if text.chars().nth(MAX_QUOTED_CHARS).is_some() { "...`" } else { "`" }
}

pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

/// A long path keeps its end, which names the file.
pub(crate) fn quoted_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.char_indices().rev().nth(MAX_QUOTED_CHARS - 4) {
        Some((cut @ 1.., _)) => quoted(&format!("...{}", &text[cut..])),
        _ => quoted(&text),
    }
}

/// The problems found so far in one file.
pub(crate) struct Report<'a> {
    /// The file, or the folder or picture that stands for a show file.
    pub(crate) path: &'a Path,
    source: Option<&'a Source>,
    problems: RefCell<Problems>,
    /// How many errors have been added, repeats included.
    pub(crate) errors: Cell<usize>,
    /// An alias has its anchor read again, which must not report the same mistake again.
    seen: RefCell<FxHashSet<(Option<usize>, String)>>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(path: &'a Path, source: Option<&'a Source>) -> Self {
        Self { path, source, problems: RefCell::default(), errors: Cell::new(0), seen: RefCell::default() }
    }

    /// The text of the file.
    pub(crate) fn text(&self) -> &'a str {
        self.source.map_or("", Source::text)
    }

    /// The line on which `span` starts, from 1.
    pub(crate) fn line(&self, span: Span) -> Option<u32> {
        self.source.map(|source| source.line(span.start()) as u32)
    }

    pub(crate) fn error(&self, span: Span, fault: Fault) {
        self.add(Severity::Error, Some(span), fault);
    }

    pub(crate) fn warning(&self, span: Span, fault: Fault) {
        self.add(Severity::Warning, Some(span), fault);
    }

    pub(crate) fn add(&self, severity: Severity, span: Option<Span>, fault: Fault) {
        self.errors.update(|count| count + usize::from(severity == Severity::Error));
        let identity = (span.map(Span::start), fault.message.clone());
        let mut problems = self.problems.borrow_mut();
        if self.seen.borrow().contains(&identity) || !problems.admit(severity, &fault.message) {
            return;
        }
        self.seen.borrow_mut().insert(identity);
        let (help, excerpt) = (fault.remedy(), self.source.zip(span).map(|(source, span)| source.excerpt(span)));
        let scrub =
            |words: String| span.map_or(words.clone(), |span| secrets::scrubbed(&words, self.text(), span.start()));
        let (message, help) = (scrub(fault.message), help.map(scrub));
        problems.insert(Problem { severity, path: self.path.to_owned(), message, help, excerpt });
    }

    pub(crate) fn take_problems(&self) -> Problems {
        self.problems.take()
    }
}
