//! Motion that a finger makes, which cannot be known when a plan is compiled.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use super::{Coast, Property, Span};
use crate::sync::lock;
use crate::units::Time;

/// A number that the main thread sets and the render thread reads at each frame. Its clones are the same knob.
#[derive(Clone, Debug)]
pub struct Knob(Arc<Mutex<(Coast, u64)>>);

impl Knob {
    /// At rest.
    pub fn new(position: f64) -> Self {
        Self(Arc::new(Mutex::new((Coast::still(position), 0))))
    }

    /// What it does from now on.
    pub fn coast(&self) -> Coast {
        lock(&self.0).0
    }

    /// How often it has been set.
    pub fn turns(&self) -> u64 {
        lock(&self.0).1
    }

    /// An item calls [`Context::turn`](crate::scene::Context::turn), which also wakes the render thread.
    pub fn set(&self, coast: Coast) {
        let mut shared = lock(&self.0);
        *shared = (coast, shared.1 + 1);
    }
}

impl Default for Knob {
    fn default() -> Self {
        Self::new(0.0)
    }
}

impl PartialEq for Knob {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Ties a position or the scale to a knob. What it moves is stored in the base pose, so a turn changes no vertex.
#[derive(Clone, Debug, PartialEq)]
pub struct Lever {
    /// What it sets.
    pub property: Property,
    /// What it follows.
    pub knob: Knob,
    /// The knob's position at which the property is zero.
    pub origin: f64,
    /// How much the property grows with the knob.
    pub gain: f32,
    /// The property stays within these.
    pub range: [f32; 2],
}

impl Lever {
    pub(super) fn value(&self, time: Time) -> f32 {
        (self.gain * (self.knob.coast().at(time) - self.origin) as f32).max(self.range[0]).min(self.range[1])
    }

    pub(super) fn next_change(&self, time: Time) -> Span {
        Some(self.knob.coast().end()).filter(|&end| time < end).map_or(Span::NEVER, |end| Span { start: time, end })
    }
}

impl Hash for Lever {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let numbers = (self.origin.to_bits(), self.gain.to_bits(), self.range.map(f32::to_bits));
        (self.property, Arc::as_ptr(&self.knob.0), numbers).hash(state);
    }
}
