use std::hash::{Hash, Hasher};

use glam::Vec4;

use super::timing::Run;
use super::{Easing, Span, Timing};
use crate::units::Time;

/// What a track animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Property {
    /// The offset to the right.
    X,
    /// The offset downwards.
    Y,
    /// Degrees clockwise.
    Rotation,
    /// A factor.
    Scale,
    /// From 0 to 1.
    Opacity,
    /// The item's own colour.
    Color,
    /// A number that the item's material reads, such as a QR code's `reveal`.
    Parameter,
    /// Not part of a pose: the scene paints an item anew for each width.
    Width,
    /// Likewise.
    Height,
}

/// A premultiplied colour, or a number in the first component.
pub type Value = Vec4;

/// A value that a track passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe<V = Value> {
    /// Its place in a run, from 0 to 1.
    pub at: f32,
    /// The value there.
    pub value: V,
    /// The easing from here to the next keyframe.
    pub easing: Easing,
}

/// One property's animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// What it animates.
    pub property: Property,
    /// At least two, in order, the first at 0 and the last at 1.
    pub keyframes: Box<[Keyframe]>,
    /// When it runs.
    pub timing: Timing,
}

impl Track {
    /// From one number to another.
    pub fn between(property: Property, from: f32, to: f32, easing: Easing, timing: Timing) -> Self {
        let keyframe = |at, value| Keyframe { at, value: Vec4::X * value, easing };
        Self { property, keyframes: Box::new([keyframe(0.0, from), keyframe(1.0, to)]), timing }
    }

    /// The value at `time`: the first keyframe's before the start, and the last one reached after the end.
    pub fn value(&self, time: Time) -> Value {
        let Some(run) = self.timing.run(time) else { return self.keyframes[0].value };
        let ahead = run.progress_ahead(self.nudge());
        let [from, to] = self.segment(ahead);
        let (start, length) = (f64::from(from.at), f64::from(to.at) - f64::from(from.at));
        let eased = match from.easing {
            _ if length <= 0.0 => f64::from(ahead >= start),
            Easing::Steps(..) => from.easing.apply((ahead - start) / length),
            easing => easing.apply(((run.progress() - start) / length).clamp(0.0, 1.0)),
        };
        from.value.as_dvec4().lerp(to.value.as_dvec4(), eased).as_vec4()
    }

    /// Bounds on each component, over all time.
    pub fn range(&self) -> (Value, Value) {
        let extremes = self.keyframes.array_windows().flat_map(|[from, to]| {
            let (low, high) = from.easing.range();
            [low, high].map(|eased| from.value.lerp(to.value, eased))
        });
        extremes.fold((Vec4::MAX, Vec4::MIN), |(low, high), value| (low.min(value), high.max(value)))
    }

    /// The first change that ends after `time`. The value holds until it starts.
    pub fn next_change(&self, time: Time) -> Span {
        let timing = &self.timing;
        let cycle = timing.cycle_start(time);
        let restart = timing.every.map_or(Time::NEVER, |every| cycle + every);
        let first = cycle + timing.delay;
        let end = first + timing.length();
        let change = match timing.run(time) {
            None => Span::instant(first),
            Some(_) if time >= end => Span::NEVER,
            Some(_) if self.never_holds() => Span { start: time, end },
            Some(run) => {
                let span = self.change_within(&run, time);
                Span { start: span.start.min(end), end: span.end.min(end) }
            }
        };
        Span { start: change.start.min(restart), end: change.end.min(restart) }
    }

    /// A jump has happened at its own instant, whichever way the run goes and however its place was rounded.
    /// So jumps are looked for this much further along the run.
    fn nudge(&self) -> f64 {
        if self.keyframes.len() > 2 { f64::from(f32::EPSILON) } else { 1e-12 }
    }

    fn segment(&self, progress: f64) -> [&Keyframe; 2] {
        let inner = &self.keyframes[1..self.keyframes.len() - 1];
        let index = inner.partition_point(|keyframe| f64::from(keyframe.at) <= progress);
        [&self.keyframes[index], &self.keyframes[index + 1]]
    }

    fn never_holds(&self) -> bool {
        let moves = |[from, to]: &[Keyframe; 2]| from.value != to.value && !matches!(from.easing, Easing::Steps(..));
        self.keyframes.array_windows().all(moves)
    }

    /// The next change in a run that has holds or steps.
    fn change_within(&self, run: &Run, time: Time) -> Span {
        let nudge = self.nudge();
        let ahead = run.progress_ahead(nudge);
        let [from, to] = self.segment(ahead);
        let (mut low, mut high) = (f64::from(from.at), f64::from(to.at));
        let mut holds = from.value == to.value;
        if let (Easing::Steps(steps, _), false) = (from.easing, holds || low == high) {
            let step = (high - low) / f64::from(steps);
            low += ((ahead - low) / step).floor() * step;
            high = low + step;
            holds = true;
        }
        let elapsed = if run.backwards { 1.0 - low } else { high };
        let elapsed = if elapsed < 1.0 - nudge { elapsed - nudge } else { 1.0 };
        let end = run.start + Time((elapsed * self.timing.duration.0 as f64).ceil() as i64);
        let end = end.max(time + Time(1));
        Span { start: if holds { end } else { time }, end }
    }
}

impl Hash for Easing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Linear => 0.hash(state),
            Self::Bezier(bezier) => bezier.0.map(f32::to_bits).hash(state),
            Self::Steps(steps, position) => (steps, position).hash(state),
        }
    }
}

impl Hash for Track {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.property, self.timing).hash(state);
        for keyframe in &self.keyframes {
            (keyframe.at.to_bits(), keyframe.value.to_array().map(f32::to_bits), keyframe.easing).hash(state);
        }
    }
}
