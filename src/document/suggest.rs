//! Guesses at what an author meant.

use super::report::quoted;

/// Words from CSS, QML and habit, each with what placard says instead.
const OTHER_WORDS: &[(&str, &[&str])] = &[
    ("src", &["source"]),
    ("file", &["source"]),
    ("path", &["source", "content"]),
    ("image", &["source"]),
    ("url", &["source", "text"]),
    ("children", &["items"]),
    ("slides", &["items"]),
    ("kind", &["type"]),
    ("left", &["x"]),
    ("top", &["y"]),
    ("w", &["width"]),
    ("h", &["height"]),
    ("size", &["font_size", "width"]),
    ("resolution", &["size", "mode"]),
    ("fill", &["color"]),
    ("background", &["color"]),
    ("background_color", &["background", "color"]),
    ("alpha", &["opacity"]),
    ("angle", &["rotation"]),
    ("rotate", &["rotation"]),
    ("border_radius", &["radius"]),
    ("font_family", &["font"]),
    ("bold", &["font_weight"]),
    ("weight", &["font_weight"]),
    ("italic", &["font_style"]),
    ("text_align", &["align"]),
    ("object_fit", &["fit"]),
    ("content", &["text"]),
    ("animation", &["animate"]),
    ("animations", &["animate"]),
    ("ease", &["easing"]),
    ("loop", &["repeat"]),
    ("offset", &["at"]),
    ("tz", &["timezone"]),
    ("show", &["content"]),
    ("source", &["content"]),
    ("vars", &["variables"]),
    ("orientation", &["rotation"]),
    ("connector", &["output"]),
    ("display", &["output"]),
    ("screen", &["output"]),
    ("displays", &["outputs"]),
    ("screens", &["outputs"]),
    ("opening_hours", &["hours"]),
    ("schedule", &["hours"]),
    ("when", &["hours"]),
    ("matrix", &["calibration"]),
    ("rectangle", &["rect"]),
    ("box", &["rect"]),
    ("img", &["image"]),
    ("picture", &["image"]),
    ("photo", &["image"]),
    ("label", &["text"]),
    ("qrcode", &["qr"]),
    ("qr_code", &["qr"]),
    ("slideshow", &["playlist"]),
    ("marquee", &["ticker"]),
    ("middle", &["center"]),
    ("stretch", &["fill"]),
    ("cut", &["none"]),
    ("crossfade", &["fade"]),
];

/// "did you mean ...?" with the candidate that is spelt most like `word`, if any is close.
pub(crate) fn near_spelling(word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    const MAX_BYTES: usize = 255;
    let letters = |word: &str| fold(word).replace('_', "");
    let word = (word.len() <= MAX_BYTES).then(|| letters(word))?;
    let distance = |candidate: &str| strsim::osa_distance(&word, &letters(candidate));
    let scored = candidates.into_iter().map(|candidate| (distance(candidate.as_ref()), candidate));
    let (distance, best) = scored.min_by_key(|(distance, _)| *distance)?;
    (distance <= (word.chars().count() / 3).min(3)).then(|| did_you_mean(best.as_ref()))
}

/// What to write in place of `word`, which is none of `names`.
pub(crate) fn one_of(word: &str, names: &[&str]) -> String {
    guess(word, names).unwrap_or_else(|| format!("use one of: {}", names.join(", ")))
}

/// "did you mean ...?" with the one of `names` that `word` stands for, by its sense or its spelling.
pub(crate) fn guess(word: &str, names: &[&str]) -> Option<String> {
    let folded = fold(word);
    let known_as = OTHER_WORDS.iter().filter(|(other, _)| *other == folded).flat_map(|(_, ours)| *ours);
    let reversed = folded.split_once('_').map(|(first, second)| format!("{second}-{first}"));
    let mut meant = known_as.copied().chain(reversed.as_deref()).filter(|name| names.contains(name));
    meant.next().map(did_you_mean).or_else(|| near_spelling(word, names))
}

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean {}?", quoted(name))
}

/// Names a character that a word processor put in place of the one that was typed.
pub(crate) fn lookalike(text: &str) -> Option<String> {
    let help = text.chars().find_map(|character| match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => Some("replace the curly quotes with straight ones: \""),
        '\u{a0}' | '\u{202f}' | '\u{3000}' => Some("replace each non-breaking or wide space with an ordinary space"),
        '\u{200b}' | '\u{feff}' | '\u{200e}' | '\u{200f}' => {
            Some("there is an invisible character here: type it again")
        }
        '–' | '—' | '−' => Some("replace the long dash with a plain `-`"),
        '：' => Some("replace the wide colon with `: `"),
        _ => None,
    });
    help.map(str::to_owned)
}

fn fold(word: &str) -> String {
    word.to_lowercase().replace(['-', ' '], "_")
}
