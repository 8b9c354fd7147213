//! Maps that two fingers enlarge.

use crate::kiosk::{extent, kiosk_with};
use crate::recording::{Recording, mouse, stroke};
use crate::sign::{RED, Sign};

const WHOLE: [u32; 4] = [180, 130, 20, 20];

fn map(keys: &str) -> Sign {
    kiosk_with(
        "idle: 20s",
        &format!(
            "{{ type: zoom, items: [{{ type: rect, color: blue }}, {{ type: rect, color: red, x: 180, y: 130, width: 20,
                height: 20, pressed: none, on_tap: {{ add: {{ n: 1 }} }} }}], {keys} }}"
        ),
    )
}

/// About the middle of the screen, from one distance between the fingers to another.
fn pinch(from: i32, to: i32) -> Recording {
    let path = |side: i32| [(0, from), (50, from), (450, to), (800, to)].map(|(at, by)| [at, 200 + side * by / 2, 150]);
    stroke(&path(-1)).stroke(&path(1))
}

#[track_caller]
fn assert_mark(sign: &Sign, recording: &Recording, time: i32, wanted: [u32; 4]) {
    let got = extent(&sign.look(recording, time), RED).unwrap();
    assert!(got.iter().zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= 2), "{got:?} should be {wanted:?}");
}

#[test]
fn it_grows_about_the_fingers_until_the_idle_reset() {
    for (time, wanted) in [(700, [140, 90, 60, 60]), (3000, [140, 90, 60, 60]), (25_000, WHOLE)] {
        assert_mark(&map(""), &pinch(80, 240), time, wanted);
    }
}

#[test]
fn it_comes_to_rest_within_its_limits() {
    assert_mark(&map("max_zoom: 2"), &pinch(40, 360), 3000, [160, 110, 40, 40]);
    assert_mark(&map(""), &pinch(240, 80), 3000, WHOLE);
    assert_mark(&map(""), &stroke(&[[0, 50, 50], [200, 150, 150]]), 3000, WHOLE);
}

#[test]
fn one_finger_then_moves_it_up_to_its_edge() {
    let far = pinch(80, 160).stroke(&[[1000, 10, 10], [1300, 390, 290], [1600, 390, 290]]);
    assert_mark(&map(""), &far, 4000, [360, 260, 40, 40]);
}

#[test]
fn a_tap_finds_what_is_enlarged() {
    assert_eq!(map("").after(&pinch(80, 240).tap(2000, [145, 95]).tap(2200, [130, 95]), 3000), "n=1");
}

#[test]
fn a_wheel_enlarges_it() {
    let spun = mouse().motion(0, [-5000, -5000]).wheel(100, 50);
    // About the top left corner. The cursor is there, and hides nothing.
    assert_mark(&map("max_zoom: 1.5"), &spun, 2000, [270, 195, 30, 30]);
}

#[test]
fn text_is_sharp_again_when_the_fingers_let_go() {
    let text = |size| format!("{{ type: text, text: Gate, anchor: center, font_size: {size} }}");
    let blurred = |image: image::RgbImage| image.pixels().filter(|pixel| (30..225).contains(&pixel[0])).count();
    let enlarged = kiosk_with("state: {}", &format!("{{ type: zoom, items: [{}] }}", text(20)));
    let (got, wanted) =
        (blurred(enlarged.look(&pinch(60, 240), 3000)), blurred(kiosk_with("state: {}", &text(80)).render("")));
    // Merely enlarged, its edges would be four times as wide.
    assert!(got > 0 && got < wanted * 5 / 2, "{got} pixels are grey, against {wanted}");
}
