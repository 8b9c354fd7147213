use super::Text;
use crate::graph::{Node, Outline};
use crate::motion::{Easing, Motion, Pose, Property, Timing, Track};
use crate::scene::{Context, Footprint, Given, ItemKind, Painter, Room, Unready};
use crate::units::{Color, Rect, Time, Vec2};

const MOST_COPIES: f32 = 1000.0;

/// One line of text that scrolls to the left for ever.
#[derive(Clone, Debug, PartialEq)]
pub struct Ticker {
    /// The line.
    pub text: Text,
    /// In design units a second.
    pub speed: f32,
    /// The space before the text comes again. Twice the font size if not given.
    pub gap: Option<f32>,
}

impl ItemKind for Ticker {
    fn name(&self) -> &'static str {
        "ticker"
    }

    fn detail(&self) -> String {
        self.text.detail()
    }

    fn color(&self) -> Color {
        self.text.color
    }

    fn measure(&self, context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        let line = context.text(&self.text.text, &self.text.style, None)?;
        Ok(given.or(given.parent.with_y(line.size.y)))
    }

    fn content_size(
        &self,
        context: &mut Context<'_>,
        [width, height]: [Option<f32>; 2],
        room: Room,
    ) -> Result<Option<Vec2>, Unready> {
        let line = context.text_extent(&self.text.text, &self.text.style)?.size(None);
        let width = width.unwrap_or(match room {
            Room::Least => 0.0,
            Room::Most => line.x,
            Room::Width(room) => room,
        });
        Ok(Some(Vec2::new(width, height.unwrap_or(line.y))))
    }

    fn footprint(&self) -> Footprint {
        Footprint::Endless
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let line = painter.text(&self.text.text, &self.text.style, None)?;
        let (size, scale) = (painter.size(), painter.scale());
        // In whole pixels, so that every copy is as sharp as the first.
        let period = (line.size.x + self.gap.unwrap_or(2.0 * self.text.style.size)).max(size.x / MOST_COPIES);
        let period = (period * scale).round().max(1.0) / scale;
        let first = painter.snap_point(Vec2::new(0.0, (size.y - line.size.y) / 2.0));
        let copies = (0..=(size.x / period).ceil() as u32).map(|copy| first + Vec2::X * period * copy as f32);

        let own = painter.motion();
        let mut tracks: Vec<Track> =
            own.tracks().iter().filter(|track| track.property == Property::Color).cloned().collect();
        if self.speed != 0.0 {
            let lap = Time::from_secs(f64::from(period) / f64::from(self.speed.abs()));
            let (from, to) = if self.speed > 0.0 { (0.0, -period) } else { (-period, 0.0) };
            let timing = Timing { start: painter.start(), ..Timing::forever(lap) };
            tracks.push(Track::between(Property::X, from, to, Easing::Linear, timing));
        }
        let motion = Motion::new(Pose { color: own.base.color, ..Pose::default() }, tracks);
        let belt = Node { motion, primitives: line.primitives(copies, size.x + period), ..Node::default() };
        let belt = painter.part(0, belt, Vec::new());
        // Only the ends cut the text: accents may reach beyond its line.
        let overhang = Vec2::Y * line.size.y;
        let slot =
            Node { clip: Some(Outline::new(Rect { min: -overhang, max: size + overhang }, 0.0)), ..Node::default() };
        let slot = painter.part(1, slot, vec![belt]);
        painter.attach(slot);
        Ok(())
    }
}
