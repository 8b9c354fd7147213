//! A source's value, and whether it can be believed over the one before.

use crate::data::trouble::Trouble;
use crate::template::Value;

pub(in crate::data) struct Parsed {
    pub(in crate::data) value: Value,
    pub(in crate::data) outline: Outline,
    pub(in crate::data) warnings: Vec<Trouble>,
    /// A sign that the text stops short, though it may have been typed so.
    pub(in crate::data) cut_off: Option<Trouble>,
}

#[derive(PartialEq)]
pub(in crate::data) enum Outline {
    /// With the names of its columns.
    Table(Vec<Value>),
    Feed,
    /// JSON or YAML.
    Tree,
}

impl Parsed {
    pub(in crate::data) fn new(value: Value, outline: Outline) -> Self {
        Self { value, outline, warnings: Vec::new(), cut_off: None }
    }

    /// Refuses what could be data, but beside the `earlier` is more likely an error message or half a file.
    pub(in crate::data) fn in_place_of(self, earlier: Option<&Self>, is_fetched: bool) -> Result<Self, Trouble> {
        let Some(earlier) = earlier.filter(|earlier| earlier.is_beyond_doubt()) else {
            return Ok(self);
        };
        if let Some(trouble) = self.cut_off {
            return Err(trouble);
        }
        let is_notice = match (&self.outline, &earlier.outline) {
            (Outline::Table(columns), before) if self.value.len() == Some(0) => {
                !matches!(before, Outline::Table(names) if names.iter().all(|name| columns.contains(name)))
            }
            _ if !is_fetched => false,
            (Outline::Table(columns), Outline::Table(before)) => {
                columns.len() == 1 && before.len() > 1 && !before.contains(&columns[0])
            }
            (Outline::Table(columns), _) => columns.len() == 1,
            (Outline::Tree, Outline::Tree) => self.has_error_key() && self.lacks_part_of(&earlier.value),
            (Outline::Tree, Outline::Table(before)) if before.len() == 1 => false,
            (Outline::Tree, _) => self.value.kind() != earlier.value.kind(),
            (Outline::Feed, _) => false,
        };
        if is_notice {
            let message = "it holds what looks like an error message, in place of the data that it had";
            return Err(Trouble::new(message, "open it and see; if its format has changed, set `format`"));
        }
        Ok(self)
    }

    /// Or a first answer that was wrong could keep out all the right ones.
    fn is_beyond_doubt(&self) -> bool {
        self.value.len() != Some(0) && self.cut_off.is_none() && !self.has_error_key()
    }

    fn has_error_key(&self) -> bool {
        ["error", "errors"].iter().any(|key| self.value.get_attr(key).is_ok_and(|error| error.is_true()))
    }

    fn lacks_part_of(&self, earlier: &Value) -> bool {
        let is_missing =
            |key: Value| !self.value.get_item(&key).is_ok_and(|part| !part.is_undefined() && !part.is_none());
        self.value.kind() != earlier.kind() || earlier.try_iter().into_iter().flatten().any(is_missing)
    }
}
