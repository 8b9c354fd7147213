//! The item tree, as text.

use std::fmt;

use super::{ItemId, Scene, Unready};
use crate::units::Rect;

impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(self.root, 0, out)
    }
}

impl Scene {
    fn describe(&self, id: ItemId, depth: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slot = &self.slots[id];
        let (name, detail) = slot.kind.as_ref().map(|kind| (kind.name(), kind.detail())).unwrap_or_default();
        let name = if id == self.root { "show" } else { name };
        write!(out, "{:indent$}{}", "", format!("{name} {detail}").trim_end(), indent = 2 * depth)?;
        if let Some(inside) = slot.inside {
            write!(out, ", {}", Rect::new(self.graph.node(slot.node).motion.base.offset, inside.parent))?;
        }
        match slot.own_status {
            Ok(()) => writeln!(out)?,
            Err(Unready::Loading) => writeln!(out, ", loading")?,
            Err(Unready::Failed) => writeln!(out, ", skipped")?,
        }
        slot.spawned.iter().chain(&slot.children).try_for_each(|&child| self.describe(child, depth + 1, out))
    }
}
