//! `+`, `-`, `*`, `/`, `//`, `%` and `**`. Calculating with a blank gives nothing.

use minijinja::Value;

use super::calendar;
use super::cell::{is_blank, is_cell, text_of};
use super::date::{Moment, Seconds};
use super::failure::{Failure, Outcome};
use super::number::{Number, denoised};
use super::numeral::Numeral;
use super::print::{describe, text};
use super::reading::{self, is_list, list, number, whole};
use super::run::{MAX_TEXT_BYTES, Run, too_long};

pub(super) fn add(run: &Run, left: &Value, right: &Value) -> Outcome {
    if is_list(left) || is_list(right) {
        if let Some(odd) = [left, right].into_iter().find(|side| !is_list(side) && !is_blank(side)) {
            return Err(Failure::new(format!("{} cannot be added to a list", describe(odd)), "put it in `[ ]`"));
        }
        return Ok(list(run, left)?.into_iter().chain(list(run, right)?).collect());
    }
    if let (Some(one), Some(other)) = (text_of(left), text_of(right)) {
        let is_numeral = |side| reading::numeral(run, side) != Numeral::Not;
        let has_digit = |text: &str| text.contains(|character: char| character.is_ascii_digit());
        let is_words = match (is_cell(left), is_cell(right)) {
            (true, true) => !has_digit(one) && !has_digit(other),
            (true, false) => !is_numeral(right),
            (false, true) => !is_numeral(left),
            (false, false) if is_numeral(left) && is_numeral(right) => {
                let message = format!("{} and {} could be added or joined", describe(left), describe(right));
                return Err(Failure::new(message, "add them with the `number` filter on each, or join them with `~`"));
            }
            (false, false) => true,
        };
        if is_words {
            return concatenate(run, left, right);
        }
    }
    calculate(run, left, right, sum)
}

pub(super) fn sum(left: Number, right: Number) -> Outcome<Number> {
    exactly(left, right, i128::checked_add, |a, b| denoised(a + b, a.abs().max(b.abs())))
}

pub(super) fn concatenate(run: &Run, left: &Value, right: &Value) -> Outcome {
    let joined = text(run, left)? + &text(run, right)?;
    if joined.len() > MAX_TEXT_BYTES { Err(too_long()) } else { Ok(joined.into()) }
}

pub(super) fn subtract(run: &Run, left: &Value, right: &Value) -> Outcome {
    if Moment::of(left).or(Moment::of(right)).is_some()
        && !(left.is_number() || right.is_number())
        && let Some((later, earlier)) = calendar::when(&run.clock, left)?.zip(calendar::when(&run.clock, right)?)
    {
        return Ok(Seconds::value(later.start.minus(earlier.start)));
    }
    calculate(run, left, right, |a, b| exactly(a, b, i128::checked_sub, |a, b| denoised(a - b, a.abs().max(b.abs()))))
}

pub(super) fn negate(run: &Run, value: &Value) -> Outcome {
    calculate(run, &Value::from(-1), value, product)
}

pub(super) fn multiply(run: &Run, left: &Value, right: &Value) -> Outcome {
    // Words from data are not repeated: `N/A` times 2 is a mistake, but a star times 2 is not.
    let repeats = |side: &Value| {
        is_list(side) || side.as_str().is_some_and(|text| !text.is_empty() && !text.contains(char::is_alphanumeric))
    };
    match (repeats(left), repeats(right)) {
        (true, _) => repeat(run, left, right),
        (_, true) => repeat(run, right, left),
        _ => calculate(run, left, right, product),
    }
}

fn product(left: Number, right: Number) -> Outcome<Number> {
    exactly(left, right, i128::checked_mul, |a, b| denoised(a * b, 0.0))
}

pub(super) fn repeat(run: &Run, value: &Value, times: &Value) -> Outcome {
    let times = usize::try_from(whole(run, times)?.unwrap_or(0).max(0)).unwrap_or(usize::MAX);
    if let Some(text) = text_of(value) {
        run.allot(text.len().saturating_mul(times))?;
        return Ok(text.repeat(times).into());
    }
    let elements = list(run, value)?;
    let length = elements.len().saturating_mul(times);
    run.spend(length)?;
    Ok(elements.into_iter().cycle().take(length).collect())
}

pub(super) fn divide(run: &Run, left: &Value, right: &Value) -> Outcome {
    calculate(run, left, right, |a, b| exactly(a, divisor(b)?, |_, _| None, |a, b| denoised(a / b, 0.0)))
}

pub(super) fn floor_divide(run: &Run, left: &Value, right: &Value) -> Outcome {
    if let Some((count, step)) = Seconds::of(left).zip(right.as_i64().filter(|step| *step > 0)) {
        return Ok(run.clock.steps(count, step).into());
    }
    calculate(run, left, right, |a, b| exactly(a, divisor(b)?, whole_quotient, |a, b| denoised(a / b, 0.0).floor()))
}

pub(super) fn remainder(run: &Run, left: &Value, right: &Value) -> Outcome {
    let of_wholes = |a: i128, b: i128| a.checked_sub(whole_quotient(a, b)?.checked_mul(b)?);
    let of_reals = |a: f64, b: f64| denoised(a - b * denoised(a / b, 0.0).floor(), a.abs());
    calculate(run, left, right, |a, b| exactly(a, divisor(b)?, of_wholes, of_reals))
}

pub(super) fn power(run: &Run, left: &Value, right: &Value) -> Outcome {
    let of_wholes = |a: i128, b: i128| a.checked_pow(b.try_into().ok()?);
    calculate(run, left, right, |a, b| exactly(a, b, of_wholes, |a, b| denoised(a.powf(b), 0.0)))
}

/// Rounds down, as Jinja does.
fn whole_quotient(a: i128, b: i128) -> Option<i128> {
    Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)))
}

fn divisor(number: Number) -> Outcome<Number> {
    if number == Number::Whole(0) {
        return Err(Failure::new("the template divides by zero", "test the divisor first, as in `a / b if b`"));
    }
    Ok(number)
}

fn calculate(run: &Run, left: &Value, right: &Value, operation: impl Fn(Number, Number) -> Outcome<Number>) -> Outcome {
    if is_blank(left) || is_blank(right) {
        return Ok(Value::UNDEFINED);
    }
    if Moment::of(left).or(Moment::of(right)).is_some() {
        let help = "subtract another date for the seconds between them, or move it with `| shift(hours=2)`";
        return Err(Failure::new("a date is not a number", help));
    }
    let both = number(run, left)?.zip(number(run, right)?);
    both.map_or(Ok(Value::UNDEFINED), |(left, right)| operation(left, right).map(Value::from))
}

/// Calculates in whole numbers where that is possible.
fn exactly(
    left: Number,
    right: Number,
    of_wholes: impl Fn(i128, i128) -> Option<i128>,
    of_reals: impl Fn(f64, f64) -> f64,
) -> Outcome<Number> {
    if let (Number::Whole(left), Number::Whole(right)) = (left, right)
        && let Some(whole) = of_wholes(left, right)
    {
        return Ok(Number::Whole(whole));
    }
    let real = Some(of_reals(left.real(), right.real())).filter(|real| real.is_finite());
    real.map(Number::Real).ok_or_else(|| Failure::new("a calculation's result is out of range", "use smaller numbers"))
}
