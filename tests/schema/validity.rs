//! What Python's `jsonschema` makes of shows, beside what placard makes of them.

use std::fs;
use std::process::{Command, Stdio};

use placard::show::{Device, Purpose, Script};

use crate::{SCHEMA, checkout};

const RIGHT: &[&str] = &[
    "items:",
    "{ x-a: &a { type: text, font_size: 9 }, items: [{ <<: *a, text: 4.50 }] }",
    "{ size: '{{ [4, 3] }}', items: [{ type: '{{ \"rect\" }}', color: red }] }",
    "items: [{ type: image, source: a.png, fit: '{{ state.fit }}', clip: '{{ 1 }}', when: '{{ state.when }}' }]",
    "items: [{ type: text, spans: [a, { text: b, font_weight: 600 }], clip: 'yes', for_each: [1, { a: 2 }], as: n }]",
    "items: [{ type: group, layout: grid, columns: [1fr, 200], gap: 8 16, pages: { dots: true } }]",
    "items: [{ type: rect, when: [{ days: mon-fri }, { days: [saturday], dates: 2027-03-01 }, '07:00-09:00'] }]",
    "items: [{ type: rect, animate: [{ property: x, from: 1, duration: 1, easing: 'steps(2)', repeat: forever }] }]",
    "items: [{ type: playlist, items: [{ type: rect, duration: 1s, transition: { type: zoom, direction: out } }] }]",
    "{ components: { card: { params: { ink: }, item: { type: rect } } }, items: [{ type: card, ink: red }] }",
    "data: { a: { source: a.csv, delimiter: ';', headers: { X-Key: { env: KEY }, X-Other: b } } }",
    "{ state: { a: { b: [1] } }, fallback: { type: clock } }",
];
const WRONG: &[&str] = &[
    "itmes: []",
    "items: { type: rect }",
    "items: [{ color: red }]",
    "items: [{ type: rcet }]",
    "items: [{ type: group, items: [{ type: playlist, items: [], fallback: { type: rcet } }] }]",
    "items: [{ type: rect, colour: red }]",
    "items: [{ type: rect, color: }]",
    "items: [{ type: rect, font_size: 9 }]",
    "items: [{ type: rect, duration: 1s }]",
    "items: [{ type: rect, width: [1] }]",
    "items: [{ type: rect, clip: maybe }]",
    "items: [{ type: rect, anchor: 5 }]",
    "items: [{ type: rect, border: { widht: 2 } }]",
    "items: [{ type: rect, when: { day: mon } }]",
    "items: [{ type: text }]",
    "items: [{ type: image, source: a.png, fit: covr }]",
    "items: [{ type: group, layout: row, align_items: middle }]",
    "items: [{ type: rect, animate: [{ property: x, duration: 1 }] }]",
    "items: [{ type: rect, animate: [{ property: x, to: 1, duration: 1, easing: ease-uot }] }]",
    "items: [{ type: rect, animate: [{ property: x, keyframes: [{ valeu: 1 }], duration: 1 }] }]",
    "items: [{ type: playlist, items: [{ type: rect, transition: { type: push, direction: north } }] }]",
    "components: { card: { item: { type: rect, colour: red } } }",
    "data: { a: { source: a.csv, refersh: 5m } }",
    "data: { a: { source: a.csv, format: cvs } }",
];

fn complaints(shows: &[&str]) -> Vec<Option<String>> {
    // The system's own, which sees the system's packages.
    let mut python = Command::new("/usr/bin/python3");
    python.current_dir(checkout()).args(["tests/schema/validate.py", SCHEMA]);
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let sent = serde_json::to_writer(python.stdin.take().unwrap(), shows);
    let output = python.wait_with_output().unwrap();
    assert!(sent.is_ok() && output.status.success(), "this needs python3-jsonschema and python3-yaml");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_validator_and_placard_refuse_the_same_shows() {
    let (folder, shows) = (tempfile::tempdir().unwrap(), [RIGHT, WRONG].concat());
    for (show, complaint) in shows.iter().zip(complaints(&shows)) {
        fs::write(folder.path().join("show.yaml"), show).unwrap();
        let script = Script::open(folder.path(), Device::default(), Purpose::Play, || {});
        assert_eq!(script.refusal().is_some(), WRONG.contains(show), "{show}\n{:?}", script.refusal());
        assert_eq!(complaint.is_some(), WRONG.contains(show), "{show}\n{complaint:?}");
    }
}

#[test]
fn the_examples_the_starter_and_the_shows_in_the_manual_are_valid() {
    let files = ["examples", "packaging/starter", "docs"].map(|folder| walkdir::WalkDir::new(checkout().join(folder)));
    let mut shows = Vec::new();
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().into_path()) {
        if path.ends_with("show.yaml") {
            shows.push((fs::read_to_string(&path).unwrap(), path));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            let page = fs::read_to_string(&path).unwrap();
            let blocks = page.split("```").filter_map(|block| block.strip_prefix("yaml"));
            shows.extend(blocks.filter(|block| block.contains("\nitems:")).map(|it| (it.to_owned(), path.clone())));
        }
    }
    assert!(shows.len() > 15);
    let texts: Vec<_> = shows.iter().map(|(text, _)| text.as_str()).collect();
    for ((_, path), complaint) in shows.iter().zip(complaints(&texts)) {
        assert_eq!(complaint, None, "{}", path.display());
    }
}
