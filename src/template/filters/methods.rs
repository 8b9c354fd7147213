//! Python's methods, as in `item.name.upper()`, and the functions `range`, `dict` and `namespace`.

use minijinja::value::ValueKind;
use minijinja::{ErrorKind, State, Value, functions};

use super::{Arguments, Kind, apply, find, format};
use crate::document::quoted;
use crate::template::access::entry;
use crate::template::cell::is_nothing;
use crate::template::compare::equal;
use crate::template::date::Moment;
use crate::template::failure::{Failure, Outcome};
use crate::template::print::{describe, text};
use crate::template::reading::{is_list, list, pairs, whole};
use crate::template::run::Run;

const MAX_RANGE: usize = 100_000;

pub(in crate::template) fn method(
    state: &mut State,
    run: &Run,
    value: &Value,
    name: &str,
    given: Arguments,
) -> Outcome {
    let filter = |name: &str, value: &Value, given| apply(run, Kind::Filter, name, value, given);
    let is_map = value.kind() == ValueKind::Map;
    let weekday = |time| Ok::<_, Failure>(Moment::part(&run.clock, time, "weekday")?.and_then(|day| day.as_i64()));
    match (name, Moment::of(value)) {
        ("get", _) => Ok(entry(run, value, &given[0])?.unwrap_or_else(|| given[1].clone())),
        _ if is_nothing(value) => Ok(Value::UNDEFINED),
        ("items" | "replace" | "split" | "strftime" | "center", _) => filter(name, value, given),
        ("strip", _) => filter("trim", value, given),
        ("splitlines", _) => filter("lines", value, given),
        ("join", _) => filter("join", &given[0], vec![value.clone()].into()),
        ("format", _) => format::braces(run, &text(run, value)?, &given),
        ("keys", _) if is_map => Ok(list(run, value)?.into()),
        ("values", _) if is_map => Ok(pairs(run, value)?.into_iter().map(|(_, value)| value).collect()),
        ("weekday", Some(time)) => Ok(weekday(time)?.map(|day| day - 1).into()),
        ("isoweekday", Some(time)) => Ok(weekday(time)?.into()),
        (_, Some(time)) => Moment::part(&run.clock, time, name)?.ok_or_else(|| unknown(value, name)),
        ("zfill", _) => {
            let (digits, width) = (text(run, value)?, given.count(run, 0, 0)?);
            run.allot(width)?;
            let (sign, rest) = digits.split_at(usize::from(digits.starts_with(['+', '-'])));
            Ok(format!("{sign}{}{rest}", "0".repeat(width.saturating_sub(digits.chars().count()))).into())
        }
        ("count", _) if is_list(value) => {
            let matches = list(run, value)?.into_iter().map(|it| equal(run, &it, &given[0]).map(usize::from));
            Ok(matches.sum::<Outcome<usize>>()?.into())
        }
        ("cycle", _) if is_map && !given.positional.is_empty() => {
            Ok(value.call_method(state, name, &given.positional)?)
        }
        ("cycle", _) => Err(Failure::new("`cycle` needs a loop and values", "write `loop.cycle('odd', 'even')`")),
        // The rest are left to minijinja: `loop.changed`, and those of text that cannot make much more of it.
        _ => {
            let as_text = |value: &Value| {
                let one = |value: &Value| text(run, value).map(Value::from);
                if is_list(value) { list(run, value)?.iter().map(one).collect() } else { one(value) }
            };
            let arguments = given.positional.iter().map(as_text).collect::<Outcome<Vec<_>>>()?;
            let receiver = if is_map || is_list(value) { value.clone() } else { as_text(value)? };
            // `lstrip` compares each character with each of its argument's.
            run.scan(
                receiver.len().unwrap_or(0).saturating_mul(arguments.first().and_then(Value::len).unwrap_or(0) / 16),
            )?;
            receiver.call_method(state, name, &arguments).map_err(|error| match error.kind() {
                ErrorKind::UnknownMethod => unknown(value, name),
                _ => error.into(),
            })
        }
    }
}

fn unknown(value: &Value, name: &str) -> Failure {
    let help = match find(Kind::Filter, name) {
        Ok(_) => format!("write it as a filter: `| {name}`"),
        Err(_) => "for a field, leave out the brackets".to_owned(),
    };
    Failure::new(format!("{} has no method {}", describe(value), quoted(name)), help)
}

pub(in crate::template) fn function(run: &Run, name: &str, given: &Arguments) -> Outcome {
    if name == "range" {
        return range(run, given);
    }
    let fields = Value::from_pairs(pairs(run, &given[0])?.into_iter().chain(given.named.iter().cloned()));
    if name == "namespace" { Ok(functions::namespace(Some(fields.into()))?) } else { Ok(fields) }
}

fn range(run: &Run, given: &Arguments) -> Outcome {
    let bounds = given.positional.iter().map(|bound| Ok(whole(run, bound)?.unwrap_or(0).into()));
    let (start, end, step): (i128, i128, i128) = match bounds.collect::<Outcome<Vec<_>>>()?[..] {
        [end] => (0, end, 1),
        [start, end] => (start, end, 1),
        [start, end, step] if step != 0 => (start, end, step),
        _ => return Err(Failure::new("`range` needs an end, and a step that is not 0", "write `range(1, 10, 2)`")),
    };
    let count = ((end - start + step - step.signum()) / step).max(0);
    let count = usize::try_from(count).ok().filter(|count| *count <= MAX_RANGE);
    let count = count.ok_or_else(|| Failure::new("`range` has more than 100,000 numbers", "use a shorter one"))?;
    run.spend(count)?;
    Ok((0..count as i128).map(|position| (start + position * step) as i64).collect())
}
