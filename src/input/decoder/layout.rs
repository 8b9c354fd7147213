//! The US keyboard layout, which scanners use unless they are told otherwise.

use evdev::KeyCode;

/// Runs of keys with consecutive codes: the first, what they type, and what they type with Shift.
const RUNS: [(KeyCode, &str, &str); 9] = [
    (KeyCode::KEY_1, "1234567890-=", "!@#$%^&*()_+"),
    (KeyCode::KEY_Q, "qwertyuiop[]", "QWERTYUIOP{}"),
    (KeyCode::KEY_A, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
    (KeyCode::KEY_BACKSLASH, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    (KeyCode::KEY_SPACE, " ", " "),
    // The keypad is always numeric: a grabbed keyboard has no light to show Num Lock.
    (KeyCode::KEY_KP7, "789-456+1230.", "789-456+1230."),
    (KeyCode::KEY_KPASTERISK, "*", "*"),
    (KeyCode::KEY_KPSLASH, "/", "/"),
    (KeyCode::KEY_KPEQUAL, "=", "="),
];

/// What `key` types, if anything.
pub(super) fn character(key: KeyCode, is_shifted: bool, is_caps_locked: bool) -> Option<char> {
    RUNS.iter().find_map(|(first, plain, shifted)| {
        let index = usize::from(key.0.checked_sub(first.0)?);
        let is_inverted = plain.as_bytes().get(index)?.is_ascii_alphabetic() && is_caps_locked;
        Some(char::from(if is_shifted == is_inverted { plain } else { shifted }.as_bytes()[index]))
    })
}

pub(in crate::input) fn is_letter(key: KeyCode) -> bool {
    character(key, false, false).is_some_and(|typed| typed.is_ascii_alphabetic())
}

/// The ASCII control character that `typed` becomes with Control, which is how a scanner types a field separator.
pub(super) fn with_control(typed: char) -> Option<char> {
    let code = u8::try_from(typed.to_ascii_uppercase()).ok()?;
    (b'A'..=b'_').contains(&code).then(|| char::from(code - b'@'))
}
