//! Parsers for single values that any file may hold. They know nothing of YAML.

use super::report::{Fault, quoted};
use super::suggest;
use crate::units::UVec2;

const LONGEST_SIDE: u32 = 16384;

/// One of `choices`, in any case. A message calls it `noun`.
pub(crate) fn keyword<T: Copy>(text: &str, noun: &str, choices: &[(&'static str, T)]) -> Result<T, Fault> {
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, value)| *value).ok_or_else(|| {
        let (word, names): (_, Vec<_>) = (text.to_owned(), choices.iter().map(|(name, _)| *name).collect());
        Fault::bare(format!("unknown {noun} {}", quoted(text))).guessing(move || Some(suggest::one_of(&word, &names)))
    })
}

pub(crate) fn boolean(text: &str) -> Result<bool, Fault> {
    let choices = [("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false)];
    keyword(text, "value", &choices).map_err(|_| is_not(text, "true or false", "write `true` or `false`"))
}

/// Pixels, as in `1920x1080`.
pub(crate) fn resolution(text: &str) -> Result<UVec2, Fault> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(x, y)| Some(UVec2::new(side(x)?, side(y)?)));
    let help = || format!("write one such as `1920x1080`, with sides from 1 to {LONGEST_SIDE}");
    size.ok_or_else(|| is_not(text, "a size", help()))
}

pub(crate) fn time_zone(text: &str) -> Result<jiff::tz::TimeZone, Fault> {
    jiff::tz::TimeZone::get(text).map_err(|_| {
        let message = format!("unknown time zone {}", quoted(text));
        if jiff::tz::db().is_definitively_empty() {
            return Fault::new(message, "this device has no list of zones: install the package `tzdata`");
        }
        let names: Vec<_> = jiff::tz::db().available().map(|name| name.as_str().to_owned()).collect();
        let city = format!("/{}", text.to_lowercase().replace(' ', "_"));
        let by_city = names.iter().find(|name| name.to_lowercase().ends_with(&city));
        let guess = by_city.map(|name| suggest::did_you_mean(name)).or_else(|| suggest::near_spelling(text, &names));
        Fault::new(message, "write a region and a city, such as `Europe/Berlin`").prefer(guess)
    })
}

pub(crate) fn is_not(text: &str, what: &str, help: impl Into<String>) -> Fault {
    Fault::new(format!("{} is not {what}", quoted(text)), help)
}
