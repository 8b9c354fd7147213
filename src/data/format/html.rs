//! The words and the picture in a feed's HTML.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

/// Elements within a line. Any other parts the words around it.
const INLINE: &[&str] = &[
    "a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "ins", "mark", "q", "s", "small", "span",
    "strong", "sub", "sup", "time", "u", "wbr",
];
const UNSEEN: &[&str] = &["script", "style", "iframe", "figcaption", "svg", "template"];
const PAGE: &[&str] = &[
    "html", "head", "body", "meta", "title", "script", "style", "link", "form", "div", "table", "center", "pre", "p",
    "br", "h1", "h2", "h3", "a", "b", "span", "img",
];

pub(super) struct Plain {
    /// On one line.
    pub(super) text: String,
    /// The source of the first picture.
    pub(super) image: Option<String>,
}

/// Whether a document that starts so is HTML, rather than XML or anything else.
pub(super) fn is_page(start: &str) -> bool {
    let first = tokens(start).find_map(|token| match token {
        Token::Doctype(doctype) => Some(doctype.name.as_slice() == b"html"),
        Token::StartTag(tag) => Some(is_in(PAGE, &tag.name)),
        _ => None,
    });
    start.trim_start().starts_with('<') && first == Some(true)
}

pub(super) fn plain(html: &str) -> Plain {
    let (mut text, mut image, mut unseen) = (String::new(), None, 0_usize);
    for token in tokens(html) {
        let name = match token {
            Token::String(words) if unseen == 0 => {
                text.push_str(&String::from_utf8_lossy(&words));
                continue;
            }
            Token::StartTag(tag) => {
                unseen += usize::from(is_in(UNSEEN, &tag.name) && !tag.self_closing);
                image = image.or_else(|| picture(&tag));
                tag.name
            }
            Token::EndTag(tag) => {
                unseen = unseen.saturating_sub(is_in(UNSEEN, &tag.name).into());
                tag.name
            }
            _ => continue,
        };
        if !is_in(INLINE, &name) {
            text.push(' ');
        }
    }
    Plain { text: one_line(&text), image }
}

/// For text that should be plain, but often is not. What only resembles markup, as in `AT&T <3 Vec<T>`, stays.
pub(super) fn plain_if_marked_up(text: &str) -> String {
    let is_tag = |rest: &str| {
        let (name, rest) = leading_name(rest.strip_prefix('/').unwrap_or(rest));
        [INLINE, PAGE].iter().any(|names| is_in(names, name.to_lowercase().as_bytes())) && rest.contains('>')
    };
    plain(&escape_unless(&escape_stray_ampersands(text), '<', "&lt;", is_tag)).text
}

/// Resolves entities, HTML's too, since feeds use them without declaring them.
pub(super) fn unescaped(text: &str) -> String {
    let html = escape_stray_ampersands(text).replace('<', "&lt;");
    let words = |token| {
        if let Token::String(words) = token { Some(String::from_utf8_lossy(&words).into_owned()) } else { None }
    };
    tokens(&html).filter_map(words).collect()
}

fn escape_stray_ampersands(text: &str) -> String {
    escape_unless(text, '&', "&amp;", |rest| {
        let (name, rest) = leading_name(rest.strip_prefix('#').unwrap_or(rest));
        !name.is_empty() && rest.starts_with(';')
    })
}

/// `is_markup` is given what lies between one `mark` and the next.
fn escape_unless(text: &str, mark: char, entity: &str, is_markup: impl Fn(&str) -> bool) -> String {
    let mut pieces = text.split(mark);
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if is_markup(piece) {
            escaped.push(mark)
        } else {
            escaped.push_str(entity)
        }
        escaped.push_str(piece);
    }
    escaped
}

fn leading_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count())
}

pub(super) fn one_line(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").trim().to_owned()
}

fn tokens(html: &str) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

fn is_in(names: &[&str], name: &[u8]) -> bool {
    names.iter().any(|known| known.as_bytes() == name)
}

/// Passes over the pixels that count readers, and emoji.
fn picture(tag: &StartTag<()>) -> Option<String> {
    let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
    let is_tiny =
        ["width", "height"].into_iter().filter_map(attribute).any(|side| side.parse().is_ok_and(|side: u32| side < 3));
    let is_emoji = attribute("class").is_some_and(|class| class.contains("emoji") || class.contains("smiley"));
    attribute("src").filter(|_| tag.name.as_slice() == b"img" && !is_tiny && !is_emoji).map(Into::into)
}
