//! Tests: what may follow `is`, or be named in `select`.

use std::cmp::Ordering;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::{Arguments, Filter};
use crate::template::arithmetic::remainder;
use crate::template::cell::{is_blank, is_cell, text_of};
use crate::template::compare::{equal, is_in, order};
use crate::template::failure::Outcome;
use crate::template::number::Number;
use crate::template::numeral::Numeral;
use crate::template::print::text;
use crate::template::reading::{is_list, not_a_number, numeral};
use crate::template::run::Run;

const OTHER: &[&str] = &["other"];

pub(super) const ALL: &[Filter] = &[
    Filter("defined", &[], |_, value, _| Ok((!value.is_undefined()).into())),
    Filter("undefined", &[], |_, value, _| Ok(value.is_undefined().into())),
    Filter("none", &[], |_, value, _| Ok(value.is_none().into())),
    Filter("blank", &[], |_, value, _| Ok(is_blank(value).into())),
    Filter("boolean", &[], |_, value, _| Ok((value.kind() == ValueKind::Bool).into())),
    Filter("true", &[], |_, value, _| Ok((switch(value) == Some(true)).into())),
    Filter("false", &[], |_, value, _| Ok((switch(value) == Some(false)).into())),
    Filter("string", &[], |_, value, _| Ok(text_of(value).is_some().into())),
    Filter("number", &[], |run, value, _| Ok(as_number(run, value)?.is_some().into())),
    Filter("integer", &[], |run, value, _| Ok(matches!(as_number(run, value)?, Some(Number::Whole(_))).into())),
    Filter("float", &[], |run, value, _| Ok(matches!(as_number(run, value)?, Some(Number::Real(_))).into())),
    Filter("mapping", &[], |_, value, _| Ok((value.kind() == ValueKind::Map).into())),
    Filter("sequence", &[], |_, value, _| Ok(is_list(value).into())),
    Filter("iterable", &[], |_, value, _| Ok((text_of(value).is_some() || value.len().is_some()).into())),
    Filter("even", &[], |run, value, _| leaves(run, value, &2.into(), 0)),
    Filter("odd", &[], |run, value, _| leaves(run, value, &2.into(), 1)),
    Filter("divisibleby", &["num"], |run, value, given| leaves(run, value, &given[0], 0)),
    Filter("lower", &[], |run, value, _| Ok(minijinja::tests::is_lower(&text(run, value)?.into()).into())),
    Filter("upper", &[], |run, value, _| Ok(minijinja::tests::is_upper(&text(run, value)?.into()).into())),
    Filter("startingwith", OTHER, |run, value, given| Ok(text(run, value)?.starts_with(&text(run, &given[0])?).into())),
    Filter("endingwith", OTHER, |run, value, given| Ok(text(run, value)?.ends_with(&text(run, &given[0])?).into())),
    Filter("containing", OTHER, |run, value, given| Ok(is_in(run, &given[0], value)?.into())),
    Filter("in", &["seq"], |run, value, given| Ok(is_in(run, value, &given[0])?.into())),
    Filter("not in", &["seq"], |run, value, given| Ok((!is_in(run, value, &given[0])?).into())),
    Filter("sameas", OTHER, |_, value, given| Ok(minijinja::tests::is_sameas(value, &given[0]).into())),
    Filter("eq, equalto, ==", OTHER, |run, value, given| Ok(equal(run, value, &given[0])?.into())),
    Filter("ne, !=", OTHER, |run, value, given| Ok((!equal(run, value, &given[0])?).into())),
    Filter("lt, lessthan, <", OTHER, |run, value, given| ordered(run, value, given, Ordering::is_lt)),
    Filter("le, <=", OTHER, |run, value, given| ordered(run, value, given, Ordering::is_le)),
    Filter("gt, greaterthan, >", OTHER, |run, value, given| ordered(run, value, given, Ordering::is_gt)),
    Filter("ge, >=", OTHER, |run, value, given| ordered(run, value, given, Ordering::is_ge)),
];

fn switch(value: &Value) -> Option<bool> {
    (value.kind() == ValueKind::Bool || is_cell(value)).then(|| value.is_true())
}

fn as_number(run: &Run, value: &Value) -> Outcome<Option<Number>> {
    match numeral(run, value) {
        _ if matches!(value.kind(), ValueKind::String | ValueKind::Bool) => Ok(None),
        Numeral::Number(number) => Ok(Some(number)),
        Numeral::Ambiguous => Err(not_a_number(value, Numeral::Ambiguous)),
        Numeral::Percent | Numeral::Not => Ok(None),
    }
}

fn leaves(run: &Run, value: &Value, divisor: &Value, rest: i32) -> Outcome {
    Ok((remainder(run, value, divisor)? == Value::from(rest)).into())
}

fn ordered(run: &Run, value: &Value, given: &Arguments, is_wanted: fn(Ordering) -> bool) -> Outcome {
    Ok(order(run, value, &given[0])?.is_some_and(is_wanted).into())
}
