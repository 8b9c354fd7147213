use std::sync::Arc;

use jiff::Timestamp;

use super::Text;
use crate::locale::Locale;
use crate::media::TextStyle;
use crate::scene::{Context, Given, ItemKind, Painter, Room, Unready};
use crate::units::{Color, Time, Vec2};

/// The time of day, as text.
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    /// A strftime format.
    pub format: Arc<str>,
    /// The zone whose time it shows.
    pub zone: jiff::tz::TimeZone,
    /// How it writes names and dates.
    pub locale: Locale,
    /// Its font.
    pub style: TextStyle,
    /// Its colour.
    pub color: Color,
}

impl Clock {
    fn reading(&self, wall: Timestamp) -> String {
        let time = wall.to_zoned_datetime(self.zone.clone());
        self.locale.format(&time, &self.format).unwrap_or_else(|_| self.format.to_string())
    }

    /// What it says now. Asks to be woken when that may next change: at the next second, or else minute.
    fn text(&self, context: &mut Context<'_>) -> Text {
        let moment = context.moment();
        let into_minute = Time(moment.wall.as_nanosecond().rem_euclid(60_000_000_000) as i64);
        let second = Time::from_millis(1000);
        let into_second = into_minute - into_minute.floor_to(second);
        let reading = self.reading((Time::ZERO - into_second).after(moment.wall));
        let ticks = self.reading((second - into_second).after(moment.wall)) != reading;
        context.wake_at(moment.now + if ticks { second - into_second } else { second * 60 - into_minute });
        Text { text: reading.into(), style: self.style.clone(), color: self.color }
    }
}

impl ItemKind for Clock {
    fn name(&self) -> &'static str {
        "clock"
    }

    fn detail(&self) -> String {
        format!("{:?}", self.format)
    }

    fn color(&self) -> Color {
        self.color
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

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        painter.mark_volatile();
        self.text(painter).paint(painter)
    }
}
