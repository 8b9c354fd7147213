//! Reads the YAML of shows, board configs and settings.
//!
//! A file's text (`source`) becomes a tree that knows its places (`yaml`). Its reader walks that tree through `field`,
//! which gives every value to a parser. Each step notes its problems and carries on, so that one run reports them all.

mod field;
mod fields;
mod file;
mod number;
mod problem;
mod report;
mod secrets;
mod shape;
mod source;
pub(crate) mod suggest;
pub(crate) mod value;
pub(crate) mod yaml;

use std::path::Path;

pub(crate) use field::{Field, Resolver};
pub(crate) use fields::{Fields, Stray};
pub(crate) use file::Document;
pub(crate) use number::{DURATION, Quantity, number};
pub use problem::{Problem, Problems, Severity};
pub use report::Fault;
pub(crate) use report::{Report, is_unprintable, quoted, quoted_path};
pub(crate) use shape::Shape;
pub(crate) use source::{Source, Span};

/// Gives the root of the file at `path`, which a message calls `noun`, to `reader`. Broken syntax gives no value.
pub(crate) fn read<T>(path: &Path, noun: &str, reader: impl FnOnce(Field) -> Option<T>) -> (Option<T>, Problems) {
    match Source::read(path, noun) {
        Ok(source) => walk(path, &source, reader),
        Err(problem) => (None, Problems::from(*problem)),
    }
}

/// Does what [`read`] does, with text that is at hand.
pub(crate) fn walk<T>(path: &Path, source: &Source, reader: impl FnOnce(Field) -> Option<T>) -> (Option<T>, Problems) {
    let report = Report::new(path, Some(source));
    let value = yaml::parse(source, &report).and_then(|root| reader(Field::root(&root, &report)));
    (value, report.take_problems())
}
