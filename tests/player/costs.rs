//! What ordinary shows cost, in counts that do not depend on timing.

use std::fmt::Write;

use placard::batch::Batcher;
use placard::gpu::Counts;
use placard::graph::Graph;
use placard::render::{Destination, Renderer};
use placard::resource::{Bitmap, Margin, PixelFormat, Textures};
use placard::units::{Color, Time, UVec2};

use crate::sign::*;

/// The work of each of 90 frames after the first.
fn frames(sign: &Sign) -> Vec<Counts> {
    let mut player = sign.player([960, 540]);
    player.step(0.0);
    let frame = |frame| {
        let before = player.0.renderer.gpu().counts();
        player.step(f64::from(frame) / 60.0);
        player.0.renderer.gpu().counts() - before
    };
    (1..=90).map(frame).collect()
}

#[test]
fn sprites_with_their_own_timings_are_one_draw_and_no_uploads() {
    let (mut random, mut show) = (fastrand::Rng::with_seed(7), String::from("items:\n"));
    for _ in 0..300 {
        let [x, y, to_x, to_y] = [(); 4].map(|()| random.u32(0..1000));
        // Round numbers, so that some tracks of an item happen to have one timing.
        let [moves, turns, fades] = [(); 3].map(|()| format!("duration: {}s, repeat: forever", random.u32(1..4)));
        let tracks = format!(
            "{{ property: x, to: {to_x}, {moves} }}, {{ property: y, to: {to_y}, {moves} }}, \
             {{ property: rotation, to: 360, {turns} }}, {{ property: opacity, to: 0.2, {fades} }}"
        );
        writeln!(show, "  - {{ type: image, source: a.png, x: {x}, y: {y}, width: 32, animate: [{tracks}] }}").unwrap();
    }
    let sign = Sign::new(&show).with_picture("a.png", [32, 32], |_, _| RED);
    assert!(frames(&sign).iter().all(|frame| (frame.draws, frame.uploaded_bytes) == (1, 0)));
}

#[test]
fn a_large_batch_in_distant_corners_is_drawn_once_and_a_small_one_in_parts() {
    for (each, draws) in [(7000, 1), (2, 2)] {
        let dot = |anchor| {
            format!(
                "  - {{ type: rect, anchor: {anchor}, width: 8, height: 8, animate: [{{ property: opacity, to: 0, duration: 9s }}] }}\n"
            )
        };
        let show = format!("items:\n{}", (dot("top-left") + &dot("bottom-right")).repeat(each));
        assert!(frames(&Sign::new(&show))[2..].iter().all(|frame| frame.draws == draws), "{each}");
    }
}

#[test]
fn a_menu_redraws_only_its_ticker_and_uploads_only_its_clock() {
    let mut show = String::from("items:\n  - { type: image, source: a.png }\n");
    for card in 0..24 {
        let place = format!("x: {}, y: {}, width: 288, height: 212", 36 + card % 6 * 312, 90 + card / 6 * 228);
        let inside = format!(
            "{{ type: image, source: a.png, x: 8, y: 8, width: 200 }}, {{ type: text, y: 140, text: Dish {card} }}"
        );
        writeln!(show, "  - {{ type: rect, {place}, radius: 14, color: '#182028e0', items: [{inside}] }}").unwrap();
    }
    show += "  - { type: clock, anchor: top-right, format: '%H:%M:%S' }\n";
    show += "  - { type: rect, color: navy, y: 1010, height: 70, items: [{ type: ticker, text: Fresh soup }] }\n";
    let frames = frames(&Sign::new(&show).with_picture("a.png", [960, 540], |_, _| BLUE));
    assert!(frames.iter().all(|frame| (1..=8).contains(&frame.draws)));
    // Each of the two buffers is drawn whole once.
    assert!(frames[2..].iter().all(|frame| frame.pixels < 960 * 540 / 12));
    let uploads: Vec<u64> = frames.iter().map(|frame| frame.uploaded_bytes).filter(|&bytes| bytes > 0).collect();
    assert!(matches!(uploads[..], [..2000]), "{uploads:?}");
}

#[test]
fn a_short_playlist_is_decoded_once_and_a_long_one_keeps_its_memory_level() {
    for (photos, uploads_again) in [(4, false), (40, true)] {
        let show = "{ items: [{ type: folder, source: ., duration: 3s }] }";
        let add = |sign: Sign, photo: u8| sign.with_picture(&format!("{photo}.png"), [960, 540], |_, _| [photo; 3]);
        let sign = (0..photos).fold(Sign::new(show), add);
        let mut player = sign.player([960, 540]);
        let [first, second] = [0, 1].map(|pass| {
            (0..3 * u32::from(photos))
                .for_each(|second| _ = player.step(f64::from(pass * 3 * u32::from(photos) + second)));
            (player.0.renderer.gpu().counts().uploaded_bytes, player.0.renderer.gpu().memory())
        });
        assert_eq!(second.0 - first.0 > 960 * 540, uploads_again);
        assert!(second.1.abs_diff(first.1) < 1000 && second.1 < 56 << 20, "{first:?} {second:?}");
    }
}

#[test]
fn pictures_passed_on_the_way_to_a_late_moment_do_not_pile_up() {
    let peak_kib = |photos: u8| {
        let sign = Sign::empty().with_picture("0.png", [1280, 720], |_, _| RED);
        (1..photos).for_each(|at| std::fs::hard_link(sign.path("0.png"), sign.path(&format!("{at}.png"))).unwrap());
        let mut render = sign.command("render . -o .out.png --size 1280x720 --at 1d").spawn().unwrap();
        let mut peak = 0;
        while render.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", render.id())).unwrap();
            let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
            peak = kib.map_or(peak, |kib| kib.trim().parse::<u64>().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(render.wait().unwrap().success());
        peak
    };
    // The extra photos would take 350 MiB.
    let (few, many) = (peak_kib(30), peak_kib(130));
    assert!(many < few + (150 << 10), "{few} and {many}");
}

#[test]
fn uploads_that_come_faster_than_their_allowance_do_not_pile_up() {
    const PICTURE_BYTES: usize = 512 * 512;
    let size = UVec2::splat(16);
    let mut renderer = Renderer::open(Destination::headless(size)).unwrap();
    let (mut batcher, graph, mut textures) = (Batcher::new(size, 2048), Graph::new(Color::BLACK), Textures::default());
    for _ in 0..100 {
        let picture = Bitmap { size: UVec2::splat(512), format: PixelFormat::Alpha, pixels: vec![0; PICTURE_BYTES] };
        textures.add(picture, Margin::Repeated);
        renderer.accept(batcher.compile(&graph, Time::ZERO, textures.take_changes()));
        renderer.catch_up(PICTURE_BYTES / 4).unwrap();
    }
    assert!(renderer.gpu().counts().uploaded_bytes > 95 * PICTURE_BYTES as u64);
}

#[test]
fn a_moving_layer_holds_only_what_can_reach_the_screen() {
    let sign = Sign::new(
        "size: [200, 100]
items:
  - type: group
    anchor: center
    width: 20000
    height: 20000
    radius: 100
    clip: true
    animate: [{ property: rotation, to: 90, duration: 1s, repeat: forever, direction: alternate }]
    items: [{ type: rect, color: blue }, { type: rect, color: red, anchor: center, width: 40, height: 20 }]",
    );
    let mut player = sign.player([200, 100]);
    assert_picture(&player.at(1.0), 1, |x, y| if within(x, y, [90, 30, 20, 40]) { RED } else { BLUE });
    assert!(player.0.renderer.gpu().memory() < 1 << 20);
}
