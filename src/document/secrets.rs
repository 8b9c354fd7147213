//! Keeps the keys in `headers` and in addresses out of messages, also where the YAML around them is broken.

use std::ops::Range;

use super::source::line_around;

/// Shorter words are too common to give a key away.
const SHORTEST_SECRET: usize = 4;
/// How many lines up a `headers` is looked for.
const REACH: usize = 200;

/// Where the value of a `headers` starts in `line`, also of one that is misspelt.
fn after_headers(line: &str) -> Option<usize> {
    line.to_ascii_lowercase().match_indices("header").find_map(|(at, word)| {
        let rest = line[at + word.len()..].trim_start_matches(['s', 'S', '"', '\'', ' ']);
        Some(line.len() - rest.strip_prefix(':')?.len())
    })
}

/// The parts of `line` in `text` that may hold a key, by themselves or through an alias.
fn secret_parts(text: &str, line: Range<usize>) -> Vec<Range<usize>> {
    let anchors = text[line.clone()].match_indices('&').take(REACH).filter_map(|(at, _)| {
        let name = text[line.start + at + 1..line.end].split(' ').next().filter(|name| !name.is_empty())?;
        let is_secret = |(at, _): (usize, &str)| {
            own_secret_parts(text, line_around(text, at)).iter().any(|part| part.contains(&at))
        };
        text.match_indices(&format!("*{name}")).take(REACH).any(is_secret).then_some(line.start + at..line.end)
    });
    anchors.chain(own_secret_parts(text, line.clone())).collect()
}

fn own_secret_parts(text: &str, line: Range<usize>) -> Vec<Range<usize>> {
    let written = &text[line.clone()];
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut above = text[..line.start].lines().rev().filter(|line| !line.trim().is_empty()).take(REACH).peekable();
    // Right under the key, or with a tab, a line's indentation may be the very mistake.
    let is_first = above.peek().is_some_and(|line| line.trim_end().ends_with(':'));
    let mut least = if is_first || written[..indent(written)].contains('\t') { usize::MAX } else { indent(written) };
    let whole = above.any(|line| {
        let holds_it = indent(line) < least;
        least = least.min(indent(line));
        holds_it && after_headers(line).is_some()
    });
    let headers = if whole { Some(indent(written)) } else { after_headers(written) };

    let mut parts: Vec<_> = headers.map(|from| from..written.len()).into_iter().collect();
    for (scheme_end, _) in written.match_indices("://").take(REACH) {
        let start = scheme_end + "://".len();
        let address = written[start..].split([' ', '"', '\'']).next().unwrap_or_default();
        parts.extend(address.split('/').next().and_then(|host| host.rfind('@')).map(|at| start..start + at));
        parts.extend(address.find('?').map(|query| start + query + 1..start + address.len()));
    }
    parts.into_iter().map(|part| line.start + part.start..line.start + part.end).collect()
}

/// The `shown` part of one line of `text`, with a star for each letter and digit that may belong to a key.
pub(super) fn masked(text: &str, shown: Range<usize>) -> String {
    let parts = secret_parts(text, line_around(text, shown.start));
    let mut result = String::new();
    for (at, character) in text[shown.clone()].char_indices() {
        match character.is_alphanumeric() && parts.iter().any(|part| part.contains(&(shown.start + at))) {
            true => result.extend(std::iter::repeat_n('*', character.len_utf8())),
            false => result.push(character),
        }
    }
    result
}

/// `message`, with stars for what it quotes of a key on the line around `offset`.
pub(super) fn scrubbed(message: &str, text: &str, offset: usize) -> String {
    let parts = secret_parts(text, line_around(text, offset.min(text.len())));
    let is_secret =
        |word: &str| word.len() >= SHORTEST_SECRET && parts.iter().any(|part| text[part.clone()].contains(word));
    let scrub = |quote: &str| {
        let words = quote.split(|character: char| !character.is_alphanumeric()).filter(|word| is_secret(word));
        words.fold(quote.to_owned(), |quote, word| quote.replace(word, "***"))
    };
    let pieces =
        message.split('`').enumerate().map(|(index, piece)| if index % 2 == 1 { scrub(piece) } else { piece.into() });
    pieces.collect::<Vec<_>>().join("`")
}
