//! Dates and times as values.

use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;
use minijinja::Value;
use minijinja::value::{Object, ObjectRepr};

/// A moment, such as the date of a feed's entry. Templates see it in the show's zone.
pub fn date_time(time: Timestamp) -> Value {
    Value::from_object(Moment(time))
}

#[derive(Debug)]
pub(super) struct Moment(pub(super) Timestamp);

impl Object for Moment {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn render(self: &Arc<Self>, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0)
    }
}
