//! Reads values out of the YAML tree, and reports those of the wrong shape.
//!
//! Every scalar passes through [`Field::parse`] or [`Field::text`], and every key through [`Fields::get`].

use smallvec::SmallVec;

use super::report::{Fault, Report, quoted};
use super::source::Span;
use super::suggest;
use super::yaml::{Node, Pair, Value};

/// A value, and the key under which it stands.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    key: &'a str,
    node: &'a Node<'a>,
    report: &'a Report<'a>,
}

impl<'a> Field<'a> {
    pub(crate) fn root(node: &'a Node<'a>, report: &'a Report<'a>) -> Self {
        Self { key: "", node, report }
    }

    pub(crate) fn span(self) -> Span {
        self.node.span
    }

    pub(crate) fn is_mapping(self) -> bool {
        matches!(self.node.value, Value::Map(_))
    }

    /// Whether nothing was written.
    pub(crate) fn is_empty(self) -> bool {
        matches!(self.node.value, Value::Empty)
    }

    /// Reports an error here, and so gives no value.
    pub(crate) fn fail<T>(self, fault: Fault) -> Option<T> {
        self.error(fault);
        None
    }

    pub(crate) fn error(self, fault: Fault) {
        self.report.error(self.span(), fault);
    }

    pub(crate) fn warning(self, fault: Fault) {
        self.report.warning(self.span(), fault);
    }

    /// A number, a keyword or the like.
    pub(crate) fn parse<T>(self, parser: impl FnOnce(&str) -> Result<T, Fault>) -> Option<T> {
        let text = self.scalar()?;
        let fault = match parser(text.trim()) {
            Ok(value) => return Some(value),
            Err(fault) => fault,
        };
        self.fail(self.swallowed().unwrap_or_else(|| fault.prefer(suggest::lookalike(text))))
    }

    /// Free text, as it was spelt. Any part of it would pass, so a part lost to a comment must be caught here.
    pub(crate) fn text(self, max_bytes: usize) -> Option<&'a str> {
        let text = self.scalar()?;
        if text.len() > max_bytes {
            return self.fail(Fault::new(format!("`{}` is longer than {max_bytes} bytes", self.key), "shorten it"));
        }
        if let Some(fault) = self.swallowed() {
            return self.fail(fault);
        }
        if matches!(self.node.value, Value::Plain(_))
            && text.starts_with(['“', '„', '‘'])
            && text.ends_with(['”', '“', '’'])
        {
            let help = "write straight quotes instead; to keep the curly ones, put straight quotes around them";
            self.warning(Fault::new("curly quotes are part of the value", help));
        }
        Some(text)
    }

    /// The elements of a list like `example`. A key with nothing after it has none.
    pub(crate) fn list(self, example: &str) -> Option<impl ExactSizeIterator<Item = Self> + use<'a>> {
        let nodes: &[Node] = match &self.node.value {
            Value::List(nodes) => nodes,
            Value::Empty => &[],
            Value::Map(_) => return self.mismatch("must be a list", "put `- ` before each of its entries"),
            _ => return self.mismatch("must be a list", &format!("for example `{}: {example}`", self.key)),
        };
        Some(nodes.iter().map(move |node| Self { node, ..self }))
    }

    /// The elements of a list, or else the value itself.
    pub(crate) fn one_or_many(self) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        let nodes = if let Value::List(nodes) = &self.node.value { nodes } else { std::slice::from_ref(self.node) };
        nodes.iter().map(move |node| Self { node, ..self })
    }

    /// The keys of a mapping like `example`, which a message calls `noun`.
    pub(crate) fn fields(self, noun: &'static str, example: &str) -> Option<Fields<'a>> {
        match &self.node.value {
            Value::Map(pairs) => {
                Some(Fields { whole: self, noun, pairs, known: SmallVec::new(), found: 0, missing: Vec::new() })
            }
            Value::Broken => None,
            _ => {
                let fault = Fault::new(format!("{noun} needs keys and values"), format!("for example `{example}`"));
                self.fail(fault.prefer(self.node.scalar().and_then(misspelt_pair)))
            }
        }
    }

    fn scalar(self) -> Option<&'a str> {
        match (self.node.scalar(), &self.node.value) {
            (Some(text), _) if text.contains("{{") || text.contains("{% ") => {
                self.fail(Fault::unsupported("templates").prefer(Some("write the value itself".into())))
            }
            (Some(text), _) => Some(text),
            (None, Value::Empty) => match self.swallowed() {
                Some(fault) => self.fail(fault),
                None => self.mismatch("has no value", "give it one, or remove it"),
            },
            _ => self.mismatch("takes a single value", "put quotes around text that has brackets or a colon"),
        }
    }

    fn mismatch<T>(self, complaint: &str, help: &str) -> Option<T> {
        match self.node.value {
            Value::Broken => None,
            _ => self.fail(Fault::new(format!("`{}` {complaint}", self.key), help)),
        }
    }

    /// Finds a comment that was meant as part of the value. A real one has a space after its `#`.
    fn swallowed(self) -> Option<Fault> {
        let (Value::Plain(_) | Value::Empty) = self.node.value else { return None };
        let text = self.report.text();
        let comment = text[self.span().end()..].trim_start_matches([' ', '\t']);
        comment.strip_prefix('#').filter(|rest| rest.starts_with(|next: char| !next.is_whitespace() && next != '#'))?;
        let line = text[self.span().start()..].lines().next()?;
        let meant = line.split(" # ").next()?.trim();
        let message = format!("YAML takes {} for a comment, and drops it", quoted(comment.lines().next()?.trim_end()));
        let with_quotes = quoted(&format!("\"{meant}\""));
        Some(Fault::new(
            message,
            format!("put quotes around the value: {with_quotes}; in a comment, put a space after `#`"),
        ))
    }
}

/// A mapping that is being read. The keys that are asked for are the ones that it may have.
pub(crate) struct Fields<'a> {
    pub(crate) whole: Field<'a>,
    /// What a message calls it, such as "an animation".
    pub(crate) noun: &'static str,
    pairs: &'a [Pair<'a>],
    known: SmallVec<[&'static str; 32]>,
    found: usize,
    /// Required keys that it lacks, each with an example of a value.
    missing: Vec<(&'static str, &'static str)>,
}

impl<'a> Fields<'a> {
    pub(crate) fn has(&self, key: &str) -> bool {
        self.pairs.iter().any(|pair| pair.name() == key)
    }

    /// Every key and value of a mapping whose keys are the author's own.
    pub(crate) fn entries(self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let report = self.whole.report;
        self.pairs.iter().map(move |pair| (pair.name(), Field { key: pair.name(), node: &pair.value, report }))
    }

    /// Ask for each key once.
    pub(crate) fn get(&mut self, key: &'static str) -> Option<Field<'a>> {
        self.known.push(key);
        let pair = self.pairs.iter().find(|pair| pair.name() == key)?;
        self.found += 1;
        Some(Field { key, node: &pair.value, report: self.whole.report })
    }

    pub(crate) fn parse<T>(&mut self, key: &'static str, parser: impl FnOnce(&str) -> Result<T, Fault>) -> Option<T> {
        self.get(key)?.parse(parser)
    }

    /// Gets a key that must be there, with a value like `example`.
    pub(crate) fn require(&mut self, key: &'static str, example: &'static str) -> Option<Field<'a>> {
        let field = self.get(key);
        if field.is_none() {
            self.missing.push((key, example));
        }
        field
    }

    /// Reports the keys that are missing, and those that were not asked for.
    pub(crate) fn finish(self) {
        self.finish_with(|_| Stray::Unknown);
    }

    /// Reports the keys that are missing, and those that were not asked for as `judge` sees them.
    pub(crate) fn finish_with(mut self, judge: impl Fn(&str) -> Stray) {
        let report = self.whole.report;
        let strays = self.pairs.iter().filter(|pair| !self.known.contains(&pair.name()));
        for pair in strays.take(self.pairs.len() - self.found) {
            let name = pair.name();
            match judge(name) {
                Stray::Allowed => {}
                Stray::Explained(fault) => report.error(pair.key.span, fault),
                Stray::Unknown => {
                    // A required key that is misspelt is one mistake, not two.
                    self.missing.retain(|(key, _)| suggest::guess(name, &[key]).is_none());
                    let fault = Fault::bare(format!("unknown key {} in {}", quoted(name), self.noun));
                    let (name, known) = (name.to_owned(), self.known.to_vec());
                    let guess = move || misspelt_pair(&name).or_else(|| Some(suggest::one_of(&name, &known)));
                    report.error(pair.key.span, fault.guessing(guess));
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
}

/// Why YAML did not see `key: value` in `text`.
fn misspelt_pair(text: &str) -> Option<String> {
    let help = match text {
        _ if text.starts_with("//") || text.starts_with("/*") => "a comment starts with `# `",
        _ if text.contains([':', '=']) => "write `key: value`, with a space after the colon",
        _ => return suggest::lookalike(text),
    };
    suggest::lookalike(text).or(Some(help.into()))
}
