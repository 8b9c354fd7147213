//! Shows with video, against clips that FFmpeg makes.

#[allow(dead_code, reason = "shared with other tests")]
#[path = "../media_video/clips.rs"]
mod clips;
mod colors;
mod controls;
mod faults;
mod frames;
#[allow(dead_code, reason = "shared with other tests")]
#[path = "../player/sign.rs"]
mod sign;

use image::RgbImage;

use clips::*;
use sign::*;

const SIZE: [u32; 2] = [64, 48];

fn number(picture: &RgbImage) -> u32 {
    read_number(picture.dimensions().into(), |x, y| picture[(x, y)][1])
}

impl Sign {
    /// With a clip of so many frames at 25 a second, which show their numbers from `first` on.
    fn with_clip(self, name: &str, first: u32, frames: u32) -> Self {
        let codec = if name.ends_with("webm") { VP9 } else { H264 };
        numbered(
            &self.path(name),
            first + frames,
            &format!("-vf trim=start_frame={first},setpts=PTS-STARTPTS -r 25 {codec}"),
        );
        self
    }
}
