//! Sliders.

use crate::kiosk::{assert_near, extent, kiosk, kiosk_with, number, qr_text};
use crate::recording::{panel, stroke};
use crate::sign::{RED, Sign};

fn slider(keys: &str) -> Sign {
    kiosk(&format!("{{ type: slider, anchor: center, width: 200, color: red, bind: v, {keys} }}"))
}

#[test]
fn a_tap_sets_it_within_its_range() {
    let sign = slider("min: 10, max: 30");
    assert_eq!([101, 298].map(|x| number(&sign.tapped(&[[x, 150]]), "v")), [10.0, 30.0]);
    assert_near(number(&sign.tapped(&[[200, 150]]), "v"), 20.0, 0.1);
}

#[test]
fn its_thumb_is_under_the_finger() {
    let path = stroke(&[[0, 125, 150], [300, 240, 20], [900, 240, 20]]);
    let picture = slider("").look(&path, 600);
    // Above the track there is only the thumb.
    let [left, _, width, _] = extent(&image::imageops::crop_imm(&picture, 0, 0, 400, 140).to_image(), RED).unwrap();
    assert_near(f64::from(left) + f64::from(width) / 2.0, 240.0, 1.5);
}

#[test]
fn each_step_is_one_change_and_prints_cleanly() {
    let sign =
        slider("min: 0.1, max: 0.5, step: 0.1, on_change: { set: { log: '{{ state.log }}/{{ event.value }}' } }");
    let state = sign.after(&stroke(&[[0, 160, 150], [500, 390, 150]]), 900);
    assert_eq!(state, "log=/0.2/0.3/0.4/0.5 v=0.5");
}

#[test]
fn a_step_that_does_not_divide_the_range_stays_inside_it() {
    assert_eq!(slider("max: 10, step: 4").tapped(&[[298, 150]]), "v=8");
}

#[test]
fn stood_up_it_grows_upwards() {
    assert_eq!(slider("rotation: -90").after(&stroke(&[[0, 200, 220], [200, 200, 10]]), 500), "v=1");
}

#[test]
fn it_shows_what_an_action_writes() {
    let sign =
        kiosk("{ type: slider, y: 100, color: red, bind: v }, { type: group, height: 20, on_tap: { set: { v: 7 } } }");
    let right = |options| extent(&sign.render(options), RED).map(|[left, _, width, _]| left + width).unwrap();
    assert!(right("") < 70 && right("--tap 9,9 --at 1s") > 390);
}

#[test]
fn in_a_list_it_takes_only_drags_along_itself() {
    let sign = kiosk_with(
        "state: { v: 0 }",
        "{ type: scroll, items: [{ type: rect, height: 150 }, { type: slider, bind: v },
            { type: rect, height: 900 }] }",
    );
    assert_eq!(sign.after(&stroke(&[[0, 200, 180], [200, 202, 60]]), 900), "v=0");
    assert_eq!(sign.after(&stroke(&[[0, 200, 180], [200, 399, 170]]), 900), "v=1");
}

#[test]
fn it_reveals_a_qr_code() {
    let sign = kiosk_with(
        "state: { shown: 0 }",
        "{ type: qr, text: Hello, width: 220, reveal: '{{ state.shown }}' }, { type: slider, y: 230, bind: shown }",
    );
    let path = panel().stroke(&[[100, 20, 260], [500, 399, 260], [700, 399, 260], [900, 150, 260]]);
    assert_eq!([50, 600, 1500].map(|time| qr_text(&sign.look(&path, time))), [None, Some("Hello".into()), None]);
}
