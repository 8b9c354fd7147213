//! A line of text that scrolls.
//!
//! A short line goes round on a track that repeats, and is never painted again. Of a long one, or while one line takes
//! over from another, only the next few seconds are painted at a time, in coordinates that start over each time.

mod belt;

use std::iter;
use std::ops::Range;
use std::rc::Rc;

use glam::DVec2;

use super::Text;
use super::text::in_own_color;
use crate::graph::{Node, Outline, Primitive};
use crate::motion::{Easing, Property, Timing, Track};
use crate::scene::{Context, Excerpt, Footprint, Given, ItemKind, LoadedText, Painter, Room, Unready};
use crate::units::{Color, Rect, Time, Vec2};
use belt::{Belt, Gauge, Stretch};

const SLOWEST: f64 = 0.01;
/// A line of up to this many times the ticker's width is painted whole.
const LONGEST_LOOP: f64 = 2.0;
/// In its width, its reach and a second of travel together.
const MOST_COPIES: f64 = 1000.0;
/// The seconds for which the screen may go on showing what was painted before.
const LAG: f64 = 0.5;

/// One line of text that scrolls for ever, towards the side from which it is read.
#[derive(Clone, Debug, PartialEq)]
pub struct Ticker {
    /// The line.
    pub text: Text,
    /// In design units a second, above zero.
    pub speed: f32,
    /// The space before the text comes again. Twice the font size if not given.
    pub gap: Option<f32>,
}

/// A belt, and how it moves.
struct Run {
    /// When the ticker appeared.
    start: Time,
    /// The place on the belt that lay at the ticker's leading edge, and when.
    fix: (f64, Time),
    speed: f64,
    gauge: Gauge,
    belt: Belt,
}

impl Run {
    fn place_at(&self, time: Time) -> f64 {
        self.fix.0 + (time - self.fix.1).secs() * self.speed
    }

    fn time_at(&self, place: f64) -> Time {
        self.fix.1 + Time::from_secs((place - self.fix.0) / self.speed)
    }

    /// Takes in the newest description, and changes nothing that is in view. `reach` is that of a glyph's marks.
    fn update(&mut self, line: Rc<LoadedText>, speed: f64, gauge: Gauge, reach: f64, now: Time) {
        let place = self.place_at(now);
        if speed != self.speed {
            (self.fix, self.speed) = ((place, now), speed);
        }
        self.belt.forget_before(place - reach);
        let (last, edge) = (self.belt.last(), place + gauge.width + reach + LAG * speed);
        if last.line.is_right_to_left != line.is_right_to_left {
            // The old text has to leave before the belt can turn round.
            let is_out_of_sight = |stretch: &Stretch| stretch.line.is_blank() || stretch.span.end < place - reach;
            if self.belt.stretches().iter().all(is_out_of_sight) {
                self.belt = Belt::new(line, edge, gauge);
            } else {
                self.belt.close(edge, gauge);
            }
        } else if !Rc::ptr_eq(&last.line, &line) || last.span.end.is_finite() || gauge.gap != self.gauge.gap {
            self.belt.continue_with(line, edge, gauge);
        }
        self.gauge = gauge;
    }

    /// What lies on `part` of the belt, with the place `base` at the ticker's leading edge.
    fn primitives(&self, part: Range<f64>, base: f64, corner: impl Fn(&LoadedText) -> Vec2) -> Vec<Primitive> {
        let mut excerpts = Vec::new();
        for stretch @ Stretch { line, span, period, .. } in self.belt.stretches() {
            let (from, to) = (span.start.max(part.start), span.end.min(part.end));
            let (corner, length) = (corner(line).as_dvec2(), belt::length(line));
            for copy in
                iter::successors(Some(stretch.copy_at(from)), |copy| Some(copy + period)).take_while(|&it| it < to)
            {
                let (across, left) = if line.is_right_to_left {
                    (
                        copy + length - to..copy + length - from,
                        self.gauge.snap(self.gauge.width - length) - (copy - base),
                    )
                } else {
                    (from - copy..to - copy, copy - base)
                };
                excerpts.push(Excerpt { text: line, across, origin: corner + DVec2::X * left });
            }
        }
        Excerpt::primitives(excerpts)
    }
}

impl Ticker {
    fn line(&self, context: &mut Context<'_>) -> Result<Rc<LoadedText>, Unready> {
        context.text(&self.text.text, &self.text.style, [None; 2], 1.0)
    }

    /// How far from the middle of its character a mark can reach.
    fn reach(&self) -> f64 {
        const EMS: f32 = 2.0;
        let style = &self.text.style;
        let shadow = style
            .shadows
            .iter()
            .map(|it| it.offset.abs().max_element() + it.spread + 2.0 * it.blur)
            .fold(0.0, f32::max);
        let em = style.letterings().map(|lettering| lettering.size).fold(0.0, f32::max);
        f64::from(EMS * em + style.outline.map_or(0.0, |outline| outline.width) + shadow)
    }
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
        Ok(given.or(given.parent.with_y(self.line(context)?.size.y)))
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
        let (line, size, start) = (self.line(painter)?, painter.size(), painter.start());
        let (now, speed, reach) = (painter.moment().now.max(start), f64::from(self.speed).max(SLOWEST), self.reach());
        let gap = self.gap.unwrap_or(2.0 * self.text.style.lettering.size);
        let (width, pixel) = (f64::from(size.x), f64::from(painter.scale()).recip());
        let gauge = Gauge { width, gap: gap.into(), shortest_period: (width + reach + speed) / MOST_COPIES, pixel };
        // Only the ends cut the text: accents and shadows may reach beyond its line.
        let overhang = Vec2::Y * (line.size.y + reach as f32);

        let state = painter.state::<Option<Run>>();
        let mut state = state.borrow_mut();
        state.take_if(|run| run.start != start || now == start);
        let run = state.get_or_insert_with(|| {
            let mut belt = Belt::new(line.clone(), 0.0, gauge);
            belt.forget_before(0.0);
            Run { start, fix: (0.0, start), speed, gauge, belt }
        });
        run.update(line, speed, gauge, reach, now);

        let (place, last) = (run.place_at(now), run.belt.last());
        let loops = run.belt.is_uniform() && last.period <= LONGEST_LOOP * gauge.width;
        let (base, travel, timing): (_, _, fn(Time) -> Timing) = if loops {
            (last.copy_at(place), last.period, Timing::forever)
        } else {
            // The second stride is in hand for a main thread that is late.
            let stride = gauge.snap((gauge.width / 2.0).max(2.0 * LAG * speed)).max(gauge.pixel);
            let base = (place / stride).floor() * stride;
            painter.wake_at(run.time_at(base + stride).max(now) + Time::from_millis(1));
            (base, 2.0 * stride, Timing::once)
        };
        let timing = Timing { start: run.time_at(base), ..timing(Time::from_secs(travel / speed)) };
        let end = if last.line.is_right_to_left { travel } else { -travel };
        let motion = in_own_color(painter, Some(Track::between(Property::X, 0.0, end as f32, Easing::Linear, timing)));
        let corner =
            |line: &LoadedText| painter.snap_point(Vec2::Y * (size.y - line.size.y) * self.text.vertical_align);
        let primitives = run.primitives(base - reach..base + travel + gauge.width + reach, base, corner);

        let belt = painter.part(0, Node { motion, primitives, volatile: !loops, ..Node::default() }, Vec::new());
        let clip = Some(Outline::new(Rect { min: -overhang, max: size + overhang }, 0.0));
        let slot = painter.part(1, Node { clip, ..Node::default() }, vec![belt]);
        painter.attach(slot);
        Ok(())
    }
}
