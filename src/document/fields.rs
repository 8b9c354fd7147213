//! Reads the keys of a mapping, and reports those that are missing or unknown.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::field::Field;
use super::report::{Fault, quoted};
use super::source::Span;
use super::suggest;
use super::yaml::Pair;

/// A mapping that is being read. The keys that are asked for are the ones that it may have.
pub(crate) struct Fields<'a> {
    pub(crate) whole: Field<'a>,
    /// What a message calls it, such as "an animation".
    pub(crate) noun: &'static str,
    pairs: SmallVec<[Written<'a>; 8]>,
    known: SmallVec<[&'a str; 48]>,
    /// Required keys that it lacks, each with an example of a value.
    missing: Vec<(&'static str, &'static str)>,
}

struct Written<'a> {
    key: Span,
    value: Field<'a>,
    is_read: bool,
}

impl<'a> Fields<'a> {
    pub(super) fn new(whole: Field<'a>, noun: &'static str, pairs: &'a [Pair<'a>]) -> Self {
        let written = |pair: &'a Pair| Written {
            key: pair.key.span,
            value: whole.child(pair.name(), &pair.value),
            is_read: false,
        };
        Self { whole, noun, pairs: pairs.iter().map(written).collect(), known: SmallVec::new(), missing: Vec::new() }
    }

    /// Whether [`Self::get`] would give a value.
    pub(crate) fn has(&self, key: &str) -> bool {
        self.pairs.iter().any(|pair| pair.value.key == key && !pair.value.resolved().is_blank())
    }

    /// Every key and value of a mapping whose keys are the author's own.
    pub(crate) fn entries(self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        self.pairs.into_iter().map(|pair| (pair.value.key, pair.value.resolved()))
    }

    /// The value under `key`, with its template resolved. One that gives nothing is as good as left out.
    pub(crate) fn get(&mut self, key: &'static str) -> Option<Field<'a>> {
        self.get_unresolved(key).map(Field::resolved).filter(|field| !field.is_blank())
    }

    /// The same, but a template stays as it is written.
    pub(crate) fn get_unresolved(&mut self, key: &'a str) -> Option<Field<'a>> {
        self.known.push(key);
        let pair = self.pairs.iter_mut().find(|pair| pair.value.key == key)?;
        pair.is_read = true;
        Some(pair.value)
    }

    pub(crate) fn parse<T>(&mut self, key: &'static str, parser: impl FnOnce(&str) -> Result<T, Fault>) -> Option<T> {
        self.get(key)?.parse(parser)
    }

    /// See [`Field::switch`].
    pub(crate) fn switch(&mut self, key: &'static str) -> Option<bool> {
        self.get_unresolved(key)?.resolved().switch()
    }

    /// Gets a key that must be there, with a value like `example`.
    pub(crate) fn require(&mut self, key: &'static str, example: &'static str) -> Option<Field<'a>> {
        let field = self.get_unresolved(key).map(Field::resolved);
        if field.is_none() {
            self.missing.push((key, example));
        }
        field
    }

    /// Drops the keys that have been read, and takes in those of `base` that it then lacks.
    pub(crate) fn lay_over(&mut self, base: Self) {
        self.pairs.retain(|pair| !pair.is_read);
        let added: Vec<_> = base
            .pairs
            .into_iter()
            .filter(|pair| self.pairs.iter().all(|own| own.value.key != pair.value.key))
            .collect();
        self.pairs.extend(added);
    }

    /// For a mapping to which more keys will be added.
    pub(crate) fn forgive_missing(&mut self) {
        self.missing.clear();
    }

    /// Reports the keys that are missing, and those that were not asked for.
    pub(crate) fn finish(self) {
        self.finish_with(|_| Stray::Unknown);
    }

    /// Reports the keys that are missing, and those that were not asked for as `judge` sees them.
    pub(crate) fn finish_with(mut self, judge: impl Fn(&str) -> Stray) {
        for pair in self.pairs.iter().filter(|pair| !pair.is_read) {
            let (name, report) = (pair.value.key, pair.value.report);
            match judge(name) {
                Stray::Allowed => {}
                Stray::Explained(fault) => report.error(pair.key, fault),
                Stray::Ignored(fault) => report.warning(pair.key, fault),
                Stray::Unknown => {
                    // A required key that is misspelt is one mistake, not two.
                    self.missing.retain(|(key, _)| suggest::guess(name, &[key]).is_none());
                    let fault = Fault::bare(format!("unknown key {} in {}", quoted(name), self.noun));
                    let (name, known) = (name.to_owned(), self.known.join("\n"));
                    let choices = move |name: &str| {
                        let mut seen = FxHashSet::default();
                        suggest::one_of(name, &known.lines().filter(|key| seen.insert(*key)).collect::<Vec<_>>())
                    };
                    report
                        .error(pair.key, fault.guessing(move || misspelt_pair(&name).or_else(|| Some(choices(&name)))));
                }
            }
        }
        for (key, example) in self.missing {
            let help = format!("add, for example, `{key}: {example}`");
            self.whole.error(Fault::new(format!("{} needs `{key}`", self.noun), help));
        }
    }
}

/// What to make of a key that nothing asked for.
pub(crate) enum Stray {
    Unknown,
    Allowed,
    Explained(Fault),
    /// Worth a warning, and no more.
    Ignored(Fault),
}

/// Why YAML did not see `key: value` in `text`.
pub(super) fn misspelt_pair(text: &str) -> Option<String> {
    let help = match text {
        _ if text.starts_with("//") || text.starts_with("/*") => "a comment starts with `# `",
        _ if text.contains([':', '=']) => "write `key: value`, with a space after the colon",
        _ => return suggest::lookalike(text),
    };
    suggest::lookalike(text).or(Some(help.into()))
}
