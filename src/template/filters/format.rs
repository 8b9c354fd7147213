//! `'%.2f' | format(x)` and `'{:.2f}'.format(x)`. Each field decides whether its cell is text or a number.

use minijinja::Value;
use minijinja::formatting::{self, FormatStyle};

use super::{Arguments, Filter};
use crate::document::quoted;
use crate::template::access;
use crate::template::cell::is_blank;
use crate::template::failure::{Failure, Outcome};
use crate::template::number::Number;
use crate::template::print::text;
use crate::template::reading::number;
use crate::template::run::Run;

pub(super) const ALL: &[Filter] = &[Filter("format", &["*"], |run, value, given| {
    let pattern = text(run, value)?;
    if pattern.contains('%') { percent(run, &pattern, given) } else { braces(run, &pattern, given) }
})];

fn percent(run: &Run, pattern: &str, given: &Arguments) -> Outcome {
    let (mut out, mut rest, mut used) = (String::new(), pattern, 0);
    while let Some((before, after)) = rest.split_once('%') {
        out += before;
        let named = after.strip_prefix('(').and_then(|after| after.split_once(')'));
        let after = named.map_or(after, |(_, after)| after);
        let end = after.find(|it: char| it.is_ascii_alphabetic() || it == '%').ok_or_else(|| unfit(pattern))?;
        let spec;
        (spec, rest) = after.split_at(end + 1);
        if spec == "%" {
            out.push('%');
            continue;
        }
        let value = match named {
            Some((name, _)) if given.named.is_empty() => access::field(run, &given[0], &name.into())?,
            Some((name, _)) => given.by_name(name).clone(),
            None => given.positional.get(used).ok_or_else(|| unfit(pattern))?.clone(),
        };
        used += 1;
        out += &field(run, FormatStyle::Printf, &format!("%{spec}"), &value)?;
    }
    if used < given.positional.len() {
        return Err(unfit(pattern));
    }
    Ok((out + rest).into())
}

pub(super) fn braces(run: &Run, pattern: &str, given: &Arguments) -> Outcome {
    let (mut out, mut rest, mut unnamed) = (String::new(), pattern, 0..);
    while let Some((before, after)) = rest.split_once('{') {
        out += &before.replace("}}", "}");
        if let Some(after) = after.strip_prefix('{') {
            out.push('{');
            rest = after;
            continue;
        }
        let inside;
        (inside, rest) = after.split_once('}').ok_or_else(|| unfit(pattern))?;
        let (name, spec) = inside.split_once(':').unwrap_or((inside, ""));
        let position = if name.is_empty() { unnamed.next() } else { name.parse().ok() };
        let value = match position {
            Some(position) => given.positional.get(position),
            None => given.named.iter().find(|(other, _)| other.as_str() == Some(name)).map(|(_, value)| value),
        };
        out += &field(run, FormatStyle::StrFormat, &format!("{{:{spec}}}"), value.ok_or_else(|| unfit(pattern))?)?;
    }
    Ok((out + &rest.replace("}}", "}")).into())
}

/// Fills in a pattern that is one field.
fn field(run: &Run, style: FormatStyle, pattern: &str, value: &Value) -> Outcome<String> {
    let sizes = pattern.split(|it: char| !it.is_ascii_digit()).filter(|digits| !digits.is_empty());
    run.allot(sizes.map(|digits| digits.parse().unwrap_or(usize::MAX)).fold(64, usize::saturating_add))?;
    let spec = pattern.trim_end_matches('}');
    let is_whole = spec.ends_with(['d', 'i', 'x', 'X', 'o', 'b']);
    let is_padded = spec.starts_with("{:0") || spec.starts_with("{:+") || spec.ends_with([',', '_']);
    let is_number = is_whole || is_padded || spec.ends_with(['f', 'F', 'e', 'E', 'g', 'G']);
    let value = match if is_number { number(run, value)? } else { None } {
        Some(Number::Real(real)) if is_whole => Value::from(real as i128),
        // Halves go up, as on a bill.
        Some(number) => places(spec).map_or(number, |places| number.rounded(places, f64::round)).into(),
        None if is_number && is_blank(value) => return Ok(String::new()),
        None => text(run, value)?.into(),
    };
    formatting::format(style, pattern, &[value]).map_err(|_| unfit(pattern))
}

/// The decimals of a field such as `%.2f`.
fn places(spec: &str) -> Option<i32> {
    spec.strip_suffix(['f', 'F'])?.rsplit_once('.')?.1.parse().ok().filter(|places| *places <= 15)
}

fn unfit(pattern: &str) -> Failure {
    let help = "give one value for each field, as in `'%s: %.2f' | format(name, price)`, and write `%%` for a %";
    Failure::new(format!("the format {} does not fit its values", quoted(pattern)), help)
}
