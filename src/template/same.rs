//! Whether a value has changed, to the letter: `4.5`, `"4.5"` and a cell of `4.50` all differ.

use std::hash::{Hash, Hasher};

use minijinja::Value;
use minijinja::tests::is_sameas;
use minijinja::value::ValueKind;

use super::cell::{Cell, text_of};
use super::date::{Moment, Seconds};

/// Past this many elements it is quicker to evaluate again than to compare.
const MAX_COMPARED: usize = 2_000;
/// Enough to tell rows apart. Values that differ only later merely cannot both be remembered.
const MAX_HASHED: usize = 200;

pub(super) fn is_same(one: &Value, other: &Value) -> bool {
    let mut pending = vec![(one.clone(), other.clone())];
    let mut budget = MAX_COMPARED;
    while let Some((one, other)) = pending.pop() {
        if is_sameas(&one, &other)
            || same_as::<Cell>(&one, &other)
            || same_as::<Moment>(&one, &other)
            || same_as::<Seconds>(&one, &other)
        {
            continue;
        }
        let length = one.len().filter(|length| one.kind() == other.kind() && other.len() == Some(*length));
        let (Some(length), Some(one), Some(other)) = (length, pairs(&one), pairs(&other)) else { return false };
        let Some(left) = budget.checked_sub(length) else { return false };
        budget = left;
        pending.extend(one.zip(other).flat_map(|(one, other)| [(one.0, other.0), (one.1, other.1)]));
    }
    true
}

fn same_as<T: PartialEq + 'static>(one: &Value, other: &Value) -> bool {
    one.downcast_object_ref::<T>().is_some_and(|one| other.downcast_object_ref() == Some(one))
}

/// Values that are the same hash alike.
pub(super) fn hash(value: &Value, hasher: &mut impl Hasher) {
    let mut seen = vec![value.clone()];
    let mut next = 0;
    while let Some(value) = seen.get(next).cloned() {
        next += 1;
        if let Some(text) = text_of(&value) {
            (text.len(), text.as_bytes().chunks(256).next()).hash(hasher);
        } else if let Some(count) = Moment::of(&value).or(Seconds::of(&value)) {
            count.hash(hasher);
        } else if let Some(pairs) = pairs(&value) {
            value.len().hash(hasher);
            seen.extend(pairs.map(|(_, element)| element).take(MAX_HASHED - seen.len()));
        } else if value.kind() != ValueKind::Plain {
            (value.kind() as u8, &value).hash(hasher);
        }
    }
}

/// The keys or positions of a map or a list, with their values.
pub(super) fn pairs(value: &Value) -> Option<impl Iterator<Item = (Value, Value)> + use<>> {
    value.as_object()?.try_iter_pairs()
}
