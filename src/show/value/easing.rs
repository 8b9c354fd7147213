//! CSS easing functions.

use super::{function, is_not, keyword, number};
use crate::document::Fault;
use crate::motion::{Bezier, Easing, StepPosition};

const MAX_STEPS: f64 = 100_000.0;
/// How far a Bézier curve's control points may overshoot.
const MAX_OVERSHOOT: f64 = 100.0;

const KEYWORDS: &[(&str, Easing)] = &[
    ("linear", Easing::Linear),
    ("ease", Easing::EASE),
    ("ease-in", Easing::EASE_IN),
    ("ease-out", Easing::EASE_OUT),
    ("ease-in-out", Easing::EASE_IN_OUT),
    ("step-start", Easing::Steps(1, StepPosition::Start)),
    ("step-end", Easing::Steps(1, StepPosition::End)),
];

const POSITIONS: &[(&str, StepPosition)] = &[
    ("jump-start", StepPosition::Start),
    ("jump-end", StepPosition::End),
    ("jump-none", StepPosition::None),
    ("jump-both", StepPosition::Both),
    ("start", StepPosition::Start),
    ("end", StepPosition::End),
];

pub(in crate::show) fn easing(text: &str) -> Result<Easing, Fault> {
    if !text.contains('(') {
        return keyword(text, "easing", KEYWORDS);
    }
    match function(&text.to_ascii_lowercase()).as_ref().map(|(name, arguments)| (*name, arguments.as_slice())) {
        Some(("cubic-bezier", [x1, y1, x2, y2])) => {
            let (x, y) = (|x| number(x, 0.0..=1.0), |y| number(y, -MAX_OVERSHOOT..=MAX_OVERSHOOT));
            Ok(Easing::Bezier(Bezier([x(x1)?, y(y1)?, x(x2)?, y(y2)?].map(|value| value as f32))))
        }
        Some(("steps", [count])) => steps(count, StepPosition::End),
        Some(("steps", [count, position])) => steps(count, keyword(position, "step position", POSITIONS)?),
        _ => Err(is_not(text, "an easing", "write `\"cubic-bezier(x1, y1, x2, y2)\"` or `\"steps(count, position)\"`")),
    }
}

fn steps(text: &str, position: StepPosition) -> Result<Easing, Fault> {
    let fewest = if position == StepPosition::None { 2.0 } else { 1.0 };
    match number(text, fewest..=MAX_STEPS)? {
        count if count.fract() == 0.0 => Ok(Easing::Steps(count as u32, position)),
        _ => Err(is_not(text, "a whole number of steps", "round it")),
    }
}
