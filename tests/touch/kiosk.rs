//! A small show whose state can be read, and ways to touch it.

use image::RgbImage;

use crate::recording::Recording;
use crate::sign::Sign;

/// Has `inspect` print each value of the state.
const PROBE: &str = "{ type: text, opacity: 0, font_size: 8, for_each: 'state | items', \
                     text: '§{{ item[0] }}={{ item[1] }}§' }";

/// A show of 400 by 300.
pub(crate) fn kiosk(items: &str) -> Sign {
    kiosk_with("state: {}", items)
}

pub(crate) fn kiosk_with(keys: &str, items: &str) -> Sign {
    Sign::new(&format!("{{ size: [400, 300], fallback: [], {keys}, items: [{items}, {PROBE}] }}"))
}

/// A red rect that counts its taps as `name`.
pub(crate) fn button(name: &str, keys: &str) -> String {
    format!("{{ type: rect, color: red, on_tap: {{ add: {{ {name}: 1 }} }}, {keys} }}")
}

pub(crate) fn taps(places: &[[i32; 2]]) -> String {
    places.iter().map(|[x, y]| format!(" --tap {x},{y}")).collect()
}

/// The state in what `inspect` has printed, as `a=1 b=2`. Blank values are left out.
pub(crate) fn state_in(printed: &str) -> String {
    let values = printed.lines().filter_map(|line| line.split('§').nth(1));
    let mut values: Vec<_> = values.filter(|value| !value.ends_with('=')).collect();
    values.sort_unstable();
    values.join(" ")
}

impl Sign {
    pub(crate) fn state(&self, options: &str) -> String {
        state_in(&self.stdout(&format!("inspect . {options}")))
    }

    /// The state once all has come to rest.
    pub(crate) fn tapped(&self, places: &[[i32; 2]]) -> String {
        self.state(&(taps(places) + " --at 5s"))
    }

    /// The options that play a recording until that millisecond.
    pub(crate) fn playing(&self, recording: &Recording, until: i32) -> String {
        std::fs::write(self.path(".evemu"), recording.to_string()).unwrap();
        format!("--input .evemu --at {until}ms")
    }

    pub(crate) fn after(&self, recording: &Recording, until: i32) -> String {
        self.state(&self.playing(recording, until))
    }

    pub(crate) fn look(&self, recording: &Recording, until: i32) -> RgbImage {
        self.render(&self.playing(recording, until))
    }
}

#[track_caller]
pub(crate) fn number(state: &str, key: &str) -> f64 {
    let value = state.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    value.and_then(|value| value.parse().ok()).unwrap_or_else(|| panic!("no number {key} in {state:?}"))
}

#[track_caller]
pub(crate) fn assert_near(got: f64, wanted: f64, tolerance: f64) {
    assert!((got - wanted).abs() <= tolerance, "{got} should be {wanted}");
}

#[track_caller]
pub(crate) fn assert_pixel(image: &RgbImage, [x, y]: [u32; 2], wanted: [u8; 3]) {
    let got = image[(x, y)].0;
    assert!(got.iter().zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= 2), "{got:?} should be {wanted:?}");
}

/// The left, top, width and height of all that has this colour.
pub(crate) fn extent(image: &RgbImage, color: [u8; 3]) -> Option<[u32; 4]> {
    let found = || image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == color);
    let (left, top) = (found().map(|at| at.0).min()?, found().map(|at| at.1).min()?);
    Some([left, top, found().map(|at| at.0).max()? + 1 - left, found().map(|at| at.1).max()? + 1 - top])
}

pub(crate) fn qr_text(image: &RgbImage) -> Option<String> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut prepared =
        rqrr::PreparedImage::prepare_from_greyscale(width, height, |x, y| image[(x as u32, y as u32)][1]);
    prepared.detect_grids().first()?.decode().ok().map(|(_, text)| text)
}

/// Where a point of a panel of that size lies in a picture that is turned clockwise on it.
pub(crate) fn in_picture([x, y]: [f64; 2], [width, height]: [f64; 2], rotation: u32) -> [f64; 2] {
    match rotation {
        0 => [x, y],
        90 => [y, width - x],
        180 => [width - x, height - y],
        _ => [height - y, x],
    }
}

pub(crate) const ROTATIONS: [u32; 4] = [0, 90, 180, 270];
