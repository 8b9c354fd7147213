//! What the screen should show, and how far it is from that.

use std::process::Command;

use image::RgbImage;

use crate::screen::{HEIGHT, WIDTH};
use crate::{PLACARD, in_checkout};

/// Two GPUs may round a blend or a filter differently, by this many levels of 255.
const ROUNDING: u8 = 4;

/// One of the test shows, as `placard render` draws it on the host.
pub(crate) fn rendered(show: &str, at: &str) -> RgbImage {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let mut render = Command::new(PLACARD);
    render.arg("render").arg(in_checkout("tests/boards/shows").join(show));
    render.args(["--size", &format!("{WIDTH}x{HEIGHT}"), "--at", at, "-o"]).arg(file.path());
    assert!(render.status().unwrap().success());
    image::open(file.path()).unwrap().into_rgb8()
}

pub(crate) fn differing_pixels(one: &RgbImage, other: &RgbImage) -> usize {
    assert_eq!(one.dimensions(), other.dimensions());
    let pairs = one.pixels().zip(other.pixels());
    pairs.filter(|(one, other)| one.0.iter().zip(other.0).any(|(a, b)| a.abs_diff(b) > ROUNDING)).count()
}
