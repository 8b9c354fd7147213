//! Numbers that calculate and print as a spreadsheet's do, without the noise of binary fractions.

use std::cmp::Ordering;
use std::fmt;

use minijinja::Value;

/// A finite number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Whole(i128),
    Real(f64),
}

impl Number {
    /// The number that `value` is, if it is a number or a switch.
    pub(super) fn of(value: &Value) -> Option<Self> {
        match value.kind() {
            minijinja::value::ValueKind::Bool => Some(Self::Whole(value.is_true().into())),
            _ if value.is_integer() => i128::try_from(value.clone()).ok().map(Self::Whole),
            _ if value.is_number() => f64::try_from(value.clone()).ok().filter(|it| it.is_finite()).map(Self::Real),
            _ => None,
        }
    }

    pub(super) fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    /// Its value, if it has no fraction.
    pub(super) fn whole(self) -> Option<i128> {
        match self {
            Self::Whole(whole) => Some(whole),
            Self::Real(real) => (real.fract() == 0.0 && real.abs() < 1e38).then_some(real as i128),
        }
    }

    /// Rounds to `places` decimals, by rounding to a whole number with `round`.
    pub(super) fn rounded(self, places: i32, round: fn(f64) -> f64) -> Self {
        let scale = 10f64.powi(places.abs());
        let real = self.real();
        match self {
            Self::Whole(_) if places >= 0 => self,
            _ if !(real * scale).is_finite() => self,
            _ if places >= 0 => Self::Real(round(denoised(real * scale, 0.0)) / scale),
            _ => Self::Real(round(denoised(real / scale, 0.0)) * scale),
        }
    }
}

/// The short decimal that `result` misses only by the errors of binary fractions, if there is one. Those errors are in
/// proportion to the result, or to the `largest` term of a sum.
pub(super) fn denoised(result: f64, largest: f64) -> f64 {
    const DIGITS: i32 = 13;
    let size = result.abs().max(largest);
    let places = (DIGITS - 1).saturating_sub(size.log10().floor() as i32);
    // Beyond these, a power of ten is itself inexact.
    if !(0..=22).contains(&places) {
        return result;
    }
    let scale = 10f64.powi(places);
    let short = (result * scale).round() / scale;
    if (short - result).abs() <= size * 4.0 * f64::EPSILON { short } else { result }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        match number {
            Number::Whole(whole) => i64::try_from(whole).map_or(Self::from(whole), Self::from),
            Number::Real(real) => Self::from(real),
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let roughly = self.real().partial_cmp(&other.real()).unwrap_or(Ordering::Equal);
        // Long whole numbers, such as barcodes, can share their nearest float.
        roughly.then_with(|| self.whole().cmp(&other.whole()))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Display for Number {
    /// At most 15 significant digits, and no `.0`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(out),
            // Adding zero turns -0 into 0.
            Self::Real(real) => (format!("{real:.14e}").parse().unwrap_or(real) + 0.0).fmt(out),
        }
    }
}
