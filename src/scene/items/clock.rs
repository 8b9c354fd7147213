use std::iter;
use std::sync::Arc;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::Text;
use crate::locale::{Locale, shows_seconds};
use crate::scene::{Context, Given, ItemKind, Painter, Room, Unready};
use crate::schedule::is_known;
use crate::units::{Color, Time, Vec2};

const MINUTE: i64 = 60;
/// Every zone starts its hours, and sets its clocks, on one of these.
const QUARTER_HOUR: i64 = 15 * MINUTE;
/// More than the longest day has.
const QUARTERS_IN_A_DAY: usize = 104;
/// More than the midnights and changes of zone in a year.
const DAYS_IN_A_YEAR: usize = 400;

/// The time or the date, as text. It shows nothing while the device does not know them.
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    /// Its look, and for its words a strftime format.
    pub format: Text,
    /// The zone whose time it shows.
    pub zone: TimeZone,
    /// How it writes names and dates.
    pub locale: Locale,
}

impl Clock {
    fn reading(&self, wall: Timestamp) -> Arc<str> {
        let (format, time) = (&self.format.text, floor(wall, 1).to_zoned_datetime(self.zone.clone()));
        self.locale.format(&time, format).map_or_else(|_| format.clone(), Arc::from)
    }

    fn text(&self, context: &Context<'_>) -> Text {
        Text { text: self.reading(context.moment().wall), ..self.format.clone() }
    }

    /// When it will first read otherwise than at `wall`.
    fn next_change(&self, wall: Timestamp) -> Option<Timestamp> {
        let next =
            |step: i64| move |time: &Timestamp| floor(*time, step).checked_add(SignedDuration::from_secs(step)).ok();
        let soonest = next(if shows_seconds(&self.format.text) { 1 } else { MINUTE })(&wall);
        let quarters = iter::successors(next(QUARTER_HOUR)(&wall), next(QUARTER_HOUR)).take(QUARTERS_IN_A_DAY);
        // What a whole day leaves as it is can only be a month, a year or the name of the zone.
        let next_day = |time: &Timestamp| {
            let midnight = time.to_zoned_datetime(self.zone.clone()).tomorrow().ok()?.start_of_day().ok()?.timestamp();
            Some(self.zone.following(*time).next().map_or(midnight, |change| change.timestamp().min(midnight)))
        };
        let days = iter::successors(next_day(&wall), next_day).take(DAYS_IN_A_YEAR);
        let reading = self.reading(wall);
        soonest.into_iter().chain(quarters).chain(days).find(|&time| self.reading(time) != reading)
    }
}

impl ItemKind for Clock {
    fn name(&self) -> &'static str {
        "clock"
    }

    fn detail(&self) -> String {
        self.format.detail()
    }

    fn color(&self) -> Color {
        self.format.color
    }

    fn measure(&self, context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        self.text(context).measure(context, given)
    }

    fn content_size(
        &self,
        context: &mut Context<'_>,
        known: [Option<f32>; 2],
        room: Room,
    ) -> Result<Option<Vec2>, Unready> {
        self.text(context).content_size(context, known, room)
    }

    fn baseline(&self, context: &mut Context<'_>, size: Vec2) -> Result<Option<f32>, Unready> {
        self.text(context).baseline(context, size)
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let moment = painter.moment();
        let wait = self.next_change(moment.wall).map(|change| change.duration_since(moment.wall).unsigned_abs());
        painter.wake_at(wait.map_or(Time::NEVER, |wait| moment.now + wait.into()));
        painter.mark_volatile();
        if is_known(moment.wall) { self.text(painter).paint(painter) } else { Ok(()) }
    }
}

/// The last whole multiple of so many seconds.
fn floor(time: Timestamp, step: i64) -> Timestamp {
    let second = time.as_second() - i64::from(time.subsec_nanosecond() < 0);
    Timestamp::from_second(second - second.rem_euclid(step)).unwrap_or(time)
}
