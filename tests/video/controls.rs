//! Pauses, ends and subtitles.

use super::*;

#[test]
fn a_paused_video_goes_on_from_its_frame() {
    let show = "size: [64, 48]\nidle: 2s\nitems:
      - { type: video, source: a.mp4, paused: '{{ state.still }}', on_tap: { toggle: still }, pressed: none }";
    let sign = Sign::new(show).with_clip("a.mp4", 0, 100);
    // The tap pauses it at once, and the idle reset lets it go.
    assert_eq!(["1.9", "2.5", "5"].map(|at| number(&sign.render(&format!("--tap 5,5 --at {at}")))), [0, 12, 75]);
    assert_eq!(number(&sign.render("--state still=true --at 9s")), 0);
}

#[test]
fn one_that_does_not_loop_holds_off_the_idle_reset_and_then_runs_its_actions() {
    let show = "size: [64, 48]\nidle: 1.5s\nstate: { page: home }\nitems:
      - type: pages
        page: '{{ state.page }}'
        transition: none
        items:
          - { type: rect, id: home, color: blue, on_tap: { set: { page: film } } }
          - { type: video, id: film, source: a.mp4, loop: false, on_end: { set: { page: thanks } } }
          - { type: rect, id: thanks, color: red }";
    let sign = Sign::new(show).with_clip("a.mp4", 0, 100);
    let at = |seconds: f64| sign.render(&format!("--tap 5,5 --at {seconds}"));
    assert_eq!(number(&at(3.9)), 97);
    assert_picture(&at(4.0), 0, |_, _| RED);
    assert_picture(&at(5.4), 0, |_, _| RED);
    assert_picture(&at(5.6), 0, |_, _| BLUE);
}

#[test]
fn subtitles_show_in_their_times_in_every_loop_however_they_were_saved() {
    let vtt = "WEBVTT\n\nNOTE none\n\n1\n00:00.500 --> 00:01.000 line:0\n<v Host>Fish &amp; <b>chips</b>\n";
    let srt = "\u{feff}1\r\n00:00:00,500 --> 00:00:01,000\r\nFish & chips\r\n\r\n";
    let frames = [vtt, srt].map(|text| {
        let show = "size: [640, 480]\nitems: [{ type: video, source: a.mp4, subtitles: a.vtt }]";
        let sign = Sign::new(show).with_file("a.vtt", text);
        ffmpeg(&format!("-f lavfi -i color=black:s=64x48:d=2 {H264}"), &sign.path("a.mp4"));
        let mut player = sign.player([640, 480]);
        [0.45, 0.5, 0.95, 1.0, 2.45, 2.5].map(|seconds| player.at(seconds))
    });
    assert_eq!(frames[0].each_ref().map(|frame| ink(frame).0 > 100.0), [false, true, true, false, false, true]);
    let (_, [x, y]) = ink(&frames[0][1]);
    assert!((x - 320.0).abs() < 8.0 && (420.0..460.0).contains(&y), "{x},{y}");
    assert!(frames[0] == frames[1]);
}
