//! Finds what the tables of keys in `docs/` say.

use std::fs;

use crate::checkout;

/// The sections for each mapping, by its noun. The first that has a key describes it.
const SECTIONS: &[(&str, &[&str])] = &[
    ("show", &["touch.md#The idle reset", "show-file.md#The top level"]),
    ("source", &["data.md#Data"]),
    ("header", &["data.md#Keys"]),
    ("component", &["components.md#Components"]),
    ("group", &["show-file.md#group"]),
    ("rect", &["show-file.md#rect"]),
    ("border", &["show-file.md#rect"]),
    ("image", &["show-file.md#image"]),
    ("video", &["video.md#video"]),
    ("qr", &["show-file.md#qr"]),
    ("text", &["text.md#text", "text.md#Letters"]),
    ("span", &["text.md#text", "text.md#Letters"]),
    ("outline", &["text.md#Letters"]),
    ("clock", &["text.md#clock", "text.md#text", "text.md#Letters"]),
    ("ticker", &["text.md#ticker", "text.md#text", "text.md#Letters"]),
    ("playlist", &["playlists.md#Keys"]),
    ("folder", &["playlists.md#Folders"]),
    ("transition", &["playlists.md#Transitions"]),
    ("schedule", &["playlists.md#Schedules"]),
    ("animation", &["show-file.md#Animation"]),
    ("keyframe", &["show-file.md#Keyframes"]),
    ("pages", &["layout.md#Pages"]),
    ("dots", &["layout.md#Pages"]),
    ("shadow", &["layout.md#Shadows"]),
    ("glide", &["layout.md#Gliding"]),
    ("action", &["touch.md#Actions"]),
    ("webhook", &["touch.md#Webhooks"]),
    ("swipe", &["touch.md#Gestures"]),
    ("look", &["touch.md#The pressed look"]),
    ("pager", &["controls.md#pages"]),
    ("scroll", &["controls.md#scroll"]),
    ("zoom", &["controls.md#zoom"]),
    ("slider", &["controls.md#slider"]),
    ("input", &["controls.md#input", "text.md#Letters"]),
];
/// These follow those of an item's type.
const EVERY_ITEM: &[&str] = &[
    "layout.md#Containers",
    "layout.md#Children",
    "components.md#for_each",
    "show-file.md#Every item",
    "playlists.md#Keys",
    "touch.md#Gestures",
];

/// The row of one key.
pub(crate) struct Row {
    /// No other has it.
    pub(crate) name: String,
    pub(crate) description: String,
}

impl Row {
    /// That of `key` in the mapping `noun`. A table that describes two mappings writes the inner one's as `noun.key`.
    pub(crate) fn find(noun: &str, key: &str, is_item: bool) -> Option<Self> {
        // A layout has a mapping of the same name.
        let noun = if is_item && noun == "pages" { "pager" } else { noun };
        let own = SECTIONS.iter().filter(|(other, _)| *other == noun).flat_map(|(_, sections)| *sections);
        let sections: Vec<_> = own.chain(EVERY_ITEM.iter().filter(|_| is_item)).collect();
        let find = |key: &str| sections.iter().find_map(|section| Self::in_section(section, key));
        find(&format!("{noun}.{key}")).or_else(|| find(key))
    }

    fn in_section(section: &str, key: &str) -> Option<Self> {
        let (file, heading) = section.split_once('#').unwrap();
        let page = fs::read_to_string(checkout().join("docs").join(file)).unwrap();
        let lines = page.lines().skip_while(|line| line.trim_start_matches('#') != format!(" {heading}")).skip(1);
        let lines: Vec<_> = lines.take_while(|line| !line.starts_with('#')).collect();
        let tables = lines.split(|line| !line.starts_with('|')).filter(|table| !table.is_empty());
        let (titles, row) = tables.filter(|table| table[0].starts_with("| Key |")).find_map(|table| {
            Some((cells(table[0]), table.iter().map(|row| cells(row)).find(|row| code(&row[0]).any(|it| it == key))?))
        })?;
        let cell = |title: &str| Some(row[titles.iter().position(|it| it == title)?].as_str());
        let default = match cell("Default").unwrap_or_default() {
            "" | "Required" => String::new(),
            default => format!("\n\nDefault: {default}"),
        };
        let description = without_links(&format!("{}.{default}", cell("Meaning").unwrap_or(&row[1])));
        let heading = heading.to_lowercase().replace(' ', "-");
        let name = format!("{}.{heading}.{key}", file.trim_end_matches(".md"));
        Some(Self { name, description: format!("{description}\n\nManual: {file}#{heading}") })
    }
}

/// What stands between backticks.
pub(crate) fn code(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

fn cells(row: &str) -> Vec<String> {
    row.replace("\\|", "\0").split('|').skip(1).map(|cell| cell.trim().replace('\0', "|")).collect()
}

fn without_links(text: &str) -> String {
    let Some((before, after)) = text.split_once("](") else { return text.to_owned() };
    let ((start, label), (_, rest)) = (before.rsplit_once('[').unwrap(), after.split_once(')').unwrap());
    format!("{start}{label}{}", without_links(rest))
}
