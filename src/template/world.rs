//! What templates can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use minijinja::Value;

use super::clock::Ticking;
use super::date::{Moment, Seconds};
use super::same::is_same;
use crate::locale::Locale;

/// The names that every template sees.
pub const RESERVED_NAMES: [&str; 4] = ["now", "screen", "sources", "state"];

/// All that is outside the show file, at one moment.
#[derive(Clone, Debug)]
pub struct World {
    /// Each source's value. One that has no data is an empty list.
    pub data: BTreeMap<String, Value>,
    /// How each source is doing.
    pub sources: BTreeMap<String, Freshness>,
    /// A map.
    pub state: Value,
    /// A map.
    pub screen: Value,
    /// The wall clock.
    pub now: Timestamp,
    /// The show's zone.
    pub zone: TimeZone,
    /// The show's locale.
    pub locale: Locale,
}

/// How a source is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Freshness {
    /// Whether its last try succeeded, and it has data to show.
    pub ok: bool,
    /// When its value was last known to be current.
    pub fetched: Option<Timestamp>,
}

impl Default for World {
    /// A world with nothing in it, at the start of 1970 in UTC.
    fn default() -> Self {
        let empty = Value::from_pairs(None::<(&str, Value)>);
        let (data, sources) = Default::default();
        let (now, zone, locale) = (Timestamp::UNIX_EPOCH, TimeZone::UTC, Locale::default());
        Self { data, sources, state: empty.clone(), screen: empty, now, zone, locale }
    }
}

/// A world's values by name. None of them changes with the time alone: `now` and the ages are formulas.
#[derive(Debug)]
pub(super) struct Globals {
    pub(super) values: BTreeMap<String, Value>,
    pub(super) now: Timestamp,
    pub(super) zone: TimeZone,
    pub(super) locale: Locale,
}

impl From<World> for Globals {
    fn from(World { data: mut values, sources, state, screen, now, zone, locale }: World) -> Self {
        let sources = Value::from_pairs(sources.into_iter().map(|(name, Freshness { ok, fetched })| {
            let age = fetched.map(|time| Seconds::value(Ticking::NOW.minus(Ticking::fixed(time.as_second()))));
            (name, Value::from_pairs([("ok", Value::from(ok)), ("age", Value::from(age))]))
        }));
        let reserved = [Moment::at(Ticking::NOW), screen, sources, state];
        values.extend(RESERVED_NAMES.map(String::from).into_iter().zip(reserved));
        Self { values, now, zone, locale }
    }
}

impl Default for Globals {
    fn default() -> Self {
        World::default().into()
    }
}

/// The names that hold in one part of a show: `item`, `index` and a component's parameters.
#[derive(Clone, Debug, Default)]
pub struct Scope(Option<Arc<(String, Value, Scope)>>);

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        match (self.0.as_deref(), other.0.as_deref()) {
            (Some(one), Some(other)) => one.0 == other.0 && is_same(&one.1, &other.1) && one.2 == other.2,
            (one, other) => one.is_none() && other.is_none(),
        }
    }
}

impl Scope {
    /// This scope with one more name, which hides any other like it.
    #[must_use]
    pub fn with(&self, name: &str, value: Value) -> Self {
        Self(Some(Arc::new((name.to_owned(), value, self.clone()))))
    }

    /// The value of `name`, if this scope has it.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let (own, value, outer) = self.0.as_deref()?;
        if own == name { Some(value) } else { outer.get(name) }
    }
}
