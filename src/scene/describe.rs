//! Items as text: the whole tree, or the one that costs most.

use std::fmt;

use super::presence::Presence;
use super::{ItemId, Scene, Unready};
use crate::graph::NodeId;
use crate::units::Rect;

/// What lets an author find an item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// Its kind, and its file or text.
    pub name: String,
    /// See [`Item::line`](super::Item::line).
    pub line: Option<u32>,
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)?;
        self.line.map_or(Ok(()), |line| write!(out, " on line {line}"))
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(self.root, 0, out)
    }
}

impl Scene {
    /// The item whose own nodes cost most, and that sum. None if nothing costs anything.
    pub fn costliest(&self, cost: impl Fn(NodeId) -> Option<f64>) -> Option<(Label, f64)> {
        let sums = self.slots.iter().map(|(id, slot)| {
            (id, slot.parts.iter().map(|&(_, part)| part).chain([slot.node]).filter_map(&cost).sum::<f64>())
        });
        let (id, sum) = sums.filter(|&(_, sum)| sum > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((self.label(id), sum))
    }

    /// An item that was not written, such as a folder's picture, has the line of the one that holds it.
    fn label(&self, id: ItemId) -> Label {
        let (name, detail) = (self.slots[id].kind.name(), self.slots[id].kind.detail());
        let name = if id == self.root { "show" } else { name };
        let line = std::iter::successors(Some(id), |&id| self.slots[id].parent).find_map(|id| self.slots[id].line);
        Label { name: format!("{name} {detail}").trim_end().to_owned(), line }
    }

    fn describe(&self, id: ItemId, depth: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slot = &self.slots[id];
        if slot.presence == Presence::Away {
            return Ok(());
        }
        write!(out, "{:indent$}{}", "", self.label(id).name, indent = 2 * depth)?;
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
