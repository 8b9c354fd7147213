//! Pages and their transitions.

use crate::kiosk::{assert_pixel, extent, kiosk};
use crate::recording::{panel, stroke};
use crate::sign::{BLUE, RED, Sign};

const PUSH: &str = "transition: { type: push, duration: 1s, easing: linear }";

fn pages(keys: &str, second: &str) -> Sign {
    kiosk(&format!(
        "{{ type: pages, page: '{{{{ state.page }}}}', items: [
            {{ type: rect, id: a, color: red, pressed: none, on_tap: {{ set: {{ page: b }}, add: {{ a: 1 }} }} }},
            {{ type: rect, id: b, color: blue, pressed: none, on_tap: {{ set: {{ page: a }}, add: {{ b: 1 }} }},
                {second} }}], {keys} }}"
    ))
}

#[test]
fn the_first_shows_unless_another_is_named() {
    for (options, color) in [("", RED), ("--state page=b", BLUE), ("--state page=nowhere", RED)] {
        assert_pixel(&pages("", "").render(options), [9, 9], color);
    }
}

#[test]
fn they_fade_for_a_quarter_of_a_second() {
    assert_pixel(&pages("", "").render("--tap 9,9 --at 125ms"), [9, 9], [128, 0, 128]);
    assert_pixel(&pages("", "").render("--tap 9,9 --at 250ms"), [9, 9], BLUE);
}

#[test]
fn going_back_plays_the_later_pages_transition_backwards() {
    for sign in [pages(PUSH, ""), pages("transition: none", PUSH)] {
        assert_eq!(extent(&sign.render("--tap 9,9 --at 250ms"), BLUE), Some([300, 0, 100, 300]));
        assert_eq!(extent(&sign.render("--state page=b --tap 9,9 --at 250ms"), RED), Some([0, 0, 100, 300]));
    }
}

#[test]
fn a_page_on_its_way_out_is_not_touched() {
    let sign = pages(PUSH, "");
    assert_eq!(sign.after(&panel().tap(0, [9, 9]).tap(300, [9, 9]), 3000), "a=1 page=b");
    assert_eq!(sign.after(&panel().tap(0, [9, 9]).tap(500, [390, 9]), 3000), "a=1 b=1 page=a");
}

#[test]
fn turning_back_half_way_ends_on_the_right_page() {
    let picture = pages(PUSH, "").look(&panel().tap(0, [9, 9]).tap(500, [390, 9]), 3000);
    assert_eq!(extent(&picture, RED), Some([0, 0, 400, 300]));
}

#[test]
fn a_page_starts_afresh_each_time() {
    let mark = "items: [{ type: rect, color: lime, width: 10, animate: [{ property: x, to: 300, duration: 3s }] }]";
    let there_and_back = panel().tap(0, [9, 9]).tap(1000, [9, 9]).tap(2000, [9, 9]);
    let picture = pages("transition: none", mark).look(&there_and_back, 3040);
    assert_eq!(extent(&picture, [0, 255, 0]), Some([100, 0, 10, 300]));
}

#[test]
fn a_list_on_a_page_starts_afresh_too() {
    let list = "items: [{ type: scroll, width: 200,
        items: [{ type: rect, color: lime, height: 50 }, { type: group, height: 900 }] }]";
    let sign = pages("", list);
    let scrolled = stroke(&[[1000, 50, 250], [1200, 50, 50]]).tap(0, [300, 9]);
    assert_eq!(extent(&sign.look(&scrolled, 3000), [0, 255, 0]), None);
    let back = scrolled.tap(4000, [300, 9]).tap(5000, [300, 9]);
    assert_eq!(extent(&sign.look(&back, 6000), [0, 255, 0]), Some([0, 0, 200, 50]));
}
