//! Corrects a panel whose idea of a place is not the screen's.

use std::fmt;

use glam::{DMat2, DVec2};

use crate::units::Vec2;

/// The first two rows of a 3 by 3 matrix, as in libinput: `x' = ax + by + c` and `y' = dx + ey + f`, where the panel and
/// the screen both run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration(pub [f32; 6]);

impl Calibration {
    /// Where on the screen the panel's `at` is.
    pub fn apply(self, at: Vec2) -> Vec2 {
        let [a, b, c, d, e, f] = self.0;
        Vec2::new(a * at.x + b * at.y + c, d * at.x + e * at.y + f)
    }

    /// The matrix that best takes the first of each pair to the second, by least squares, and the farthest that it misses
    /// by. There is none if the places touched, or those that they are taken to, lie on one line.
    pub fn fit(pairs: &[(Vec2, Vec2)]) -> Option<(Self, f32)> {
        let exact = || pairs.iter().map(|(raw, wanted)| (raw.as_dvec2(), wanted.as_dvec2()));
        let raw_mean = exact().map(|pair| pair.0).sum::<DVec2>() / pairs.len() as f64;
        let wanted_mean = exact().map(|pair| pair.1).sum::<DVec2>() / pairs.len() as f64;
        let centred = || exact().map(|(raw, wanted)| (raw - raw_mean, wanted - wanted_mean));
        let spread: DMat2 = centred().map(|(raw, _)| outer(raw, raw)).sum();
        if !covers_an_area(spread) {
            return None;
        }
        let linear = centred().map(|(raw, wanted)| outer(wanted, raw)).sum::<DMat2>() * spread.inverse();
        if !covers_an_area(linear * spread * linear.transpose()) {
            return None;
        }
        let (x, y, shift) = (linear.x_axis, linear.y_axis, wanted_mean - linear * raw_mean);
        let matrix = Self([x.x, y.x, shift.x, x.y, y.y, shift.y].map(|entry| entry as f32));
        let worst = pairs.iter().map(|&(raw, wanted)| matrix.apply(raw).distance(wanted)).fold(0.0, f32::max);
        Some((matrix, worst))
    }

    /// Reads six numbers with spaces between them, as a udev rule has them.
    pub fn from_udev(text: &str) -> Option<Self> {
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        let numbers: Vec<f32> = text.split_whitespace().map(number).collect::<Option<_>>()?;
        numbers.try_into().ok().map(Self)
    }
}

fn outer(column: DVec2, row: DVec2) -> DMat2 {
    DMat2::from_cols(column * row.x, column * row.y)
}

/// Whether points with this scatter matrix are at least a hundredth as wide as they are long.
fn covers_an_area(spread: DMat2) -> bool {
    spread.determinant() > 1e-4 * (spread.x_axis.x + spread.y_axis.y).powi(2)
}

impl Default for Calibration {
    fn default() -> Self {
        Self([1.0, 0.0, 0.0, 0.0, 1.0, 0.0])
    }
}

impl fmt::Display for Calibration {
    /// To five decimal places, which is a twentieth of a pixel at 4K.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let [a, b, c, d, e, f] = self.0.map(|entry| (f64::from(entry) * 1e5).round() / 1e5 + 0.0);
        write!(out, "[{a}, {b}, {c}, {d}, {e}, {f}]")
    }
}
