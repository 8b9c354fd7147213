//! Finds the fields that a template asks for and that exist nowhere.

use std::collections::BTreeSet;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::cell::is_blank;
use super::date::Moment;
use super::failure::Failure;
use super::print::describe;
use super::reading::is_list;
use super::same::{is_same, pairs};
use super::world::Globals;
use crate::document::{Fault, Severity, quoted, suggest};

/// Bounds on what is kept of one template's lookups.
const MAX_HITS: usize = 256;
const MAX_MISSES: usize = 16;
/// How many of the fields that do exist a message lists.
const MAX_LISTED: usize = 12;

/// The fields that a template has found, and those that it has not.
#[derive(Debug, Default)]
pub(super) struct Lookups {
    hits: Vec<String>,
    misses: Vec<(String, Value)>,
    /// Why the first row was left out of a list.
    pub(super) left_out: Option<Failure>,
}

impl Lookups {
    pub(super) fn hit(&mut self, field: &str) {
        if self.hits.len() < MAX_HITS && !self.hits.iter().any(|known| known == field) {
            self.hits.push(field.to_owned());
        }
    }

    /// One value stands for all that have the same fields.
    pub(super) fn miss(&mut self, field: &str, value: &Value) {
        let is_empty = is_blank(value) || (is_list(value) && value.len() == Some(0));
        let is_alike = |other: &Value| other.kind() == value.kind() && keys(other).take(8).eq(keys(value).take(8));
        let is_known = || self.misses.iter().any(|(known, other)| known == field && is_alike(other));
        if !is_empty && self.misses.len() < MAX_MISSES && !is_known() {
            self.misses.push((field.to_owned(), value.clone()));
        }
    }

    pub(super) fn extend(&mut self, other: &Self) {
        self.left_out = self.left_out.take().or_else(|| other.left_out.clone());
        other.hits.iter().for_each(|field| self.hit(field));
        other.misses.iter().for_each(|(field, value)| self.miss(field, value));
    }

    /// A fault for each field that exists nowhere and is not `guarded`.
    pub(super) fn faults(&self, globals: &Globals, guarded: &BTreeSet<String>) -> Vec<(Fault, Severity)> {
        let left_out = self.left_out.clone().map(|failure| (failure.into(), Severity::Error));
        let mut reported = BTreeSet::new();
        let unguarded = self.misses.iter().filter(|(field, _)| !guarded.contains(field));
        let faults = unguarded.filter_map(|(field, value)| Some((field, self.fault(globals, field, value)?)));
        faults.filter(|(field, _)| reported.insert(*field)).map(|(_, fault)| fault).chain(left_out).collect()
    }

    fn fault(&self, globals: &Globals, field: &str, value: &Value) -> Option<(Fault, Severity)> {
        let was_found = self.hits.iter().any(|known| known == field);
        let place = Place::of(globals, value);
        let peers = place.as_ref().map_or_else(|| vec![value.clone()], |place| place.peers(globals));
        // The same template may be used for two tables, so a hit excuses only what is not a row.
        let is_row = place.as_ref().is_some_and(|place| place.steps.contains(&None));
        if (was_found && !is_row) || peers.iter().any(|peer| peer.get_attr(field).is_ok_and(|it| !it.is_undefined())) {
            return None;
        }
        let owner = place.as_ref().map(Place::to_string);
        let message = match &owner {
            Some(owner) if is_row => format!("nothing in {} has a field {}", quoted(owner), quoted(field)),
            Some(owner) => format!("{} has no field {}", quoted(owner), quoted(field)),
            None => format!("{} has no field {}", describe(value), quoted(field)),
        };
        let mut names: BTreeSet<String> = peers.iter().flat_map(keys).map(|key| key.to_string()).collect();
        names.extend(Moment::of(value).into_iter().flat_map(|_| Moment::part_names()).map(String::from));
        let listed = names.iter().take(MAX_LISTED).map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        let help = match owner.as_deref() {
            Some("state") => "give it a first value under `state:`, or add `| default(…)`".to_owned(),
            Some("screen.vars") => "set it in the device's settings, or add `| default(…)`".to_owned(),
            _ if is_list(value) => "this is a list: take one element with `[0]`, or each with `for_each`".to_owned(),
            _ if names.is_empty() => "remove the field, or add `| default(…)`".to_owned(),
            _ => format!("use one of: {listed}{}", if names.len() > MAX_LISTED { ", …" } else { "" }),
        };
        let help = if is_row {
            format!("{help}. If a spreadsheet's title was taken for its header, set `header_row`")
        } else {
            help
        };
        // These are set from outside the show, and may yet be.
        let is_outside = place.is_some_and(|place| matches!(place.name, "state" | "screen"));
        let severity = if is_outside { Severity::Warning } else { Severity::Error };
        Some((Fault::new(message, suggest::near_spelling(field, &names).unwrap_or(help)), severity))
    }
}

fn keys(value: &Value) -> impl Iterator<Item = Value> + use<> {
    pairs(value).filter(|_| value.kind() == ValueKind::Map).into_iter().flatten().map(|(key, _)| key)
}

/// The way to a value in the data. A step of `None` is any element of a list.
struct Place<'a> {
    name: &'a str,
    steps: Vec<Option<Value>>,
}

impl<'a> Place<'a> {
    fn of(globals: &'a Globals, value: &Value) -> Option<Self> {
        // Empty maps are all the same, so the very object is looked for first.
        let tests = [minijinja::tests::is_sameas, is_same];
        tests.into_iter().find_map(|is_it| {
            globals.values.iter().find_map(|(name, root)| {
                let mut steps = Vec::new();
                find(root, &|other| other.kind() == value.kind() && is_it(other, value), &mut steps)
                    .then_some(Self { name, steps })
            })
        })
    }

    /// The values in the same place, in every row.
    fn peers(&self, globals: &Globals) -> Vec<Value> {
        let inside = |value: &Value, step: &Option<Value>| match step {
            Some(key) => value.get_item(key).into_iter().collect::<Vec<_>>(),
            None => pairs(value).into_iter().flatten().map(|(_, element)| element).collect(),
        };
        let root = globals.values.get(self.name).into_iter().cloned().collect();
        self.steps.iter().fold(root, |values: Vec<_>, step| values.iter().flat_map(|it| inside(it, step)).collect())
    }
}

impl std::fmt::Display for Place<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name)?;
        self.steps.iter().flatten().try_for_each(|key| write!(out, ".{key}"))
    }
}

fn find(within: &Value, is_it: &dyn Fn(&Value) -> bool, steps: &mut Vec<Option<Value>>) -> bool {
    is_it(within)
        || pairs(within).into_iter().flatten().any(|(key, element)| {
            steps.push(Some(key).filter(|_| !is_list(within)));
            let is_found = find(&element, is_it, steps);
            if !is_found {
                steps.pop();
            }
            is_found
        })
}
