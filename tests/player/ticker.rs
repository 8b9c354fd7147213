//! Tickers, against their own earlier frames moved along, and against still text.

use image::RgbImage;
use placard::units::Time;

use crate::sign::*;

const SIZE: [u32; 2] = [400, 60];
/// The pixels between two frames that are looked at, a quarter of a second apart.
const STEP: u32 = 50;

fn sign(item: &str) -> Sign {
    Sign::new(&format!("{{ size: [400, 60], items: [{{ height: 60, font: DejaVu Sans, font_size: 32, {item} }}] }}"))
}

fn ticker(text: &str) -> Sign {
    sign(&format!("type: ticker, speed: 200, text: '{text}'"))
}

fn headlines(word: &str, count: usize) -> String {
    (0..count).map(|index| format!("{word} {index} ")).collect()
}

/// Plays on from `from` for so many frames, each of which must be the one before moved along. Returns all that came in.
#[track_caller]
fn watch(player: &mut Player, before: &mut RgbImage, from: f64, frames: u32, to_the_left: bool) -> RgbImage {
    let mut strip = RgbImage::new(frames * STEP, SIZE[1]);
    for frame in 0..frames {
        let now = player.at(from + f64::from(frame + 1) / 4.0);
        assert_picture(&now, 3, |x, y| {
            let source = if to_the_left { Some(x + STEP) } else { x.checked_sub(STEP) };
            source.and_then(|x| before.get_pixel_checked(x, y)).unwrap_or(&now[(x, y)]).0
        });
        let new = image::imageops::crop_imm(&now, if to_the_left { SIZE[0] - STEP } else { 0 }, 0, STEP, SIZE[1]);
        image::imageops::replace(&mut strip, &*new, (frame * STEP).into(), 0);
        *before = now;
    }
    strip
}

fn has_green(picture: &RgbImage) -> bool {
    picture.pixels().any(|pixel| pixel.0 == GREEN)
}

#[test]
fn a_long_ticker_is_smooth_and_cheap_from_end_to_end() {
    for (word, to_the_left) in [("News", true), ("חדשות", false)] {
        let mut player = ticker(&headlines(word, 6000)).player(SIZE);
        // Its start, a million units on, and after a year.
        for from in [0.0, 5000.0, 31_536_000.0] {
            let mut before = player.at(from);
            assert!(ink(&watch(&mut player, &mut before, from, 12, to_the_left)).0 > 2000.0);
            let batches = &player.0.renderer.playhead().unwrap().plan().screen().batches;
            assert!(batches.iter().map(|batch| batch.geometry.vertices).sum::<usize>() < 4 * 80);
        }
    }
}

#[test]
fn a_ticker_starts_where_its_text_would_stand_and_a_short_one_never_wakes_the_scene() {
    for text in ["Fresh soup", "מרק טרי"] {
        let mut player = sign(&format!("type: ticker, gap: 300, text: {text}")).player(SIZE);
        let (moving, still) = (
            ink(&player.at(0.0)),
            ink(&sign(&format!("type: text, width: 400, vertical_align: center, text: {text}")).render("")),
        );
        assert!(
            (moving.0 / still.0 - 1.0).abs() < 0.01 && (moving.1[0] - still.1[0]).hypot(moving.1[1] - still.1[1]) < 1.0,
            "{moving:?} {still:?}"
        );
        assert_eq!(player.0.scene().next_wake(), Time::NEVER);
    }
}

#[test]
fn new_text_follows_what_is_on_the_screen_without_a_jump() {
    let long = headlines("News", 200);
    for (old, new, to_the_left) in
        [("Soup", "Cake", true), (&long, "Cake", true), ("", "Cake", true), (&headlines("חדשות", 200), "עוגה", false)]
    {
        let mut player = ticker(old).player(SIZE);
        let mut before = player.at(3.0);
        let green = sign(&format!("type: ticker, speed: 200, spans: [{{ text: {new}, color: lime }}]"));
        player.0.set_content(green.content(), Time::from_secs(3.0));
        assert!(has_green(&watch(&mut player, &mut before, 3.0, 10, to_the_left)));
        watch(&mut player, &mut before, 5.5, 24, to_the_left);
        assert!(has_green(&before) && before.pixels().all(|pixel| pixel[0] == 0));
        assert_eq!(player.0.scene().next_wake(), Time::NEVER);
    }
}

#[test]
fn a_long_text_that_keeps_changing_at_its_start_is_read_on() {
    let news = headlines("News", 200);
    let mut untouched = ticker(&format!("0 {news}")).player(SIZE);
    let expected = ink(&untouched.at(11.0));
    drop(untouched);
    let mut player = ticker(&format!("0 {news}")).player(SIZE);
    let mut before = player.at(3.0);
    for change in 0..16 {
        let now = 3.0 + f64::from(change) / 2.0;
        player.0.set_content(ticker(&format!("{} {news}", change * 7)).content(), Time::from_secs(now));
        watch(&mut player, &mut before, now, 2, true);
    }
    let found = ink(&before);
    assert!(
        (found.0 / expected.0 - 1.0).abs() < 0.03 && (found.1[0] - expected.1[0]).abs() < 5.0,
        "{found:?} {expected:?}"
    );
}

#[test]
fn a_ticker_changes_speed_where_it_is_and_empties_before_it_turns_round() {
    let mut player = sign("type: ticker, speed: 70, text: Soup").player(SIZE);
    let mut before = player.at(3.0);
    player.0.set_content(ticker("Soup").content(), Time::from_secs(3.0));
    player.step(3.0);
    watch(&mut player, &mut before, 3.0, 8, true);
    player.0.set_content(ticker("מרק").content(), Time::from_secs(5.0));
    let mut now = 5.0;
    while ink(&before).0 > 0.0 {
        watch(&mut player, &mut before, now, 1, true);
        now += 0.25;
        assert!(now < 10.0);
    }
    assert!(ink(&watch(&mut player, &mut before, now, 20, false)).0 > 500.0);
}
