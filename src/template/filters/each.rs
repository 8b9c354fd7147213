//! Filters that apply another filter, or a test, to each element.

use minijinja::Value;

use super::lists::is_absent;
use super::{Arguments, Filter, Kind, apply};
use crate::template::access::attribute;
use crate::template::failure::{Failure, Outcome};
use crate::template::print::text;
use crate::template::reading::list;
use crate::template::run::Run;

pub(super) const ALL: &[Filter] = &[
    Filter("map", &["*"], map),
    Filter("select", &["*"], |run, value, given| select(run, value, &Value::UNDEFINED, given, true)),
    Filter("reject", &["*"], |run, value, given| select(run, value, &Value::UNDEFINED, given, false)),
    Filter("selectattr", &["*"], |run, value, given| select(run, value, &given[0], &given.rest_from(1), true)),
    Filter("rejectattr", &["*"], |run, value, given| select(run, value, &given[0], &given.rest_from(1), false)),
];

fn map(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let elements = list(run, value)?.into_iter();
    if given.positional.is_empty() {
        let (name, default) = (given.by_name("attribute"), given.by_name("default"));
        if name.is_undefined() {
            return Err(Failure::new("`map` has nothing to do", "write `map(attribute='name')` or `map('upper')`"));
        }
        let or_default = |found| if is_absent(&found) && !default.is_undefined() { default.clone() } else { found };
        return elements.map(|element| attribute(run, &element, name).map(or_default)).collect();
    }
    let name = text(run, &given[0])?;
    if name == "map" && given[1].as_str() == Some("map") {
        return Err(Failure::new("`map` goes more than two lists deep", "use a `{% for %}` loop"));
    }
    elements.map(|element| apply_to_one(run, Kind::Filter, &name, &element, given)).collect()
}

fn select(run: &Run, value: &Value, name: &Value, given: &Arguments, is_kept: bool) -> Outcome {
    let test = given.positional.first().map(|test| text(run, test)).transpose()?;
    let mut kept = Vec::new();
    for element in list(run, value)? {
        let subject = attribute(run, &element, name)?;
        let verdict = match &test {
            Some(test) => run.spare_others(apply_to_one(run, Kind::Test, test, &subject, given))?,
            None => Some(subject),
        };
        kept.extend(verdict.filter(|verdict| verdict.is_true() == is_kept).map(|_| element));
    }
    Ok(kept.into())
}

fn apply_to_one(run: &Run, kind: Kind, name: &str, element: &Value, given: &Arguments) -> Outcome {
    given.positional.iter().chain(given.named.iter().map(|(_, value)| value)).try_for_each(|it| run.touch(it))?;
    apply(run, kind, name, element, given.rest_from(1))
}
