//! One row, as a template sees it.

use std::sync::Arc;

use minijinja::value::{Enumerator, Object};

use super::names;
use crate::template::Value;

#[derive(Debug)]
pub(super) struct Row {
    /// Shared by the whole table.
    pub(super) names: Arc<[Value]>,
    /// Those after the last of these are `blank`.
    pub(super) cells: Box<[Value]>,
    pub(super) blank: Value,
}

impl Object for Row {
    /// A column is also found by its header as that is written: `item["Sold Out"]`.
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let find = |wanted: &str| self.names.iter().position(|name| name.as_str() == Some(wanted));
        let column = key.as_str().and_then(find).or_else(|| find(&names::name(&key.to_string())))?;
        Some(self.cells.get(column).unwrap_or(&self.blank).clone())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.names.to_vec())
    }

    fn enumerator_len(self: &Arc<Self>) -> Option<usize> {
        Some(self.names.len())
    }
}
