//! What is wrong with a file, and how that is printed.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many errors are kept, and how many warnings. The rest are only counted.
const MAX_KEPT: usize = 100;
/// How many problems with the same message are kept.
const MAX_ALIKE: usize = 10;

/// Whether a problem makes the file unusable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// The file is used, though perhaps not as meant.
    Warning,
}

/// One thing that is wrong. It prints as one line, for a log.
#[derive(Clone, Debug)]
pub struct Problem {
    /// Whether it makes the file unusable.
    pub severity: Severity,
    /// The file or folder that has it.
    pub path: PathBuf,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    pub(super) excerpt: Option<Excerpt>,
}

/// The part of a line around a problem.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) text: String,
    /// The bytes of `text` to underline.
    pub(super) marked: Range<usize>,
}

impl Problem {
    /// The line and column, both from 1, if it has a place in the file.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column))
    }

    fn headline(&self) -> String {
        let place = self.position().map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        format!("{}{place}: {}", self.path.display(), self.message)
    }

    fn annotated(&self) -> Group<'_> {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        // The place goes in the title, since the renderer would count columns from the start of a shortened line.
        let snippets = self.excerpt.iter().map(|Excerpt { line, text, marked, .. }| {
            Snippet::source(text).line_start(*line).annotation(AnnotationKind::Primary.span(marked.clone()))
        });
        let group = level.primary_title(self.headline()).elements(snippets);
        group.elements(self.help.iter().map(|help| Level::HELP.message(help)))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.headline())?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

/// The problems of a file, in the order of its lines. Each prints with its place, its line and what to do.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    kept: Vec<Problem>,
    omitted: usize,
}

impl Problems {
    /// Whether the file is unusable.
    pub fn has_errors(&self) -> bool {
        self.iter().any(|problem| problem.severity == Severity::Error)
    }

    /// Whether nothing at all is wrong.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// The first 100 errors and 100 warnings, with no more than 10 that say the same.
    pub fn iter(&self) -> std::slice::Iter<'_, Problem> {
        self.kept.iter()
    }

    /// How many more there are than [`Self::iter`] gives.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// Adds those of another file.
    pub fn append(&mut self, mut other: Self) {
        self.kept.append(&mut other.kept);
        self.omitted += other.omitted;
    }

    /// Adds those that it does not have yet, from another walk over the same files.
    pub fn merge(&mut self, other: Self) {
        for problem in other.kept {
            let is_same = |kept: &Problem| {
                (&kept.path, kept.position(), &kept.message) == (&problem.path, problem.position(), &problem.message)
            };
            if !self.iter().any(is_same) && self.admit(problem.severity, &problem.message) {
                self.insert(problem);
            }
        }
        self.omitted = self.omitted.max(other.omitted);
    }

    /// Each in the same place, but for those that are `harmless` with `message` in place of its own words.
    pub(crate) fn withhold(&mut self, message: &str, is_harmless: impl Fn(&Problem) -> bool) {
        for problem in self.kept.iter_mut().filter(|problem| !is_harmless(problem)) {
            (problem.message, problem.help) = (message.into(), None);
        }
    }

    /// The same, but none of them makes the file unusable.
    pub(crate) fn into_warnings(mut self) -> Self {
        self.kept.iter_mut().for_each(|problem| problem.severity = Severity::Warning);
        self
    }

    /// Whether a problem would be kept, and so is worth the work of describing. Counts it if not.
    pub(super) fn admit(&mut self, severity: Severity, message: &str) -> bool {
        let peers = || self.iter().filter(|problem| problem.severity == severity);
        let fits = peers().count() < MAX_KEPT && peers().filter(|peer| peer.message == message).count() < MAX_ALIKE;
        self.omitted += usize::from(!fits);
        fits
    }

    pub(super) fn insert(&mut self, problem: Problem) {
        let is_earlier = |kept: &Problem| kept.path == problem.path && kept.position() <= problem.position();
        let first_of_file = || self.kept.iter().position(|kept| kept.path == problem.path).unwrap_or(self.kept.len());
        self.kept.insert(self.kept.iter().rposition(is_earlier).map_or_else(first_of_file, |last| last + 1), problem);
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { kept: vec![problem], omitted: 0 }
    }
}

impl<'a> IntoIterator for &'a Problems {
    type Item = &'a Problem;
    type IntoIter = std::slice::Iter<'a, Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let renderer = Renderer::plain();
        let mut parts: Vec<_> = self.iter().map(|problem| renderer.render(&[problem.annotated()])).collect();
        if self.omitted > 0 {
            parts.push(format!("... and {} more, not shown", self.omitted));
        }
        out.write_str(&parts.join("\n\n"))
    }
}

impl std::error::Error for Problems {}
