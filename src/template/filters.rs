//! The filters, tests, methods and functions that a template can call.

mod arguments;
mod checks;
mod dates;
mod each;
mod format;
mod lists;
mod methods;
mod numbers;
mod sorting;
mod text;

use std::sync::LazyLock;

use minijinja::Value;
use rustc_hash::FxHashMap;

pub(super) use arguments::Arguments;
pub(super) use methods::{function, method};

use super::cell::text_of;
use super::failure::{Failure, Outcome};
use super::run::Run;
use crate::document::{quoted, suggest};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Filter,
    Test,
}

/// A filter or a test: its names between commas, its parameters, and what it does with a value and its arguments.
/// A last parameter of `*` takes any others.
pub(super) struct Filter(&'static str, &'static [&'static str], fn(&Run, &Value, &Arguments) -> Outcome);

static ALL: LazyLock<FxHashMap<(Kind, &str), &Filter>> = LazyLock::new(|| {
    let filters = [dates::ALL, each::ALL, format::ALL, lists::ALL, numbers::ALL, sorting::ALL, text::ALL];
    let filters = filters.into_iter().flatten().map(|filter| (Kind::Filter, filter));
    let all = filters.chain(checks::ALL.iter().map(|test| (Kind::Test, test)));
    all.flat_map(|(kind, filter)| filter.0.split(", ").map(move |name| ((kind, name), filter))).collect()
});

pub(super) fn find(kind: Kind, name: &str) -> Outcome<&'static Filter> {
    let all: &FxHashMap<(Kind, &str), &'static Filter> = &ALL;
    all.get(&(kind, name)).copied().ok_or_else(|| {
        let mut names: Vec<_> = ALL.keys().filter(|(other, _)| *other == kind).map(|(_, name)| *name).collect();
        names.sort_unstable();
        let noun = if kind == Kind::Test { "test" } else { "filter" };
        Failure::new(format!("unknown {noun} {}", quoted(name)), suggest::one_of(name, &names))
    })
}

pub(super) fn apply(run: &Run, kind: Kind, name: &str, value: &Value, arguments: Arguments) -> Outcome {
    let filter = find(kind, name)?;
    filter.admit(arguments.positional.len(), arguments.named.iter().filter_map(|(name, _)| name.as_str()))?;
    let result = (filter.2)(run, value, &arguments.in_order_of(filter.1))?;
    run.allot(text_of(&result).map_or(0, str::len))?;
    Ok(result)
}

impl Filter {
    /// Checks that it takes `count` arguments by position, and then the `named` ones.
    pub(super) fn admit<'a>(&self, count: usize, mut named: impl Iterator<Item = &'a str>) -> Outcome<()> {
        let Self(names, parameters, _) = self;
        if parameters.last() == Some(&"*") {
            return Ok(());
        }
        let name = || quoted(names.split(", ").next().unwrap_or(names));
        let takes = || {
            if parameters.is_empty() {
                "it takes none".to_owned()
            } else {
                format!("it takes: {}", parameters.join(", "))
            }
        };
        let Some(unfilled) = parameters.get(count..) else {
            return Err(Failure::new(format!("{} has too many arguments", name()), takes()));
        };
        named.find(|argument| !unfilled.contains(argument)).map_or(Ok(()), |argument| {
            let help = suggest::near_spelling(argument, unfilled).unwrap_or_else(takes);
            Err(Failure::new(format!("{} cannot take {} here", name(), quoted(argument)), help))
        })
    }
}
