//! Jinja templates, and the values that they see.
//!
//! minijinja parses a template and runs its loops and conditions. Its operators and filters know nothing of spreadsheet
//! cells, and would order `"10"` before `9` without a word. So `rewrite` turns each operator, field and filter into a
//! call of this module's own, which also counts the work done and notes what was read. `bindings` keeps each result
//! until something that it read has changed.

mod access;
mod arithmetic;
mod bindings;
mod calendar;
mod cell;
mod clock;
mod compare;
mod date;
mod engine;
mod failure;
mod filters;
mod missing;
mod number;
mod numeral;
mod order;
mod print;
mod program;
mod reading;
mod rewrite;
mod run;
mod same;
mod world;

pub use bindings::{Bindings, Finished};
pub use cell::cell;
pub use date::date_time;
pub use minijinja::Value;
pub use numeral::Decimal;
pub use order::without_accents;
pub use print::print;
pub use program::{Form, is_template};
pub use world::{Freshness, RESERVED_NAMES, Scope, World};

/// Whether `value` passes an `if`. A cell that is blank, `0`, `false` or `no` does not.
pub fn is_true(value: &Value) -> bool {
    value.is_true()
}
