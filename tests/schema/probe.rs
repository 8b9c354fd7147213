//! Puts values into tiny shows, and reads what placard says about them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use placard::show::{Device, Purpose, Script, Severity};

/// No key and no keyword is spelt anything like it, and it is too short to be masked as a secret.
pub(crate) const NONSENSE: &str = "qqq";
const HOLE: &str = "\0";

/// Somewhere in a show, as one-line shows with a hole there. It takes several where a neighbour has a say in the value.
pub(crate) struct Place<'a> {
    folder: &'a Path,
    shows: Vec<String>,
}

/// The errors in a value, each as its message and its remedy.
pub(crate) struct Answer(Vec<(String, String)>);

impl<'a> Place<'a> {
    pub(crate) fn root(folder: &'a Path) -> Self {
        Self { folder, shows: vec![HOLE.into()] }
    }

    /// Under `key` in a mapping that is here, beside each of the `neighbours` in turn.
    pub(crate) fn under(&self, key: &str, neighbours: &[String]) -> Self {
        let mapping = |beside| format!("{{ {beside} {key}: {HOLE} }}");
        let each = |show: &String| neighbours.iter().map(|it| show.replace(HOLE, &mapping(it))).collect::<Vec<_>>();
        Self { shows: self.shows.iter().flat_map(each).collect(), ..*self }
    }

    /// Where an item stands, at the top level or as the entry of a playlist.
    pub(crate) fn of_item(&self, is_entry: bool) -> Self {
        let item = Self::root(self.folder).under("items", &[String::new()]).element();
        if is_entry { item.under("items", &["type: playlist,".into()]).element() } else { item }
    }

    /// In a list that is here. It has two elements, as `size` must.
    pub(crate) fn element(&self) -> Self {
        Self { shows: self.shows.iter().map(|show| show.replace(HOLE, &format!("[{HOLE}, 1]"))).collect(), ..*self }
    }

    /// There are no errors if one of the shows takes `yaml`.
    pub(crate) fn ask(&self, yaml: &str) -> Answer {
        let (file, mut errors) = (self.folder.join("show.yaml"), Vec::new());
        for show in &self.shows {
            // On a line of its own, to tell its errors from those of what is around it.
            fs::write(&file, show.replace(HOLE, &format!("\n {yaml}\n "))).unwrap();
            let (script, before) = (Script::open(&file, Device::default(), Purpose::Play, || {}), errors.len());
            let problems = script.refusal().into_iter().flatten();
            let own = problems.filter(|it| it.severity == Severity::Error && matches!(it.position(), Some((2, _))));
            errors.extend(own.map(|it| (it.message.clone(), it.help.clone().unwrap_or_default())));
            if errors.len() == before {
                return Answer(Vec::new());
            }
        }
        Answer(errors)
    }

    pub(crate) fn ask_text(&self, text: &str) -> Answer {
        self.ask(&serde_json::to_string(text).unwrap())
    }
}

impl Answer {
    pub(crate) fn is_fine(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn says(&self, words: &str) -> bool {
        self.0.iter().any(|(message, _)| message.contains(words))
    }

    /// Whether a scalar, list or mapping belongs there, whatever else is wrong with this one.
    pub(crate) fn has_right_shape(&self) -> bool {
        !["takes a single value", "must be a list", "needs keys and values"].iter().any(|words| self.says(words))
    }

    /// The keys or keywords that are offered in place of `word`.
    pub(crate) fn choices(&self, word: &str) -> Vec<String> {
        let about_word = self.0.iter().filter(|(message, _)| message.contains(&format!("`{word}`")));
        let lists = about_word.filter_map(|(_, help)| help.strip_prefix("use one of: "));
        let mut seen = BTreeSet::new();
        lists.flat_map(|list| list.split(", ")).filter(|choice| seen.insert(*choice)).map(str::to_owned).collect()
    }

    /// The last word of what messages call the mapping, if it refuses a key that it does not know.
    pub(crate) fn noun(&self) -> Option<String> {
        let (message, _) = self.0.iter().find(|(message, _)| message.starts_with("unknown key "))?;
        Some(message.rsplit(' ').next()?.replace('`', ""))
    }

    pub(crate) fn missing_keys(&self) -> Vec<String> {
        let pairs = self.0.iter().filter_map(|(_, help)| help.strip_prefix("add, for example, `"));
        pairs.filter_map(|pair| Some(pair.split_once(':')?.0.to_owned())).collect()
    }
}
