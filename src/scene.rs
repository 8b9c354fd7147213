//! Items, and the systems that lay them out and paint them into the graph.

mod item;
pub mod items;

pub use item::{Anchor, Animation, Item, ItemKind, Length, Style, Target};
