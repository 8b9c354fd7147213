//! Characters that no font has.

use std::fmt;

use icu_properties::props::Script;

use super::paragraphs;

/// A message names no more.
const MOST_KEPT: usize = 5;

/// The first few characters of a text that no font has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MissingCharacters(Vec<String>);

impl MissingCharacters {
    pub(super) fn note(&mut self, character: &str) {
        if self.0.len() < MOST_KEPT && !self.0.iter().any(|known| known == character) {
            self.0.push(character.to_owned());
        }
    }

    /// How to get a font that has the first of them. None if nothing is missing.
    pub fn remedy(&self) -> Option<String> {
        let first = self.0.first()?;
        let package = match paragraphs::scripts(first)[..] {
            [Script::Han] => "fonts-noto-cjk",
            _ if paragraphs::emoji(first).next().is_some() => "fonts-noto-color-emoji",
            _ => "fonts-noto-core",
        };
        Some(format!("install a font such as the package `{package}`, or put one in the show's `fonts` folder"))
    }
}

impl fmt::Display for MissingCharacters {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes = |it: &str| it.chars().map(|it| format!("U+{:04X}", u32::from(it))).collect::<Vec<_>>().join(" ");
        let named = self.0.iter().map(|it| it.chars().take(MOST_KEPT).collect::<String>());
        out.write_str(&named.map(|it| format!("`{it}` ({})", codes(&it))).collect::<Vec<_>>().join(", "))
    }
}
