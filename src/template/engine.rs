//! Runs rewritten templates in minijinja, and answers their calls.

use std::sync::Arc;

use minijinja::value::{Object, Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, State, UndefinedBehavior, Value};

use super::cell::text_of;
use super::clock::Ticking;
use super::date::{Moment, Seconds};
use super::failure::{Failure, Outcome};
use super::filters::{self, Arguments, Kind};
use super::print::text;
use super::program::{Form, Program, syntax};
use super::reading::{is_list, list, whole};
use super::rewrite::RESULT;
use super::run::{MAX_DEPTH, MAX_TEXT_BYTES, Run, too_deep, too_long};
use super::same::pairs;
use super::{access, arithmetic};

/// The name under which a call finds its run. No template can spell it.
const RUN: &str = "";
/// Merely looking at an element is this many times cheaper than a step.
const LOOKS_PER_STEP: usize = 8;

pub(super) struct Engine {
    environment: Environment<'static>,
    added: u64,
}

/// A program that the engine holds.
pub(super) struct Loaded {
    name: String,
    pub(super) program: Program,
}

impl Default for Engine {
    fn default() -> Self {
        let mut environment = Environment::empty();
        environment.set_undefined_behavior(UndefinedBehavior::Chainable);
        environment.add_filter("_", |state: &mut State, value: Value, name: &str, rest: Rest<ValueOrKwargs>| {
            let run = run_of(state)?;
            answer(state, &run, &value, name, Arguments::from(rest.into_values())).map_err(Error::from)
        });
        environment.set_formatter(|out, state, value| {
            let run = run_of(state)?;
            let text = text(&run, value)?;
            let printed = &mut run.log().printed_bytes;
            *printed += text.len();
            if *printed > MAX_TEXT_BYTES { Err(too_long().into()) } else { Ok(out.write_str(&text)?) }
        });
        environment.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        Self { environment, added: 0 }
    }
}

impl Engine {
    pub(super) fn load(&mut self, source: &str, form: Form) -> Outcome<Loaded> {
        let (program, rewritten) = Program::compile(source, form)?;
        self.added += 1;
        let name = self.added.to_string();
        self.environment.add_template_owned(name.clone(), rewritten).map_err(|error| syntax(source, &error))?;
        Ok(Loaded { name, program })
    }

    pub(super) fn unload(&mut self, loaded: &Loaded) {
        self.environment.remove_template(&loaded.name);
    }

    pub(super) fn evaluate(&self, loaded: &Loaded, form: Form, run: &Arc<Run>) -> Outcome {
        let template = self.environment.get_template(&loaded.name)?;
        let rendered = template.render_captured(Value::from_dyn_object(run.clone()))?;
        if !loaded.program.is_value {
            return Ok(rendered.output().into());
        }
        let result = rendered.state().lookup(RESULT).unwrap_or_default();
        let mut has_time = false;
        inspect(run, &result, &mut |part, _| {
            has_time |= Moment::of(part).or(Seconds::of(part)).is_some();
            Ok(())
        })?;
        // What `for_each` gives is only seen by other templates.
        if has_time && form == Form::Text { Ok(settled(run, &result)) } else { Ok(result) }
    }
}

/// A run is also the template's context, in which minijinja looks for a variable that is not set at that point.
impl Object for Run {
    fn get_value(self: &Arc<Self>, name: &Value) -> Option<Value> {
        let name = name.as_str()?;
        if name == RUN {
            return Some(Value::from_dyn_object(self.clone()));
        }
        let position = self.paths.iter().position(|path| path.name == name && path.keys.is_empty())?;
        access::read(self, position).ok()
    }
}

fn run_of(state: &State) -> Result<Arc<Run>, Error> {
    state.lookup(RUN).and_then(|run| run.downcast_object()).ok_or(minijinja::ErrorKind::UndefinedError.into())
}

/// Does what `rewrite` means by `name`.
fn answer(state: &mut State, run: &Run, value: &Value, name: &str, mut arguments: Arguments) -> Outcome {
    [value].into_iter().chain(&arguments.positional).try_for_each(|value| run.touch(value))?;
    let other = &arguments[0];
    match name {
        "read" => access::read(run, value.as_usize().unwrap_or(usize::MAX)),
        "." => access::field(run, value, other),
        "[]" => Ok(access::entry(run, value, other)?.unwrap_or_default()),
        "+" => arithmetic::add(run, value, other),
        "-" => arithmetic::subtract(run, value, other),
        "*" => arithmetic::multiply(run, value, other),
        "/" => arithmetic::divide(run, value, other),
        "//" => arithmetic::floor_divide(run, value, other),
        "%" => arithmetic::remainder(run, value, other),
        "**" => arithmetic::power(run, value, other),
        "~" => arithmetic::concatenate(run, value, other),
        "negate" => arithmetic::negate(run, value),
        "repeat" => arithmetic::repeat(run, value, other),
        "%s" => {
            let values = if is_list(other) { list(run, other)? } else { vec![other.clone()] };
            filters::apply(run, Kind::Filter, "format", value, values.into())
        }
        "chained" => {
            let mut left = value;
            for [test, right] in arguments.positional.as_chunks().0 {
                let test = test.as_str().unwrap_or_default();
                if !filters::apply(run, Kind::Test, test, left, vec![right.clone()].into())?.is_true() {
                    return Ok(false.into());
                }
                left = right;
            }
            Ok(true.into())
        }
        "for" => {
            let elements = list(run, value)?;
            run.spend(elements.len().saturating_mul(other.as_usize().unwrap_or(1)))?;
            Ok(elements.into())
        }
        "set" => storable(run, value, other.is_true()),
        "key" => Ok(if value.is_number() { value.clone() } else { text(run, value)?.into() }),
        "bound" => Ok(whole(run, value)?.into()),
        "[:]" if is_list(value) || value.is_undefined() => Ok(value.clone()),
        "[:]" => Ok(text(run, value)?.into()),
        "made" if is_list(value) => Ok(list(run, value)?.into()),
        "made" => Ok(value.clone()),
        "range" | "dict" | "namespace" => filters::function(run, name, &arguments),
        "()" => {
            let method = arguments.positional.remove(0);
            filters::method(state, run, value, method.as_str().unwrap_or_default(), arguments)
        }
        _ => match name.strip_prefix("is ") {
            Some(test) => filters::apply(run, Kind::Test, test, value, arguments),
            None => filters::apply(run, Kind::Filter, name.trim_start_matches('|'), value, arguments),
        },
    }
}

/// Refuses what a loop could nest without end, or tie in a ring that is never freed.
fn storable(run: &Run, value: &Value, is_field: bool) -> Outcome {
    inspect(run, value, &mut |part, depth| {
        let is_namespace = part.as_object().is_some_and(|object| object.type_name().ends_with("::Namespace"));
        if is_namespace && (is_field || depth > 0) {
            return Err(Failure::new("a namespace cannot be kept inside another value", "keep its fields instead"));
        }
        Ok(())
    })?;
    Ok(value.clone())
}

/// Shows `visit` each part of `value` and its depth. A list that holds another many times pays for it each time.
fn inspect(run: &Run, value: &Value, visit: &mut dyn FnMut(&Value, usize) -> Outcome<()>) -> Outcome<()> {
    let mut pending = vec![(value.clone(), 0)];
    let mut looks = 0;
    while let Some((part, depth)) = pending.pop() {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        visit(&part, depth)?;
        looks += text_of(&part).map_or(0, |text| text.len() / 64);
        let before = pending.len();
        pending.extend(pairs(&part).into_iter().flatten().map(|(_, element)| (element, depth + 1)));
        looks += pending.len() - before;
        run.spend(looks / LOOKS_PER_STEP)?;
        looks %= LOOKS_PER_STEP;
    }
    Ok(())
}

/// `value` with its times fixed and in the show's zone, so that it prints without a clock.
fn settled(run: &Run, value: &Value) -> Value {
    if let Some(time) = Moment::of(value) {
        let (time, zone) = (Ticking::fixed(run.clock.read(time)), Some(run.clock.zone.clone()));
        return Value::from_object(Moment { time, zone });
    }
    if let Some(count) = Seconds::of(value) {
        return run.clock.read(count).into();
    }
    match pairs(value).map(|pairs| pairs.map(|(key, element)| (key, settled(run, &element)))) {
        Some(pairs) if value.kind() == ValueKind::Map => Value::from_pairs(pairs),
        Some(pairs) => pairs.map(|(_, element)| element).collect(),
        None => value.clone(),
    }
}
