//! The parser's events, each with the bytes that it covers.

use std::iter::Chain;
use std::str::Chars;

use saphyr_parser::{BufferedInput, Event, Marker, Parser};

use super::{Fatal, syntax};
use crate::show::report::Fault;
use crate::show::source::Span;

/// Keys, values and brackets. Each takes several times the memory of its text.
const MAX_EVENTS: usize = 8_000_000;

pub(super) struct Events<'a> {
    parser: Parser<'a, BufferedInput<Chain<Chars<'a>, Chars<'a>>>>,
    text: &'a str,
    ascii: bool,
    /// The parser counts characters. This is one of its counts, and the byte of `text` that it stands for.
    cursor: (usize, usize),
    count: usize,
}

impl<'a> Events<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // A leading bracket might open a key, so the parser would hold every token of a JSON file until its end.
        // After `---` it cannot.
        let (prefix, body) = match text.trim_ascii_start() {
            body if body.starts_with(['{', '[']) => ("--- ", body),
            _ => ("", text),
        };
        let parser = Parser::new_from_iter(prefix.chars().chain(body.chars()));
        Self { parser, text, ascii: text.is_ascii(), cursor: (prefix.len(), text.len() - body.len()), count: 0 }
    }

    pub(super) fn next(&mut self) -> Result<(Event<'a>, Span), Fatal> {
        let (event, span) = match self.parser.next_event() {
            Some(Ok((event, span))) => (event, Span::new(self.offset(&span.start), self.offset(&span.end))),
            Some(Err(error)) => return Err(syntax::explain(self.text, self.offset(error.marker()), error.info())),
            None => (Event::StreamEnd, Span::new(self.text.len(), self.text.len())),
        };
        self.count += 1;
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
