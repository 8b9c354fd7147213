//! What `placard check` says of mistakes in a kiosk.

use crate::sign::Sign;

/// Each item is on the second line of a show.
#[track_caller]
fn check(passes: bool, cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (item, words) in cases {
        let output = Sign::new(&format!("items:\n  - {{ {item} }}")).run("check .");
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() != passes || !said.contains("show.yaml:2:") || !said.contains(words) {
            wrong.push(format!("{item} should say {words:?}:\n{said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn in_gestures() {
    check(
        false,
        &[
            ("type: rect, on_tap: next", "{ set: { page: home } }"),
            ("type: rect, on_swipe: { set: { n: 1 } }", "left, right, up, down"),
            ("type: rect, on_key: { entr: { reset: true } }", "did you mean `enter`"),
            ("type: rect, touch: none", "auto, block, pass"),
            ("type: rect, pressed: { colour: red }", "did you mean `color`"),
        ],
    );
}

#[test]
fn in_actions() {
    check(
        false,
        &[
            ("type: rect, on_tap: { sett: { n: 1 } }", "did you mean `set`"),
            ("type: rect, on_tap: { set: { state.n: 1 } }", "no `state.`"),
            ("type: rect, on_tap: { set: { n: '{{ evnt.x }}' } }", "unknown name `evnt`"),
            ("type: rect, on_tap: { if: 'state.n >', reset: true }", "syntax error"),
            ("type: rect, on_tap: { playlist: nxt }", "did you mean `next`"),
            ("type: rect, on_tap: { scroll: 0 }", "count from 1"),
        ],
    );
}

#[test]
fn adding_what_is_no_number() {
    check(false, &[("type: rect, on_tap: { add: { n: lots } }", "`lots`")]);
}

#[test]
fn in_webhooks() {
    check(
        false,
        &[
            ("type: rect, on_tap: { webhook: 'ftp://example.com' }", "`https`"),
            ("type: rect, on_tap: { webhook: 'https://example.com/{{ state.n }}' }", "`path`, `query` or `body`"),
            ("type: rect, on_tap: { webhook: { body: 1 } }", "needs `url`"),
            ("type: rect, on_tap: { webhook: { url: 'https://example.com', method: send } }", "post, put"),
        ],
    );
}

#[test]
fn in_controls() {
    check(
        false,
        &[
            ("type: slider", "needs `bind`"),
            ("type: slider, bind: n, min: 5, max: 5", "are the same"),
            ("type: input, bind: n, keyboard: numeric", "digits"),
            ("type: input, bind: n, keyboard: [a, b, c, d, e, f]", "5 rows"),
            ("type: zoom, max_zoom: 100, items: [{ type: rect }]", "to 64"),
            ("type: scroll, snap: true, items: [{ type: rect }]", "start, center, end"),
            (
                "type: pages, page: a, items: [{ type: rect, id: a }, { type: image, id: b, source: gone.png }]",
                "gone.png",
            ),
        ],
    );
}

#[test]
fn a_name_that_nothing_has_is_a_warning() {
    check(
        true,
        &[
            ("type: rect, on_tap: { scroll: first, target: nowhere }", "`nowhere`"),
            ("type: rect, on_tap: { focus: nowhere }", "`nowhere`"),
            ("type: rect, on_tap: { animate: nowhere }", "`nowhere`"),
            ("type: pages, page: nowhere, items: [{ type: rect, id: a }]", "`nowhere`"),
        ],
    );
}
