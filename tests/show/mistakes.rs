//! Each mistake gives one message, at its place, that says what to do.

use placard::show::Severity::{Error, Warning};

use crate::{Site, only, refusal};

#[test]
fn a_problem_prints_its_place_line_cause_and_remedy() {
    let site = Site::new();
    let problems = site.load("# Menü\nitems:\n  - { type: text, text: Café, colour: red }\n").unwrap_err();
    let expected = "\
error: show.yaml:3:31: unknown key `colour` in a `text`
  |
3 |   - { type: text, text: Café, colour: red }
  |                               ^^^^^^
  |
  = help: did you mean `color`?";
    assert_eq!(problems.to_string().replace(&format!("{}/", site.path().display()), ""), expected);
}

#[test]
fn all_problems_are_reported_at_once_in_order() {
    let problems = refusal(
        "items:
  - type: playlist
    widht: 3
    items:
      - { type: qr, reveal: 2 }
      - { type: rect, x: 1, x: 2 }
      - { type: rect, animate: [{ property: x, to: far, duration: 1 }] }
background: nocolour",
    );
    let lines: Vec<_> = problems.iter().map(|problem| problem.position().unwrap().0).collect();
    assert_eq!(lines, [3, 5, 5, 6, 7, 8], "{problems}");
}

#[test]
fn a_mistake_in_an_anchor_is_reported_once() {
    only(&refusal("x-a: &a { type: rect, colr: red }\nitems: [*a, *a, { <<: *a }]"), Error, &["`color`"]);
}

#[test]
fn at_the_top_level() {
    for (content, words) in [
        ("size: 1920x1080", "[1920, 1080]"),
        ("size: [1920]", "a width and a height"),
        ("size: [0, 1080]", "from 1 to"),
        ("timezone: Berlin", "`Europe/Berlin`"),
        ("item: []", "did you mean `items`"),
        ("- type: rect", "items:"),
    ] {
        only(&refusal(content), Error, &[words]);
    }
}

#[test]
fn in_an_item() {
    for (keys, words) in [
        ("x: 1", "needs `type`"),
        ("typ: rect", "did you mean `type`"),
        ("type: rectangle, color: red", "did you mean `rect`"),
        ("type: text", "needs `text`"),
        ("type: text, text: a, font-size: 3", "did you mean `font_size`"),
        ("type: text, text: a, fontSize: 3", "did you mean `font_size`"),
        ("type: text, text: a, font_size: 0", "out of range"),
        ("type: image, src: a.png", "did you mean `source`"),
        ("type: folder, source: 'https://127.0.0.1/a'", "an address"),
        (r"type: image, source: 'C:\a.png'", "Windows"),
        ("type: rect, zzz: 1", "color, gradient, radius"),
        ("type: rect, x: ", "has no value"),
        ("type: rect, x: .nan", "not a length"),
        ("type: rect, x: NaN", "not a length"),
        ("type: rect, x: 1e99", "out of range"),
        ("type: rect, x: 3em", "not a length"),
        ("type: rect, width: -1", "out of range"),
        ("type: rect, scale: inf", "not a number"),
        ("type: rect, opacity: 50", "from 0 to 1"),
        ("type: rect, anchor: left-top", "did you mean `top-left`"),
        ("type: rect, clip: maybe", "true or false"),
        ("type: rect, color: whte", "did you mean `white`"),
        ("type: rect, color: ff0000", "\"#ff0000\""),
        ("type: rect, color: red, gradient: 'radial-gradient(red, blue)'", "both"),
        ("type: rect, gradient: 'linear-gradient(red)'", "from 2"),
        ("type: rect, gradient: 'linear-gradient(to top left, red, blue)'", "an angle"),
        ("type: rect, gradient: 'linear-gradient(red 5px, blue)'", "percentage"),
        ("type: rect, gradient: 'radial-gradient(circle, red, blue)'", "ellipse"),
        ("type: rect, border: 2px solid red", "width: 2"),
        ("type: rect, duration: 3s", "only for a playlist"),
        ("type: clock, format: '%H:%'", "not a clock format"),
        ("type: ticker, text: a, speed: 0", "out of range"),
        ("type: qr, text: ''", "empty"),
        ("type: playlist, duration: 0, items: [{ type: rect }]", "too short"),
        ("type: playlist, transition: cut, items: [{ type: rect }]", "did you mean `none`"),
    ] {
        only(&refusal(format!("items: [{{ {keys} }}]")), Error, &[words]);
    }
}

#[test]
fn in_an_animation() {
    for (keys, words) in [
        ("property: x, to: 1", "needs `duration`"),
        ("property: x, duration: 1", "needs `to`"),
        ("property: rotate, to: 1, duration: 1", "did you mean `rotation`"),
        ("property: color, to: red, duration: 1", "no plain `color`"),
        ("property: reveal, to: 1, duration: 1", "only a `qr`"),
        ("property: x, to: 1, duration: -1", "negative"),
        ("property: x, to: 1, duration: 0, repeat: forever", "too short"),
        ("property: x, to: 1, duration: 1, every: 0", "too short"),
        ("property: x, to: 1, duration: 1, repeat: 0", "`forever`"),
        ("property: x, to: 1, duration: 1, repeat: infinite", "`forever`"),
        ("property: x, to: 1, duration: 1, easing: easeInOut", "did you mean `ease-in-out`"),
        ("property: x, to: 1, duration: 1, easing: 'cubic-bezier(2, 0, 1, 1)'", "from 0 to 1"),
        ("property: x, to: 1, duration: 1, easing: 'steps(1, jump-none)'", "from 2"),
        ("property: x, to: 1, duration: 1, easing: 'steps(2.5)'", "whole number"),
        ("property: x, to: 1, duration: 1, keyframes: [1, 2]", "both"),
        ("property: x, from: 1, duration: 1, keyframes: [{ at: 0, value: 2 }]", "both"),
        ("property: x, duration: 1, keyframes: []", "from 1"),
        ("property: x, duration: 1, keyframes: [{ at: 1, value: 1 }, { at: 0, value: 2 }]", "in order"),
    ] {
        only(&refusal(format!("items: [{{ type: group, animate: [{{ {keys} }}] }}]")), Error, &[words]);
    }
}

#[test]
fn what_this_version_lacks_is_not_called_a_misspelling() {
    const WORDS: &[&str] = &["this version of placard does not support"];
    for (keys, items) in [("type: view3d", 0), ("type: rect, effects: []", 1)] {
        let show = Site::new().load(format!("items: [{{ {keys} }}]")).unwrap();
        only(&show.warnings, Warning, WORDS);
        assert_eq!(show.content.items.len(), items);
    }
    only(
        &refusal("items: [{ type: playlist, transition: { type: shader, source: a.glsl }, items: [{ type: rect }] }]"),
        Error,
        WORDS,
    );
}
