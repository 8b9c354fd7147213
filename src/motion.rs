//! A value as a function of time.
//!
//! This is the one definition of timing and easing. The vertex shader's version is tested against it.

mod easing;
mod pose;
mod timing;
mod track;

pub use easing::{Bezier, Easing, StepPosition};
pub use pose::{Motion, Pose};
pub use timing::{Repeat, Span, Timing};
pub use track::{Keyframe, Property, Track, Value};
