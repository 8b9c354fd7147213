//! Text fields, and the keyboard on the screen.

use crate::kiosk::{button, extent, kiosk, kiosk_with, taps};
use crate::lists::drag;
use crate::recording::{keyboard, panel};
use crate::sign::{BLACK, RED, Sign};

const FIELD: [i32; 2] = [50, 20];
// The keyboard has four rows in the lowest 105 pixels.
const Q: [i32; 2] = [28, 209];
const Y: [i32; 2] = [219, 209];
const A: [i32; 2] = [47, 235];
const M: [i32; 2] = [314, 260];
const SHIFT: [i32; 2] = [30, 260];
const ERASE: [i32; 2] = [375, 260];
const LAYER: [i32; 2] = [40, 286];
const COMMA: [i32; 2] = [85, 286];
const SPACE: [i32; 2] = [200, 286];
const ENTER: [i32; 2] = [345, 286];

fn input(keys: &str) -> String {
    format!("{{ type: input, id: field, bind: v, width: 300, height: 40, font_size: 20, {keys} }}")
}

fn field(keys: &str) -> Sign {
    kiosk(&input(keys))
}

fn has_keyboard(sign: &Sign, places: &[[i32; 2]]) -> bool {
    sign.render(&(taps(places) + " --at 2s"))[(200, 298)].0 != BLACK
}

#[test]
fn letters_capitals_and_erasing() {
    assert_eq!(field("").tapped(&[FIELD, SHIFT, A, M, Q, ERASE, Y, SPACE, A]), "v=Amy a");
}

#[test]
fn digits_and_accents_are_on_further_layers() {
    const ONE: [i32; 2] = Q;
    assert_eq!(field("").tapped(&[FIELD, LAYER, ONE, SHIFT, ONE, SHIFT, ONE, LAYER, Q]), "v=1àÀq");
    assert_eq!(field("").tapped(&[FIELD, A, LAYER, SHIFT, ONE, ERASE]), "v=a");
}

#[test]
fn other_keyboards() {
    assert_eq!(field("keyboard: email").tapped(&[FIELD, A, COMMA, M]), "v=a@m");
    assert_eq!(field("keyboard: digits").tapped(&[FIELD, [200, 286], [200, 286], [162, 260]]), "v=007");
    assert_eq!(field("keyboard: [abc, de]").tapped(&[FIELD, [238, 235], [180, 260]]), "v=cd");
    assert!(!has_keyboard(&field("keyboard: none"), &[FIELD]));
}

#[test]
fn the_letters_follow_the_locale() {
    for (locale, first) in [("fr", "v=a"), ("ru", "v=й"), ("en-GB", "v=q")] {
        assert_eq!(kiosk_with(&format!("locale: {locale}"), &input("")).tapped(&[FIELD, Q]), first);
    }
}

#[test]
fn it_stops_at_its_greatest_length() {
    assert_eq!(field("max_length: 2, on_change: { add: { n: 1 } }").tapped(&[FIELD, A, M, Y]), "n=2 v=am");
}

#[test]
fn enter_submits_and_puts_the_keyboard_away() {
    let sign = field("on_submit: { set: { got: '{{ event.value }}' } }");
    assert_eq!(sign.tapped(&[FIELD, A, ENTER, M]), "got=a v=a");
    let seen = [&[][..], &[FIELD], &[FIELD, ENTER], &[FIELD, [200, 100]]].map(|places| has_keyboard(&sign, places));
    assert_eq!(seen, [false, true, false, false]);
}

#[test]
fn the_keyboard_covers_buttons_and_leaves_others_working() {
    let sign = kiosk(&[button("n", ""), input("")].join(","));
    assert_eq!(sign.tapped(&[FIELD, A, [2, 298], [200, 100]]), "n=1 v=a");
}

#[test]
fn the_keyboard_does_not_hide_its_field() {
    assert_eq!(field("y: 250").tapped(&[[50, 270], [28, 14]]), "v=q");
}

#[test]
fn holding_backspace_empties_it() {
    let typed = panel().tap(0, FIELD).tap(500, A).tap(600, A).tap(700, A).hold([800, 1600], ERASE).tap(1700, M);
    assert_eq!(field("").after(&typed, 2000), "v=m");
}

#[test]
fn two_thumbs_may_overlap() {
    let typed = panel().tap(0, FIELD).hold([500, 600], A).hold([550, 650], M).hold([620, 700], Y);
    assert_eq!(field("").after(&typed, 2000), "v=amy");
}

#[test]
fn a_secret_looks_the_same_whatever_it_is() {
    let look = |keys, key| field(keys).render(&(taps(&[FIELD, key, key, ENTER]) + " --at 3s"));
    assert!(look("secret: true", A) == look("secret: true", M));
    assert!(look("secret: true", A) != field("secret: true").render(""));
    assert!(look("", A) != look("", M));
}

#[test]
fn the_end_of_a_long_text_stays_in_view() {
    let look = |end| {
        let sign = field("keyboard: none, color: red");
        sign.render(&format!("--state v={}{end} --tap 50,20", "m".repeat(60)))
    };
    assert!(look("ab") != look("ba"));
    let [left, _, width, _] = extent(&look("ab"), RED).unwrap();
    assert!((270..=300).contains(&(left + width)), "{left} {width}");
}

#[test]
fn a_real_keyboard_and_a_scanner_type_into_it() {
    let typed = |keys, gap, text| {
        let sign = kiosk_with("on_key: { a: { add: { stolen: 1 } } }", &input(keys));
        sign.state(&format!("--tap 50,20 {}", sign.playing(&keyboard().text(100, gap, text), 3000)))
    };
    assert_eq!(typed("", 100, "Abx\x08 a"), "v=Ab a");
    assert_eq!(typed("keyboard: digits", 100, "0b1.50"), "v=0150");
    assert_eq!(typed("on_submit: { set: { got: '{{ event.value }}' } }", 8, "00123\n"), "got=00123 v=00123");
    assert_eq!(typed("max_length: 3", 8, "00123"), "v=001");
}

#[test]
fn what_is_typed_is_never_a_template() {
    let sign = kiosk(&input("on_change: { set: { copy: '{{ event.value }}' } }"));
    assert_eq!(sign.state(&format!("--state v={{{{7*7}}}} {} --at 1s", taps(&[FIELD, A]))), "copy={{7*7}}a v={{7*7}}a");
}

#[test]
fn each_row_may_have_a_field_of_its_own() {
    let sign = kiosk("{ type: input, for_each: range(2), y: '{{ item * 50 }}', height: 40, bind: 'v{{ item }}' }");
    assert_eq!(sign.tapped(&[FIELD, A, [50, 70], M, FIELD, Y]), "v0=ay v1=m");
}

#[test]
fn an_action_moves_the_keyboard_to_the_next_field() {
    let first = "{ type: input, y: 50, height: 40, bind: first, on_submit: { focus: field } }";
    assert_eq!(kiosk(&[first, &input("")].join(",")).tapped(&[[50, 70], A, ENTER, M]), "first=a v=m");
}

#[test]
fn focus_follows_a_change_of_page() {
    let sign = kiosk(&format!(
        "{{ type: pages, page: '{{{{ state.page }}}}', items: [
            {{ type: group, id: a, on_tap: {{ set: {{ page: b }}, focus: field }} }},
            {{ type: group, id: b, items: [{}] }}] }}",
        input("on_change: { if: event.value == 'am', set: { page: a } }")
    ));
    assert_eq!(sign.tapped(&[[9, 9], A]), "page=b v=a");
    assert!(!has_keyboard(&sign, &[[9, 9], A, M]));
}

#[test]
fn a_field_in_a_list_that_has_moved_is_not_hidden() {
    let sign =
        kiosk("{ type: scroll, items: [{ type: input, height: 40, for_each: range(50), bind: 'v{{ item }}' }] }");
    assert_eq!(sign.after(&drag(205).tap(1500, FIELD).tap(2000, A), 3000), "v5=a");
    assert_eq!(sign.after(&drag(205).tap(1500, [50, 270]).tap(2000, [28, 14]), 3000), "v11=q");
}
