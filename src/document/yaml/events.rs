//! The parser's events, each with the bytes that it covers.

use std::cell::Cell;
use std::iter::Chain;
use std::rc::Rc;
use std::str::Chars;

use saphyr_parser::{BufferedInput, Event, Marker, Parser};

use super::{Fatal, syntax};
use crate::document::report::Fault;
use crate::document::source::Span;

/// Keys, values and brackets. Each takes several times the memory of its text.
const MAX_EVENTS: usize = 8_000_000;

/// A list element in brackets might turn out to be a key, so the parser holds all its tokens, at some hundred bytes
/// each, until it closes. This limits the punctuation in one.
const MAX_HELD: usize = 1_500_000;

/// The parser's input, which ends early if too much of it is held.
struct Feed<'a> {
    characters: Chain<Chars<'a>, Chars<'a>>,
    /// The punctuation that has been read since the last event.
    held: Rc<Cell<usize>>,
}

impl Iterator for Feed<'_> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        let character = self.characters.next()?;
        self.held.update(|held| held + usize::from(matches!(character, ',' | ':' | '[' | '{')));
        (self.held.get() <= MAX_HELD).then_some(character)
    }
}

pub(super) struct Events<'a> {
    parser: Parser<'a, BufferedInput<Feed<'a>>>,
    held: Rc<Cell<usize>>,
    text: &'a str,
    ascii: bool,
    /// The parser counts characters. This is one of its counts, and the byte of `text` that it stands for.
    cursor: (usize, usize),
    count: usize,
    last: Span,
}

impl<'a> Events<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // The whole of a JSON file would be held in the same way, but after `---` it cannot be a key.
        let (prefix, body) = match text.trim_ascii_start() {
            body if body.starts_with(['{', '[']) => ("--- ", body),
            _ => ("", text),
        };
        let held = Rc::default();
        let parser =
            Parser::new_from_iter(Feed { characters: prefix.chars().chain(body.chars()), held: Rc::clone(&held) });
        Self {
            parser,
            held,
            text,
            ascii: text.is_ascii(),
            cursor: (prefix.len(), text.len() - body.len()),
            count: 0,
            last: Span::new(0, 0),
        }
    }

    pub(super) fn next(&mut self) -> Result<(Event<'a>, Span), Fatal> {
        let parsed = self.parser.next_event();
        if self.held.take() > MAX_HELD {
            let message = format!("one item in brackets holds more than {MAX_HELD} keys and values");
            return Err((self.last, Fault::new(message, "split it in several, or write it with indentation instead")));
        }
        let (event, span) = match parsed {
            Some(Ok((event, span))) => (event, Span::new(self.offset(&span.start), self.offset(&span.end))),
            Some(Err(error)) => return Err(syntax::explain(self.text, self.offset(error.marker()), error.info())),
            None => (Event::StreamEnd, Span::new(self.text.len(), self.text.len())),
        };
        self.count += 1;
        self.last = span;
        if self.count > MAX_EVENTS {
            return Err((
                span,
                Fault::new(format!("the show has more than {MAX_EVENTS} keys and values"), "use fewer"),
            ));
        }
        Ok((event, span))
    }

    /// Quick, because each marker lies close to the one before.
    fn offset(&mut self, marker: &Marker) -> usize {
        let (characters, bytes) = &mut self.cursor;
        if self.ascii {
            return (*bytes + marker.index()).saturating_sub(*characters).min(self.text.len());
        }
        while *characters < marker.index() && *bytes < self.text.len() {
            (*characters, *bytes) = (*characters + 1, self.text.ceil_char_boundary(*bytes + 1));
        }
        while *characters > marker.index() && *bytes > 0 {
            (*characters, *bytes) = (*characters - 1, self.text.floor_char_boundary(*bytes - 1));
        }
        *bytes
    }
}
