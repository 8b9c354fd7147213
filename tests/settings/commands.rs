//! The program, with `--config` and the options that override it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::RgbImage;
use rustix::process::{Pid, Signal, kill_process};

use crate::boards::OWN_BOARD;
use crate::*;

/// Red on the left, and blue on the right.
const HALVES: &str = "{ size: [40, 20], background: blue, items: [{ type: rect, color: red, width: 50% }] }";
const GREEN: &str = "{ size: [8, 8], background: lime, items: [] }";
const TWO_SHOWS: &str = "outputs: [{ output: DP-1, content: a.yaml }, { output: DP-2, content: b.yaml }]";

impl Folder {
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_placard"));
        command.current_dir(self.path()).args(arguments.split_whitespace());
        command
    }

    /// All that a command prints, which must end with `code`.
    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {printed}");
        printed
    }

    fn render(&self, arguments: &str) -> RgbImage {
        self.run(&format!("render -o out.png {arguments}"), 0);
        image::open(self.path().join("out.png")).unwrap().into_rgb8()
    }
}

/// The picture's size, and the colours of its top left and bottom right corners.
fn corners(image: &RgbImage) -> ((u32, u32), [&'static str; 2]) {
    let (width, height) = image.dimensions();
    let name = |at| match image[at].0 {
        [255, 0, 0] => "red",
        [0, 255, 0] => "green",
        [0, 0, 255] => "blue",
        _ => "other",
    };
    ((width, height), [(0, 0), (width - 1, height - 1)].map(name))
}

#[track_caller]
fn assert_says(printed: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(printed.contains(part), "expected {part:?} in:\n{printed}"));
}

#[test]
fn render_follows_the_settings_and_options_override_them() {
    let folder = Folder::with(&[("etc/a.yaml", HALVES), ("b.yaml", GREEN)]);
    let render = |settings: &str, options: &str| {
        folder.write("etc/s.yaml", &format!("content: a.yaml\n{settings}"));
        corners(&folder.render(&format!("--config etc/s.yaml {options}")))
    };
    assert_eq!(render("rotation: 270", ""), ((20, 40), ["blue", "red"]));
    assert_eq!(render("rotation: 270", "--rotate 0"), ((40, 20), ["red", "blue"]));
    assert_eq!(render("", "b.yaml"), ((8, 8), ["green", "green"]));
    assert_eq!(render("mode: 80x40", ""), ((80, 40), ["red", "blue"]));
    assert_eq!(render("mode: 80x40\noverscan: 5%", "--size 60x30"), ((60, 30), ["blue", "blue"]));
    let span = "span: horizontal\noutputs: [{ output: DP-2 }, { output: DP-1 }]";
    assert_eq!(render(span, ""), ((20, 20), ["red", "red"]));
    assert_eq!(render(span, "--screen DP-1"), ((20, 20), ["blue", "blue"]));
    assert_says(&folder.run("render -o out.png --config etc/s.yaml --screen DP-3", 1), &["no output DP-3"]);
    folder.run("render -o out.png", 2);
}

#[test]
fn a_clock_takes_the_settings_zone_unless_its_show_has_one() {
    let clock = |zone: &str| format!("{zone}\nsize: [200, 60]\nitems: [{{ type: clock, format: '%H' }}]");
    let folder = Folder::with(&[
        ("plain.yaml", &clock("")),
        ("tokyo.yaml", &clock("timezone: Asia/Tokyo")),
        ("lima.yaml", &clock("timezone: America/Lima")),
        ("s.yaml", "timezone: Asia/Tokyo"),
    ]);
    let render = |arguments: &str| folder.render(&format!("--now 2027-03-01T12:00:00Z {arguments}"));
    let (tokyo, lima) = (render("tokyo.yaml"), render("lima.yaml"));
    assert!(tokyo != lima);
    assert!(render("plain.yaml --config s.yaml") == tokyo && render("lima.yaml --config s.yaml") == lima);
}

#[test]
fn check_reports_the_settings_and_every_output_s_show() {
    let folder = Folder::with(&[("s.yaml", TWO_SHOWS), ("a.yaml", HALVES), ("b.yaml", GREEN)]);
    assert_says(&folder.run("check --config s.yaml", 0), &["a.yaml is ready", "b.yaml is ready"]);
    folder.write("b.yaml", "\n\nitmes: []");
    assert_says(&folder.run("check --config s.yaml", 1), &["b.yaml:3:1"]);
    folder.write("s.yaml", &format!("{TWO_SHOWS}\nrotation: 45"));
    assert_says(&folder.run("check --config s.yaml", 1), &["s.yaml:2:11", "b.yaml:3:1"]);
    assert_says(&folder.run("check --config none.yaml a.yaml", 1), &["none.yaml: cannot read the settings file"]);
}

#[test]
fn probe_gives_the_board_and_the_settings() {
    let settings = "name: Lobby\nboard: acme.yaml\nvariables: { a: 1, b: 2 }\ntouch: { device: ft5x06 }";
    let folder = Folder::with(&[("etc/s.yaml", settings), ("etc/acme.yaml", OWN_BOARD)]);
    let printed = folder.run("probe --config etc/s.yaml --var b=x=y", 0);
    assert_says(&printed, &["Board: acme", "512 MiB", "Lobby", "a: 1", "b: x=y", "touch device ft5x06"]);
    assert_says(&folder.run("probe --config etc/s.yaml --board pi4", 0), &["Board: pi4"]);
    assert_says(&folder.run("probe --board etc/acme.yaml", 0), &["Board: acme"]);
    assert_says(&folder.run("probe --board pi33", 2), &["did you mean `pi3`?"]);
}

#[test]
fn mistakes_stop_a_player_started_by_hand_but_not_an_unattended_one() {
    let folder = Folder::with(&[("a.yaml", HALVES), ("b.yaml", "items: [")]);
    for (settings, options, logged) in [
        ("content: a.yaml\nrotation: 45", "", "s.yaml:2:11"),
        ("rotation: [", "a.yaml", "s.yaml:1:"),
        (TWO_SHOWS, "", "b.yaml:1:"),
    ] {
        folder.write("s.yaml", settings);
        let play = format!("play --headless --for 0.1s --config s.yaml {options}");
        assert_says(&folder.run(&play, 1), &[logged]);
        assert_says(&folder.run(&format!("{play} --wait"), 0), &[logged, "stopped: "]);
    }
}

#[test]
fn an_unattended_player_takes_up_a_show_once_it_is_mended() {
    let folder = Folder::with(&[("s.yaml", TWO_SHOWS), ("b.yaml", HALVES)]);
    let mut command = folder.command("play --headless --wait --for 5m --config s.yaml");
    let mut player = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(player.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |words: &str| assert!(log.any(|line| line.contains(words)), "it never logged {words:?}");
    wait_for("playing b.yaml in place of a.yaml");
    wait_for("40x20");
    folder.write("a.yaml", GREEN);
    wait_for("a.yaml plays as it is written again");
    kill_process(Pid::from_child(&player), Signal::TERM).unwrap();
    assert!(player.wait().unwrap().success());
}
