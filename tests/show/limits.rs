//! Shows that are huge, deep or damaged.

use placard::scene::Item;
use placard::scene::items::Playlist;
use placard::show::Severity::Error;
use placard::units::Time;

use crate::{Site, load, only, refusal};

fn nested(depth: usize) -> String {
    let innermost = "{ type: rect, animate: [{ property: x, duration: 1, keyframes: [{ at: 1, value: 1 }] }] }";
    format!("items: [{}{innermost}{}]", "{ type: group, items: [".repeat(depth - 1), "] }".repeat(depth - 1))
}

/// Anchors `a0` to `a{levels}`, each of which holds the one before `copies` times.
fn aliases(first: &str, levels: usize, copies: usize, [open, close]: [&str; 2]) -> String {
    let level =
        |level: usize| format!("x-{level}: &a{level} {open}{}{close}\n", format!("*a{} ,", level - 1).repeat(copies));
    format!("x-0: &a0 {first}\n{}items: [*a{levels}]", (1..=levels).map(level).collect::<String>())
}

#[test]
fn nesting() {
    assert_eq!(load(nested(64)).content.items.len(), 1);
    only(&refusal(nested(65)), Error, &["more than 64 deep"]);
    only(&refusal(nested(10_000)), Error, &["nested too deeply"]);
    only(&refusal("- ".repeat(100_000)), Error, &["nested too deeply"]);
    only(&refusal(aliases("1", 10_000, 1, ["[", "]"])), Error, &["nested too deeply"]);
}

#[test]
fn aliases_cannot_multiply_without_end() {
    only(&refusal(aliases("lol", 30, 10, ["[", "]"])), Error, &["aliases", "64 MiB"]);
    let group = ["{ type: group, items: [", "] }"];
    assert_eq!(load(aliases("{ type: rect }", 5, 10, group)).content.items[0].children.len(), 10);
    only(&refusal(aliases("{ type: rect }", 6, 10, group)), Error, &["more than 250000 items"]);
}

#[test]
fn frames_around_nested_playlists_count_towards_the_limits() {
    let keyframes = "1, ".repeat(1000);
    let content = format!(
        "items: [{{ type: playlist, items: [{{ type: playlist, items: [{}],
            animate: [{{ property: x, duration: 1, keyframes: [{keyframes}] }}] }}] }}]",
        "{ type: rect }, ".repeat(3000)
    );
    only(&refusal(content), Error, &["more than 2000000 keyframes"]);
}

#[test]
fn oversized_parts_are_refused() {
    let animate = |list: String| format!("items: [{{ type: rect, animate: [{list}] }}]");
    for (content, words) in [
        (" ".repeat((32 << 20) + 1), "larger than 32 MiB"),
        (format!("items: [{{ type: group, items: [{}] }}]", "[],".repeat(800_000)), "one item in brackets"),
        (format!("items: [{{ type: text, text: {} }}]", "a".repeat(100_001)), "longer than"),
        (format!("items: [{{ type: qr, text: {} }}]", "a".repeat(3000)), "do not fit"),
        (animate("{ property: x, to: 1, duration: 1 }, ".repeat(101)), "100 animations"),
        (animate(format!("{{ property: x, duration: 1, keyframes: [{}] }}", "1, ".repeat(1001))), "1000 keyframes"),
    ] {
        only(&refusal(content), Error, &[words]);
    }
}

#[test]
fn many_mistakes_on_one_long_line_print_briefly() {
    let alike = r#"{"type": "rect", "colour": "é"}, "#.repeat(26_000);
    let problems = refusal(format!(r#"{{"items": [{alike}{{"type": "rect", "x": "far"}}]}}"#));
    assert_eq!((problems.iter().len(), problems.omitted()), (11, 25_990));
    assert_eq!(problems.iter().last().unwrap().position(), Some((1, 11 + 33 * 26_000 + 23)));
    let printed = problems.to_string();
    assert!(printed.len() < 10_000 && printed.ends_with("and 25990 more, not shown"), "{printed}");
}

#[test]
fn warnings_do_not_crowd_out_an_error() {
    let missing: String = (0..300).map(|index| format!("{{ type: image, source: {index}.png }}, ")).collect();
    let problems = refusal(format!("items: [{missing}{{ type: nothing }}]"));
    assert_eq!((problems.iter().len(), problems.omitted()), (101, 200));
}

/// What the scene relies on.
fn assert_sound(item: &Item) {
    for animation in &item.animations {
        let places: Vec<_> = animation.keyframes.iter().map(|keyframe| keyframe.at).collect();
        assert!(places.is_sorted() && matches!(places[..], [0.0, .., 1.0]), "{animation:?}");
        assert!(animation.timing.duration >= Time::ZERO && animation.timing.every != Some(Time::ZERO));
    }
    if let Some(playlist) = (&*item.kind as &dyn std::any::Any).downcast_ref::<Playlist>() {
        for entry in playlist.entries() {
            assert!(entry.duration > Time::ZERO);
            assert_sound(&entry.item);
        }
    }
    item.children.iter().for_each(assert_sound);
}

#[test]
fn a_damaged_show_is_refused_or_sound_and_never_panics() {
    const YAML: &str = r##"size: [1920, 1080] # Größe
x-pulse: &pulse { property: scale, keyframes: [1, { at: 50%, value: 2, easing: "steps(3, end)" }], duration: 1s }
items:
  - type: playlist
    transition: { type: fade, duration: 1s }
    items:
      - { type: image, source: ads/a.png, duration: 3 }
      - { type: folder, source: ads, x: 5% }
  - type: rect
    gradient: "linear-gradient(90deg, #f00 10%, hsl(1 2% 3%))"
    animate: [*pulse, { <<: *pulse, repeat: forever, easing: "cubic-bezier(0, 0, 1, 1)" }]
  - type: text
    text: |
      Crème 🍮
  - { type: clock, format: '%H:%M', color: "rgba(0, 0, 0, 0.5)" }
"##;
    const JSON: &str = r#" {"items": [{"type": "ticker", "text": "é\ud83c\udf6e\n", "speed": 1e2},
{"type": "rect", "animate": [{"property": "x", "from": 1, "keyframes": [2, 3], "duration": 1, "every": 2}]}]}"#;
    const PIECES: &str =
        "#| #|{|}|{{|[|]|,|:|: |- |? |&a |*pulse|!|!!str |\"|'|\\|\n|\r|\t| |%|é|🍮|\u{feff}|0|-|e99|(|)|---\n|<<: |>";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let site = Site::with_pictures(&["ads/a.png"]);
    let mut random = fastrand::Rng::with_seed(7);
    let mut accepted = 0;
    for round in 0..6000 {
        let mut text = String::from(if round % 4 == 0 { JSON } else { YAML });
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let longest = if random.u8(..8) == 0 { 400 } else { 3 };
            let end = text.ceil_char_boundary(start + random.usize(..longest));
            text.replace_range(start..end, if random.bool() { pieces[random.usize(..pieces.len())] } else { "" });
        }
        let outcome = std::panic::catch_unwind(|| match site.load(&text) {
            Ok(show) => {
                show.content.items.iter().for_each(assert_sound);
                1
            }
            Err(problems) => {
                assert!(problems.iter().all(|problem| problem.position().is_some() && problem.help.is_some()));
                assert!(problems.to_string().contains("error: "));
                0
            }
        });
        accepted += outcome.unwrap_or_else(|_| panic!("round {round}: {text:?}"));
    }
    assert!(accepted > 300, "only {accepted} shows got as far as their items");
}
