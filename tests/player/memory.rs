//! The memory budget, and how a show gives way to it.

use placard::board::{Board, Quality};
use placard::runtime::Conditions;
use placard::scene::Rotation;

use crate::sign::*;

/// The three buffers of a screen of 1920 by 1080, whose height is padded to 1088.
const FULL_HD: f64 = 3.0 * 1920.0 * 1088.0 * 4.0 / MIB;

fn slideshow(show: &str, sizes: &[[u32; 2]]) -> Sign {
    let add =
        |sign: Sign, (at, &size)| sign.with_picture(&format!("{at}.png"), size, |_, _| [RED, GREEN, BLUE][at % 3]);
    sizes.iter().enumerate().fold(Sign::new(show), add)
}

/// Plays for `seconds`, and gives the most that the GPU itself held after a step, with a depth buffer, in MiB.
fn play(player: &mut Player, seconds: u32) -> f64 {
    let held = (0..=2 * seconds).map(|half| {
        player.step(f64::from(half) / 2.0);
        let renderer = &player.0.renderer;
        renderer.gpu().memory() + 4 * renderer.screen().size.element_product() as usize
    });
    held.max().unwrap() as f64 / MIB
}

fn pinned(quality: Quality, conditions: Conditions) -> Conditions {
    Conditions { quality: Some(quality), ..conditions }
}

const FOLDER: &str = "{ items: [{ type: folder, source: ., duration: 3s }] }";

#[test]
fn a_slideshow_starts_at_the_best_quality_that_lasts() {
    let sign = slideshow(FOLDER, &[[1920, 1080]; 3]);
    for (budget, quality) in [(42.0, Quality::Full), (39.0, Quality::SixteenBit), (31.0, Quality::Scaled)] {
        let mut player = sign.player_in([1920, 1080], board(2048, budget));
        assert_eq!(player.0.quality(), quality);
        let (held, tallied) = (play(&mut player, 10), player.0.peak_memory() as f64 / MIB);
        assert_eq!(player.0.quality(), quality);
        assert!(held <= tallied && tallied < held * 1.03 && tallied <= budget, "{held} and {tallied} of {budget}");
    }
}

#[test]
fn a_show_without_large_photos_gives_up_nothing() {
    let logos =
        "{ items: [{ type: text, text: Hi }, { type: folder, source: ., width: 400, height: 400, duration: 3s }] }";
    let sign = slideshow(logos, &[[1000, 1000]; 3]);
    let mut player = sign.player_in([1920, 1080], board(2048, FULL_HD + 4.0));
    assert_eq!(player.0.quality(), Quality::Full);
    player.step(0.0);
    assert_eq!(player.0.quality(), Quality::Full);
}

#[test]
fn a_cross_fading_slideshow_of_mixed_shapes_fits_a_pi_3_at_full_quality() {
    let sign = slideshow(FOLDER, &[[2400, 1350], [1920, 1080], [1600, 1200], [1080, 1920], [2160, 3840], [3000, 900]]);
    for (panel, quarter_turns) in [([1920, 1080], 0), ([1920, 1080], 1), ([1080, 1920], 0)] {
        let (board, framing) = (Board::find("pi3").ok(), Rotation { quarter_turns }.into());
        let mut player = sign.player_in(panel, Conditions { board, framing, quality: None });
        // The binner and the console have 20 MiB of the 64.
        let held = play(&mut player, 20);
        assert!((39.0..44.0).contains(&held) && player.0.peak_memory() as f64 <= 42.0 * MIB, "{held}");
        assert_eq!(player.0.quality(), Quality::Full);
    }
}

#[test]
fn the_cache_gives_way_before_quality_does() {
    // The small ones are cached by the time that the last two come, which need nearly all.
    let sign = slideshow(FOLDER, &[[600, 600], [600, 600], [600, 600], [600, 600], [1920, 1080], [1920, 1080]]);
    let mut player = sign.player_in([1920, 1080], board(2048, 42.0));
    assert!(play(&mut player, 7) > FULL_HD + 3.0 * 1.3, "nothing was cached");
    (15..60).for_each(|half| _ = player.step(f64::from(half) / 2.0));
    assert_eq!(player.0.quality(), Quality::Full);
    assert!(player.0.peak_memory() as f64 <= 42.0 * MIB);
}

#[test]
fn a_layer_that_comes_later_steps_down_in_mid_play() {
    let sign = Sign::new(
        "items:
  - { type: rect, color: blue }
  - type: playlist
    duration: 4s
    items: [{ type: rect, color: red, width: 90% }, { type: rect, color: lime, x: 10%, width: 90% }]",
    );
    let mut player = sign.player_in([1920, 1080], board(2048, FULL_HD + 4.0));
    assert_eq!((player.at(1.0).width(), player.0.quality()), (1920, Quality::Full));
    let fading = player.at(4.5);
    assert_eq!((fading.dimensions(), player.0.quality()), ((1280, 720), Quality::Scaled));
    let [before, after] = [|x| if x < 1152 { RED } else { BLUE }, |x| if x < 128 { BLUE } else { GREEN }];
    assert_picture(&fading, 2, |x, _| mix(before(x), after(x), 0.5));
}

#[test]
fn sixteen_bit_photos_take_half_and_keep_a_skys_colours() {
    let sky = |x: u32, _| [60 + x / 64, 120 + x / 64, 240 + x / 64].map(|value| value as u8);
    let sign = Sign::empty().with_picture("sky.png", [1024, 512], sky);
    let mut player = sign.player_in([1024, 512], pinned(Quality::SixteenBit, board(2048, 99.0)));
    let image = player.at(0.0);
    assert_eq!(player.0.renderer.gpu().memory() / (1024 * 512), 4 + 4 + 2);
    assert_picture(&image, 8, sky);
    // Rounding alone would be off by up to four levels.
    for (left, channel) in (0..1024).step_by(8).flat_map(|left| [0, 1, 2].map(|channel| (left, channel))) {
        let sum: f64 = (0..64).map(|at| f64::from(image[(left + at % 8, at / 8)][channel])).sum();
        assert!((sum / 64.0 - f64::from(sky(left, 0)[channel])).abs() < 0.8, "{} at {left}", sum / 64.0);
    }
}

#[test]
fn with_no_step_left_pictures_shrink_and_all_still_show() {
    let cell = |at: u32| format!("{{ type: image, source: {at}.png, x: {}, width: 1280, height: 720 }}", at * 100);
    let show = format!("{{ size: [1280, 720], items: [{}] }}", (0..6).map(cell).collect::<Vec<_>>().join(", "));
    let sign = slideshow(&show, &[[1280, 720]; 6]);
    let mut player = sign.player_in([1280, 720], board(2048, 15.0));
    assert_picture(&player.at(0.0), 0, |x, _| [RED, GREEN, BLUE][(x as usize / 100).min(5) % 3]);
    assert_eq!(player.0.quality(), Quality::SixteenBit);
    assert!((14.0..=15.0).contains(&play(&mut player, 0)) && player.0.peak_memory() as f64 <= 15.0 * MIB);
}

#[test]
fn a_pinned_slideshow_plays_through_with_smaller_pictures() {
    let sign = slideshow(FOLDER, &[[1920, 1080]; 3]);
    let mut player = sign.player_in([1920, 1080], pinned(Quality::Full, board(2048, FULL_HD + 6.0)));
    for (moment, color) in [(0.0, RED), (3.5, mix(RED, GREEN, 0.5)), (5.0, GREEN), (8.0, BLUE), (11.0, RED)] {
        assert_picture(&player.at(moment), 1, |_, _| color);
    }
    assert!(player.0.quality() == Quality::Full && player.0.peak_memory() as f64 <= (FULL_HD + 6.0) * MIB);
}

#[test]
fn an_entry_that_does_not_fit_shrinks_in_mid_play_and_is_logged_once() {
    let cell = |at: u32| format!("{{ type: image, source: {at}.png, x: {}, width: 1280, height: 720 }}", at * 100);
    let heavy = format!("{{ type: group, items: [{}] }}", (0..6).map(cell).collect::<Vec<_>>().join(", "));
    let playlist = format!("{{ type: playlist, duration: 3s, transition: none, items: [{{ type: rect }}, {heavy}] }}");
    let sign = slideshow(&format!("{{ size: [1280, 720], items: [{playlist}] }}"), &[[1280, 720]; 6]);
    let mut player = sign.player_in([1280, 720], board(2048, 17.0));
    for pass in [0.0, 6.0] {
        assert_picture(&player.at(pass + 1.0), 0, |_, _| WHITE);
        assert_picture(&player.at(pass + 4.0), 0, |x, _| [RED, GREEN, BLUE][(x as usize / 100).min(5) % 3]);
    }
    assert!(player.0.peak_memory() as f64 <= 17.0 * MIB);

    let limits = "max_texture_side: 2048\nlargest_mode: 1280x720\npixels_per_second: 1e9\nvertices_per_second: 1e7";
    let sign = sign.with_file("tiny.yaml", format!("memory: 17MiB\n{limits}"));
    let played = sign.run("play . --headless --board tiny.yaml --for 7s");
    let log = String::from_utf8_lossy(&played.stderr);
    assert!(played.status.success() && log.matches("5.png less sharply").count() == 1, "{log}");
}

#[test]
fn a_picture_that_cannot_fit_even_small_is_skipped_and_the_rest_plays() {
    let cell = |at: u32| format!("{{ type: image, source: {at}.png, x: {}, width: 400, height: 400 }}", at * 400);
    let show = format!("{{ size: [1280, 416], items: [{}] }}", (0..3).map(cell).collect::<Vec<_>>().join(", "));
    // The screen takes 6.09 MiB, and each picture 0.36.
    let sign = slideshow(&show, &[[400, 400]; 3]);
    let mut player = sign.player_in([1280, 416], board(2048, 7.0));
    let image = player.at(0.0);
    assert_eq!([200, 600, 1000].iter().filter(|&&x| image[(x, 200)].0 != BLACK).count(), 2);
    assert!(player.0.peak_memory() as f64 <= 7.0 * MIB);
}

#[test]
fn a_budget_that_not_even_the_screen_fits_does_not_stop_the_show() {
    let sign = slideshow(FOLDER, &[[640, 360]; 2]);
    let mut player = sign.player_in([640, 360], board(2048, 1.0));
    assert_picture(&player.at(5.0), 0, |_, _| GREEN);
}
