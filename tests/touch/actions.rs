//! What actions do to the state, to playlists and to animations.

use crate::kiosk::{extent, kiosk, kiosk_with, state_in, taps};
use crate::recording::panel;
use crate::sign::{RED, Sign};

fn run(state: &str, actions: &str, times: usize) -> String {
    kiosk_with(&format!("state: {{ {state} }}"), &format!("{{ type: group, on_tap: {actions} }}"))
        .tapped(&vec![[9, 9]; times])
}

#[test]
fn one_action_sees_the_old_state_and_a_list_the_new() {
    assert_eq!(run("a: 1, b: 2", "{ set: { a: '{{ state.b }}', b: '{{ state.a }}' } }", 1), "a=2 b=1");
    assert_eq!(
        run("a: 1, b: 2", "[{ set: { a: '{{ state.b }}' } }, { set: { b: '{{ state.a * 2 }}' } }]", 1),
        "a=2 b=4"
    );
}

#[test]
fn adding_toggling_and_removing() {
    assert_eq!(run("a: 5", "{ add: { a: -2, b: 0.1 } }", 3), "a=-1 b=0.3");
    assert_eq!(run("a: true", "{ toggle: [a, b] }", 1).to_lowercase(), "a=false b=true");
    assert_eq!(run("a: true", "{ toggle: a }", 2).to_lowercase(), "a=true");
    assert_eq!(run("a: 1, b: 2", "{ set: { a: null } }", 1), "b=2");
}

#[test]
fn a_condition_leaves_an_action_out() {
    assert_eq!(run("n: 0", "[{ if: state.n < 2, add: { n: 1 } }, { add: { all: 1 } }]", 4), "all=4 n=2");
}

#[test]
fn a_place_inside_a_mapping_leaves_its_neighbours() {
    let actions = "[{ add: { basket.tea: 1, 'basket.{{ \"a.b\" }}': 5 }, set: { basket.old: null } },
        { set: { basket: null, all: '{{ state.basket | dictsort | map(\"join\", \":\") | join(\"/\") }}' } }]";
    assert_eq!(run("basket: { bun: 2, old: 1 }", actions, 1), "all=a.b:5/bun:2/tea:1");
}

#[test]
fn a_list_can_be_built_up() {
    let actions = "[{ set: { l: '{{ state.l + [state.l | length] }}' } }, { set: { all: '{{ state.l | join }}' } }]";
    assert!(run("l: []", actions, 3).starts_with("all=012 "));
}

#[test]
fn a_number_in_a_place_means_an_element_of_a_list() {
    let actions = "[{ set: { 'l.{{ 0 }}': 9 } }, { set: { l: null, all: '{{ state.l | join(\"/\") }}' } }]";
    assert_eq!(run("l: [1, 2]", actions, 1), "all=9/2");
}

#[test]
fn a_template_that_fails_leaves_its_place_alone() {
    let sign =
        kiosk_with("state: { a: 1, z: 0 }", "{ type: group, on_tap: { set: { a: '{{ 1 // state.z }}', b: 2 } } }");
    let output = sign.run("inspect . --tap 9,9");
    assert_eq!(state_in(&String::from_utf8_lossy(&output.stdout)), "a=1 b=2 z=0");
    assert!(String::from_utf8_lossy(&output.stderr).contains("show.yaml"), "{output:?}");
}

#[test]
fn play_takes_a_recording_from_its_first_event() {
    // The log tells of each colour that is none.
    let sign =
        kiosk("{ type: rect, on_tap: { add: { n: 1 } }, color: '{{ \"tap\" ~ state.n if state.n else \"red\" }}' }")
            .with_file(".taps", panel().tap(0, [9, 9]).tap(200, [9, 9]).to_string());
    let output = sign.run("play . --headless --input .taps --for 2s --state-dir .state");
    assert!(String::from_utf8_lossy(&output.stderr).contains("`tap2`"), "{output:?}");
}

/// Each entry has ten times its number of red. A tap at 50 times n runs the nth of `actions`.
fn playlist(actions: &[&str]) -> Sign {
    let buttons =
        (0..).zip(actions).map(|(at, it)| format!("{{ type: group, x: {}, width: 50, on_tap: {{ {it} }} }}", at * 50));
    let list = |id, y| {
        format!(
            "{{ type: playlist, id: {id}, y: {y}, height: 150, duration: 10s, transition: none,
                items: [{{ type: rect, for_each: 'range(1, 5)', color: 'rgb({{{{ item * 10 }}}}, 0, 0)' }}] }}"
        )
    };
    kiosk_with(
        "idle: 100s",
        &[list("top", 0), list("bottom", 150)].into_iter().chain(buttons).collect::<Vec<_>>().join(","),
    )
}

fn entries(picture: image::RgbImage) -> [u8; 2] {
    [50, 250].map(|y| picture[(390, y)][0] / 10)
}

#[test]
fn a_playlist_is_steered() {
    for (way, times, entry) in [("next", 2, 3), ("next", 4, 1), ("previous", 1, 4), ("last", 1, 4), ("3", 2, 3)] {
        let picture = playlist(&[&format!("playlist: {way}")]).render(&(taps(&vec![[9, 9]; times]) + " --at 2s"));
        assert_eq!(entries(picture), [entry; 2], "{way}");
    }
    assert_eq!(entries(playlist(&["playlist: next, target: bottom"]).render("--tap 9,9 --at 1s")), [1, 2]);
}

#[test]
fn a_steered_playlist_goes_on_at_its_usual_pace() {
    let (sign, tap) = (playlist(&["playlist: 3"]), panel().tap(4000, [9, 9]));
    assert_eq!([13_900, 14_200].map(|time| entries(sign.look(&tap, time))[0]), [3, 4]);
}

#[test]
fn a_paused_playlist_waits_to_be_resumed_or_reset() {
    let sign = playlist(&["playlist: pause", "playlist: resume", "playlist: next", "playlist: toggle"]);
    let entry = |recording: &_, time| entries(sign.look(recording, time))[0];
    let paused = panel().tap(1000, [9, 9]);
    assert_eq!([95_000, 111_500].map(|time| entry(&paused, time)), [1, 2]);
    assert_eq!(entry(&paused.clone().tap(30_000, [59, 9]), 40_500), 2);
    assert_eq!(entry(&paused.clone().tap(30_000, [159, 9]), 40_500), 2);
    assert_eq!(entry(&paused.tap(2000, [109, 9]), 25_000), 2);
}

#[test]
fn a_named_animation_waits_and_starts_over_with_each_action() {
    let sign = kiosk(
        "{ type: rect, color: red, x: 5, width: 10,
            animate: [{ name: go, property: x, from: 100, to: 300, duration: 2s }] },
         { type: group, y: 200, x: 350, on_tap: { animate: go } }",
    );
    let twice = panel().tap(960, [390, 290]).tap(4960, [390, 290]);
    assert_eq!(
        [900, 2000, 4000, 5500].map(|time| extent(&sign.look(&twice, time), RED).unwrap()[0]),
        [5, 200, 300, 150]
    );
}

#[test]
fn each_row_may_have_an_animation_of_its_own() {
    let sign = kiosk(
        "{ type: scroll, items: [{ type: rect, color: red, height: 50, for_each: range(99),
            on_tap: { animate: 'a{{ index }}' },
            animate: [{ name: 'a{{ index }}', property: color, to: blue, duration: 100ms }] }] }",
    );
    assert_eq!(extent(&sign.render("--tap 9,120 --at 3s"), [0, 0, 255]).map(|it| [it[1], it[3]]), Some([100, 50]));
}
