//! Says what a YAML syntax error means to someone who has never read the specification.

use super::Fatal;
use crate::document::report::Fault;
use crate::document::source::{Span, line_around};
use crate::document::suggest;

/// How many lines above an error its cause is looked for.
const LOOK_BACK: usize = 50;

pub(super) fn too_deep() -> Fault {
    Fault::new("the file is nested too deeply", "put fewer lists and groups inside one another")
}

pub(super) fn unquoted_template() -> Fault {
    Fault::new("YAML takes an unquoted `{{` for the start of a mapping", "put quotes around the whole value")
}

/// The likely cause of the parser's `complaint` about the byte at `offset`.
pub(super) fn explain(text: &str, offset: usize, complaint: &str) -> Fatal {
    let here = Span::new(offset, offset);
    if complaint.contains("recursion limit") {
        return (here, too_deep());
    }
    if text[offset..].starts_with("```") {
        return (here, Fault::new("this is a Markdown code fence, not YAML", "remove the lines that start with ```"));
    }
    let line = line_around(text, offset);
    let mut end = line.end;
    for earlier in text[..line.end].rsplit('\n').take(LOOK_BACK) {
        let start = end - earlier.len();
        if let Some((at, fault)) = trap(earlier, start == line.start) {
            return (Span::new(start + at, end), fault);
        }
        end = start.saturating_sub(1);
    }
    let blames_tab = complaint.split(' ').any(|word| word.starts_with("tab"));
    if let Some(at) = text[line.start..].find('\t').filter(|_| blames_tab) {
        let fault = Fault::new("YAML does not allow a tab here", "replace tabs with spaces");
        return (Span::new(line.start + at, line.start + at + 1), fault);
    }
    // The parser often notices only at the next line what went wrong on this one.
    let previous = line_around(text, text[..line.start].trim_end().len());
    let lookalike = [&line, &previous].into_iter().find_map(|line| suggest::lookalike(structure(&text[line.clone()])));
    let starts_line = text[line.start..offset].trim().is_empty();
    let span =
        if starts_line && complaint.contains("simple key") { Span::new(previous.start, previous.end) } else { here };
    (span, Fault::new(format!("this is not valid YAML: {complaint}"), remedy(complaint)).prefer(lookalike))
}

/// The part of a line that is not free text: up to the first character of its value.
fn structure(line: &str) -> &str {
    line.find(": ").map_or(line, |colon| &line[..line.ceil_char_boundary(colon + 3)])
}

/// Finds something in `line` that derails the parser, often only some lines later.
fn trap(line: &str, has_error: bool) -> Option<(usize, Fault)> {
    let (mut brackets, mut quote, mut escaped) = (0, None, false);
    // The character before this one, and the last that was not a space.
    let (mut previous, mut mark) = (' ', ':');
    for (at, character) in line.char_indices() {
        let (rest, starts_value) = (&line[at..], ":-,[{".contains(mark));
        match (quote, character) {
            (Some(_), _) if escaped => escaped = false,
            (Some('"'), '\\') => escaped = true,
            (Some('\''), '\'') if rest.starts_with("''") => escaped = true,
            (Some(opening), _) => quote = quote.filter(|_| character != opening),
            (_, '"' | '\'') if starts_value => quote = Some(character),
            (_, '#') if " [,".contains(previous) && hides_bracket(line, at, brackets) => {
                let message = "YAML takes `#` for the start of a comment, and drops the rest of the line";
                return Some((at, Fault::new(message, "put quotes around the whole value")));
            }
            (_, '#') if previous == ' ' => return None,
            (_, '/') if previous.is_whitespace() && starts_value && rest.starts_with("//") => {
                return Some((at, Fault::new("YAML has no `//` comments", "start a comment with `# `")));
            }
            (_, '{') if has_error && (rest.starts_with("{{") || rest.starts_with("{%")) => {
                return Some((at, unquoted_template()));
            }
            (_, '{' | '[') if starts_value => brackets += 1,
            (_, '}' | ']') => brackets -= 1,
            _ => {}
        }
        previous = character;
        mark = if character.is_whitespace() { mark } else { character };
    }
    None
}

/// Whether the `#` at `at` was meant as part of a value, and comments out a closing bracket.
fn hides_bracket(line: &str, at: usize, open_brackets: i32) -> bool {
    let closes = !line[..at].trim_start().is_empty() && line.trim_end_matches([' ', ',']).ends_with(['}', ']']);
    line[at + 1..].starts_with(char::is_alphanumeric) && (open_brackets > 0 || closes)
}

fn remedy(complaint: &str) -> &'static str {
    const REMEDIES: &[(&[&str], &str)] = &[
        (
            &["escape", "hexadecimal"],
            "inside double quotes `\\` starts an escape: write `/` in a path, or use single quotes",
        ),
        (&["anchor"], "put quotes around a value that starts with `*` or `&`; an alias needs its anchor above it"),
        (&["unexpected character", "block scalar", "tag"], "put quotes around a value that starts with a symbol"),
        (
            &["trailing content"],
            "put one pair of quotes around the whole value, and check that earlier quotes are closed",
        ),
        (&["quoted scalar"], "close the quotes"),
        (&["mapping values"], "put quotes around a value that holds `: `, or else line this key up with the others"),
        (&["sequence entries"], "put quotes around a value that starts with `- `, or start the list on a new line"),
        (
            &["flow", "bracket", "placement", "inside a block", "node content"],
            "close every `{` and `[`, and put a comma between the values inside",
        ),
        (&["simple key"], "write `key: value`, with a space after the colon"),
        (&["unprintable", "byte order mark"], "there is an invisible character here: type the line again"),
    ];
    let found = REMEDIES.iter().find(|(signs, _)| signs.iter().any(|sign| complaint.contains(sign)));
    found.map_or("line this up with the keys or dashes above it, and put quotes around text", |(_, remedy)| remedy)
}
