//! The key that gives an item a schedule.

use jiff::tz::TimeZone;

use super::Builder;
use crate::document::Fields;
use crate::schedule::{Schedule, When};

impl Builder<'_> {
    pub(super) fn when(&mut self, fields: &mut Fields) -> Option<When> {
        let written = fields.get_unresolved("when")?;
        let errors = written.report.errors.get();
        let schedule = Some(written.resolved()).filter(|field| !field.is_blank()).and_then(Schedule::read);
        // An offer whose dates cannot be read may have expired.
        let schedule = if written.report.errors.get() > errors { Schedule::NEVER } else { schedule? };
        Some(When::new(schedule, self.zone.get_or_insert_with(TimeZone::system).clone()))
    }
}
