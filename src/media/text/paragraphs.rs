//! What the characters of a text say about its direction, scripts and language.

use std::mem;
use std::ops::Range;

use icu_properties::props::{BidiClass, EmojiPresentation, Script};
use icu_properties::{CodePointMapData, CodePointSetData};
use icu_segmenter::GraphemeClusterSegmenter;

use super::Language;

const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';
/// Each takes a layout of its own. Past these, the rest of a text is read in one direction.
const MOST_PASSAGES: usize = 1000;

/// Cuts a text between paragraphs that are read in different directions, or are in different languages of East Asia.
pub(super) fn passages(text: &str) -> Vec<Range<usize>> {
    let (mut passages, mut start, mut end, mut known) = (Vec::new(), 0, 0, None);
    for paragraph in text.split_inclusive('\n') {
        let kind = starts_right_to_left(paragraph).map(|direction| (direction, telltale_language(paragraph)));
        if known.zip(kind).is_some_and(|(known, kind)| known != kind) && passages.len() < MOST_PASSAGES {
            passages.push(start..end - if text[..end].ends_with("\r\n") { 2 } else { 1 });
            start = end;
        }
        (known, end) = (kind.or(known), end + paragraph.len());
    }
    passages.push(start..end);
    passages
}

/// None if it has no letter.
fn starts_right_to_left(text: &str) -> Option<bool> {
    text.chars().find_map(|character| match CodePointMapData::<BidiClass>::new().get(character) {
        BidiClass::LeftToRight => Some(false),
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
        _ => None,
    })
}

/// The scripts that need a font chosen for them. Those that are written with Han characters count as Han.
pub(super) fn scripts(text: &str) -> Vec<Script> {
    let mut scripts = Vec::new();
    for character in text.chars().filter(|character| !character.is_ascii()) {
        let script = match script(character) {
            Script::Common | Script::Inherited | Script::Unknown | Script::Latin => continue,
            Script::Hiragana | Script::Katakana | Script::Hangul | Script::Bopomofo => Script::Han,
            script => script,
        };
        if !scripts.contains(&script) {
            scripts.push(script);
        }
    }
    scripts
}

/// The language whose glyphs `passage` gets. A `given` one that has no Han characters says nothing about them.
pub(super) fn language(given: Option<Language>, passage: &str, scripts: &[Script]) -> Option<Language> {
    let has_han = |language: &Language| matches!(language.language(), "zh" | "ja" | "ko" | "yue");
    if !scripts.contains(&Script::Han) || given.as_ref().is_some_and(has_han) {
        return given;
    }
    Language::parse(telltale_language(passage).unwrap_or("zh-CN")).ok()
}

/// The characters that are pictures by nature or by a variation selector, unlike a plain © or ★.
pub(super) fn emoji(text: &str) -> impl Iterator<Item = Range<usize>> {
    let by_nature = CodePointSetData::new::<EmojiPresentation>();
    graphemes(text).filter(move |range| {
        let character = &text[range.clone()];
        !character.contains(AS_TEXT) && character.contains(|it| it == AS_EMOJI || by_nature.contains(it))
    })
}

/// What a reader would count as characters.
pub(super) fn graphemes(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends = GraphemeClusterSegmenter::new().segment_str(text).skip(1);
    ends.scan(0, |start, end| Some(mem::replace(start, end)..end))
}

fn script(character: char) -> Script {
    CodePointMapData::<Script>::new().get(character)
}

/// The language of a script that only one of those with Han characters uses.
fn telltale_language(text: &str) -> Option<&'static str> {
    text.chars().find_map(|character| match script(character) {
        Script::Hiragana | Script::Katakana => Some("ja"),
        Script::Hangul => Some("ko"),
        Script::Bopomofo => Some("zh-TW"),
        _ => None,
    })
}
