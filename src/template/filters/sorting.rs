//! Filters that put values in order, or group those that are alike.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};

use super::lists::is_absent;
use super::{Arguments, Filter};
use crate::template::access::attribute;
use crate::template::cell::text_of;
use crate::template::failure::Outcome;
use crate::template::numeral::Numeral;
use crate::template::order::Key;
use crate::template::print::text;
use crate::template::reading::{self, list, not_a_number, pairs};
use crate::template::run::Run;

pub(super) const ALL: &[Filter] = &[
    Filter("sort", &["reverse", "case_sensitive", "attribute"], |run, value, given| {
        run.spend(text_of(&given[2]).map_or(0, str::len))?;
        let names = text_of(&given[2]).map_or(vec![given[2].clone()], |all| all.split(',').map(Value::from).collect());
        sort(run, list(run, value)?, &names, given[1].is_true(), given[0].is_true())
    }),
    Filter("dictsort", &["case_sensitive", "by", "reverse"], |run, value, given| {
        let pairs = pairs(run, value)?.into_iter().map(|(key, value)| vec![key, value].into()).collect();
        let side = Value::from(u8::from(given.text(run, 1, "key")? == "value"));
        sort(run, pairs, &[side], given[0].is_true(), given[2].is_true())
    }),
    Filter("min", &["case_sensitive", "attribute"], |run, value, given| extreme(run, value, given, Key::lt)),
    Filter("max", &["case_sensitive", "attribute"], |run, value, given| extreme(run, value, given, Key::gt)),
    Filter("unique", &["case_sensitive", "attribute"], |run, value, given| {
        let (mut seen, mut kept) = (BTreeSet::new(), Vec::new());
        for element in list(run, value)? {
            let likeness = likeness(run, &attribute(run, &element, &given[1])?, given[0].is_true())?;
            kept.extend(seen.insert(likeness).then_some(element));
        }
        Ok(kept.into())
    }),
    Filter("groupby", &["attribute", "default", "case_sensitive", "sort"], group),
];

/// A stable sort. Blanks come last, also in reverse.
fn sort(run: &Run, elements: Vec<Value>, names: &[Value], case_sensitive: bool, is_reversed: bool) -> Outcome {
    run.spend(elements.len() * elements.len().max(1).ilog2() as usize / 8)?;
    let keyed = elements.into_iter().map(|element| {
        let key = |name| Key::of(run, &attribute(run, &element, name)?, case_sensitive);
        let keys = run.spare_others(names.iter().map(key).collect::<Outcome<Vec<_>>>())?;
        Ok(keys.map(|keys| (keys, element)))
    });
    let mut keyed = keyed.filter_map(Result::transpose).collect::<Outcome<Vec<_>>>()?;
    let order = |(one, other): (&Key, &Key)| {
        if is_reversed && *one != Key::Blank && *other != Key::Blank { other.cmp(one) } else { one.cmp(other) }
    };
    keyed.sort_by(|(one, _), (other, _)| one.iter().zip(other).map(order).fold(Ordering::Equal, Ordering::then));
    Ok(keyed.into_iter().map(|(_, element)| element).collect())
}

/// Blanks are passed over, and numbers cannot be mixed with words.
fn extreme(run: &Run, value: &Value, given: &Arguments, beats: fn(&Key, &Key) -> bool) -> Outcome {
    let mut best: Option<(Key, Value, Value)> = None;
    for element in list(run, value)? {
        let subject = attribute(run, &element, &given[1])?;
        let key = Key::of(run, &subject, given[0].is_true())?;
        match &best {
            _ if key == Key::Blank => {}
            Some((other, other_subject, _)) if other.is_number() != key.is_number() => {
                let odd = if key.is_number() { other_subject } else { &subject };
                return Err(not_a_number(odd, reading::numeral(run, odd)));
            }
            Some((other, ..)) if !beats(&key, other) => {}
            _ => best = Some((key, subject, element)),
        }
    }
    Ok(best.map(|(.., element)| element).unwrap_or_default())
}

/// What values have in common if they are alike. One that has no order, such as a row, goes by how it prints.
fn likeness(run: &Run, value: &Value, case_sensitive: bool) -> Outcome<Key> {
    match Key::of(run, value, case_sensitive) {
        Err(_) if reading::numeral(run, value) != Numeral::Ambiguous => Ok(Key::Text(Vec::new(), text(run, value)?)),
        key => key,
    }
}

fn group(run: &Run, value: &Value, given: &Arguments) -> Outcome {
    let case_sensitive = given[2].is_true();
    let (mut positions, mut groups) = (BTreeMap::new(), Vec::new());
    for element in list(run, value)? {
        let grouper = attribute(run, &element, &given[0])?;
        let grouper = if is_absent(&grouper) && !given[1].is_undefined() { given[1].clone() } else { grouper };
        let position = *positions.entry(likeness(run, &grouper, case_sensitive)?).or_insert(groups.len());
        if position == groups.len() {
            groups.push((grouper, Vec::new()));
        }
        groups[position].1.push(element);
    }
    let groups = groups.into_iter().map(|(grouper, list)| Value::from_object(Group([grouper, list.into()]))).collect();
    let is_sorted = given[3].is_undefined() || given[3].is_true();
    if is_sorted { sort(run, groups, &[0.into()], case_sensitive, false) } else { Ok(groups.into()) }
}

/// A pair whose parts also have the names `grouper` and `list`.
#[derive(Debug)]
struct Group([Value; 2]);

impl Object for Group {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let named = ["grouper", "list"].iter().position(|name| key.as_str() == Some(name));
        self.0.get(named.or_else(|| key.as_usize())?).cloned()
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(2)
    }
}
