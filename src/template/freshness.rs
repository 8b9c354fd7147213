//! What `sources.NAME` tells a template.

use jiff::Timestamp;

/// How a source is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Freshness {
    /// Whether its last try succeeded, and it has data to show.
    pub ok: bool,
    /// When its data was last known to be current.
    pub fetched: Option<Timestamp>,
}
