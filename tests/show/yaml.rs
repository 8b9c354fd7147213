//! YAML and JSON as people write and save them.

use placard::scene::Length;
use placard::scene::items::Text;
use placard::show::Severity::Error;

use crate::{item, kind, load, only, refusal};

#[test]
fn text_keeps_its_spelling() {
    for spelling in ["4.50", "no", "007", "1e3", "null", "~", "0x1F", "12:30", "2027-03-01", "Meal#1", "Tea, or coffee"]
    {
        assert_eq!(&*kind::<Text>(&item(&format!("type: text\n    text: {spelling}"))).text, spelling);
    }
}

#[test]
fn comments_are_comments() {
    let text =
        item("type: text #kind\n    x: 3 #left\n    text: Café  # é\n    font: 'serif' #quoted\n    items: #none");
    assert_eq!((&*kind::<Text>(&text).text, text.style.x), ("Café", Length::Units(3.0)));
}

#[test]
fn every_way_of_saving_gives_the_same_show() {
    let yaml = "# Menü\nitems:\n  - type: text\n    x: 5\n    text: |\n      Crème 🍮\n      4 €\n";
    let windows = yaml.replace('\n', "\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(order).collect();
    let json = "\n{\n\t\"items\":[{\"type\":\"text\",\"x\":5,\"text\":\"Cr\\u00e8me \\ud83c\\udf6e\\n4 €\"}]\n}";
    for bytes in [
        yaml.into(),
        format!("\u{feff}{windows}").into_bytes(),
        yaml.replace('\n', "\r").into_bytes(),
        format!("---\n{yaml}---\n").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        json.into(),
    ] {
        let text = load(bytes).content.items.remove(0);
        assert_eq!((&*kind::<Text>(&text).text, text.style.x), ("Crème 🍮\n4 €", Length::Units(5.0)));
    }
}

#[test]
fn an_escaped_backslash_in_json_stays_one() {
    let show = load(r#"{"items": [{"type": "text", "text": "\\ud83c\\udf6e"}]}"#);
    assert_eq!(&*kind::<Text>(&show.content.items[0]).text, r"\ud83c\udf6e");
}

#[test]
fn another_encoding_is_named() {
    let problems = refusal(b"items:\n  - type: text\n    text: Caf\xe9\n");
    assert_eq!(only(&problems, Error, &["UTF-8"]).position(), Some((3, 14)));
}

#[test]
fn anchors_and_merge_keys() {
    let show = load(
        "x-title: &title { type: text, text: Title, x: 1, y: 1 }
x-wide: &wide { x: 2, width: 9 }
items:
  - *title
  - { text: Mine, <<: [*wide, *title] }",
    );
    let found: Vec<_> =
        show.content.items.iter().map(|item| (&*kind::<Text>(item).text, item.style.x, item.style.y)).collect();
    let units = Length::Units;
    assert_eq!(found, [("Title", units(1.0), units(1.0)), ("Mine", units(2.0), units(1.0))]);
}

#[test]
fn what_yaml_would_swallow_or_split_must_be_quoted() {
    for written in [
        "type: rect\n    color: #ff0000",
        "type: rect\n    gradient: linear-gradient(#fff, #000)",
        "type: text\n    text: Meal #1",
        "type: text\n    text: {{ x }}",
        "type: text\n    text: {{ x }} left",
        "type: text\n    text: Note: closed",
        "type: text\n    text: *New*",
        "type: text\n    text: !Sale now",
        "type: text\n    text: [Closed]",
        "type: clock\n    format: %H:%M",
        "{ type: rect,\n    color: #ff0000 }",
        "{ type: text,\n    text: Meal #1 }",
        "{ type: text,\n    text: Hi {{ name }} }",
        "{ type: text,\n    text: Hello, world }",
        "{ type: text,\n    text: 4,50 }",
        "{ type: rect,\n    color: rgba(0,0,0,0.5), x: 1 }",
        "type: rect\n    animate: [{ property: x, to: 1, duration: 1, easing: cubic-bezier(0, 0, 1, 1) }]",
        "type: rect\n    animate: [{ property: color, duration: 1, keyframes: [rgb(0, 0, 0), red] }]",
        "type: rect\n    animate: [{ property: color, duration: 1, keyframes: [red, #000] }]",
    ] {
        let problems = refusal(format!("items:\n  - {written}\n  - type: rect\n"));
        assert_eq!(only(&problems, Error, &["put quotes around"]).position().unwrap().0, 3, "{problems}");
    }
}

#[test]
fn slips_of_typing_are_named() {
    for (content, line, words) in [
        ("", 1, "empty"),
        ("items:\n\t- type: rect", 2, "tab"),
        ("items:\n  - type: rect\n\tx: 3", 3, "tab"),
        ("items:\n  - type: rect\n   x: 3", 3, "line this up"),
        ("items:\n  - type: rect\n    x:3\n    y: 4", 3, "space after the colon"),
        ("items:\n  - { type: rect, x:3 }", 2, "space after the colon"),
        ("items:\n  - { type: rect, opacity: 0,5 }", 2, "decimal point"),
        ("items:\n  - type: rect\n    opacity: 0,5", 3, "decimal point"),
        ("items:\n  - type: rect\n    color: “red”", 3, "curly quotes"),
        ("items:\n  - type: rect\n    x: −5", 3, "long dash"),
        ("items:\n  - type: rect\n    x\u{a0}: 5", 3, "non-breaking"),
        ("items:\n  - type: text\n    text: \"Open\n    x: 3", 3, "close the quotes"),
        ("items:\n  - type: image\n    source: \"ads\\new.png\"", 3, "write `/`"),
        ("items:\n  - type: image\n    source: \"ads\\summer.png\"", 3, "write `/`"),
        ("items:\n  type: rect", 2, "put `- ` before"),
        ("items: []\n---\nitems: []", 3, "second document"),
        ("{\n  // Note: none\n  \"items\": []\n}", 2, "comment with `# `"),
        (r#"{"items": [{"type": "text", "text": null}]}"#, 1, "has no value"),
        ("items: &all [*all]", 1, "inside its own anchor"),
        ("```yaml\nitems: []\n```", 1, "Markdown"),
    ] {
        let problems = refusal(content);
        assert_eq!(only(&problems, Error, &[words]).position().unwrap().0, line, "{problems}");
    }
}
