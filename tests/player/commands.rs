use std::os::unix::net::UnixDatagram;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::sign::*;

const CORNER: &str =
    "{ size: [40, 20], background: blue, items: [{ type: rect, color: red, x: -5, width: 15, height: 4 }] }";
const MOVING: &str = "size: [200, 100]
items:
  - { type: rect, color: navy }
  - { type: rect, color: '#fff8', x: 100, width: 50, height: 50 }
  - type: group
    y: 60
    width: 80
    height: 30
    clip: true
    items: [{ type: rect, width: 10, height: 10, animate: [{ property: x, to: 100, duration: 1s, repeat: forever }] }]";

#[test]
fn the_design_is_scaled_centred_and_turned_on_the_panel() {
    let sign = Sign::new(CORNER);
    for (options, size, corner) in [
        ("", (40, 20), [0, 0, 10, 4]),
        ("--size 120x40", (120, 40), [20, 0, 20, 8]),
        ("--rotate 90", (20, 40), [16, 0, 4, 10]),
        ("--rotate 180", (40, 20), [30, 16, 10, 4]),
        ("--rotate 270 --size 60x80", (60, 80), [10, 60, 8, 20]),
    ] {
        let image = sign.render(options);
        assert_eq!(image.dimensions(), size);
        assert_picture(&image, 0, |x, y| if within(x, y, corner) { RED } else { BLUE });
    }
    let shapeless = Sign::new("items: [{ type: rect, width: 540, height: 540 }]");
    assert_eq!(shapeless.render("").dimensions(), (1920, 1080));
    assert_picture(
        &shapeless.render("--size 30x100"),
        0,
        |x, y| if within(x, y, [0, 0, 15, 15]) { WHITE } else { BLACK },
    );
}

#[test]
fn the_four_views_show_how_a_frame_is_drawn() {
    let sign = Sign::new(MOVING);
    let view = |name: &str| sign.render(&format!("--at 0.5s --view {name}"));
    let (ground, glass, mover) = ((10, 10), (120, 20), (55, 65));

    let overdraw = view("overdraw");
    assert_eq!([ground, glass, mover].map(|at| overdraw[at].0), [[30, 70, 200], [40, 180, 70], [40, 180, 70]]);
    let batches = view("batches");
    assert!(batches[ground] != batches[glass] && batches[glass] != batches[mover] && batches[mover] != batches[ground]);
    assert_eq!(batches[ground], batches[(190, 90)]);

    let normal = sign.render("--at 0.5s");
    let marked = |image: &image::RgbImage, place| {
        image.enumerate_pixels().all(|(x, y, pixel)| within(x, y, place) || *pixel == normal[(x, y)])
    };
    let (clip, damage) = (view("clip"), view("damage"));
    assert!(marked(&clip, [0, 60, 80, 30]) && clip[(79, 89)].0 == GREEN);
    assert!(marked(&damage, [46, 59, 16, 12]) && damage[mover] != normal[mover]);
    assert_eq!(Sign::new(CORNER).render("--at 1s --view damage"), Sign::new(CORNER).render(""));
}

#[test]
fn inspect_gives_both_trees_and_why_each_batch_ended() {
    let text = Sign::new(MOVING).stdout("inspect .");
    for wanted in [
        "\n  group, 80x30 at 0,60\n    rect, 10x10 at 0,0\n",
        "node: animates x; fill 10x10 at 0,0",
        "1. opaque solid; 1 primitives in 4 vertices\n   ended: the next differs in blending",
        "scissor 80x30 at 0,60\n   ended: nothing follows",
    ] {
        assert!(text.contains(wanted), "{wanted} is not in {text}");
    }
}

#[test]
fn bench_counts_a_moving_show_and_finds_that_a_still_one_costs_nothing() {
    let bench =
        |show| serde_json::from_str::<serde_json::Value>(&Sign::new(show).stdout("bench . --for 1s --json")).unwrap();
    let (moving, still) = (bench(MOVING), bench(CORNER));
    assert!(moving["frames"].as_f64() > Some(0.0) && moving["upload_bytes_per_frame"] == 0.0, "{moving}");
    assert!(["cpu", "geometry", "fill"].iter().any(|name| moving["bottleneck"] == *name), "{moving}");
    assert!(still["frames"] == 0.0 && still["bottleneck"] == "none", "{still}");
}

#[test]
fn a_bad_show_gets_file_line_and_cause_from_every_command() {
    let sign = Sign::new("items:\n  - type: rect\n    colour: red\n");
    for command in ["check .", "play . --headless", "play .", "render . -o out.png", "inspect .", "bench ."] {
        let output = sign.run(command);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert!(message.contains("show.yaml:3") && message.contains("`color`"), "{message}");
    }
    assert!(!sign.path("out.png").exists());
}

#[test]
fn failures_exit_with_1_and_bad_usage_with_2() {
    let sign = Sign::new(CORNER)
        .with_file("broken.jpg", "not a picture")
        .with_file("lost.yaml", "items: [{ type: folder, source: gone }]")
        .with_file("captioned.yaml", "items: [{ type: image, source: broken.jpg, items: [{ type: rect }] }]");
    for (command, code, words) in [
        ("render broken.jpg -o out.png", 1, "not a picture"),
        ("play broken.jpg --headless", 1, "broken.jpg"),
        ("play lost.yaml --headless", 1, "nothing is left to show"),
        ("render captioned.yaml -o out.png", 0, "broken.jpg"),
        ("check nowhere.yaml", 1, "nowhere.yaml"),
        ("render . -o no/such/out.png", 1, "cannot write no/such/out.png"),
        ("render .", 2, "--output"),
        ("render . -o out.png --at soon", 2, "soon"),
        ("render . -o out.png --size 0x10", 2, "1920x1080"),
        ("play . --rotate 45", 2, "0, 90, 180 or 270"),
        ("play . --size 64x64", 2, "--headless"),
    ] {
        let output = sign.run(command);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(code) && message.contains(words), "{command}: {message}");
    }
}

#[test]
fn play_tells_systemd_that_it_is_ready_and_alive_and_stops_cleanly_on_a_signal() {
    for (show, signal) in [(MOVING, Signal::TERM), (CORNER, Signal::INT)] {
        let sign = Sign::new(show);
        let socket = UnixDatagram::bind(sign.path("notify")).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let mut command = sign.command("play . --headless");
        let player = command
            .env("NOTIFY_SOCKET", sign.path("notify"))
            .env("WATCHDOG_USEC", "150000")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let messages = [[0; 64]; 3].map(|mut bytes| socket.recv(&mut bytes).map(|length| bytes[..length].to_vec()));
        kill_process(Pid::from_child(&player), signal).unwrap();
        let output = player.wait_with_output().unwrap();
        assert_eq!(messages.map(Result::unwrap).concat(), b"READY=1\nWATCHDOG=1\nWATCHDOG=1\n");
        assert!(output.status.success() && String::from_utf8(output.stderr).unwrap().contains("stopped: "));
    }
}

#[test]
fn every_built_in_shader_compiles() {
    assert!(Sign::empty().stdout("probe --shaders").contains("shader: qr\n"));
}
