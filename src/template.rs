//! Jinja templates, and the values that they see.

mod cell;
mod date;
mod freshness;
mod numeral;

pub use cell::cell;
pub use date::date_time;
pub use freshness::Freshness;
pub use minijinja::Value;
pub use numeral::Decimal;
