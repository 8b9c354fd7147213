//! The idle reset, and that what a visitor types is kept nowhere.

use std::fs;
use std::path::Path;

use crate::kiosk::{button, kiosk_with};
use crate::lists::{ROW, drag, offset};
use crate::recording::{F1, keyboard, mouse, panel};

#[test]
fn the_state_is_the_shows_own_again() {
    let tap = panel().tap(1000, [9, 9]);
    let sign = |keys: &str| kiosk_with(&format!("state: {{ n: 5 }}{keys}"), &button("n", ""));
    assert_eq!([60_900, 61_200].map(|time| sign("").after(&tap, time)), ["n=6", "n=5"]);
    assert_eq!(sign(", idle: never").after(&tap, 900_000), "n=6");
    assert_eq!(sign(", idle: 2s").state("--state n=8 --tap 9,9 --at 3s"), "n=8");
}

#[test]
fn any_touch_key_or_movement_puts_it_off() {
    let sign = kiosk_with("idle: 2s", &button("n", "width: 50"));
    for later in [panel().tap(1500, [200, 9]), keyboard().key(1500, F1), mouse().motion(1500, [3, 3])] {
        let state = |time| sign.state(&format!("--tap 9,9 {}", sign.playing(&later, time)));
        assert_eq!([3400, 3700].map(state), ["n=1", ""]);
    }
}

#[test]
fn lists_go_back_and_the_keyboard_goes_away() {
    let list = format!("{{ type: scroll, bar: none, items: [{{ {ROW}, for_each: range(99), height: 50 }}] }}");
    let sign = kiosk_with("idle: 5s", &format!("{list}, {{ type: input, x: 200, height: 40, bind: v }}"));
    let used = drag(200).tap(1500, [300, 20]).tap(2000, [47, 235]);
    assert!(offset(&sign.look(&used, 3000)) > 190);
    assert_eq!(sign.after(&used, 3000), "v=a");
    assert!(sign.look(&used, 12_000) == sign.render(""));
}

#[test]
fn on_idle_sees_the_state_and_runs_only_after_a_visit() {
    let sign = kiosk_with(
        "idle: 2s, on_idle: { if: state.n != 2, playlist: next }",
        "{ type: playlist, duration: 1h, transition: none, items: [{ type: rect, for_each: range(9),
            color: 'rgb({{ item }}, 0, 0)' }] }, { type: group, on_tap: { add: { n: 1 } } }",
    );
    let entry = |taps: &str| sign.render(&format!("{taps} --at 9s"))[(200, 200)][0];
    assert_eq!(["", "--tap 9,9", "--tap 9,9 --tap 9,9"].map(entry), [0, 1, 0]);
}

#[test]
fn an_action_resets_and_then_sets() {
    let items =
        [&button("n", "width: 50"), "{ type: group, x: 50, on_tap: { reset: true, set: { kept: '{{ state.n }}' } } }"];
    assert_eq!(kiosk_with("state: { n: 0 }", &items.join(",")).tapped(&[[9, 9], [9, 9], [99, 9]]), "kept=2 n=0");
}

/// The names and the contents of all files there.
pub(crate) fn all_in(path: &Path) -> String {
    let inside = match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| all_in(&entry.unwrap().path())).collect(),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned(),
    };
    format!("{} {inside}", path.display())
}

#[test]
fn typed_text_is_not_logged_or_stored_when_the_show_fails_on_it() {
    let failing = [
        "{ type: rect, height: 9, color: '{{ state.v or \"red\" }}' }",
        "{ type: text, text: '{{ state.v | float if state.v }}' }",
        "{ type: image, height: 9, source: '{{ state.v or \"a\" }}.png' }",
        "{ type: text, text: a, font: '{{ state.v or \"sans-serif\" }}' }",
        "{ type: pages, page: '{{ state.v }}', items: [{ type: group, id: a }] }",
        "{ type: input, id: field, bind: v, y: 50, on_submit: [{ add: { n: '{{ event.value }}' } },
            { add: { 'v.{{ event.value }}': 1 } }, { focus: '{{ event.value }}' }, { animate: '{{ event.value }}' },
            { playlist: '{{ event.value }}' }, { scroll: first, target: '{{ event.value }}' }] }",
    ];
    let keys = "state: { v: '' }, idle: 500ms, on_key: { f1: { focus: field } },
                data: { more: { source: '{{ state.v or \"a\" }}.csv' } }";
    let typed = keyboard().key(100, F1).text(200, 60, "zqxjk\n");
    let sign = kiosk_with(keys, &failing.join(","))
        .with_picture("a.png", [4, 4], |_, _| [9; 3])
        .with_file("a.csv", "a\n1\n")
        .with_file(".keys", typed.to_string());
    for command in ["play . --headless --for 2s", "render . -o .out.png --at 700ms", "render . -o .out.png --at 3s"] {
        let output = sign.run(&format!("{command} --input .keys --state-dir .state"));
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(command.ends_with("3s") || log.contains("show.yaml"), "nothing has failed in {command}: {log}");
        assert!(!log.contains("zq"), "{command}: {log}");
        assert!(!all_in(&sign.path(".state")).contains("zqx"), "{command}");
    }
}

#[test]
fn typed_text_that_is_kept_over_a_reset_is_not_logged() {
    let sign = kiosk_with(
        "state: {}",
        "{ type: input, height: 40, bind: v, on_submit: { reset: true, set: { kept: '{{ event.value }}' } } },
         { type: rect, y: 50, height: 9, color: '{{ state.kept or \"red\" }}' }",
    );
    let output = sign.run(&format!("inspect . --tap 9,9 {}", sign.playing(&keyboard().text(100, 100, "zqxjk\n"), 900)));
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(log.contains("show.yaml") && !log.contains("zqxjk"), "{log}");
}
