//! The key that gives an item a schedule.

use jiff::tz::TimeZone;

use super::Builder;
use crate::document::Fields;
use crate::schedule::{Schedule, When};

impl Builder<'_> {
    pub(super) fn when(&mut self, fields: &mut Fields) -> Option<When> {
        let schedule = Schedule::read(fields.get("when")?)?;
        Some(When::new(schedule, self.zone.get_or_insert_with(TimeZone::system).clone()))
    }
}
