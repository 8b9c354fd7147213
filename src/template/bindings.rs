//! Evaluates a show's templates, and remembers each result until something that it read has changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;
use minijinja::Value;
use rustc_hash::FxHashMap;

use super::access::Reach;
use super::engine::{Engine, Loaded};
use super::failure::{Failure, Outcome};
use super::missing::Lookups;
use super::program::Form;
use super::run::{MAX_STEPS, Path, Run};
use super::same::{self, is_same};
use super::world::{Globals, RESERVED_NAMES, Scope, World};
use crate::document::{Fault, Severity, quoted, suggest};

const MAX_STEPS_IN_PASS: usize = 10 * MAX_STEPS;

/// A show's templates. Each build of the show is one pass, from [`Self::begin`] to [`Self::finish`].
#[derive(Default)]
pub struct Bindings(RefCell<Inner>);

/// What a pass has learnt.
pub struct Finished {
    /// When a result will next change with the time alone.
    pub next_change: Option<Timestamp>,
    /// The fields that exist nowhere, each with the template that asks for it.
    pub missing: Vec<(String, Fault, Severity)>,
    /// How many results were worked out, and not remembered.
    pub evaluations: usize,
}

#[derive(Default)]
struct Inner {
    engine: Engine,
    /// By form, and then by source.
    templates: [BTreeMap<String, Template>; 2],
    globals: Arc<Globals>,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    steps: usize,
    evaluations: usize,
    next_change: Option<i64>,
}

struct Template {
    loaded: Outcome<Loaded>,
    /// By a hash of what the template names in its scope.
    results: FxHashMap<u64, Remembered>,
    lookups: Lookups,
    is_used: bool,
}

struct Remembered {
    result: Outcome,
    /// The position of each path that was read, and its witness.
    reads: Vec<(usize, (Value, usize))>,
    /// The seconds in which it holds, if it read the clock.
    validity: Option<Range<i64>>,
    lookups: Lookups,
    steps: usize,
    is_used: bool,
}

impl Bindings {
    /// Checks the syntax, filters and tests of a template, and that each of its names is reserved or `is_known`.
    pub fn verify(&self, source: &str, form: Form, is_known: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        let Inner { engine, templates, globals, .. } = &mut *self.0.borrow_mut();
        let loaded = template(engine, templates, source, form).loaded.as_ref().map_err(Failure::clone)?;
        let mut names = loaded.program.free_names.iter();
        let Some(name) = names.find(|name| !RESERVED_NAMES.contains(&name.as_str()) && !is_known(name)) else {
            return Ok(());
        };
        let known = globals
            .values
            .keys()
            .map(String::as_str)
            .chain(["item", "index", "event"].into_iter().filter(|it| is_known(it)));
        let sources = globals.values.get("sources").into_iter().flat_map(|sources| sources.try_iter()).flatten();
        let known = known.map(String::from).chain(sources.map(|name| name.to_string()));
        let help = match name.as_str() {
            "item" | "index" => "it exists only in an item that has `for_each`, and the items inside that".to_owned(),
            "null" | "nil" => suggest::did_you_mean("none"),
            _ if is_known("item") => format!("for a field of the row, write {}", quoted(&format!("item.{name}"))),
            _ => "declare it under `data:`, or put quotes around it if it is text".to_owned(),
        };
        let guess = suggest::near_spelling(name, known.filter(|known| known != name));
        Err(Fault::new(format!("unknown name {} in the template", quoted(name)), guess.unwrap_or(help)))
    }

    /// Whether a template reads nothing from outside itself but `name`.
    pub fn reads_only(&self, source: &str, name: &str) -> bool {
        let Inner { engine, templates, .. } = &mut *self.0.borrow_mut();
        let loaded = &template(engine, templates, source, Form::Text).loaded;
        loaded.iter().flat_map(|loaded| &loaded.program.free_names).all(|own| own == name)
    }

    /// Starts a pass in `world`.
    pub fn begin(&self, world: World) {
        let inner = &mut *self.0.borrow_mut();
        let has_moved = inner.globals.zone != world.zone || inner.globals.locale != world.locale;
        for template in inner.templates.iter_mut().flat_map(BTreeMap::values_mut) {
            template.lookups = Lookups::default();
            template.results.retain(|_, remembered| {
                remembered.is_used = false;
                !has_moved
            });
        }
        (inner.globals, inner.pass) = (Arc::new(world.into()), Pass::default());
    }

    /// The result of a template, which is run only if it has none that still holds.
    pub fn evaluate(&self, source: &str, form: Form, scope: &Scope) -> Result<Value, Fault> {
        let Inner { engine, templates, globals, pass } = &mut *self.0.borrow_mut();
        let Template { loaded, results, lookups, .. } = template(engine, templates, source, form);
        let loaded = loaded.as_ref().map_err(Failure::clone)?;
        if pass.steps > MAX_STEPS_IN_PASS {
            let help = "repeat fewer items, or give each less to work out";
            return Err(Fault::new("the show's templates take more than 10,000,000 steps in all", help));
        }
        let paths = &loaded.program.paths;
        let reach = |position: usize| Reach::of(&paths[position], globals, scope);

        let key = key(paths, globals, scope);
        let remembered = results.remove(&key).and_then(|old| old.renewed(globals.now, reach)).unwrap_or_else(|| {
            pass.evaluations += 1;
            let run = Arc::new(Run::new(globals.clone(), scope.clone(), paths.clone(), form));
            let result = engine.evaluate(loaded, form, &run);
            let log = std::mem::take(&mut *run.log());
            let reads = log.reads.into_iter().map(|position| (position, reach(position).witness())).collect();
            let (validity, steps) = (run.clock.validity(), run.steps());
            Remembered { result, reads, validity, lookups: log.lookups, steps, is_used: false }
        });
        let remembered = results.entry(key).or_insert(remembered);

        // A remembered result counts too, so that the limit does not depend on what was shown before.
        if !std::mem::replace(&mut remembered.is_used, true) {
            pass.steps += remembered.steps;
            let expiry = remembered.validity.as_ref().map(|validity| validity.end);
            pass.next_change = pass.next_change.into_iter().chain(expiry).min();
            lookups.extend(&remembered.lookups);
        }
        for (position, _) in &remembered.reads {
            note_lookups(lookups, &paths[*position], &reach(*position));
        }
        Ok(remembered.result.clone()?)
    }

    /// Ends the pass, and forgets the templates and results that it did not use.
    pub fn finish(&self) -> Finished {
        let Inner { engine, templates, globals, pass } = &mut *self.0.borrow_mut();
        let mut missing = Vec::new();
        for templates in templates {
            templates.retain(|source, template| {
                template.results.retain(|_, remembered| remembered.is_used);
                match &template.loaded {
                    Ok(loaded) if template.is_used => {
                        let faults = template.lookups.faults(globals, &loaded.program.guarded);
                        missing.extend(faults.into_iter().map(|(fault, severity)| (source.clone(), fault, severity)));
                    }
                    Ok(loaded) => engine.unload(loaded),
                    Err(_) => {}
                }
                std::mem::take(&mut template.is_used)
            });
        }
        let next_change = pass.next_change.and_then(|second| Timestamp::from_second(second).ok());
        Finished { next_change, missing, evaluations: pass.evaluations }
    }
}

impl Remembered {
    /// This result, if it still holds. It then refers to the new values, so that the old ones can be freed.
    fn renewed<'a>(mut self, now: Timestamp, reach: impl Fn(usize) -> Reach<'a>) -> Option<Self> {
        let is_current = self.validity.as_ref().is_none_or(|validity| validity.contains(&now.as_second()));
        let is_unchanged = self.reads.iter_mut().all(|(position, witness)| {
            let (old, old_rest) = std::mem::replace(witness, reach(*position).witness());
            old_rest == witness.1 && is_same(&old, &witness.0)
        });
        (is_current && is_unchanged).then_some(self)
    }
}

fn template<'a>(
    engine: &mut Engine,
    templates: &'a mut [BTreeMap<String, Template>; 2],
    source: &str,
    form: Form,
) -> &'a mut Template {
    let template = templates[form as usize].entry(source.to_owned()).or_insert_with(|| {
        let (results, lookups) = Default::default();
        Template { loaded: engine.load(source, form), results, lookups, is_used: true }
    });
    template.is_used = true;
    template
}

/// Tells one row's result from another's. It only finds a result: what that read decides whether it holds.
fn key(paths: &[Path], globals: &Globals, scope: &Scope) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (position, path) in paths.iter().enumerate().filter(|(_, path)| scope.get(&path.name).is_some()) {
        let (value, rest) = Reach::of(path, globals, scope).witness();
        (position, rest).hash(&mut hasher);
        same::hash(&value, &mut hasher);
    }
    hasher.finish()
}

/// These are not remembered, since a result holds for every row that lacks the field.
fn note_lookups(lookups: &mut Lookups, path: &Path, reach: &Reach) {
    let (found, rest) = path.keys.split_at(path.keys.len() - reach.rest.len());
    found.iter().filter_map(Value::as_str).for_each(|field| lookups.hit(field));
    if let Some(field) = rest.first().and_then(Value::as_str).filter(|_| reach.is_dead_end()) {
        lookups.miss(field, &reach.value);
    }
}
