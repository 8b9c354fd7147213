//! Keys, scanners and mice.

use crate::kiosk::{button, kiosk, kiosk_with};
use crate::recording::{F1, keyboard, mouse};
use crate::sign::BLACK;

#[test]
fn a_key_goes_to_the_topmost_item_that_wants_it_or_else_to_the_show() {
    let sign = kiosk_with(
        "on_key: { f1: { add: { show: 1 } }, Return: { add: { enter: 1 } } }",
        "{ type: group, on_key: { f1: { add: { under: 1 } }, a: { add: { a: 1 } } } },
         { type: group, on_key: { F1: { add: { over: 1 } } } },
         { type: group, visible: false, on_key: { f1: { add: { hidden: 1 } } } }",
    );
    assert_eq!(sign.after(&keyboard().key(0, F1).text(100, 100, "ab\n"), 900), "a=1 enter=1 over=1");
}

#[test]
fn only_the_page_on_screen_takes_keys() {
    let sign = kiosk(
        "{ type: pages, page: '{{ state.page }}', items: [
            { type: rect, id: a, on_key: { f1: { set: { page: b }, add: { a: 1 } } } },
            { type: rect, id: b, on_key: { f1: { add: { b: 1 } } } }] }",
    );
    assert_eq!(sign.after(&keyboard().key(0, F1).key(100, F1).key(900, F1), 1000), "a=1 b=2 page=b");
}

#[test]
fn fast_characters_are_a_barcode_and_slow_ones_are_keys() {
    let sign = kiosk_with(
        "on_scan: { set: { code: '{{ event.value }}' } },
         on_key: { 0: { add: { zeros: 1 } }, enter: { add: { enter: 1 } } }",
        "{ type: group }",
    );
    assert_eq!(sign.after(&keyboard().text(0, 8, "0012345678905\n"), 900), "code=0012345678905");
    assert_eq!(sign.after(&keyboard().text(0, 8, "Ab-00"), 900), "code=Ab-00");
    assert_eq!(sign.after(&keyboard().text(0, 100, "0012\n"), 900), "enter=1 zeros=2");
}

#[test]
fn an_item_takes_a_barcode_before_the_show() {
    let sign = kiosk_with(
        "on_scan: { add: { show: 1 } }",
        "{ type: group, on_scan: { add: { 'seen.{{ event.value }}': 1 } } },
         { type: text, text: '§count={{ state.seen[\"1.50\"] }}§', visible: '{{ state.seen }}' }",
    );
    let state = sign.after(&keyboard().text(0, 8, "1.50\n").text(500, 8, "1.50\n"), 900);
    assert!(state.starts_with("count=2 ") && !state.contains("show"), "{state}");
}

#[test]
fn a_cursor_shows_only_while_a_mouse_moves() {
    let (sign, moved) = (kiosk("{ type: group }"), mouse().motion(500, [5, 5]));
    let is_seen = |time| sign.look(&moved, time).pixels().any(|pixel| pixel.0 != BLACK);
    assert_eq!([400, 600, 20_000].map(is_seen), [false, true, false]);
}

#[test]
fn a_mouse_stays_on_the_screen_and_follows_the_picture() {
    let corners = [button("near", "width: 9, height: 9"), button("far", "anchor: bottom-right, width: 9, height: 9")];
    let sign = kiosk(&corners.join(","));
    let clicks = mouse().motion(0, [-5000, -5000]).click(100).motion(200, [5000, 5000]).click(300).click(400);
    for rotation in [0, 90] {
        assert_eq!(sign.state(&format!("--rotate {rotation} {}", sign.playing(&clicks, 900))), "far=2 near=1");
    }
}
