use evdev::KeyCode;
use placard::input::{Event, Snapshot, key_name, key_names};

use crate::bench::{Bench, KEYBOARD};

/// Presses and releases each key, `gap` milliseconds after the last. `LEFTSHIFT*A` holds one for the other.
fn typing(keys: &str, gap: u32) -> String {
    let stroke = |chord: &str| {
        let each = |value| chord.split('*').map(|key| format!("KEY_{key}={value} ; ")).collect::<String>();
        format!("+{gap} {}{}", each(1), each(0))
    };
    keys.split_whitespace().map(stroke).collect()
}

#[test]
fn a_person_types_keys() {
    Bench::new(KEYBOARD)
        .check(
            &typing("H LEFTSHIFT*I RIGHTSHIFT*2 SPACE KP7 KPDOT KPENTER", 80),
            "h(h), i(I), 2(@), space( ), kp7(7), kpdot(.), enter",
        )
        .check(&typing("CAPSLOCK Z LEFTSHIFT*Z SLASH CAPSLOCK Z TAB", 80), "z(Z), z(z), slash(/), z(z), tab")
        .check(
            &typing("LEFTCTRL*C LEFTALT*X LEFTSHIFT*GRAVE BACKSLASH ESC", 80),
            "^c, x, grave(~), backslash(\\), esc",
        );
}

#[test]
fn only_what_may_be_a_barcode_is_held_back() {
    Bench::new(KEYBOARD)
        .check("KEY_LEFT=1 ;", "left")
        .check("KEY_A=1 ; +34", "")
        .check("+1", "a(a)")
        .check(&typing("A B C ENTER", 5), "a(a), b(b), c(c), enter");
    Bench::new("KEY_1 KEY_LEFTCTRL BTN_0")
        .check(&typing("1 1 1 1 LEFTCTRL", 1), "1(1), 1(1), 1(1), 1(1), ^leftctrl")
        .check("BTN_0=1 ;", "btn_0");
}

#[test]
fn a_held_key_repeats_and_is_no_barcode() {
    let again = ["a(a) again"; 5].join(", ");
    Bench::new(KEYBOARD).check(&format!("KEY_A=1 ; {}", "+30 KEY_A=2 ; ".repeat(5)), &format!("a(a), {again}"));
}

#[test]
fn a_key_that_was_already_down_does_not_repeat() {
    let mut bench = Bench::new(KEYBOARD);
    bench.decoder.restore(&Snapshot { held: vec![KeyCode::KEY_ENTER, KeyCode::KEY_LEFTSHIFT], ..Snapshot::default() });
    bench.check("KEY_ENTER=2 ; KEY_ENTER=0 ; KEY_A=1 ; +50", "a(A)");
}

#[test]
fn a_burst_is_one_scan_however_it_ends() {
    for end in ["ENTER", "TAB", "KPENTER", "ENTER ENTER", "ENTER LEFTCTRL*J", ""] {
        Bench::new(KEYBOARD)
            .check(&(typing(&format!("LEFTSHIFT*A B MINUS 1 {end}"), 8) + "+35"), "Scan Ab-1")
            .check("KEY_ENTER=1 ;", "enter");
    }
    Bench::new(KEYBOARD).check(&typing("1 2 3 4 ENTER 5 6 LEFTCTRL*RIGHTBRACE 7 ENTER", 8), "Scan 1234, Scan 56\x1d7");
}

#[test]
fn the_largest_qr_code_is_read_and_an_endless_burst_is_not() {
    Bench::new(KEYBOARD)
        .check(&typing(&("7 ".repeat(7089) + "ENTER"), 1), &format!("Scan {}", "7".repeat(7089)))
        .check(&(typing(&("7 ".repeat(9000) + "ENTER"), 1) + "+35"), "")
        .check(&typing("1 2 3 4 ENTER", 1), "Scan 1234");
}

#[test]
fn a_loss_leaves_no_part_of_a_barcode_and_no_stuck_shift() {
    Bench::new(KEYBOARD)
        .check(&format!("{} KEY_LEFTSHIFT=1 ; SYN_DROPPED ; {}", typing("1 2 3 4", 5), typing("6 7 8 9 ENTER", 5)), "")
        .check("+100 KEY_A=1 ; +35", "a(a)");
}

#[test]
fn debug_output_has_nothing_that_was_typed() {
    let mut bench = Bench::new(KEYBOARD);
    bench.send(&(typing("Q", 1) + "+50 " + &typing("Q Q Q Q ENTER", 1)));
    let events: Vec<Event> = bench.decoder.take().into_iter().map(|(_, event)| event).collect();
    assert_eq!(format!("{events:?}"), "[Key(..), Scan(..)]");
}

#[test]
fn keys_have_one_name_and_many_spellings() {
    for (name, spellings) in [
        ("enter", &["Enter", "KEY_ENTER", "return", "kp_enter"][..]),
        ("esc", &["Escape"]),
        ("pageup", &["page_up", "Page Up", "PgUp"]),
        ("volumeup", &["volume-up"]),
        ("btn_0", &["BTN_0"]),
        ("btn_south", &["btn_a"]),
        ("1", &["1", "key_1"]),
    ] {
        spellings.iter().for_each(|spelling| assert_eq!(key_name(spelling), Some(name), "{spelling}"));
    }
    ["", "entre", "btn_touch", "btn_left", "reserved"]
        .iter()
        .for_each(|text| assert_eq!(key_name(text), None, "{text}"));
    key_names().for_each(|name| assert_eq!(key_name(name), Some(name)));
}
