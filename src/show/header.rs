//! The top-level keys on which the templates of items depend.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::tz::TimeZone;

use super::{Device, binding, state, value};
use crate::data::{self, Declaration, MAX_SOURCES};
use crate::document::{Fault, Field, Span, quoted};
use crate::locale::Locale;
use crate::template::{RESERVED_NAMES, Value};

/// Those that this module reads, and `include`, which is read before them.
pub(super) const KEYS: [&str; 5] = ["timezone", "locale", "state", "data", "include"];

/// The zone is None for the system's.
pub(super) fn region(root: Field, device: &Device) -> (Option<TimeZone>, Locale) {
    let zone = root.peek("timezone").and_then(|zone| zone.resolved().parse(value::time_zone));
    let locale = root.peek("locale").and_then(|locale| locale.resolved().parse(Locale::parse));
    (zone.or_else(|| device.zone.clone()), locale.unwrap_or_else(|| device.locale.clone()))
}

/// The show's state, under the device's. A dot in one of the device's keys leads into a mapping.
pub(super) fn state(root: Field, device: &Device) -> Value {
    let written = root
        .peek("state")
        .filter(|state| !state.is_empty() && state.fields("`state`", "state: { page: home }").is_some());
    let own = written.map_or_else(|| Value::from(BTreeMap::<String, Value>::new()), binding::value);
    let steps = |path: &str| path.split('.').map(String::from).collect::<Vec<_>>();
    device.state.iter().fold(own, |own, (path, text)| state::with(&own, &steps(path), Some(data::plain(text))))
}

/// One entry under `data`.
pub(super) struct Declared {
    pub(super) span: Span,
    /// None if it has a mistake, or in a rehearsal a template.
    pub(super) declaration: Option<Declaration>,
}

pub(super) fn data(root: Field) -> BTreeMap<String, Declared> {
    let folder = root.report.path.parent().unwrap_or(Path::new(""));
    let data = root.peek("data").filter(|data| !data.is_empty());
    let Some(fields) = data.and_then(|data| data.fields("`data`", "data: { menu: { source: menu.csv } }")) else {
        return BTreeMap::new();
    };
    let whole = fields.whole;
    let entries: Vec<_> = fields.entries().collect();
    if entries.len() > MAX_SOURCES {
        whole.error(Fault::new(format!("the show has more than {MAX_SOURCES} sources of data"), "use fewer"));
        return BTreeMap::new();
    }
    let declare = |(name, field): (&str, Field)| {
        let named = if matches!(name, "item" | "index") { Err(reserved(name)) } else { template_name(name) };
        _ = named.map_err(|fault| field.error(fault));
        (name.to_owned(), Declared { span: field.span(), declaration: Declaration::read(field, folder) })
    };
    entries.into_iter().map(declare).collect()
}

/// A name by which templates can reach something.
pub(super) fn template_name(name: &str) -> Result<String, Fault> {
    let is_word = name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if !is_word || !name.starts_with(|first: char| !first.is_ascii_digit()) {
        let help = "use English letters, digits and `_`, and do not start with a digit";
        return Err(Fault::new(format!("templates cannot use the name {}", quoted(name)), help));
    } else if RESERVED_NAMES.contains(&name) {
        return Err(reserved(name));
    }
    Ok(name.to_owned())
}

fn reserved(name: &str) -> Fault {
    Fault::new(format!("{} has its own meaning in templates", quoted(name)), "choose another name")
}
