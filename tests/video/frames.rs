//! Which frame shows when, and where.

use super::*;

#[test]
fn each_vblank_of_a_hundred_loops_has_its_frame_and_only_a_new_one_is_drawn() {
    let sign = Sign::new("items: [{ type: video, source: a.mp4 }]").with_clip("a.mp4", 1, 6);
    let (mut player, mut last) = (sign.player(SIZE), None);
    for vblank in 0..100 * 6 * 60 / 25 {
        let (seconds, expected) = (f64::from(vblank) / 60.0, 1 + vblank * 25 / 60 % 6);
        assert_eq!(player.step(seconds), last.replace(expected) != Some(expected), "at vblank {vblank}");
        assert_eq!(number(&player.at(seconds)), expected, "at vblank {vblank}");
    }
}

#[test]
fn each_vblank_of_a_hundred_cuts_has_its_frame() {
    let show = "items:
      - type: playlist
        transition: none
        items:
          - { type: video, source: a.mp4 }
          - { type: video, source: b.webm }
          - { type: video, source: a.mp4, duration: 0.12s }
          - { type: video, source: c.mkv, duration: 0.2s }";
    let sign = Sign::new(show).with_clip("a.mp4", 1, 5).with_clip("b.webm", 20, 4).with_clip("c.mkv", 40, 3);
    let pass = [1, 2, 3, 4, 5, 20, 21, 22, 23, 1, 2, 3, 40, 41, 42, 40, 41];
    let mut player = sign.player(SIZE);
    for vblank in 0..25 * pass.len() * 60 / 25 {
        assert_eq!(number(&player.at(vblank as f64 / 60.0)), pass[vblank * 25 / 60 % pass.len()], "at vblank {vblank}");
    }
}

#[test]
fn render_gives_the_frame_of_any_moment() {
    let sign = Sign::new("size: [64, 48]\nitems: [{ type: video, source: a.mov }]").with_clip("a.mov", 0, 200);
    for (at, expected) in [("0", 0), ("0.03", 0), ("0.04", 1), ("5.5", 137), ("8", 0), ("400d", 0), ("86403.02", 75)] {
        assert_eq!(number(&sign.render(&format!("--at {at}"))), expected, "at {at}");
    }
}

#[test]
fn a_folder_plays_clips_among_its_pictures_and_a_fade_holds_the_last_frame() {
    let sign = Sign::empty().with_clip("1.MP4", 0, 50).with_picture("2.png", SIZE, |_, _| RED);
    let mut player = sign.player(SIZE);
    assert_eq!(number(&player.at(1.0)), 25);
    let last = player.at(1.99);
    assert_eq!(number(&last), 49);
    assert_picture(&player.at(2.5), 2, |x, y| mix(last[(x, y)].0, RED, 0.5));
    assert_picture(&player.at(11.9), 0, |_, _| RED);
    assert_eq!(number(&player.at(13.2)), 30);
}

#[test]
fn a_clip_alone_loops_with_no_transition() {
    let sign = Sign::empty().with_clip("only.mp4", 0, 50);
    assert_eq!(number(&sign.render("--size 64x48 --at 2.1s")), 2);
    assert_eq!(sign.render("--size 64x48 --at 2.1s"), sign.render("--size 64x48 --at 0.1s"));
}

#[test]
fn a_phones_rotation_and_pixels_that_are_not_square_give_its_shape() {
    let sign = Sign::new("size: [200, 200]\nbackground: red\nitems: [{ type: video, source: a.mp4, width: 96 }]");
    let shown = |options: &str, filter: &str| {
        let plain = numbered(
            &sign.path("plain.mp4"),
            2000,
            &format!("-vf trim=start_frame=1234,setpts=PTS-STARTPTS,{filter} -frames 2 {H264}"),
        );
        ffmpeg(&format!("-i {} -c copy {options}", plain.display()), &sign.path("a.mp4"));
        let picture = sign.render("");
        let height = (0..200).take_while(|&y| picture[(2, y)].0 != RED).count() as u32;
        (height, number(&image::imageops::crop_imm(&picture, 0, 0, 96, height).to_image()))
    };
    assert_eq!(shown("", "setsar=2"), (36, 1234));
    // FFmpeg's tag is the turn that undoes its `transpose`, anticlockwise.
    assert_eq!(shown("-metadata:s:v rotate=90", "scale=48:64,transpose=clock,setsar=1"), (128, 1234));
    assert_eq!(shown("-metadata:s:v rotate=180", "hflip,vflip"), (72, 1234));
}

#[test]
fn it_is_rounded_faded_and_covered_like_any_item() {
    let show = "size: [64, 48]\nbackground: blue\nitems:
      - { type: video, source: a.mp4, radius: 20, opacity: 0.5 }
      - { type: rect, x: 30, width: 4, color: red }";
    let picture = Sign::new(show).with_clip("a.mp4", 4095, 2).render("");
    assert_eq!([picture[(1, 1)].0, picture[(31, 24)].0], [BLUE, RED]);
    assert!(picture[(16, 24)].0.into_iter().zip(mix(BLUE, WHITE, 0.5)).all(|(got, wanted)| got.abs_diff(wanted) <= 2));
}

#[test]
fn a_frame_is_uploaded_once_and_as_it_is() {
    let sign = Sign::new("items: [{ type: video, source: a.mp4 }]").with_clip("a.mp4", 0, 50);
    let mut player = sign.player([640, 480]);
    player.step(0.0);
    let before = player.0.renderer.gpu().counts();
    (1..=60).for_each(|vblank| _ = player.step(f64::from(vblank) / 60.0));
    assert_eq!((player.0.renderer.gpu().counts() - before).uploaded_bytes, 25 * 64 * 48 * 3 / 2);
}
