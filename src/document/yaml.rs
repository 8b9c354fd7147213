//! YAML as a tree that keeps each value's spelling and place. Aliases share their anchor's nodes.

mod commas;
mod events;
mod syntax;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, ScalarStyle};
use smallvec::SmallVec;

use self::events::Events;
use super::report::{Fault, Report, quoted};
use super::source::{Source, Span};

/// Room for the deepest items, at a list and a mapping each, and for their animations.
const MAX_DEPTH: usize = 160;
/// The most that a document may measure with every alias written out.
const MAX_EXPANDED_MEBIBYTES: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    pub(super) value: Value<'a>,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Value<'a> {
    /// Nothing was written.
    Empty,
    /// A scalar without quotes, on one line.
    Plain(&'a str),
    /// Any other scalar.
    Text(Rc<str>),
    /// What a template gave, and whether that counts as true. Null is blank.
    Given(Rc<str>, bool),
    List(Rc<[Node<'a>]>),
    /// Its keys are scalars, and all differ.
    Map(Rc<[Pair<'a>]>),
    /// Something that has been reported already.
    Broken,
}

#[derive(Clone, Debug)]
pub(super) struct Pair<'a> {
    pub(super) key: Node<'a>,
    pub(super) value: Node<'a>,
}

impl Node<'_> {
    pub(super) fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Plain(text) => Some(text),
            Value::Text(text) | Value::Given(text, _) => Some(text),
            _ => None,
        }
    }
}

/// The result of a template, in the place where that is written.
impl Node<'static> {
    pub(crate) fn given(text: &str, is_true: bool, span: Span) -> Self {
        Self { value: Value::Given(text.into(), is_true), span }
    }

    pub(crate) fn list(nodes: Vec<Self>, span: Span) -> Self {
        Self { value: Value::List(nodes.into()), span }
    }

    pub(crate) fn map(pairs: Vec<(Self, Self)>, span: Span) -> Self {
        Self { value: Value::Map(pairs.into_iter().map(|(key, value)| Pair { key, value }).collect()), span }
    }

    /// One that is not known yet, about which nothing is reported.
    pub(crate) fn unknown(span: Span) -> Self {
        Self { value: Value::Broken, span }
    }
}

impl Pair<'_> {
    pub(super) fn name(&self) -> &str {
        self.key.scalar().unwrap_or_default()
    }
}

/// The one document in `source`, unless its syntax is wrong.
pub(crate) fn parse<'a>(source: &'a Source, report: &Report) -> Option<Node<'a>> {
    let text = source.text();
    let mut reader = Reader {
        events: Events::new(text),
        text,
        report,
        anchors: FxHashMap::default(),
        expanded: 0,
        deepest: 0,
        written_end: 0,
    };
    reader.document().map_err(|(span, fault)| report.error(span, fault)).ok()
}

/// An anchor's node, with what each alias of it adds to the document.
struct Anchored<'a> {
    node: Node<'a>,
    bytes: usize,
    levels: usize,
}

struct Reader<'a, 'r> {
    events: Events<'a>,
    text: &'a str,
    report: &'r Report<'r>,
    anchors: FxHashMap<usize, Anchored<'a>>,
    /// About how many bytes the document has so far, with every alias written out.
    expanded: usize,
    /// The greatest depth reached inside the node that is being read.
    deepest: usize,
    /// Where the last node that was written ends.
    written_end: usize,
}

/// What makes the rest of the file unreadable.
type Fatal = (Span, Fault);

impl<'a> Reader<'a, '_> {
    fn document(&mut self) -> Result<Node<'a>, Fatal> {
        let mut root = None;
        loop {
            match self.events.next()? {
                (Event::StreamEnd, _) => break,
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
                (Event::Scalar(text, ..), _) if text.is_empty() => {}
                (event, span) if root.is_none() => root = Some(self.node(event, span, 0)?),
                (_, span) => return Err((span, Fault::new("a second document starts here", "remove the `---` above"))),
            }
        }
        Ok(root.unwrap_or(Node { value: Value::Empty, span: Span::new(0, 0) }))
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node<'a>, Fatal> {
        let (expanded_before, deepest_before) = (self.expanded, std::mem::take(&mut self.deepest));
        self.grow(span, 2, depth)?;
        let (mut node, anchor, tag) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                self.grow(span, text.len(), depth)?;
                (self.scalar(&text, style, span), anchor, tag)
            }
            Event::SequenceStart(anchor, tag) => (self.list(span, depth)?, anchor, tag),
            Event::MappingStart(anchor, tag) => (self.map(span, depth)?, anchor, tag),
            Event::Alias(anchor) => (self.alias(anchor, span, depth)?, 0, None),
            _ => return Err((span, Fault::new("a value is missing here", "write one"))),
        };
        if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
            let message = "YAML takes a word that starts with `!` for a tag, and drops it";
            self.report.error(node.span, Fault::new(message, "put quotes around the whole value"));
            node.value = Value::Broken;
        }
        if anchor != 0 {
            let (bytes, levels) = (self.expanded - expanded_before, self.deepest - depth);
            self.anchors.insert(anchor, Anchored { node: node.clone(), bytes, levels });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(node)
    }

    fn grow(&mut self, span: Span, bytes: usize, depth: usize) -> Result<(), Fatal> {
        self.expanded += bytes;
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH {
            return Err((span, syntax::too_deep()));
        }
        if self.expanded > MAX_EXPANDED_MEBIBYTES << 20 {
            let message = format!("with its aliases written out, the file is larger than {MAX_EXPANDED_MEBIBYTES} MiB");
            return Err((span, Fault::new(message, "use fewer aliases inside anchors")));
        }
        Ok(())
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, span: Span) -> Node<'a> {
        if style == ScalarStyle::Plain && text.is_empty() {
            return self.empty();
        }
        self.written_end = span.end();
        let written = &self.text[span.range()];
        match style {
            ScalarStyle::Plain if written == text => Node { value: Value::Plain(written), span },
            _ => Node { value: Value::Text(text.into()), span },
        }
    }

    /// The parser puts a missing value at the next token. Its place is after the `:` or `-` that promised it.
    fn empty(&mut self) -> Node<'a> {
        let mut rest = self.text[self.written_end..].trim_ascii_start();
        while let Some(comment) = rest.strip_prefix('#') {
            rest = comment.split_once('\n').map_or("", |(_, after)| after.trim_ascii_start());
        }
        if let Some(after) = rest.strip_prefix([':', '-']) {
            self.written_end = self.text.len() - after.len();
        }
        Node { value: Value::Empty, span: Span::new(self.written_end, self.written_end) }
    }

    fn alias(&mut self, anchor: usize, span: Span, depth: usize) -> Result<Node<'a>, Fatal> {
        let Some(Anchored { node, bytes, levels }) = self.anchors.get(&anchor) else {
            return Err((span, Fault::new("this alias is inside its own anchor", "move it out")));
        };
        let node = node.clone();
        self.grow(span, *bytes, depth + levels)?;
        self.written_end = span.end();
        Ok(node)
    }

    /// The nodes up to the end of a collection that opens at `opening`, and the span of it all.
    fn children(&mut self, opening: Span, depth: usize) -> Result<(Vec<Node<'a>>, Span), Fatal> {
        let mut nodes = Vec::with_capacity(16);
        self.written_end = opening.start();
        loop {
            match self.events.next()? {
                (Event::SequenceEnd | Event::MappingEnd, closing) => {
                    if self.text[closing.range()].starts_with([']', '}']) {
                        self.written_end = closing.start() + 1;
                    }
                    return Ok((nodes, Span::new(opening.start(), self.written_end)));
                }
                (event, span) => nodes.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    fn list(&mut self, opening: Span, depth: usize) -> Result<Node<'a>, Fatal> {
        let (mut nodes, span) = self.children(opening, depth)?;
        if self.text[span.range()].starts_with('[') {
            commas::mend_list(&mut nodes, self.report);
        }
        Ok(Node { value: Value::List(nodes.into()), span })
    }

    fn map(&mut self, opening: Span, depth: usize) -> Result<Node<'a>, Fatal> {
        let (nodes, span) = self.children(opening, depth)?;
        let written = &self.text[span.range()];
        if written.starts_with("{{") {
            self.report.error(span, syntax::unquoted_template());
            return Ok(Node { value: Value::Broken, span });
        }
        let mut pairs = Vec::with_capacity(nodes.len() / 2);
        let mut nodes = nodes.into_iter();
        while let (Some(key), Some(mut value)) = (nodes.next(), nodes.next()) {
            // Text keeps its spelling, but in JSON, whose keys have quotes, `null` is never text.
            if let (Value::Text(_), Value::Plain("null")) = (&key.value, &value.value) {
                value.value = Value::Empty;
            }
            match key.value {
                Value::Plain(_) | Value::Text(_) => pairs.push(Pair { key, value }),
                Value::Broken => {}
                _ => self.report.error(key.span, Fault::new("a key must be a word", "write `key: value`")),
            }
        }
        if written.starts_with('{') {
            commas::mend_map(&mut pairs, self.report);
        }
        self.drop_repeats(&mut pairs);
        self.merge(&mut pairs);
        Ok(Node { value: Value::Map(pairs.into()), span })
    }

    fn drop_repeats(&self, pairs: &mut Vec<Pair<'a>>) {
        let mut names: SmallVec<[&str; 16]> = pairs.iter().map(Pair::name).collect();
        names.sort_unstable_by_key(|name| (name.len(), *name));
        if names.array_windows().all(|[first, second]| first != second) {
            return;
        }
        drop(names);
        let mut seen = FxHashSet::default();
        pairs.retain(|pair| {
            let first = seen.insert(pair.name().to_owned());
            if !first {
                let help = match pair.name() {
                    "type" | "property" => "to start another entry of a list, put `- ` before it",
                    "<<" => "merge several with one key: `<<: [*first, *second]`",
                    _ => "remove one of them",
                };
                self.report.error(pair.key.span, Fault::new(format!("{} is given twice", quoted(pair.name())), help));
            }
            first
        });
    }

    /// Replaces `<<` by the keys of the mappings that it names. A key that is there already wins.
    fn merge(&self, pairs: &mut Vec<Pair<'a>>) {
        let Some(at) = pairs.iter().position(|pair| matches!(pair.key.value, Value::Plain("<<"))) else { return };
        let Pair { key, value } = pairs.remove(at);
        let donors = if let Value::List(donors) = &value.value { donors } else { std::slice::from_ref(&value) };
        let mut seen: FxHashSet<_> = pairs.iter().map(Pair::name).collect();
        let mut added = Vec::new();
        for donor in donors {
            match &donor.value {
                Value::Map(given) => added.extend(given.iter().filter(|pair| seen.insert(pair.name())).cloned()),
                Value::Broken => {}
                _ => self.report.error(key.span, Fault::new("`<<` can only merge mappings", "write `<<: *name`")),
            }
        }
        pairs.append(&mut added);
    }
}
