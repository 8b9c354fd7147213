//! Each key gives the value that the manual promises.

use placard::media::{Align, Fit, Lettering, QrCode, TextStyle};
use placard::scene::items::{Clock, Fill, GradientShape, Group, Image, Qr, Rectangle, Text, Ticker};
use placard::scene::{Anchor, Length, Style};
use placard::show::{Severity, parse_duration};
use placard::units::{Color, Time, Vec2};

use crate::{Site, item, kind, load, only};

const RED: Color = Color([1.0, 0.0, 0.0, 1.0]);
const BLUE: Color = Color([0.0, 0.0, 1.0, 1.0]);

#[test]
fn the_top_level() {
    let show = load("size: [800, 480]\nbackground: '#ff0000'\nitems: [{ type: rect }, { type: group }]");
    assert_eq!(
        (show.content.size, show.content.background, show.content.items.len()),
        (Some(Vec2::new(800.0, 480.0)), RED, 2)
    );
    let show = load("items:");
    assert_eq!((show.content.size, show.content.background, show.content.items.len()), (None, Color::BLACK, 0));
}

#[test]
fn keys_of_every_item() {
    let group = item(
        "{ type: group, x: -32, y: 10%, width: 20px, height: 50 %, anchor: bottom, rotation: 0.25turn, scale: 150%, \
           opacity: .5, layer: true, clip: yes, visible: False, radius: 8, items: [{ type: rect }] }",
    );
    let expected = Style {
        x: Length::Units(-32.0),
        y: Length::Percent(10.0),
        width: Some(Length::Units(20.0)),
        height: Some(Length::Percent(50.0)),
        anchor: Some(Anchor(Vec2::new(0.5, 1.0))),
        rotation: 90.0,
        scale: 1.5,
        opacity: 0.5,
        layer: true,
        clip: true,
        visible: false,
        ..Style::default()
    };
    assert_eq!((&group.style, kind::<Group>(&group).radius), (&expected, 8.0));
    assert_eq!(group.children[0].style, Style::default());
}

#[test]
fn anchors_lie_where_their_names_say() {
    for name in ["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"] {
        let along = |low, high| 0.5 + f32::from(name.contains(high)) / 2.0 - f32::from(name.contains(low)) / 2.0;
        let expected = Anchor(Vec2::new(along("left", "right"), along("top", "bottom")));
        assert_eq!(item(&format!("{{ type: rect, anchor: {name} }}")).style.anchor, Some(expected), "{name}");
    }
}

#[test]
fn rects() {
    let plain = item("{ type: rect }");
    assert!(matches!(kind(&plain), Rectangle { fill: Fill::Color(Color::WHITE), radius: 0.0, border: None }));
    let framed = item("{ type: rect, color: 'rgba(0, 0, 255, 0.5)', radius: 12, border: { width: 3, color: Red } }");
    let Rectangle { fill: Fill::Color(fill), radius, border: Some(border) } = kind(&framed) else {
        panic!("{framed:?}")
    };
    assert_eq!((*fill, *radius, border.width, border.color), (Color([0.0, 0.0, 1.0, 0.5]), 12.0, 3.0, RED));
}

#[test]
fn gradients_follow_css() {
    use GradientShape::{Linear, Radial};
    for (css, shape, places) in [
        ("linear-gradient(red, blue)", Linear(180.0), &[0.0, 1.0][..]),
        ("linear-gradient(to left, rgb(255, 0, 0) 25%, blue)", Linear(270.0), &[0.25, 1.0]),
        ("Linear-Gradient(-45deg, red, red, red 50%, red, blue)", Linear(-45.0), &[0.0, 0.25, 0.5, 0.75, 1.0]),
        ("linear-gradient(red 0 50%, blue 25% 75%)", Linear(180.0), &[0.0, 0.5, 0.5, 0.75]),
        ("radial-gradient(red, blue 50%)", Radial, &[0.0, 0.5]),
        ("radial-gradient(ellipse at center, #f00, #00f)", Radial, &[0.0, 1.0]),
    ] {
        let rect = item(&format!("{{ type: rect, gradient: '{css}' }}"));
        let Fill::Gradient(gradient) = &kind::<Rectangle>(&rect).fill else { panic!("{css}") };
        let (found, colors): (Vec<_>, Vec<_>) = gradient.stops.iter().copied().unzip();
        assert_eq!((gradient.shape, &found[..]), (shape, places), "{css}");
        assert_eq!((colors[0], colors[colors.len() - 1]), (RED, BLUE), "{css}");
    }
}

#[test]
fn images_share_their_path() {
    let site = Site::with_pictures(&["a.png"]);
    let show =
        site.load("items: [{ type: image, source: a.png }, { type: image, source: a.png, fit: cover, radius: 4 }]");
    let items = show.unwrap().content.items;
    let [first, second] = [0, 1].map(|index| kind::<Image>(&items[index]));
    assert_eq!((&*first.source.path, first.fit, first.radius), (&*site.path().join("a.png"), Fit::Contain, 0.0));
    assert_eq!((second.fit, second.radius), (Fit::Cover, 4.0));
}

#[test]
fn text() {
    let plain = item("{ type: text, text: Hello }");
    let Text { text, style, color, .. } = kind(&plain);
    assert_eq!((&**text, style.lettering.size, *color), ("Hello", 48.0, Color::WHITE));
    let styled = item(
        "{ type: text, text: Hi, font: 'Inter, serif', font_size: 20, font_weight: bold, font_style: italic, \
           align: center, color: red }",
    );
    let (font, language) = ("Inter, serif".into(), style.lettering.language);
    let lettering = Lettering { font, size: 20.0, weight: 700, italic: true, language, ..Lettering::default() };
    let expected = TextStyle { lettering, align: Align::Center, ..TextStyle::default() };
    assert_eq!((&kind::<Text>(&styled).style, kind::<Text>(&styled).color), (&expected, RED));
}

#[test]
fn clocks_take_the_zone_wherever_it_is_given() {
    let show = load("items: [{ type: clock }, { type: clock, format: '%A', font_weight: 300 }]\ntimezone: Asia/Tokyo");
    let [first, second] = [0, 1].map(|index| kind::<Clock>(&show.content.items[index]));
    assert_eq!((&*first.format.text, first.zone.iana_name()), ("%H:%M", Some("Asia/Tokyo")));
    assert_eq!((&*second.format.text, second.format.style.lettering.weight), ("%A", 300));
}

#[test]
fn a_ticker_is_one_line() {
    let ticker = item("type: ticker\n    speed: 80\n    gap: 10\n    text: |\n      One\n      Two");
    let Ticker { text, speed, gap } = kind(&ticker);
    assert_eq!((&*text.text, *speed, *gap), ("One Two", 80.0, Some(10.0)));
    assert!(matches!(kind(&item("{ type: ticker, text: a }")), Ticker { speed: 120.0, gap: None, .. }));
}

#[test]
fn a_qr_code_holds_its_text_as_spelt() {
    let modules = |code: &QrCode| (0..21 * 21).map(|at| code.is_dark(at % 21, at / 21)).collect::<Vec<_>>();
    let qr = item("{ type: qr, text: 007, reveal: 25% }");
    let Qr { code, reveal } = kind(&qr);
    assert_eq!((modules(code), *reveal), (modules(&QrCode::encode("007").unwrap()), 0.25));
    assert_eq!(kind::<Qr>(&item("{ type: qr, text: a }")).reveal, 1.0);
}

#[test]
fn durations() {
    for (text, milliseconds) in
        [("500ms", 500), ("2.5s", 2500), ("10m", 600_000), ("3h", 10_800_000), ("400d", 34_560_000_000), ("1.5", 1500)]
    {
        assert_eq!(parse_duration(text), Ok(Time::from_millis(milliseconds)));
    }
    for (text, cause) in [
        ("", "not a duration"),
        ("nan", "not a duration"),
        ("1m30s", "one number"),
        ("2,5s", "decimal point"),
        ("-1s", "negative"),
        ("1e30", "too long"),
    ] {
        assert!(parse_duration(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn doubtful_values_play_with_a_warning() {
    for (flow, words) in [
        ("{ type: clock, format: 'HH:mm' }", "always show"),
        ("{ type: text, text: “Hello” }", "curly quotes"),
        ("{ type: playlist, items: [] }", "no entries"),
        ("{ type: rect, animate: [{ property: x, to: 1, duration: 1, delay: 2, every: 2 }] }", "never runs"),
    ] {
        only(&Site::new().load(format!("items: [{flow}]")).unwrap().warnings, Severity::Warning, &[words]);
    }
}

#[test]
fn the_manuals_examples_are_right() {
    let site = Site::with_pictures(&["breakfast.jpg", "ads/1.jpg"]);
    let blocks = include_str!("../../docs/show-file.md").split("```yaml\n").skip(1);
    let examples: Vec<_> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let problems = site.check(example);
        assert!(problems.is_empty(), "{problems}");
    }
}
