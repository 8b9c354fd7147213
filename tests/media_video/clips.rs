//! Clips that FFmpeg makes, each frame of which shows its own number.
//!
//! The picture is a grid of four by three cells. Each is white or black for one bit, the lowest at the top left.

use std::path::{Path, PathBuf};
use std::process::Command;

const COLUMNS: u32 = 4;
const ROWS: u32 = 3;

pub(crate) const H264: &str = "-c:v libx264 -preset veryfast -bf 2 -g 25";
pub(crate) const HEVC: &str = "-c:v libx265 -preset ultrafast -x265-params log-level=none";
pub(crate) const VP8: &str = "-c:v libvpx -deadline realtime";
pub(crate) const VP9: &str = "-c:v libvpx-vp9 -deadline realtime";
pub(crate) const AV1: &str = "-c:v libaom-av1 -cpu-used 8 -usage realtime";

/// Runs FFmpeg with `arguments`, which are split at spaces, to make `path`.
pub(crate) fn ffmpeg(arguments: &str, path: &Path) -> PathBuf {
    let mut command = Command::new("ffmpeg");
    let output = command.args(["-nostdin", "-y", "-v", "error"]).args(arguments.split_whitespace()).arg(path).output();
    let output = output.expect("the tests need ffmpeg");
    assert!(output.status.success(), "ffmpeg {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    path.to_owned()
}

/// 64 by 48, at 25 frames a second. `options` may add further inputs before those of the output.
pub(crate) fn numbered(path: &Path, frames: u32, options: &str) -> PathBuf {
    numbered_at(path, frames, "25", options)
}

/// The same at another `rate`, such as `30000/1001`.
pub(crate) fn numbered_at(path: &Path, frames: u32, rate: &str, options: &str) -> PathBuf {
    let bit = format!("mod(floor(N/pow(2,X+{COLUMNS}*Y)),2)");
    let cells = format!("nullsrc=s={COLUMNS}x{ROWS}:r={rate},format=yuv444p,geq=lum='16+219*{bit}':cb=128:cr=128");
    let picture = format!("{cells},trim=end_frame={frames},scale=64:48:flags=neighbor,format=yuv420p");
    ffmpeg(&format!("-f lavfi -i {picture} {options}"), path)
}

/// The number in an upright picture of `size`, given the brightness of a pixel.
pub(crate) fn read_number([width, height]: [u32; 2], brightness: impl Fn(u32, u32) -> u8) -> u32 {
    let middle = |index: u32, count: u32, side: u32| (2 * index + 1) * side / (2 * count);
    let is_set =
        |bit: &u32| brightness(middle(bit % COLUMNS, COLUMNS, width), middle(bit / COLUMNS, ROWS, height)) > 128;
    (0..COLUMNS * ROWS).filter(is_set).map(|bit| 1 << bit).sum()
}
