//! A screen's resolutions and timings.

use std::fmt;

use drm::control::{Mode, ModeFlags, ModeTypeFlags};

use crate::units::{Time, UVec2};

/// One way in which a screen can be driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeReport {
    /// In pixels.
    pub size: UVec2,
    /// The time from one vblank to the next.
    pub period: Time,
    /// Whether each vblank brings only every other line.
    pub interlaced: bool,
    /// Whether the screen asks for this one.
    pub preferred: bool,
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

impl From<Mode> for ModeReport {
    fn from(mode: Mode) -> Self {
        let (width, height) = mode.size();
        let interlaced = mode.flags().contains(ModeFlags::INTERLACE);
        // `vrefresh` is rounded to whole hertz, and cannot tell 59.94 from 60.
        let scans = mode.vscan().max(1) as f64 * if mode.flags().contains(ModeFlags::DBLSCAN) { 2.0 } else { 1.0 };
        let pixels = mode.hsync().2 as f64 * mode.vsync().2 as f64 * scans / if interlaced { 2.0 } else { 1.0 };
        Self {
            size: UVec2::new(width.into(), height.into()),
            period: Time::from_secs(pixels / (mode.clock() as f64 * 1000.0)),
            interlaced,
            preferred: mode.mode_type().contains(ModeTypeFlags::PREFERRED),
        }
    }
}

impl fmt::Display for ModeReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scan = if self.interlaced { "i" } else { "" };
        write!(out, "{}x{}{scan} at {:.2} Hz", self.size.x, self.size.y, self.period.secs().recip())
    }
}

/// The screen's preferred mode, unless that is interlaced and another is not. The kernel lists the largest first.
pub(super) fn choose(modes: &[Mode]) -> Option<Mode> {
    modes.iter().copied().min_by_key(|&mode| {
        let mode = ModeReport::from(mode);
        (mode.interlaced, !mode.preferred)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1080 lines with television timing.
    fn full_hd(clock: u32, flags: ModeFlags, kind: ModeTypeFlags) -> Mode {
        let (flags, type_) = (flags.bits(), kind.bits());
        let (hdisplay, vdisplay, htotal, vtotal) = (1920, 1080, 2200, 1125);
        drm_ffi::drm_mode_modeinfo { clock, hdisplay, vdisplay, htotal, vtotal, flags, type_, ..Default::default() }
            .into()
    }

    #[test]
    fn rates_are_those_of_the_television_standards() {
        let name = |clock, flags| ModeReport::from(full_hd(clock, flags, ModeTypeFlags::DRIVER)).to_string();
        assert_eq!(name(148_500, ModeFlags::empty()), "1920x1080 at 60.00 Hz");
        assert_eq!(name(148_352, ModeFlags::empty()), "1920x1080 at 59.94 Hz");
        assert_eq!(name(74_250, ModeFlags::INTERLACE), "1920x1080i at 60.00 Hz");
    }

    #[test]
    fn the_preferred_mode_wins_unless_it_is_interlaced() {
        let plain = full_hd(148_500, ModeFlags::empty(), ModeTypeFlags::DRIVER);
        let preferred = full_hd(148_352, ModeFlags::empty(), ModeTypeFlags::PREFERRED);
        let interlaced = full_hd(74_250, ModeFlags::INTERLACE, ModeTypeFlags::PREFERRED);
        assert_eq!(choose(&[plain, preferred]), Some(preferred));
        assert_eq!(choose(&[interlaced, plain]), Some(plain));
        assert_eq!(choose(&[interlaced]), Some(interlaced));
        assert_eq!(choose(&[]), None);
    }
}
