//! Filters for numbers and money.

use minijinja::Value;

use super::{Arguments, Filter};
use crate::document::quoted;
use crate::template::access::attribute;
use crate::template::arithmetic;
use crate::template::cell::{decimal_of, is_blank, text_of};
use crate::template::failure::{Failure, Outcome};
use crate::template::number::Number;
use crate::template::numeral::{self, Decimal, Numeral};
use crate::template::print::{describe, text};
use crate::template::reading::{self, list, not_a_number, number, whole};
use crate::template::run::Run;

const MAX_PLACES: i64 = 15;
/// Keeps a currency on the line of its amount.
const NO_BREAK_SPACE: &str = "\u{a0}";

pub(super) const ALL: &[Filter] = &[
    Filter("number", &["decimal", "default"], among_words),
    Filter("int", &["default"], |run, value, given| {
        converted(run, value, &given[0], |it| it.rounded(0, f64::trunc).whole().map_or(it, Number::Whole))
    }),
    Filter("float", &["default"], |run, value, given| converted(run, value, &given[0], |it| Number::Real(it.real()))),
    Filter("abs", &[], |run, value, _| match number(run, value)? {
        Some(number) if number < Number::Whole(0) => arithmetic::negate(run, value),
        number => Ok(or_nothing(number)),
    }),
    Filter("round", &["precision", "method"], round),
    Filter("floor", &[], |run, value, _| Ok(or_nothing(number(run, value)?.map(|it| it.rounded(0, f64::floor))))),
    Filter("ceil", &[], |run, value, _| Ok(or_nothing(number(run, value)?.map(|it| it.rounded(0, f64::ceil))))),
    Filter("sum", &["attribute", "start"], |run, value, given| {
        let start = number(run, &given[1])?.unwrap_or(Number::Whole(0));
        Ok(terms(run, value, &given[0])?.into_iter().try_fold(start, arithmetic::sum)?.into())
    }),
    Filter("average", &["attribute"], |run, value, given| {
        let terms = terms(run, value, &given[0])?;
        let total = terms.iter().copied().try_fold(Number::Whole(0), arithmetic::sum)?;
        if terms.is_empty() {
            Ok(Value::UNDEFINED)
        } else {
            arithmetic::divide(run, &total.into(), &terms.len().into())
        }
    }),
    Filter("decimals", &["places", "point", "thousands"], |run, value, given| {
        let point = given.text(run, 1, run.globals.locale.money().point)?;
        let (places, thousands) = (places(run, &given[0], 2)?, given.text(run, 2, "")?);
        let Some(number) = number(run, value)? else { return Ok(Value::UNDEFINED) };
        let (sign, digits) = fixed(run, number, places, &point, &thousands)?;
        Ok(format!("{sign}{digits}").into())
    }),
    Filter("money", &["currency", "places", "point", "thousands", "after"], money),
    Filter("pluralize", &["singular", "plural"], |run, value, given| {
        let count = if value.as_object().is_some()
            && let Some(length) = value.len()
        {
            &length.into()
        } else {
            value
        };
        let is_one = number(run, count)? == Some(Number::Whole(1));
        Ok(if is_one { given.text(run, 0, "")? } else { given.text(run, 1, "s")? }.into())
    }),
    Filter("filesizeformat", &["binary"], |run, value, given| {
        let size = |bytes: Number| minijinja_contrib::filters::filesizeformat(bytes.real(), Some(given[0].is_true()));
        Ok(or_nothing(number(run, value)?.map(size)))
    }),
];

fn or_nothing(value: Option<impl Into<Value>>) -> Value {
    value.map(Into::into).unwrap_or_default()
}

fn among_words(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let decimal = match given.text(run, 0, "")?.as_str() {
        "" => decimal_of(value),
        "." => Decimal::Point,
        "," => Decimal::Comma,
        other => {
            let help = "write `number('.')` or `number(',')`, or for a stand-in `number(default=0)`";
            return Err(Failure::new(format!("{} is not a decimal mark", quoted(other)), help));
        }
    };
    let numeral = match text_of(value) {
        Some(_) => numeral::among_words(&text(run, value)?, decimal),
        None => reading::numeral(run, value),
    };
    match numeral {
        Numeral::Number(number) => Ok(number.into()),
        Numeral::Ambiguous => Err(not_a_number(value, numeral)),
        _ if is_blank(value) || !given[1].is_undefined() => Ok(given[1].clone()),
        _ => {
            let help = "give the `number` filter a stand-in: `| number(default=0)`";
            Err(Failure::new(format!("{} does not hold one number", describe(value)), help))
        }
    }
}

fn converted(run: &Run, value: &Value, default: &Value, convert: fn(Number) -> Number) -> Outcome {
    match reading::numeral(run, value) {
        Numeral::Number(number) => Ok(convert(number).into()),
        Numeral::Not if is_blank(value) || !default.is_undefined() => Ok(default.clone()),
        other => Err(not_a_number(value, other)),
    }
}

fn places(run: &Run, given: &Value, default: i64) -> Outcome<i32> {
    let places = Some(whole(run, given)?.unwrap_or(default)).filter(|it| (-MAX_PLACES..=MAX_PLACES).contains(it));
    let failure = || Failure::new(format!("cannot round to {} places", describe(given)), "use at most 15");
    places.map(|places| places as i32).ok_or_else(failure)
}

fn round(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let method = match given.text(run, 1, "common")?.as_str() {
        "common" => f64::round,
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        other => {
            let message = format!("{} is not a way to round", quoted(other));
            return Err(Failure::new(message, "use one of: common, floor, ceil"));
        }
    };
    let places = places(run, &given[0], 0)?;
    Ok(or_nothing(number(run, value)?.map(|number| number.rounded(places, method))))
}

/// The numbers in a list or in one of its columns, without the blanks.
fn terms(run: &Run, value: &Value, name: &Value) -> Outcome<Vec<Number>> {
    let elements = if text_of(value).is_some() { vec![value.clone()] } else { list(run, value)? };
    let term = |element: &Value| number(run, &attribute(run, element, name)?);
    elements.iter().filter_map(|element| term(element).transpose()).collect()
}

fn money(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let style = run.globals.locale.money();
    let (currency, places) = (given.text(run, 0, "")?, places(run, &given[1], 2)?);
    if currency.contains(|it: char| it.is_ascii_digit()) {
        let help = "write the currency first, as in `money('€', 0)`, or `money(places=0)`";
        return Err(Failure::new(format!("{} is not a currency", quoted(&currency)), help));
    }
    let point = given.text(run, 2, style.point)?;
    // A point that is not the locale's trades places with its separator.
    let thousands = given.text(run, 3, if point == style.thousands { style.point } else { style.thousands })?;
    let Some(number) = number(run, value)? else { return Ok(Value::UNDEFINED) };
    let (sign, digits) = fixed(run, number, places, &point, &thousands)?;

    let follows = if given[4].is_undefined() { style.currency_follows } else { given[4].is_true() };
    let is_word = currency.ends_with(char::is_alphabetic);
    let is_spaced = is_word || if follows == style.currency_follows { style.is_spaced } else { follows };
    let space = if is_spaced && !currency.is_empty() && currency.trim() == currency { NO_BREAK_SPACE } else { "" };
    Ok(if follows { format!("{sign}{digits}{space}{currency}") } else { format!("{sign}{currency}{space}{digits}") }
        .into())
}

/// The sign of `number`, and its digits with `places` decimals.
fn fixed(run: &Run, number: Number, places: i32, point: &str, thousands: &str) -> Outcome<(&'static str, String)> {
    let rounded = number.rounded(places, f64::round);
    let plain = rounded.to_string();
    run.allot(plain.len().saturating_mul(thousands.len()))?;
    let unsigned = plain.trim_start_matches('-');
    let (mut whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let (mut groups, mut length) = (Vec::new(), 3);
    while !whole.is_empty() {
        let group;
        (whole, group) = whole.split_at(whole.len().saturating_sub(length));
        groups.insert(0, group);
        length = run.globals.locale.money().group;
    }
    let fraction = if places > 0 { format!("{point}{fraction:0<0$}", places as usize) } else { String::new() };
    Ok((if plain.starts_with('-') { "-" } else { "" }, groups.join(thousands) + &fraction))
}
