//! How a language and a country write times and dates. The tables are the GNU C Library's, compiled in.

mod money;
mod strftime;

use std::fmt;

use icu_locale::{LanguageIdentifier, LocaleExpander};
use jiff::ZonedDateTime;
use pure_rust_locales::Locale as Tables;

pub use strftime::shows_seconds;

use crate::document::{Fault, quoted};

/// A language as one country writes it. The default is the device's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Locale(Tables);

impl Locale {
    /// Reads `de`, `de-CH` or `de_DE.UTF-8`. A country that has no tables for the language gets its usual country's.
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        Self::named(text).ok_or_else(|| {
            let help = "write a language code, and perhaps a country's, such as `de`, `en-GB` or `pt-BR`";
            Fault::new(format!("unknown locale {}", quoted(text)), help)
        })
    }

    /// The locale called `name`, as a show would write it.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.split(['.', '@']).next()?;
        if matches!(name, "C" | "POSIX") {
            return Some(Self(Tables::POSIX));
        }
        let wanted = LanguageIdentifier::try_from_str(&name.replace('_', "-")).ok()?;
        let usual = LanguageIdentifier { region: None, ..wanted.clone() };
        [wanted, usual].into_iter().find_map(tables).map(Self)
    }

    /// `time` in a strftime format. An error says what is wrong with the format.
    pub fn format(&self, time: &ZonedDateTime, strftime: &str) -> Result<String, String> {
        strftime::format(self.0, time, strftime).map_err(|error| error.to_string())
    }

    /// Its language tag, such as `zh-TW`. A device that has been given no locale has none.
    pub fn language(&self) -> Option<String> {
        let name = self.0.to_string();
        name.split('@').next().filter(|_| self.0 != Tables::POSIX).map(|name| name.replace('_', "-"))
    }
}

impl Default for Locale {
    fn default() -> Self {
        let mut set = ["LC_ALL", "LC_TIME", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
        set.find(|name| !name.is_empty()).and_then(|name| Self::named(&name)).unwrap_or(Self(Tables::POSIX))
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

fn tables(mut id: LanguageIdentifier) -> Option<Tables> {
    if id.language.is_unknown() {
        return None;
    }
    LocaleExpander::new_common().maximize(&mut id);
    let language = if id.language.as_str() == "no" { "nb" } else { id.language.as_str() };
    let country = format!("{language}_{}", id.region?);
    let script = match id.script?.as_str() {
        "Latn" => "@latin",
        "Cyrl" => "@cyrillic",
        _ => "",
    };
    [format!("{country}{script}"), country].iter().find_map(|name| name.parse().ok())
}
