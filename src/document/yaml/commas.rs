//! Finds values that YAML has split at their commas, as it does inside `{ }` and `[ ]`.
//!
//! The pieces are joined into one broken node, so that they cause no further errors.

use super::{Node, Pair, Value};
use crate::document::report::{Fault, Report, quoted};
use crate::document::source::Span;

/// In a list, only an open parenthesis gives a split away: `[rgb(0, 0, 0), red]`.
pub(super) fn mend_list(nodes: &mut Vec<Node>, report: &Report) {
    let mut open = 0;
    nodes.dedup_by(|piece, whole| {
        if let Value::Plain(text) = whole.value {
            open = parentheses(text);
        }
        let (Value::Plain(text), 1..) = (&piece.value, open) else {
            open = 0;
            return false;
        };
        open += parentheses(text);
        absorb(whole, piece.span);
        if open <= 0 {
            report_split(whole.span, report);
        }
        true
    });
}

/// In a mapping, the later pieces have become keys without a colon: `{ text: Hello, world }`.
pub(super) fn mend_map(pairs: &mut Vec<Pair>, report: &Report) {
    let mut splits: Vec<Span> = Vec::new();
    pairs.dedup_by(|piece, whole| {
        let colonless = matches!(piece.value.value, Value::Empty) && piece.value.span.end() == piece.key.span.end();
        let written_here = whole.value.span.start() > whole.key.span.start();
        let split = colonless
            && written_here
            && matches!(whole.value.value, Value::Plain(_) | Value::Broken)
            && !lacks_space_after_colon(piece.name());
        if split {
            absorb(&mut whole.value, piece.key.span);
            splits.pop_if(|last| last.start() == whole.value.span.start());
            splits.push(whole.value.span);
        }
        split
    });
    for span in splits {
        report_split(span, report);
    }
}

/// `{ x: 1, y:2 }` is another mistake, which is reported as an unknown key.
fn lacks_space_after_colon(piece: &str) -> bool {
    piece.split_once(':').is_some_and(|(key, _)| key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
}

fn parentheses(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(byte == b'(') - isize::from(byte == b')')).sum()
}

fn absorb(whole: &mut Node, piece: Span) {
    *whole = Node { value: Value::Broken, span: Span::new(whole.span.start(), piece.end()) };
}

fn report_split(span: Span, report: &Report) {
    let written = &report.text()[span.range()];
    let mut help = format!("put quotes around it: {}", quoted(&format!("\"{written}\"")));
    if written.trim_end_matches(char::is_alphabetic).replace(',', ".").trim_end_matches('%').parse::<f64>().is_ok() {
        help = format!("write a number with a decimal point and no comma; if it is text, {help}");
    }
    report.error(span, Fault::new(format!("inside brackets, YAML splits {} at each comma", quoted(written)), help));
}
