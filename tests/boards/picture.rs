//! What the screen should show, and how far it is from that.

use std::process::Command;

use image::{Rgb, RgbImage};

use crate::screen::{HEIGHT, WIDTH};
use crate::{PLACARD, in_checkout};

/// Two GPUs may round a blend or a filter differently, by this many levels of 255.
const ROUNDING: u8 = 4;

/// The square that moves in the test shows. Nothing else has its colour.
pub(crate) const SQUARE: Rgb<u8> = Rgb([255, 0, 255]);

/// One of the test shows, as `placard render` draws it on the host.
pub(crate) fn rendered(show: &str, at: &str) -> RgbImage {
    rendered_with(show, (WIDTH, HEIGHT), &["--at", at])
}

pub(crate) fn rendered_with(show: &str, (width, height): (u32, u32), options: &[&str]) -> RgbImage {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let mut render = Command::new(PLACARD);
    render.arg("render").arg(in_checkout("tests/boards/shows").join(show));
    render.args(options).args(["--size", &format!("{width}x{height}"), "-o"]).arg(file.path());
    assert!(render.status().unwrap().success());
    image::open(file.path()).unwrap().into_rgb8()
}

pub(crate) fn differing_pixels(one: &RgbImage, other: &RgbImage) -> usize {
    assert_eq!(one.dimensions(), other.dimensions());
    let pairs = one.pixels().zip(other.pixels());
    pairs.filter(|(one, other)| one.0.iter().zip(other.0).any(|(a, b)| a.abs_diff(b) > ROUNDING)).count()
}
