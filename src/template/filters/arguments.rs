//! What a call is given.

use std::ops::Index;

use minijinja::Value;

use crate::template::cell::is_nothing;
use crate::template::failure::Outcome;
use crate::template::print::text;
use crate::template::reading::whole;
use crate::template::run::Run;
use crate::template::same::pairs;

static ABSENT: Value = Value::UNDEFINED;

#[derive(Clone, Default)]
pub(in crate::template) struct Arguments {
    pub(in crate::template) positional: Vec<Value>,
    pub(super) named: Vec<(Value, Value)>,
}

impl From<Vec<Value>> for Arguments {
    fn from(mut positional: Vec<Value>) -> Self {
        let named = positional.pop_if(|last| last.is_kwargs());
        Self { positional, named: named.iter().filter_map(pairs).flatten().collect() }
    }
}

/// An argument that was not given is undefined.
impl Index<usize> for Arguments {
    type Output = Value;

    fn index(&self, position: usize) -> &Value {
        self.positional.get(position).unwrap_or(&ABSENT)
    }
}

impl Arguments {
    /// Moves each named argument that is one of `parameters` to its position.
    pub(super) fn in_order_of(mut self, parameters: &[&str]) -> Self {
        self.named.retain(|(name, value)| {
            let position = parameters.iter().position(|parameter| Some(*parameter) == name.as_str());
            if let Some(position) = position {
                self.positional.resize(self.positional.len().max(position + 1), Value::UNDEFINED);
                self.positional[position] = value.clone();
            }
            position.is_none()
        });
        self
    }

    /// Those from `position` on.
    pub(super) fn rest_from(&self, position: usize) -> Self {
        Self { positional: self.positional.iter().skip(position).cloned().collect(), named: self.named.clone() }
    }

    pub(super) fn by_name(&self, name: &str) -> &Value {
        self.named.iter().find(|(other, _)| other.as_str() == Some(name)).map_or(&ABSENT, |(_, value)| value)
    }

    pub(super) fn text(&self, run: &Run, position: usize, default: &str) -> Outcome<String> {
        if is_nothing(&self[position]) { Ok(default.to_owned()) } else { text(run, &self[position]) }
    }

    /// A count, which is 0 for anything negative.
    pub(super) fn count(&self, run: &Run, position: usize, default: usize) -> Outcome<usize> {
        let count = whole(run, &self[position])?;
        Ok(count.map_or(default, |count| usize::try_from(count.max(0)).unwrap_or(usize::MAX)))
    }
}
