//! What is known of a video once its first frame has been decoded.

use serde::{Deserialize, Serialize};

use super::wire::remote;
use crate::resource::Transfer;
use crate::units::{Time, UVec2};

/// What a video is, and what decodes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClipInfo {
    /// Of its visible luma, before it is turned.
    #[serde(with = "remote::Size")]
    pub size: UVec2,
    /// A pixel's width over its height.
    pub pixel_aspect: f32,
    /// Clockwise, to show it upright.
    pub quarter_turns: u8,
    /// From its first frame to the end of its last, whatever the length of its sound. None for a stream.
    #[serde(with = "remote::maybe_time")]
    pub length: Option<Time>,
    /// Frames a second. Zero if it does not say.
    pub frame_rate: f32,
    /// Such as `h264`, `hevc`, `vp8`, `vp9` or `av1`.
    pub codec: String,
    /// Of a sample as it is coded. Frames always have 8.
    pub bit_depth: u8,
    /// Whether it is HDR, and which kind.
    #[serde(with = "remote::Light")]
    pub transfer: Transfer,
    /// Whether it has a sound track.
    pub has_sound: bool,
    /// GStreamer's name for the element.
    pub decoder: String,
    /// Whether that is a hardware decoder.
    pub is_hardware: bool,
}

impl ClipInfo {
    /// Whether the player can calculate with it.
    pub(super) fn is_sane(&self) -> bool {
        (self.size.min_element() > 0 && self.size.max_element() <= super::error::MAX_SIDE)
            && (self.pixel_aspect.is_normal() && self.pixel_aspect > 0.0)
            && (self.frame_rate.is_finite() && self.frame_rate >= 0.0)
            && self.quarter_turns < 4
            && self.length.is_none_or(|length| length > Time::ZERO)
    }
}
