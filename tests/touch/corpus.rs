//! Recordings of real panels, at each rotation. Places and times were read off the raw events.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::kiosk::{ROTATIONS, in_picture, qr_text};
use crate::sign::Sign;

struct Panel {
    name: &'static str,
    /// The number of values on each axis.
    axes: [f64; 2],
    pixels: [f64; 2],
}

const ATMEL: Panel = Panel { name: "Atmel-maXTouch-Touchscreen", axes: [800.0, 480.0], pixels: [800.0, 480.0] };
const N_TRIG: Panel = Panel { name: "N-Trig-MultiTouch", axes: [9601.0, 7201.0], pixels: [640.0, 480.0] };
const QUANTA: Panel = Panel { name: "QUANTA-OpticalTouchScreen", axes: [1921.0, 1081.0], pixels: [864.0, 486.0] };

/// With a place or a distance in the panel's own units. A swipe's way is as the panel lies.
#[derive(Clone, Copy, Debug)]
enum Gesture {
    Tap(i32, i32),
    Long(i32, i32),
    Swipe(usize),
    /// The sum of all steps.
    Drag(i32, i32),
    /// The product of all steps.
    Pinch(f64),
}
use Gesture::{Drag, Long, Pinch, Swipe, Tap};

const WAYS: [&str; 4] = ["up", "right", "down", "left"];
const RIGHT: usize = 1;
const DOWN: usize = 2;

/// Keys with which an item logs a kind of gesture.
fn listener(kind: &str) -> String {
    let log = |entry: &str| format!("{{ set: {{ log: '{{{{ state.log ~ {entry} ~ \";\" }}}}' }} }}");
    let place = log(&format!("\"{kind} \" ~ event.x | round(1) ~ \" \" ~ event.y | round(1)"));
    match kind {
        "tap" => format!("on_tap: {place}"),
        "long" => format!("on_long_press: {place}"),
        "swipe" => {
            format!("on_swipe: {{ {} }}", WAYS.map(|way| format!("{way}: {}", log(&format!("\"{way}\"")))).join(", "))
        }
        "drag" => "on_drag: { add: { dx: '{{ event.dx }}', dy: '{{ event.dy }}' } }".into(),
        _ => "on_pinch: { set: { scale: '{{ state.scale | default(1) * event.scale }}' } }".into(),
    }
}

/// The screen is one item that listens for those `kinds`, and it shows what it has heard as a QR code.
fn check(panel: &Panel, recording: &str, kinds: &str, expected: &[Gesture]) {
    let Some(corpus) = std::env::var_os("PLACARD_CORPUS") else {
        return eprintln!("skipped: PLACARD_CORPUS does not name a folder of sample files");
    };
    let read = |end: &str| fs::read_to_string(Path::new(&corpus).join(format!("touch/{}.{end}", panel.name))).unwrap();
    let keys = kinds.split(' ').map(listener).collect::<Vec<_>>().join(", ");
    let [width, height] = panel.pixels;
    for rotation in ROTATIONS {
        let size = if rotation % 180 == 0 { [width, height] } else { [height, width] };
        let show = format!(
            "{{ size: {size:?}, state: {{ log: '' }}, items: [
                {{ type: qr, anchor: center, text: '{{{{ state | tojson }}}}' }}, {{ type: group, {keys} }}] }}"
        );
        let sign = Sign::new(&show).with_file(".evemu", read("desc") + &read(recording));
        let picture = sign.render(&format!("--size {width}x{height} --rotate {rotation} --input .evemu --at 15s"));
        let state: Value = serde_json::from_str(&qr_text(&picture).unwrap()).unwrap();
        let context = format!("{recording} at {rotation} degrees gave {state}, for {expected:?}");

        let place = |x: i32, y: i32| {
            let at = [f64::from(x) / panel.axes[0] * width, f64::from(y) / panel.axes[1] * height];
            in_picture(at, panel.pixels, rotation)
        };
        let is_near = |got: [f64; 2], wanted: [f64; 2]| (got[0] - wanted[0]).hypot(got[1] - wanted[1]) < 1.5;
        let value = |key: &str| state[key].as_f64().unwrap_or_else(|| panic!("{context}"));
        let mut log = state["log"].as_str().unwrap().split_terminator(';');
        for gesture in expected {
            let is_right = match *gesture {
                Tap(x, y) | Long(x, y) => log.next().is_some_and(|entry| {
                    let words: Vec<_> = entry.split(' ').collect();
                    words[0] == if matches!(gesture, Tap(..)) { "tap" } else { "long" }
                        && is_near([1, 2].map(|at| words[at].parse().unwrap()), place(x, y))
                }),
                Swipe(way) => log.next() == Some(WAYS[(way + 4 - rotation as usize / 90) % 4]),
                Drag(x, y) => is_near([value("dx"), value("dy")], [0, 1].map(|at| place(x, y)[at] - place(0, 0)[at])),
                Pinch(scale) => (value("scale") - scale).abs() < 0.004,
            };
            assert!(is_right, "{gesture:?} is missing: {context}");
        }
        assert_eq!(log.next(), None, "{context}");
        assert_eq!(state["dx"].is_number(), expected.iter().any(|it| matches!(it, Drag(..))), "{context}");
        assert_eq!(state["scale"].is_number(), expected.iter().any(|it| matches!(it, Pinch(_))), "{context}");
    }
}

#[test]
fn nine_fast_taps() {
    let xs = [340, 354, 357, 364, 364, 345, 349, 349, 373];
    let ys = [242, 228, 239, 255, 251, 251, 250, 264, 252];
    let taps: Vec<_> = xs.into_iter().zip(ys).map(|(x, y)| Tap(x, y)).collect();
    check(&ATMEL, "1-finger-fast-taps.events", "tap long swipe drag pinch", &taps);
}

/// From 361,379 up by 290, and back to 382,393.
#[test]
fn a_drag_that_comes_back_is_no_tap_and_no_swipe() {
    check(&ATMEL, "1-finger-drag-up-down.events", "tap long drag pinch", &[Drag(21, 14)]);
    check(&ATMEL, "1-finger-drag-up-down.events", "tap long", &[]);
    check(&ATMEL, "1-finger-drag-up-down.events", "tap swipe", &[]);
}

/// Both rest for about 0.8 s, and stray by under 3%: the first from 539,167 to 538,176, and the other from
/// 222,306 to 224,312.
#[test]
fn two_resting_fingers_on_one_item_count_once() {
    check(&ATMEL, "2-fingers-touch-release.events", "tap", &[Tap(539, 167)]);
    check(&ATMEL, "2-fingers-touch-release.events", "tap long", &[Long(539, 167)]);
    check(&ATMEL, "2-fingers-touch-release.events", "pinch", &[Pinch(314f64.hypot(136.0) / 317f64.hypot(139.0))]);
}

/// The first goes from 415,107 to 421,287.
#[test]
fn four_fingers_down_are_one_swipe_or_one_drag() {
    check(&ATMEL, "4-finger-drag-down.events", "tap long swipe", &[Swipe(DOWN)]);
    check(&ATMEL, "4-finger-drag-down.events", "tap long drag", &[Drag(6, 180)]);
}

/// From 205,183 to 9369,6967.
#[test]
fn a_diagonal_goes_further_right_than_down() {
    check(&N_TRIG, "1-finger-drag-NW-SE.events", "tap long drag pinch", &[Drag(9164, 6784)]);
    check(&N_TRIG, "1-finger-drag-NW-SE.events", "tap long swipe", &[Swipe(RIGHT)]);
}

/// The first rests within 20 units of 1588,6097 for 1.9 s. The second comes after 1.3 s, and stays for 1.7 s.
#[test]
fn a_finger_that_stays_is_a_long_press() {
    check(&N_TRIG, "2-fingers-touch-release.events", "tap long", &[Long(1588, 6097)]);
}

/// Of its nine strokes the third is a tap, and the fourth rests for over half a second before it moves. The sixth and
/// seventh go less than 10%, and the last goes right by 105, which is 9.7%, and slowly.
#[test]
fn a_session_on_an_optical_panel() {
    let swipes = [Swipe(DOWN), Swipe(DOWN), Tap(1051, 588), Swipe(DOWN), Swipe(DOWN), Swipe(RIGHT)];
    check(&QUANTA, "events", "tap swipe", &swipes);
    let (xs, ys) = ([105, -3, 1, -44, -26, -11, 292, 105], [174, 227, 132, 173, 40, 60, 7, 0]);
    check(&QUANTA, "events", "tap drag", &[Tap(1051, 588), Drag(xs.iter().sum(), ys.iter().sum())]);
}

/// In half a second the fourth, sixth and seventh strokes stray by 0, 3.3% and 1.1%, and the others by over 9%.
#[test]
fn strokes_that_start_slowly_are_long_presses_where_nothing_drags() {
    check(&QUANTA, "events", "tap long", &[Tap(1051, 588), Long(663, 609), Long(561, 384), Long(127, 444)]);
}

/// The panel reports it as any other contact: from 1041,448 to 1146,448.
#[test]
fn a_hover_that_looks_like_a_contact_drags() {
    check(&QUANTA, "touch-hover.events", "tap long drag", &[Drag(105, 0)]);
    check(&QUANTA, "touch-hover.events", "tap long", &[]);
}

/// From 127,444 to 116,504, which is 5.6%.
#[test]
fn a_short_slide_is_too_long_for_a_tap_and_too_short_for_a_swipe() {
    check(&QUANTA, "touch-on-left.events", "tap drag", &[Drag(-11, 60)]);
    check(&QUANTA, "touch-on-left.events", "tap swipe", &[]);
}
