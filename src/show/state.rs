//! Places in a show's state.

use minijinja::value::ValueKind;

use crate::template::Value;

/// The keys that lead to a value, outermost first.
pub(super) type Path = Vec<String>;

pub(super) fn at(state: &Value, path: &[String]) -> Value {
    path.iter().fold(state.clone(), |outer, key| match index_in(&outer, key) {
        Some(index) => outer.get_item_by_index(index).unwrap_or_default(),
        None => outer.get_attr(key).unwrap_or_default(),
    })
}

/// `map` with `value` at `path`, or else with nothing there. A key keeps its place among the others.
pub(super) fn with(map: &Value, path: &[String], value: Option<Value>) -> Value {
    let [key, rest @ ..] = path else { return value.unwrap_or_default() };
    let value = if rest.is_empty() { value } else { Some(with(&at(map, &path[..1]), rest, value)) };
    if let Some(index) = index_in(map, key) {
        let mut elements: Vec<_> = map.try_iter().into_iter().flatten().collect();
        elements.splice(index.min(elements.len())..index.saturating_add(1).min(elements.len()), value);
        return elements.into();
    }
    let mut pairs: Vec<_> = map.as_object().and_then(|map| map.try_iter_pairs()).into_iter().flatten().collect();
    let place = pairs.iter().position(|(other, _)| other.as_str() == Some(key));
    let replaced = place.map_or(pairs.len()..pairs.len(), |place| place..place + 1);
    pairs.splice(replaced, value.map(|value| (key.as_str().into(), value)));
    Value::from_pairs(pairs)
}

/// In a list, a number means an element. One past its end adds one.
fn index_in(outer: &Value, key: &str) -> Option<usize> {
    key.parse().ok().filter(|_| matches!(outer.kind(), ValueKind::Seq | ValueKind::Iterable))
}
