//! Numbers, with their units and limits.

use std::ops::RangeInclusive;

use crate::document::{DURATION, Fault, Quantity, quoted};
use crate::scene::Length;
use crate::units::Time;

/// The largest distance, percentage or angle. An `f32` this large still resolves a sixteenth.
const LARGEST: f64 = 1e6;
const SIGNED: RangeInclusive<f64> = -LARGEST..=LARGEST;
const DAY: f64 = 86_400.0;
const LONGEST_DAYS: f64 = 36_500.0;
/// Anything that comes round more often than this would keep the player busy, and could not be seen.
const SHORTEST_PERIOD: Time = Time::from_millis(10);

const UNITS: Quantity =
    Quantity { noun: "a number of design units", suffixes: &[("px", 1.0)], help: "write a number, such as `24`" };
const LENGTH: Quantity = Quantity {
    noun: "a length",
    suffixes: &[("px", 1.0), ("%", 1.0)],
    help: "write design units, such as `240`, or a percentage of the parent, such as `50%`",
};
const RATIO: Quantity =
    Quantity { noun: "a number", suffixes: &[("%", 0.01)], help: "write, for example, `0.5` or `50%`" };
const ANGLE: Quantity = Quantity {
    noun: "an angle",
    suffixes: &[("deg", 1.0), ("°", 1.0), ("turn", 360.0), ("rad", 180.0 / std::f64::consts::PI), ("grad", 0.9)],
    help: "write degrees, such as `90`",
};

pub(in crate::show) fn units(text: &str, range: RangeInclusive<f64>) -> Result<f32, Fault> {
    UNITS.within(text, range).map(|units| units as f32)
}

/// A radius, a gap or the width of a line.
pub(in crate::show) fn extent(text: &str) -> Result<f32, Fault> {
    units(text, 0.0..=LARGEST)
}

/// A shadow's offset or spread.
pub(in crate::show) fn signed_extent(text: &str) -> Result<f32, Fault> {
    units(text, SIGNED)
}

/// An `x` or `y`.
pub(in crate::show) fn offset(text: &str) -> Result<Length, Fault> {
    length_within(text, SIGNED)
}

/// A `width` or `height`.
pub(in crate::show) fn length(text: &str) -> Result<Length, Fault> {
    length_within(text, 0.0..=LARGEST)
}

fn length_within(text: &str, range: RangeInclusive<f64>) -> Result<Length, Fault> {
    let number = LENGTH.within(text, range)? as f32;
    Ok(if text.ends_with('%') { Length::Percent(number) } else { Length::Units(number) })
}

/// From 0 to 1, or a percentage.
pub(in crate::show) fn fraction(text: &str) -> Result<f32, Fault> {
    RATIO.within(text, 0.0..=1.0).map(|fraction| fraction as f32)
}

pub(in crate::show) fn scale(text: &str) -> Result<f32, Fault> {
    RATIO.within(text, -1000.0..=1000.0).map(|factor| factor as f32)
}

/// In degrees.
pub(in crate::show) fn angle(text: &str) -> Result<f32, Fault> {
    ANGLE.within(text, SIGNED).map(|degrees| degrees as f32)
}

pub(in crate::show) fn signed_duration(text: &str) -> Result<Time, Fault> {
    let seconds = DURATION.read(text)?;
    if seconds.abs() > LONGEST_DAYS * DAY {
        return Err(Fault::new(format!("{} is too long", quoted(text)), format!("write at most `{LONGEST_DAYS}d`")));
    }
    Ok(Time::from_secs(seconds))
}

pub(in crate::show) fn duration(text: &str) -> Result<Time, Fault> {
    match signed_duration(text)? {
        time if time < Time::ZERO => Err(Fault::new(format!("{} is negative", quoted(text)), "write `0s` or more")),
        time => Ok(time),
    }
}

/// The duration of something that comes round again.
pub(in crate::show) fn period(text: &str) -> Result<Time, Fault> {
    match signed_duration(text)? {
        time if time >= SHORTEST_PERIOD => Ok(time),
        _ => Err(Fault::new(format!("{} is too short", quoted(text)), format!("write at least `{SHORTEST_PERIOD}`"))),
    }
}
