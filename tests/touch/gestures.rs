//! Gestures and the pressed look. On this screen a drag starts at 4.5 pixels, a tap strays 12, and a swipe goes 30.

use crate::kiosk::{assert_near, assert_pixel, button, extent, kiosk, kiosk_with, number};
use crate::recording::{panel, stroke};
use crate::sign::{BLUE, RED};

const PRESSED: [u8; 3] = [179, 0, 0];
const LONG: &str = "on_long_press: { add: { long: 1 } }";
const SWIPES: &str = "on_swipe: { left: { add: { left: 1 } }, right: { add: { right: 1 } }, \
                      up: { add: { up: 1 } }, down: { add: { down: 1 } } }";
const DRAG: &str = "on_drag: { add: { dx: '{{ event.dx }}', dy: '{{ event.dy }}' } }";

#[test]
fn a_tap_comes_when_the_finger_lifts_and_may_stray() {
    let sign = kiosk(&button("n", ""));
    let slow = panel().hold([0, 2000], [50, 50]);
    assert_eq!([1900, 2100].map(|time| sign.after(&slow, time)), ["", "n=1"]);
    assert_eq!(sign.after(&stroke(&[[0, 50, 50], [100, 60, 50]]), 500), "n=1");
    assert_eq!(sign.after(&stroke(&[[0, 50, 50], [100, 65, 50]]), 500), "");
}

#[test]
fn a_long_press_takes_half_a_second_and_is_no_tap() {
    let (sign, held) = (kiosk(&button("tap", LONG)), panel().hold([0, 2000], [50, 50]));
    assert_eq!([480, 520, 3000].map(|time| sign.after(&held, time)), ["", "long=1", "long=1"]);
    assert_eq!(sign.after(&panel().hold([0, 450], [50, 50]), 1000), "tap=1");
}

#[test]
fn lost_events_cancel_a_press() {
    let (sign, lost) = (kiosk(&button("tap", LONG)), panel().hold([0, 900], [50, 50]).overflow(100));
    assert_pixel(&sign.look(&lost, 300), [50, 50], RED);
    assert_eq!(sign.after(&lost.tap(1000, [50, 50]), 2000), "tap=1");
}

#[test]
fn swipes_go_four_ways() {
    let sign = kiosk(&button("tap", SWIPES));
    for (way, x, y) in [("left", 140, 160), ("right", 260, 140), ("up", 210, 90), ("down", 190, 210)] {
        assert_eq!(sign.after(&stroke(&[[0, 200, 150], [600, x, y]]), 1000), format!("{way}=1"));
    }
}

#[test]
fn a_short_swipe_must_be_quick() {
    let sign = kiosk(&button("tap", SWIPES));
    assert_eq!(sign.after(&stroke(&[[0, 200, 150], [40, 225, 150]]), 2000), "right=1");
    assert_eq!(sign.after(&stroke(&[[0, 200, 150], [1000, 225, 150]]), 2000), "");
}

#[test]
fn a_swipe_is_to_the_items_own_side() {
    let sign = kiosk(&button("tap", &format!("rotation: 90, {SWIPES}")));
    assert_eq!(sign.after(&stroke(&[[0, 200, 100], [200, 200, 200]]), 500), "right=1");
}

#[test]
fn a_swipe_that_an_item_does_not_take_goes_to_its_parent() {
    let child = "{ type: rect, on_swipe: { left: { add: { child: 1 } } } }";
    let sign = kiosk(&format!("{{ type: group, {SWIPES}, items: [{child}] }}"));
    let both = stroke(&[[0, 200, 150], [200, 100, 150]]).stroke(&[[300, 200, 150], [500, 300, 150]]);
    assert_eq!(sign.after(&both, 900), "child=1 right=1");
}

#[test]
fn a_dragged_item_stays_under_the_finger() {
    let sign = kiosk_with(
        "state: { dx: 0, dy: 0 }",
        &button("tap", &format!("x: '{{{{ state.dx }}}}', y: '{{{{ state.dy }}}}', width: 40, height: 40, {DRAG}")),
    );
    let drag = stroke(&[[0, 20, 20], [500, 220, 120], [900, 220, 120]]);
    assert_eq!(extent(&sign.look(&drag, 700), RED), Some([200, 100, 40, 40]));
    assert!(!sign.after(&drag, 1000).contains("tap"));
}

#[test]
fn a_drags_steps_are_in_the_parents_units() {
    let sign =
        kiosk(&format!("{{ type: group, scale: 2, rotation: 90, items: [{{ type: rect, scale: 3, {DRAG} }}] }}"));
    let state = sign.after(&stroke(&[[0, 200, 100], [200, 240, 200]]), 500);
    assert_near(number(&state, "dx"), 50.0, 0.1);
    assert_near(number(&state, "dy"), -20.0, 0.1);
}

#[test]
fn a_pinch_has_a_scale_and_a_middle() {
    let keys = "on_pinch: { set: { scale: '{{ state.scale * event.scale }}', x: '{{ event.x }}' } }";
    let sign = kiosk_with("state: { scale: 1 }", &button("tap", keys));
    let pinch = stroke(&[[0, 180, 150], [50, 180, 150], [350, 100, 150], [400, 100, 150]]);
    let state = sign.after(&pinch.stroke(&[[20, 220, 150], [50, 220, 150], [350, 260, 150], [420, 260, 150]]), 900);
    assert_near(number(&state, "scale"), 4.0, 0.01);
    assert_near(number(&state, "x"), 180.0, 1.0);
    assert!(!state.contains("tap"), "{state}");
}

#[test]
fn the_pressed_look_comes_at_once_and_goes() {
    let (sign, held) = (kiosk(&button("n", "")), panel().hold([100, 900], [50, 50]));
    assert_pixel(&sign.look(&held, 101), [9, 9], PRESSED);
    assert_pixel(&sign.look(&held, 1300), [9, 9], RED);
    assert_pixel(&sign.look(&stroke(&[[0, 50, 50], [100, 90, 50], [900, 90, 50]]), 500), [9, 9], RED);
    assert_pixel(&kiosk(&button("n", "pressed: none")).look(&held, 500), [9, 9], RED);
}

#[test]
fn a_pressed_look_of_ones_own() {
    let sign = kiosk(&button("n", "width: 100, height: 100, pressed: { color: blue, scale: 0.5 }"));
    // The finger is on a part that shrinks away.
    let held = panel().hold([0, 900], [5, 5]);
    assert_eq!(extent(&sign.look(&held, 500), BLUE), Some([25, 25, 50, 50]));
    assert_eq!(sign.after(&held, 1000), "n=1");
}

#[test]
fn in_a_list_the_pressed_look_waits() {
    let sign = kiosk(&format!("{{ type: scroll, items: [{}] }}", button("n", "for_each: range(20), height: 50")));
    let held = panel().hold([0, 900], [50, 75]);
    assert_pixel(&sign.look(&held, 50), [9, 75], RED);
    assert_pixel(&sign.look(&held, 90), [9, 75], PRESSED);
    assert_pixel(&sign.look(&held, 90), [9, 25], RED);
}

#[test]
fn two_fingers_press_two_buttons_but_one_button_once() {
    let sign = kiosk(&[button("a", "width: 200"), button("b", "x: 200, width: 200")].join(","));
    let both = panel().hold([0, 300], [50, 50]).hold([100, 400], [250, 50]);
    let picture = sign.look(&both, 200);
    assert_pixel(&picture, [9, 9], PRESSED);
    assert_pixel(&picture, [390, 9], PRESSED);
    assert_eq!(sign.after(&both, 900), "a=1 b=1");
    assert_eq!(sign.after(&panel().hold([0, 300], [50, 50]).hold([100, 400], [150, 50]), 900), "a=1");
}

#[test]
fn a_button_that_goes_away_under_a_finger_is_not_tapped() {
    let first = button("a", "width: 200, visible: '{{ not state.b }}'");
    let sign = kiosk_with("state: { b: 0 }", &[button("under", ""), first, button("b", "x: 200")].join(","));
    assert_eq!(sign.after(&panel().hold([0, 400], [50, 50]).tap(100, [250, 50]), 900), "b=1");
}
