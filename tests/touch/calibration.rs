//! `placard calibrate`, with panels that are fitted wrongly.

use crate::kiosk::{assert_near, in_picture, kiosk, number};
use crate::recording::{Recording, panel_of};
use crate::sign::Sign;

/// In fractions of the picture, in the order in which they come.
const RINGS: [[f64; 2]; 5] = [[0.125, 0.125], [0.875, 0.125], [0.875, 0.875], [0.125, 0.875], [0.5, 0.5]];

/// What a panel reports for a point of the screen.
type Fitting = fn([f64; 2]) -> [f64; 2];
const MIRRORED: Fitting = |[x, y]| [1.0 - x, y];
const SKEWED: Fitting = |[x, y]| [0.1 + 0.8 * y + 0.05 * x, 0.9 - 0.75 * x + 0.04 * y];

fn tapping(places: &[[f64; 2]], fitting: Fitting, rotation: u32) -> Recording {
    (0..).zip(places).fold(panel_of([4096; 2]), |recording, (index, &at)| {
        let on_screen = in_picture(at, [1.0; 2], (360 - rotation) % 360);
        recording.tap(index * 100, fitting(on_screen).map(|value| (value * 4096.0).round() as i32))
    })
}

fn calibrate(sign: &Sign, recording: &Recording, options: &str) -> Option<String> {
    std::fs::write(sign.path(".rings"), recording.to_string()).unwrap();
    let output = sign.run(&format!("calibrate --headless --input .rings {options}"));
    let printed = String::from_utf8(output.stdout).unwrap();
    let line = printed.lines().find(|line| line.starts_with("touch:")).map(str::to_owned);
    assert_eq!(output.status.success(), line.is_some(), "{printed}");
    line
}

#[test]
fn the_printed_line_makes_touches_land_right() {
    for (fitting, rotation) in [(MIRRORED, 0), (SKEWED, 0), (SKEWED, 90), (MIRRORED, 180), (SKEWED, 270)] {
        let size = if rotation % 180 == 0 { "400x300" } else { "300x400" };
        // A calibration that is already there must not count.
        let sign = kiosk("{ type: rect, on_tap: { set: { x: '{{ event.x }}', y: '{{ event.y }}' } } }")
            .with_file("old.yaml", format!("rotation: {rotation}\ntouch: {{ calibration: [0, 1, 0, 1, 0, 0] }}"));
        let options = format!("--config old.yaml --size {size} --for 5s");
        let line = calibrate(&sign, &tapping(&RINGS, fitting, rotation), &options).unwrap();
        let sign = sign.with_file("new.yaml", format!("rotation: {rotation}\n{line}"));
        let playing = sign.playing(&tapping(&[[0.3, 0.8]], fitting, rotation), 500);
        let state = sign.state(&format!("--config new.yaml --size {size} {playing}"));
        assert_near(number(&state, "x"), 120.0, 1.0);
        assert_near(number(&state, "y"), 240.0, 1.0);
    }
}

#[test]
fn taps_that_do_not_agree_are_asked_for_again() {
    let mut slipped = RINGS;
    slipped[4] = [0.7, 0.5];
    let sign = Sign::empty();
    assert_eq!(calibrate(&sign, &tapping(&slipped, MIRRORED, 0), "--size 400x300 --for 1s"), None);
    let line = calibrate(&sign, &tapping(&[slipped, RINGS].concat(), MIRRORED, 0), "--size 400x300 --for 5s");
    assert!(line.as_ref().unwrap().contains("[-1, 0, 1, 0, 1, 0]"), "{line:?}");
}
