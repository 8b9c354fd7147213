//! What cannot be played costs only itself.

use std::fs;

use super::*;

fn printed(sign: &Sign, arguments: &str) -> String {
    let output = sign.run(arguments);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_cut_file_an_unknown_codec_and_a_dead_stream_each_cost_their_own_entry() {
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let show = format!(
        "size: [64, 48]\nitems:
      - type: playlist
        transition: none
        items:
          - {{ type: video, source: a.mp4 }}
          - {{ type: video, source: cut.mp4 }}
          - {{ type: video, source: odd.mkv }}
          - {{ type: video, source: 'http://user:secret@127.0.0.1:{port}/live.m3u8' }}
          - {{ type: video, source: b.mp4 }}"
    );
    let sign = Sign::new(&show).with_clip("a.mp4", 0, 25).with_clip("b.mp4", 100, 25).with_clip("odd.mkv", 0, 5);
    let (whole, mut odd) = (fs::read(sign.path("a.mp4")).unwrap(), fs::read(sign.path("odd.mkv")).unwrap());
    let codec = odd.windows(15).position(|name| name == b"V_MPEG4/ISO/AVC").unwrap();
    odd[codec..][..15].copy_from_slice(b"V_NOBODY/HAS/IT");
    let sign = sign.with_file("cut.mp4", &whole[..whole.len() / 2]).with_file("odd.mkv", odd);
    assert_eq!(["0.98", "1", "2"].map(|at| number(&sign.render(&format!("--at {at}")))), [24, 100, 0]);
    let log = printed(&sign, "render . --at 1s -o out.png");
    assert!(
        ["cut.mp4", "odd.mkv", "live.m3u8"].iter().all(|name| log.contains(name)) && !log.contains("secret"),
        "{log}"
    );
    assert_eq!(sign.run("check .").status.code(), Some(1));
}

#[test]
fn without_gstreamer_the_rest_plays_and_the_packages_are_named() {
    // The loader stops at a library that it cannot use, as if there were none.
    let sign = Sign::empty()
        .with_clip("1.mp4", 0, 5)
        .with_picture("2.png", SIZE, |_, _| RED)
        .with_file("libgstreamer-1.0.so.0", "");
    let output =
        sign.command("render . --size 64x48 -o .out.png").env("LD_LIBRARY_PATH", sign.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("gstreamer1.0-libav"));
    assert_picture(&image::open(sign.path(".out.png")).unwrap().into_rgb8(), 0, |_, _| RED);
}

#[test]
fn check_gives_a_command_that_makes_a_clip_fit_the_board() {
    let sign = Sign::empty().with_clip("-Ann's clip.webm", 0, 5);
    let report = printed(&sign, "check . --board pi3");
    let command = report.lines().find(|line| line.trim_start().starts_with("ffmpeg ")).expect(&report);
    assert!(
        std::process::Command::new("sh")
            .args(["-c", command])
            .current_dir(sign.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    fs::remove_file(sign.path("-Ann's clip.webm")).unwrap();
    let report = printed(&sign, "check . --board pi3");
    assert!(report.contains("ready to play") && !report.contains("warning"), "{report}");
}
