//! The order in which a board gives way.

use std::fmt;

use crate::units::UVec2;

const SCALED_SHORT_SIDE: u32 = 720;

/// How much has been given up. Each step keeps those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Nothing, with two screen buffers.
    #[default]
    Full,
    /// Photos take 16 bits a pixel.
    SixteenBit,
    /// The picture is drawn at 720p, and the display scales it up.
    Scaled,
    /// Frames come at every second vblank.
    HalfRate,
}

impl Quality {
    /// The next step down.
    pub fn lower(self) -> Option<Self> {
        [Self::SixteenBit, Self::Scaled, Self::HalfRate].into_iter().find(|&step| step > self)
    }

    /// The size at which to draw for a screen.
    pub fn drawn_size(self, screen: UVec2) -> UVec2 {
        let short = screen.min_element();
        if self < Self::Scaled || short <= SCALED_SHORT_SIDE {
            return screen;
        }
        // Some planes take only even sizes.
        (screen * SCALED_SHORT_SIDE / short + 1) / 2 * 2
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Full => "full quality",
            Self::SixteenBit => "16-bit photos",
            Self::Scaled => "16-bit photos and 720p",
            Self::HalfRate => "16-bit photos, 720p and half the frame rate",
        })
    }
}
