//! Reads values out of the YAML tree, and reports those of the wrong shape.
//!
//! Every scalar passes through [`Field::parse`] or [`Field::text`], and every key through [`Fields::get`]. Templates
//! are resolved on the way, so a reader need not know of them.

use std::any::Any;

use super::fields::{Fields, misspelt_pair};
use super::report::{Fault, Report, quoted};
use super::source::Span;
use super::suggest;
use super::yaml::{Node, Value};

/// Gives templates their values.
pub(crate) trait Resolver: Any {
    /// What stands for `text`, if that is a template.
    fn resolve(&self, field: Field<'_>, text: &str) -> Option<&Node<'static>>;
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    /// The author wrote it, in a place that has this to resolve templates.
    Written(Option<&'a dyn Resolver>),
    /// It is data, and so is never a template.
    Given,
}

/// A value, and the key under which it stands.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(super) key: &'a str,
    pub(super) node: &'a Node<'a>,
    pub(crate) report: &'a Report<'a>,
    origin: Origin<'a>,
}

impl<'a> Field<'a> {
    pub(crate) fn root(node: &'a Node<'a>, report: &'a Report<'a>) -> Self {
        Self { key: "", node, report, origin: Origin::Written(None) }
    }

    /// The same, with `resolver` for the templates in it.
    pub(crate) fn within(self, resolver: &'a dyn Resolver) -> Self {
        if self.is_given() { self } else { Self { origin: Origin::Written(Some(resolver)), ..self } }
    }

    pub(crate) fn resolver(self) -> Option<&'a dyn Resolver> {
        if let Origin::Written(resolver) = self.origin { resolver } else { None }
    }

    /// Whether it came from a template.
    pub(crate) fn is_given(self) -> bool {
        matches!(self.origin, Origin::Given)
    }

    /// Its text as it is written, template or not.
    pub(crate) fn spelling(self) -> Option<&'a str> {
        self.node.scalar()
    }

    /// Whether it is a scalar without quotes.
    pub(crate) fn is_plain(self) -> bool {
        matches!(self.node.value, Value::Plain(_))
    }

    pub(crate) fn is_list(self) -> bool {
        matches!(self.node.value, Value::List(_))
    }

    /// The value under `key` in a mapping, as it is written.
    pub(crate) fn peek(self, key: &str) -> Option<Self> {
        self.unresolved_entries().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The keys and values of a mapping, as they are written.
    pub(crate) fn unresolved_entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let pairs = if let Value::Map(pairs) = &self.node.value { &pairs[..] } else { &[] };
        pairs.iter().map(move |pair| (pair.name(), self.child(pair.name(), &pair.value)))
    }

    /// The elements of a list, or else the value itself, as they are written.
    pub(crate) fn unresolved_elements(self) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        let nodes = if let Value::List(nodes) = &self.node.value { nodes } else { std::slice::from_ref(self.node) };
        nodes.iter().map(move |node| Self { node, ..self })
    }

    /// The outermost value in it that is written at `span`.
    pub(crate) fn find(self, span: Span) -> Option<Self> {
        if self.span() == span {
            return Some(self);
        }
        let elements = self.is_list().then(|| self.unresolved_elements()).into_iter().flatten();
        self.unresolved_entries().map(|(_, value)| value).chain(elements).find_map(|inner| inner.find(span))
    }

    /// Whether YAML took its value for a comment.
    pub(crate) fn has_lost_a_value(self) -> bool {
        self.swallowed().is_some()
    }

    pub(super) fn child(self, key: &'a str, node: &'a Node<'a>) -> Self {
        Self { key, node, ..self }
    }

    /// With the value of its template, if it is one.
    pub(crate) fn resolved(self) -> Self {
        let given = self.resolver().zip(self.node.scalar()).and_then(|(resolver, text)| resolver.resolve(self, text));
        given.map_or(self, |node| Self { node, origin: Origin::Given, ..self })
    }

    /// Whether it is a template that gave nothing.
    pub(crate) fn is_blank(self) -> bool {
        matches!(&self.node.value, Value::Given(text, _) if text.trim().is_empty())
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
        let text = self.scalar().filter(|_| !self.is_blank())?;
        let fault = match parser(text.trim()) {
            Ok(value) => return Some(value),
            Err(fault) => fault,
        };
        self.fail(self.swallowed().unwrap_or_else(|| fault.prefer(suggest::lookalike(text))))
    }

    /// True or false. Whatever a template gives is one or the other.
    pub(crate) fn switch(self) -> Option<bool> {
        match &self.node.value {
            Value::Given(text, is_true) => Some(super::value::boolean(text.trim()).unwrap_or(*is_true)),
            Value::List(nodes) if self.is_given() => Some(!nodes.is_empty()),
            Value::Map(pairs) if self.is_given() => Some(!pairs.is_empty()),
            _ => self.parse(super::value::boolean),
        }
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
        if self.is_plain() && text.starts_with(['“', '„', '‘']) && text.ends_with(['”', '“', '’']) {
            let help = "write straight quotes instead; to keep the curly ones, put straight quotes around them";
            self.warning(Fault::new("curly quotes are part of the value", help));
        }
        Some(text)
    }

    /// For a path. Data must not choose one outside the show's folder.
    pub(crate) fn confined(self) -> Option<Self> {
        self.confining(self.spelling().unwrap_or_default().trim())
    }

    /// The same, for a `path` that is a part of its text.
    pub(crate) fn confining(self, path: &str) -> Option<Self> {
        if self.is_given() && (path.starts_with(['/', '\\']) || path.split(['/', '\\']).any(|part| part == "..")) {
            let message = format!("{} comes from a template, and so must stay inside the show's folder", quoted(path));
            return self.fail(Fault::new(message, "move the file there, or link to its folder from there"));
        }
        Some(self)
    }

    /// The elements of a list like `example`. A key with nothing after it has none.
    pub(crate) fn list(self, example: &str) -> Option<impl ExactSizeIterator<Item = Self> + use<'a>> {
        let nodes: &[Node] = match &self.node.value {
            Value::List(nodes) => nodes,
            Value::Empty => &[],
            _ if self.is_blank() => &[],
            Value::Map(_) => return self.mismatch("must be a list", "put `- ` before each of its entries"),
            _ => return self.mismatch("must be a list", &format!("for example `{}: {example}`", self.key)),
        };
        Some(nodes.iter().map(move |node| Self { node, ..self }.resolved()))
    }

    /// The elements of a list, or else the value itself.
    pub(crate) fn one_or_many(self) -> impl ExactSizeIterator<Item = Self> + use<'a> {
        self.unresolved_elements().map(Self::resolved)
    }

    /// The keys of a mapping like `example`, which a message calls `noun`.
    pub(crate) fn fields(self, noun: &'static str, example: &str) -> Option<Fields<'a>> {
        match &self.node.value {
            Value::Map(pairs) => Some(Fields::new(self, noun, pairs)),
            _ if self.is_blank() => None,
            Value::Broken => None,
            _ => {
                let fault = Fault::new(format!("{noun} needs keys and values"), format!("for example `{example}`"));
                self.fail(fault.prefer(self.node.scalar().and_then(misspelt_pair)))
            }
        }
    }

    fn scalar(self) -> Option<&'a str> {
        match (self.node.scalar(), &self.node.value) {
            (Some(text), _)
                if matches!(self.origin, Origin::Written(None)) && (text.contains("{{") || text.contains("{% ")) =>
            {
                self.fail(Fault::new("a template cannot be used here", "write the value itself"))
            }
            (Some(text), _) => Some(text),
            (None, Value::Empty) => match self.swallowed() {
                Some(fault) => self.fail(fault),
                None => self.mismatch("has no value", "give it one, or remove it"),
            },
            _ if self.is_given() => self.mismatch("takes a single value", "pick one, or use the `join` filter"),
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
    pub(super) fn swallowed(self) -> Option<Fault> {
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
