//! A screen's resolutions and timings, and which of them suits a sign.

use std::cmp::Reverse;
use std::fmt;

use drm::control::{ModeFlags, ModeTypeFlags};

use crate::units::{Time, UVec2};

/// In hertz, with room for 59.94 and for monitors' rounded clocks.
const SLOWEST: f64 = 49.5;
const FASTEST: f64 = 60.5;

/// One way in which a screen can be driven.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// In pixels.
    pub size: UVec2,
    /// The time from one vblank to the next.
    pub period: Time,
    /// Whether each vblank brings only every other line.
    pub interlaced: bool,
    /// Whether the screen asks for this one.
    pub preferred: bool,
    pub(super) timing: drm::control::Mode,
}

/// The mode that the settings ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModeWish {
    /// In pixels.
    pub size: UVec2,
    /// In hertz. Without one, the best for signage is taken.
    pub rate: Option<f64>,
    /// Whether it is an interlaced one.
    pub interlaced: bool,
}

/// What a board can draw.
#[derive(Clone, Copy, Debug)]
pub struct ModeLimit {
    /// A mode of any shape may have as many pixels as this one.
    pub largest: UVec2,
    /// The longest side of a target.
    pub longest_side: u32,
}

impl Mode {
    /// In hertz.
    pub fn rate(&self) -> f64 {
        self.period.secs().recip()
    }

    /// The best of `modes` for a sign: progressive, at 50 to 60 Hz, within `limit`, and the panel's own or like it.
    pub fn best(modes: &[Self], limit: ModeLimit) -> Option<Self> {
        let area = |mode: &Self| u64::from(mode.size.x) * u64::from(mode.size.y);
        let shape = |mode: &Self| mode.size.x as f32 / mode.size.y as f32;
        // A kernel that is guessing prefers none.
        let native = modes.iter().max_by_key(|mode| (mode.preferred, area(mode)))?;
        let largest = u64::from(limit.largest.element_product());
        modes.iter().copied().min_by_key(|mode| {
            let too_large = area(mode) > largest || mode.size.max_element() > limit.longest_side;
            // A TV stretches another shape, which is worse than somewhat fewer pixels.
            let worth = area(mode) * if (shape(mode) / shape(native) - 1.0).abs() < 0.03 { 3 } else { 1 };
            let faults = (mode.interlaced, mode.rate() < SLOWEST, too_large.then(|| area(mode)));
            (faults, area(mode) > area(native), Reverse(worth), mode.rate_rank())
        })
    }

    /// Among modes of one size, the least is the best.
    fn rate_rank(&self) -> (bool, bool, u64) {
        (!(SLOWEST..=FASTEST).contains(&self.rate()), !self.preferred, self.millihertz_from(60.0))
    }

    fn millihertz_from(&self, rate: f64) -> u64 {
        ((self.rate() - rate).abs() * 1e3) as u64
    }
}

impl ModeWish {
    /// The one of `modes` that is meant, if there is one.
    pub fn find(&self, modes: &[Mode]) -> Option<Mode> {
        let alike = modes.iter().copied().filter(|mode| (mode.size, mode.interlaced) == (self.size, self.interlaced));
        let Some(rate) = self.rate else { return alike.min_by_key(Mode::rate_rank) };
        alike.filter(|mode| mode.millihertz_from(rate) < 600).min_by_key(|mode| mode.millihertz_from(rate))
    }
}

/// Equal modes look the same on the screen, whichever it prefers.
impl PartialEq for Mode {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.period, self.interlaced) == (other.size, other.period, other.interlaced)
    }
}

impl From<drm::control::Mode> for Mode {
    fn from(mode: drm::control::Mode) -> Self {
        let (width, height) = mode.size();
        let interlaced = mode.flags().contains(ModeFlags::INTERLACE);
        // `vrefresh` is rounded to whole hertz, and cannot tell 59.94 from 60.
        let scans = mode.vscan().max(1) as f64 * if mode.flags().contains(ModeFlags::DBLSCAN) { 2.0 } else { 1.0 };
        let pixels = mode.hsync().2 as f64 * mode.vsync().2 as f64 * scans / if interlaced { 2.0 } else { 1.0 };
        let seconds = pixels / (mode.clock() as f64 * 1000.0);
        Self {
            size: UVec2::new(width.into(), height.into()),
            // Panels on SPI have no timing, and report a clock of 1 kHz.
            period: Time::from_secs(if (1e-3..=1.0).contains(&seconds) { seconds } else { 1.0 / 60.0 }),
            interlaced,
            preferred: mode.mode_type().contains(ModeTypeFlags::PREFERRED),
            timing: mode,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} at {:.2} Hz",
            ModeWish { size: self.size, rate: None, interlaced: self.interlaced },
            self.rate()
        )
    }
}

impl fmt::Display for ModeWish {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}{}", self.size.x, self.size.y, if self.interlaced { "i" } else { "" })?;
        self.rate.map_or(Ok(()), |rate| write!(out, "@{rate}"))
    }
}

#[cfg(test)]
pub(crate) mod tests;
