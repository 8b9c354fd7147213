//! A list as it stands on one screen: the rows that have been made, and where it is heading. Lengths are in pixels.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::ruler::Ruler;
use super::{Manner, Rows, Scroll};
use crate::graph::{Ink, Node, NodeId, Outline, Primitive};
use crate::motion::{Coast, Lever, Motion, Pose, Property};
use crate::scene::items::slide::Slide;
use crate::scene::{Context, ItemId, Painter, Step, Unready};
use crate::units::{Rect, Time, Vec2};

/// In lengths of the view, beyond it. When rows are missing within the first, all within the second are made, and
/// those beyond the third dropped. So rows come in bunches, and not at every frame.
const MARGINS: [f64; 3] = [0.25, 0.75, 1.25];
/// A fling has its rows made this long before they enter.
const LEAD: Time = Time::from_millis(150);
const FRAME: Time = Time::from_millis(16);
/// The share of the view that a row is taken to have before any has been measured.
const FIRST_GUESS: f64 = 0.25;
/// `Step::Next` moves by this share of the view, so that a little of what was seen stays.
const PAGE: f64 = 0.85;
/// In design units: the bar's width, and its least length.
const BAR: [f32; 2] = [6.0, 48.0];

#[derive(Default)]
pub(super) struct Strip {
    pub(super) slide: Slide,
    ruler: Ruler,
    /// None for a row that is hidden.
    made: BTreeMap<usize, Option<ItemId>>,
    source: Option<Arc<dyn Rows>>,
    /// The rows that have been made or asked for.
    wanted: Range<usize>,
    /// Without one, it runs out.
    goal: Option<Goal>,
    /// The pixels in a unit, for which all this holds.
    scale: f64,
    gap: f64,
    padding: [f64; 2],
    has_shown: bool,
}

/// Where a list is to come to rest.
#[derive(Clone, Copy)]
enum Goal {
    /// Wherever that turns out to lie.
    Row(usize),
    Position(f64),
}

impl Strip {
    pub(super) fn paint(&mut self, list: &Scroll, painter: &mut Painter<'_>) -> Result<(), Unready> {
        painter.expect_movement();
        let (manner, bounds) = (list.manner, self.slide.bounds);
        let is_new = self.source.replace(list.rows.clone()).is_none_or(|old| !Arc::ptr_eq(&old, &list.rows));
        self.fit(list, painter);
        if is_new {
            self.renew(&*list.rows, painter);
        }
        let (asked, mut has_changed) = (self.wanted.clone(), false);
        let is_loading = loop {
            let is_loading = self.measure(manner, painter);
            if self.settle(painter) || self.slide.bounds != bounds && !has_changed {
                has_changed = true;
                self.aim_again(manner, painter);
            }
            if !self.make_rows(&*list.rows, painter) {
                break is_loading;
            }
        };
        if is_new || self.wanted != asked {
            list.rows.expect(painter, self.wanted.clone());
        }
        self.has_shown |= !is_loading;
        if !self.has_shown {
            return Err(Unready::Loading);
        }
        self.attach(manner, painter);
        let coast = self.slide.knob.coast();
        let moments = (1..).map(|frames| painter.moment().now + FRAME * frames);
        let wake = moments.take_while(|&time| time - FRAME < coast.end()).find(|&time| self.lacks_rows_at(time));
        painter.wake_at(wake.unwrap_or(Time::NEVER));
        Ok(())
    }

    pub(super) fn lacks_rows(&self, context: &Context<'_>) -> bool {
        self.lacks_rows_at(context.moment().now)
    }

    pub(super) fn let_go(&mut self, manner: Manner, context: &mut Context<'_>, speed: f64) {
        let (speed, position) = (self.slide.release(speed), self.slide.position(context));
        self.goal = manner.snap.map(|_| {
            let (here, there) = (self.nearest(manner, position), self.nearest(manner, Coast::reach(position, speed)));
            let is_a_page = self.ruler.start(here + 1) - self.ruler.start(here) > self.slide.view / 2.0;
            // One flick turns one page, counted from the one that the finger has been moving away from.
            let behind = usize::from(self.resting_place(manner, here) > position);
            let first = here.saturating_sub(behind);
            Goal::Row(if is_a_page { there.clamp(first, first + 1) } else { there })
        });
        self.slide.coast(context, speed, self.target(manner));
    }

    /// Moves on from where it was going to stop.
    pub(super) fn shift(&mut self, manner: Manner, context: &mut Context<'_>, by: f64) {
        let from = self.slide.knob.coast().target();
        let (here, there) = (self.nearest(manner, from), self.nearest(manner, from + by));
        let row = if by > 0.0 { there.max(here + 1) } else { there.min(here.saturating_sub(1)) };
        self.goal = Some(manner.snap.map_or(Goal::Position((from + by).round()), |_| Goal::Row(row)));
        self.slide.coast(context, self.slide.speed(context), self.target(manner));
    }

    pub(super) fn step(&mut self, manner: Manner, context: &mut Context<'_>, step: Step) {
        self.slide.is_held = false;
        let row = match step {
            Step::Next => return self.shift(manner, context, PAGE * self.slide.view),
            Step::Previous => return self.shift(manner, context, -PAGE * self.slide.view),
            Step::To(row) => row,
        };
        // It jumps most of a long way, so that the rows in between need not be made.
        let (target, view) = (self.resting_place(manner, row), self.slide.view);
        self.slide.put(context, self.slide.position(context).clamp(target - view, target + view));
        self.slide.coast(context, 0.0, Some(target));
        self.goal = Some(Goal::Row(row));
    }

    /// Takes in the list's size and manner.
    fn fit(&mut self, Scroll { rows, manner }: &Scroll, painter: &mut Painter<'_>) {
        let (scale, size) = (f64::from(painter.scale()), painter.size());
        let pixels = |units: f32| (f64::from(units) * scale).round();
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.goal = Some(Goal::Row(self.ruler.row_at(self.slide.position(painter))));
            self.ruler = Ruler::default();
        }
        self.gap = pixels(manner.gap.resolve(size[manner.axis]));
        self.padding = manner.padding.map(|side| pixels(side.resolve(size.x)));
        self.slide.view = pixels(size[manner.axis]).max(1.0);
        self.ruler.set_count(rows.count());
        self.made.split_off(&rows.count()).into_values().flatten().for_each(|item| painter.remove(item));
        self.wanted = self.wanted.start.min(rows.count())..self.wanted.end.min(rows.count());
    }

    /// Gives the rows that have been made their new descriptions.
    fn renew(&mut self, rows: &dyn Rows, painter: &mut Painter<'_>) {
        self.made.retain(|&index, made| match (*made, rows.row(index)) {
            (_, Err(_)) => true,
            (Some(old), Ok(Some(new))) => {
                painter.replace(old, new);
                true
            }
            (old, _) => {
                old.into_iter().for_each(|old| painter.remove(old));
                false
            }
        });
    }

    /// Brings the rows up to date. Returns whether one in the view is loading.
    fn measure(&mut self, manner: Manner, painter: &mut Painter<'_>) -> bool {
        let position = self.slide.position(painter);
        let (seen, mut is_loading) = (self.ruler.rows_in(position..position + self.slide.view), false);
        for (&index, &item) in &self.made {
            let Some(item) = item else {
                self.ruler.set_length(index, 0);
                continue;
            };
            is_loading |= painter.update(item, painter.start()) == Err(Unready::Loading) && seen.contains(&index);
            if let Some(size) = painter.size_of(item) {
                let length = (f64::from(size[manner.axis]) * self.scale).round();
                self.ruler.set_length(index, if length > 0.0 { (length + self.gap) as i64 } else { 0 });
            }
        }
        is_loading
    }

    /// Places the rows so that those in view stay still. Returns whether any length has changed.
    fn settle(&mut self, context: &Context<'_>) -> bool {
        let (position, view) = (self.slide.position(context), self.slide.view);
        let anchor = if position <= self.slide.bounds[0] { 0 } else { self.ruler.row_at(position) };
        let has_changed = self.ruler.settle(anchor, (FIRST_GUESS * view) as i64);
        let least = self.ruler.start(0) - self.padding[0];
        let most = self.ruler.start(usize::MAX) - self.gap + self.padding[1] - view;
        self.slide.bounds = [least, most.max(least)];
        has_changed
    }

    /// After the rows or the bounds have moved.
    fn aim_again(&mut self, manner: Manner, context: &mut Context<'_>) {
        let (coast, target) = (self.slide.knob.coast(), self.target(manner));
        if self.slide.is_held || target == Some(coast.target()) {
            return;
        }
        if context.moment().now < coast.end() {
            return self.slide.coast(context, self.slide.speed(context), target);
        }
        self.goal = self.goal.filter(|goal| matches!(goal, Goal::Row(_)));
        self.slide.put(context, self.slide.within_bounds(target.unwrap_or(coast.target())));
    }

    /// Makes the rows that are about to enter, and drops those that have long left. Returns whether it made any.
    fn make_rows(&mut self, rows: &dyn Rows, painter: &mut Painter<'_>) -> bool {
        let now = painter.moment().now;
        if self.lacks_rows_at(now) {
            self.wanted = self.near(now, MARGINS[1]);
            let kept = self.near(now, MARGINS[2]);
            let gone = self.made.extract_if(.., |index, _| !kept.contains(index));
            gone.filter_map(|(_, item)| item).for_each(|item| painter.remove(item));
        }
        let before = self.made.len();
        for index in self.wanted.clone() {
            if let Some(Ok(row)) = (!self.made.contains_key(&index)).then(|| rows.row(index)) {
                let item = row.map(|row| painter.spawn(row)).inspect(|&item| painter.set_aside(item, true));
                self.made.insert(index, item);
            }
        }
        self.made.len() > before
    }

    fn lacks_rows_at(&self, time: Time) -> bool {
        let needed = self.near(time, MARGINS[0]);
        needed.start < self.wanted.start || needed.end > self.wanted.end
    }

    /// The rows within `margin` of the view, from `time` until a little later.
    fn near(&self, time: Time, margin: f64) -> Range<usize> {
        let (coast, view) = (self.slide.knob.coast(), self.slide.view);
        let [here, soon] = [time, time + LEAD].map(|time| self.slide.within_bounds(coast.at(time)));
        self.ruler.rows_in(here.min(soon) - margin * view..here.max(soon) + (1.0 + margin) * view)
    }

    fn target(&self, manner: Manner) -> Option<f64> {
        self.goal.map(|goal| match goal {
            Goal::Row(row) => self.resting_place(manner, row),
            Goal::Position(position) => self.slide.within_bounds(position),
        })
    }

    /// The position at which `row` is lined up.
    fn resting_place(&self, manner: Manner, row: usize) -> f64 {
        let (start, along) = (self.ruler.start(row), f64::from(manner.snap.unwrap_or(0.0)));
        let length = self.ruler.start(row.saturating_add(1)) - start - self.gap;
        let spare = self.slide.view - self.padding[0] - self.padding[1] - length;
        self.slide.within_bounds((start - self.padding[0] - along * spare).round())
    }

    /// The row whose resting place is nearest to `position`.
    fn nearest(&self, manner: Manner, position: f64) -> usize {
        let position = self.slide.within_bounds(position);
        let row = self.ruler.row_at(position + f64::from(manner.snap.unwrap_or(0.0)) * self.slide.view);
        let distance = |row: &usize| (self.resting_place(manner, *row) - position).abs();
        (row.saturating_sub(1)..row + 3).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(row)
    }

    /// Rows lie in stretches, each a batch with its own origin. So a row that enters rebuilds only its neighbours, and
    /// no coordinate is too large for a float.
    fn attach(&self, manner: Manner, painter: &mut Painter<'_>) {
        let (axis, view, scale) = (manner.axis, self.slide.view, self.scale);
        let mut stretches: BTreeMap<i64, (Vec<NodeId>, f64)> = BTreeMap::new();
        for (index, item) in self.made.iter().filter_map(|(&index, &item)| Some((index, item?))) {
            let (start, end) = (self.ruler.start(index), self.ruler.start(index + 1));
            let stretch = (start / view).floor();
            let offset = Vec2::AXES[axis] * ((start - stretch * view) / scale) as f32;
            let node = Node { motion: Pose { offset, ..Pose::default() }.into(), ..Node::default() };
            let (parts, reach) = stretches.entry(stretch as i64).or_default();
            parts.push(painter.part(index as u64, node, vec![painter.node_of(item)]));
            *reach = reach.max(((end - stretch * view) / view).ceil().max(2.0));
        }
        let mut parts = Vec::new();
        for (stretch, (rows, reach)) in stretches {
            let range = [-(reach + 1.0), 2.0].map(|views| (views * view / scale) as f32);
            let node = self.steered(axis, stretch as f64 * view, -scale.recip() as f32, range);
            parts.push(painter.part(1 << 62 | u64::from(stretch as u32), node, rows));
        }
        parts.extend(self.bar(manner, painter.size()).map(|bar| painter.part(u64::MAX - 1, bar, Vec::new())));
        let clip = Some(Outline::new(painter.snap(Rect::sized(painter.size())), manner.radius));
        let all = painter.part(u64::MAX, Node { clip, snaps: true, ..Node::default() }, parts);
        painter.attach(all);
    }

    fn steered(&self, axis: usize, origin: f64, gain: f32, range: [f32; 2]) -> Node {
        let lever =
            Lever { property: [Property::X, Property::Y][axis], knob: self.slide.knob.clone(), origin, gain, range };
        Node { motion: Motion::steered(Pose::default(), vec![lever]), snaps: true, ..Node::default() }
    }

    fn bar(&self, Manner { axis, bar, .. }: Manner, size: Vec2) -> Option<Node> {
        let (color, [least, most], [width, shortest]) =
            (bar.filter(|_| self.slide.has_room())?, self.slide.bounds, BAR);
        let track = size[axis] - 2.0 * width;
        let length = (track * (self.slide.view / (self.slide.view + most - least)) as f32).max(shortest).round();
        let (along, across) = (Vec2::AXES[axis], Vec2::AXES[1 - axis]);
        let rect = Rect::new(along * width + across * (size - 1.5 * width), along * length + across * width);
        let primitives = vec![Primitive::fill(Outline::new(rect, width / 2.0), Ink::Fixed(color))];
        let travel = Some(track - length).filter(|travel| *travel > 0.0)?;
        Some(Node { primitives, ..self.steered(axis, least, travel / (most - least) as f32, [0.0, travel]) })
    }
}
