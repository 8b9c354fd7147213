//! What each key means, and what its mistakes give.

use std::path::Path;

use placard::board::Quality;
use placard::display::ModeWish;
use placard::input::Calibration;
use placard::player::{Cec, Output};
use placard::runtime::TouchPanel;
use placard::units::{Rect, UVec2, Vec2};

use crate::*;

#[test]
fn the_shipped_file_changes_nothing_and_its_examples_work() {
    let shipped = fs::read_to_string(in_checkout("packaging/settings.yaml")).unwrap();
    for text in [&shipped, "", "---\n", "\u{feff}# nothing\r\n"] {
        assert_eq!(format!("{:?}", settings(text)), format!("{:?}", Settings::default()));
    }
    assert_eq!(settings("").contents(), [Path::new("/srv/placard")]);

    let examples = shipped.lines().filter_map(|line| line.strip_prefix('#'));
    let examples = examples.filter(|line| !line.starts_with(' ') || line.starts_with("  - "));
    let all = settings(&examples.filter(|line| !line.starts_with("output:")).collect::<Vec<_>>().join("\n"));
    assert_eq!((all.name.as_str(), all.outputs.len(), all.board.unwrap().name.as_str()), ("Lobby", 2, "pi3"));
}

#[test]
fn outputs_inherit_what_they_do_not_say() {
    let text = "
variables: { price: 4.50 }
quality: 720p
content: menu
mode: 1920x1080i@50
rotation: 90
overscan: [3%, 2%]
touch: { calibration: 0 -1 1 1 0 0 }
outputs:
  - { output: hdmi-a-1 }
  - { output: DSI-1, content: /srv/ads, mode: auto, rotation: 0, overscan: 0, touch: { device: ft5x06 } }";
    let folder = Folder::with(&[("etc/s.yaml", text)]);
    let (settings, problems) = Settings::read(&folder.path().join("etc/s.yaml"));
    assert!(problems.is_empty(), "{problems}");
    let settings = settings.unwrap();
    assert_eq!((settings.variables["price"].as_str(), settings.quality), ("4.50", Some(Quality::Scaled)));

    let [first, second] = &settings.outputs[..] else { panic!("{settings:?}") };
    assert_eq!((first.connector.as_deref(), &first.content), (Some("HDMI-A-1"), &folder.path().join("etc/menu")));
    assert_eq!(first.mode, Some(ModeWish { size: UVec2::new(1920, 1080), rate: Some(50.0), interlaced: true }));
    assert_eq!((first.framing.rotation.quarter_turns, first.framing.overscan), (1, Vec2::new(0.03, 0.02)));
    let touch =
        TouchPanel { device: Some("ft5x06".into()), calibration: Some(Calibration([0.0, -1.0, 1.0, 1.0, 0.0, 0.0])) };
    let (connector, content) = (Some("DSI-1".into()), "/srv/ads".into());
    assert_eq!(*second, Output { connector, content, touch, ..Output::default() });
}

#[test]
fn a_span_gives_equal_shares_in_list_order() {
    let shares = |span: &str| -> Vec<Rect> {
        let text = format!("span: {span}\noutputs: [{{ output: DP-2 }}, {{ output: DP-1 }}]");
        settings(&text).outputs.iter().map(|output| output.framing.share).collect()
    };
    let rect = |min: [f32; 2], max: [f32; 2]| Rect { min: min.into(), max: max.into() };
    assert_eq!(shares("horizontal"), [rect([0.0, 0.0], [0.5, 1.0]), rect([0.5, 0.0], [1.0, 1.0])]);
    assert_eq!(shares("vertical"), [rect([0.0, 0.0], [1.0, 0.5]), rect([0.0, 0.5], [1.0, 1.0])]);
}

#[test]
fn cec_comes_with_hours_unless_it_is_set() {
    for (text, cec) in [
        ("name: a", Cec::Off),
        ("hours: 07:00-22:00", Cec::Outputs),
        ("hours: 07:00-22:00\ncec: false", Cec::Off),
        ("cec: true", Cec::Outputs),
        ("cec: /dev/cec1", Cec::Adapter("/dev/cec1".into())),
    ] {
        assert_eq!(settings(text).cec, cec, "{text}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_spares_the_other_keys() {
    for (mistake, words) in [
        ("rotaton: 90", "did you mean `rotation`?"),
        ("resolution: 1920x1080", "did you mean `mode`?"),
        ("rotation: 45", "write 0, 90, 180 or 270"),
        ("rotation: “90”", "curly quotes"),
        ("rotation:", "has no value"),
        ("name: Hall", "given twice"),
        ("mode: 1080p", "is not a mode"),
        ("mode: 1920x1080@0", "is not a mode"),
        ("output: HDMI-2", "did you mean `HDMI-A-2`?"),
        ("output: HDMI0", "did you mean `HDMI-A-1`?"),
        ("overscan: 30", "needs a percent sign"),
        ("overscan: 50%", "out of range"),
        ("overscan: [1%, 2%, 3%, 4%]", "one percentage or two"),
        ("quality: 1080p", "use one of: auto, full, 16-bit, 720p, half-rate"),
        ("board: rpi3", "did you mean `pi3`?"),
        ("board: mine.yaml", "cannot read the board file"),
        ("timezone: Berlin", "did you mean `Europe/Berlin`?"),
        ("cec: cec0", "such as `/dev/cec0`"),
        ("variables: [a]", "needs keys and values"),
        ("variables: { a: [1] }", "takes a single value"),
        ("touch: { calibration: [1, 0, 0, 1] }", "has 4 numbers"),
        ("touch: { calibration: [0, 0, 0, 0, 0, 0] }", "on one line"),
        ("span: horizontal", "at least two screens"),
        ("outputs: [HDMI-A-1]", "needs keys and values"),
        ("outputs: [{ rotation: 0 }]", "needs `output`"),
    ] {
        let (settings, problems) = read(&format!("name: Lobby\n{mistake}\ncontent: /srv/menu"));
        assert_one_error(&problems, 2, words);
        let settings = settings.unwrap();
        assert_eq!(settings.name, "Lobby");
        assert_eq!(settings.outputs, [Output { content: "/srv/menu".into(), ..Output::default() }], "{mistake}");
    }
}

#[test]
fn a_mistake_among_the_outputs_leaves_no_screen_dark() {
    let outputs = |second: &str, more: &str, line, words| {
        let (settings, problems) = read(&format!("outputs:\n  - output: DP-1\n  - {{ {second} }}\n{more}"));
        assert_one_error(&problems, line, words);
        let outputs = settings.unwrap().outputs;
        assert!(outputs.iter().all(|output| output.framing.share == Rect::sized(Vec2::ONE)));
        outputs.into_iter().map(|output| output.connector.unwrap_or("the rest".into())).collect::<Vec<_>>()
    };
    assert_eq!(outputs("output: DP2", "", 3, "`DP-2`"), ["DP-1", "the rest"]);
    assert_eq!(outputs("output: DP-1", "", 3, "listed twice"), ["DP-1", "the rest"]);
    assert_eq!(outputs("output: DP-2", "output: DP-3", 4, "beside `outputs`"), ["DP-1", "DP-2"]);
    assert_eq!(outputs("output: DP-2, content: a", "span: vertical", 4, "content differs"), ["DP-1", "DP-2"]);
}
