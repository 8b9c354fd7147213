//! `for_each`, which makes one item of each element of a list.

use std::hash::BuildHasher;

use minijinja::value::ValueKind;
use rustc_hash::FxBuildHasher;
use typed_arena::Arena;

use super::Builder;
use crate::document::{Fault, Field, Fields, quoted};
use crate::show::binding::{self, Context};
use crate::show::header::template_name;
use crate::template::{self, Form, Value};

/// One item to be built.
pub(super) struct Instance<'a> {
    pub(super) field: Field<'a>,
    pub(super) key: Option<u64>,
    /// Whether it is one of the `items` of `pages`, and so may have a `transition`.
    pub(super) is_page: bool,
}

/// What one element of `items` stands for.
pub(super) struct Repetition<'a> {
    field: Field<'a>,
    /// With `for_each`: its expression, the name of each element, and those.
    each: Option<(Field<'a>, String, Vec<Value>)>,
}

impl<'a> Repetition<'a> {
    pub(super) fn count(&self) -> usize {
        self.each.as_ref().map_or(1, |(.., elements)| elements.len())
    }

    pub(super) fn instance(&self, index: usize, contexts: &'a Arena<Context>) -> Instance<'a> {
        let Some(((list, name, elements), context)) = self.each.as_ref().zip(Context::of(self.field)) else {
            return Instance { field: self.field, key: None, is_page: false };
        };
        let context = context.clone().with(name, elements[index].clone()).with("index", index.into());
        let field = self.field.within(contexts.alloc(context));
        let key = field.peek("key").and_then(expression).map(|key| template::print(&key)).filter(|key| !key.is_empty());
        Instance { field, key: Some(FxBuildHasher.hash_one((list.spelling(), key.ok_or(index)))), is_page: false }
    }
}

impl<'a> Builder<'a> {
    /// What `field` stands for: itself, or with `for_each` one instance for each element.
    pub(super) fn instances(&mut self, field: Field<'a>) -> Vec<Instance<'a>> {
        let repetition = self.repetition(field, self.room_for_items() + 1);
        (0..repetition.count()).map(|index| repetition.instance(index, self.contexts)).collect()
    }

    /// Of at `most` so many elements.
    pub(super) fn repetition(&mut self, field: Field<'a>, most: usize) -> Repetition<'a> {
        let (Some(list), Some(context)) = (field.peek("for_each"), Context::of(field)) else {
            return Repetition { field, each: None };
        };
        context.pass.note_binding();
        let name = field.peek("as").and_then(|name| name.parse(template_name)).unwrap_or_else(|| "item".into());
        let elements = match expression(list) {
            // Once, so that its mistakes are found also while the list is empty.
            _ if context.pass.is_rehearsal() => vec![Value::UNDEFINED],
            Some(value) => elements(&value, list, most),
            None => Vec::new(),
        };
        Repetition { field, each: Some((list, name, elements)) }
    }
}

/// Counts the keys that [`Builder::instances`] has read as known.
pub(super) fn skip_keys(fields: &mut Fields) {
    let [list, name, key] = ["for_each", "as", "key"].map(|key| fields.get_unresolved(key));
    for field in name.into_iter().chain(key).filter(|_| list.is_none()) {
        field.error(Fault::new("`as` and `key` are only for an item with `for_each`", "add that, or remove this key"));
    }
}

/// A list may also be written out.
fn expression(field: Field) -> Option<Value> {
    if field.is_list() {
        return Some(binding::value(field));
    }
    Context::of(field)?.evaluate(field, field.text(usize::MAX)?.trim(), Form::Expression)
}

fn elements(list: &Value, field: Field, most: usize) -> Vec<Value> {
    match list.kind() {
        ValueKind::Undefined | ValueKind::None => Vec::new(),
        ValueKind::Seq | ValueKind::Iterable => list.try_iter().into_iter().flatten().take(most).collect(),
        kind => {
            let (what, help) = match kind {
                ValueKind::Map => ("a mapping".into(), "name the list inside it, or add `| items` for its pairs"),
                _ => (quoted(&template::print(list)), "name a list; `range(3)` counts, and `| split(',')` cuts a text"),
            };
            field.fail(Fault::new(format!("`for_each` needs a list, and this is {what}"), help)).unwrap_or_default()
        }
    }
}
