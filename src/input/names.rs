//! What keys are called in a show.

use std::sync::LazyLock;

use evdev::KeyCode;

/// One more than the kernel's highest key code.
const CODES: u16 = 0x300;

/// Other names for keys, with the kernel's. Case, spaces, hyphens and underscores do not count.
const ALIASES: &[(&str, &str)] = &[
    ("escape", "esc"),
    ("return", "enter"),
    ("kpenter", "enter"),
    ("del", "delete"),
    ("ins", "insert"),
    ("pgup", "pageup"),
    ("pgdn", "pagedown"),
    ("arrowleft", "left"),
    ("arrowright", "right"),
    ("arrowup", "up"),
    ("arrowdown", "down"),
    ("spacebar", "space"),
    ("period", "dot"),
    ("equals", "equal"),
    ("printscreen", "sysrq"),
    ("btna", "btn_south"),
    ("btnb", "btn_east"),
    ("btnx", "btn_north"),
    ("btny", "btn_west"),
];

/// By code.
static NAMES: LazyLock<Vec<Option<String>>> = LazyLock::new(|| {
    let name = |code| {
        // The library gives a name only through `Debug`.
        let name = format!("{code:?}").to_ascii_lowercase();
        let name = name.strip_prefix("key_").or(name.starts_with("btn_").then_some(&name));
        name.filter(|_| is_key(code)).map(str::to_owned)
    };
    (0..CODES).map(KeyCode).map(name).collect()
});

/// Whether `code` is a key or a button. The rest say what is touching a panel, or belong to a pointer.
pub(super) fn is_key(code: KeyCode) -> bool {
    let of_mouse = KeyCode::BTN_LEFT..=KeyCode::BTN_TASK;
    let of_panel = KeyCode::BTN_TOOL_PEN..=KeyCode::BTN_GEAR_UP;
    !(code == KeyCode::KEY_RESERVED || of_mouse.contains(&code) || of_panel.contains(&code))
}

/// The name of the key with this code, if it is one.
pub(super) fn name_of(code: KeyCode) -> Option<&'static str> {
    let code = if code == KeyCode::KEY_KPENTER { KeyCode::KEY_ENTER } else { code };
    NAMES.get(usize::from(code.0))?.as_deref()
}

/// The name that [`Key`](super::Key) has for the key that an author calls `text`: the kernel's, in lower case and without
/// `KEY_`.
pub fn key_name(text: &str) -> Option<&'static str> {
    let text = text.trim().to_ascii_lowercase();
    let text = text.strip_prefix("key_").unwrap_or(&text);
    let letters = |name| str::chars(name).filter(|letter| !matches!(letter, '_' | '-' | ' '));
    let mut known = key_names().map(|name| (name, name)).chain(ALIASES.iter().copied());
    known.find(|(spelling, _)| letters(spelling).eq(letters(text))).map(|(_, name)| name)
}

/// The names of all keys.
pub fn key_names() -> impl Iterator<Item = &'static str> {
    (0..CODES).map(KeyCode).filter(|&code| code != KeyCode::KEY_KPENTER).filter_map(name_of)
}
