//! Where a show's data comes from: spreadsheets, JSON, YAML and feeds, in files or at URLs, and pictures by URL.
//!
//! Bytes from a `file` or by `http` become a value by their `format`. What is good is `held`, and kept among the
//! stored `copies`; what is not leaves the last good value in place. [`Sources`] runs all of it for one show.

mod address;
mod age;
mod backoff;
mod copies;
mod declaration;
mod file;
mod format;
mod headers;
mod held;
mod http;
mod pictures;
mod poller;
mod shelf;
mod signal;
mod sources;
mod table;
mod trouble;
mod webhook;

pub use address::{is_url, masked};
pub use copies::name_for;
pub use declaration::Declaration;
pub use format::plain;
pub(crate) use sources::MAX_SOURCES;
pub use sources::{Reading, Sources};
pub use trouble::Trouble;
pub(crate) use webhook::{Reply, Webhook};

/// The most that a source may hold, after any compression by the server is undone.
const MAX_MEBIBYTES: u64 = 16;
