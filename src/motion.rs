//! A value as a function of time.
//!
//! This is the one definition of timing and easing. The vertex shader's version is tested against it.

mod coast;
mod easing;
mod lever;
mod pose;
mod timing;
mod track;

pub use coast::Coast;
pub use easing::{Bezier, Easing, StepPosition};
pub use lever::{Knob, Lever};
pub use pose::{Motion, Pose};
pub use timing::{Repeat, Span, Timing};
pub use track::{Keyframe, Property, Track, Value};
