//! A position along one axis that a finger drags and flings between two bounds. Lengths are in pixels.

use crate::motion::{Coast, Knob};
use crate::scene::{Context, Moment};
use crate::units::Time;

/// In lengths of the view: how far it can be pulled past a bound, its greatest speed a second, and the speed below
/// which a finger that lands on it means to press something.
const GIVE: f64 = 0.4;
const FASTEST: f64 = 8.0;
const CRAWL: f64 = 0.1;
/// A frame for about this much later has been drawn already. Stopped short of that, it would jump back.
const DRAWN_AHEAD: Time = Time::from_millis(12);

#[derive(Default)]
pub(super) struct Slide {
    pub(super) knob: Knob,
    pub(super) bounds: [f64; 2],
    /// The length of what is seen of it.
    pub(super) view: f64,
    pub(super) is_held: bool,
}

impl Slide {
    pub(super) fn position(&self, context: &Context<'_>) -> f64 {
        self.knob.coast().at(context.moment().now)
    }

    pub(super) fn speed(&self, context: &Context<'_>) -> f64 {
        self.knob.coast().position_and_speed(context.moment().now).1
    }

    pub(super) fn has_room(&self) -> bool {
        self.bounds[1] > self.bounds[0]
    }

    pub(super) fn is_moving(&self, context: &Context<'_>) -> bool {
        self.speed(context).abs() > CRAWL * self.view
    }

    pub(super) fn within_bounds(&self, position: f64) -> f64 {
        position.clamp(self.bounds[0], self.bounds[1])
    }

    pub(super) fn put(&self, context: &mut Context<'_>, position: f64) {
        context.turn(&self.knob, Coast::still(position));
    }

    pub(super) fn hold(&mut self, context: &mut Context<'_>) {
        self.is_held = true;
        let Moment { now, live, .. } = context.moment();
        self.put(context, self.knob.coast().at(if live { now + DRAWN_AHEAD } else { now }));
    }

    /// Past a bound it follows less and less, as a rubber band would.
    pub(super) fn drag(&self, context: &mut Context<'_>, by: f64) {
        let (give, position) = (GIVE * self.view, self.position(context));
        let (bound, stretch) = (self.within_bounds(position), position - self.within_bounds(position));
        let pulled = bound + by + 2.0 * stretch * give / (give - stretch.abs()).max(1.0);
        let (bound, pull) = (self.within_bounds(pulled), pulled - self.within_bounds(pulled));
        self.put(context, bound + pull * give / (2.0 * give + pull.abs()).max(1.0) * f64::from(self.has_room()));
    }

    /// The speed with which it goes on when a finger lets go at `speed`.
    pub(super) fn release(&mut self, speed: f64) -> f64 {
        self.is_held = false;
        speed.min(FASTEST * self.view).max(-FASTEST * self.view) * f64::from(self.has_room())
    }

    /// Lets it run out, or else to `target`.
    pub(super) fn coast(&self, context: &mut Context<'_>, speed: f64, target: Option<f64>) {
        let (now, position) = (context.moment().now, self.position(context));
        let coast = match target {
            Some(target) => Coast::toward(now, position, speed, self.within_bounds(target)),
            None => Coast::fling(now, position, speed, self.bounds),
        };
        context.turn(&self.knob, coast);
        context.settle_at(coast.end());
    }
}
