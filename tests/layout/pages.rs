//! Lists that page themselves. Row `n` is a bar that is `10 * (n + 1)` wide.

use placard::units::Time;

use crate::boxes::*;
use crate::sign::*;

fn list(keys: &str, rows: u32) -> String {
    let row = |row| format!("<width: {}, height: 60>,", 10 * (row + 1));
    group(&format!("layout: column, gap: 10, {keys}"), &(0..rows).map(row).collect::<String>())
}

const CUTS: &str = "pages: { duration: 4s, transition: none }";

/// What is seen at a pixel of a page that starts with row `first` and has `count`.
fn page(first: u32, count: u32) -> impl Fn(u32, u32) -> [u8; 3] {
    move |x, y| {
        if (0..count).any(|row| within(x, y, [0, 70 * row, 10 * (first + row + 1), 60])) { WHITE } else { BLACK }
    }
}

#[test]
fn pages_of_whole_rows_take_turns_as_a_function_of_time() {
    let sign = sign(&list(CUTS, 7));
    let mut player = sign.player([400, 200]);
    for (time, first, count) in [(0.0, 0, 3), (3.99, 0, 3), (4.0, 3, 3), (8.5, 6, 1), (12.0, 0, 3), (1204.0, 3, 3)] {
        assert_picture(&player.at(time), 0, page(first, count));
    }
    assert_picture(&sign.render("--at 1204s"), 0, page(3, 3));
}

#[test]
fn a_page_fades_into_the_next_and_rests_in_between() {
    let mut player = sign(&list("pages: 4s", 6)).player([400, 200]);
    player.step(0.0);
    assert!(!player.step(2.9));
    assert_picture(&player.at(3.5), 0, page(0, 3));
    assert_picture(&player.at(4.25), 1, |x, y| mix(page(0, 3)(x, y), page(3, 3)(x, y), 0.25));
    assert_picture(&player.at(5.0), 0, page(3, 3));
    assert_picture(&player.at(8.5), 1, |x, y| mix(page(3, 3)(x, y), page(0, 3)(x, y), 0.5));
}

#[test]
fn a_list_that_fits_is_still() {
    for rows in [0, 3] {
        let mut player = sign(&list("pages: 4s", rows)).player([400, 200]);
        assert_picture(&player.at(0.0), 0, page(0, rows));
        assert_eq!(player.0.next_change(), Time::NEVER);
    }
}

#[test]
fn new_rows_keep_the_rhythm_and_the_page_that_is_up() {
    let mut player = sign(&list(CUTS, 6)).player([400, 200]);
    assert_picture(&player.at(13.0), 0, page(3, 3));
    player.0.set_content(sign(&list(CUTS, 8)).content(), Time::from_secs(14.0));
    for (time, first, count) in [(14.0, 3, 3), (15.9, 3, 3), (16.0, 6, 2), (20.0, 0, 3), (24.0, 3, 3)] {
        assert_picture(&player.at(time), 0, page(first, count));
    }
    player.0.set_content(sign(&list(CUTS, 2)).content(), Time::from_secs(25.0));
    assert_picture(&player.at(25.0), 0, page(0, 2));
    assert_picture(&player.at(29.0), 0, page(0, 2));
}

#[test]
fn rows_grids_and_wrapped_lists_have_pages_too() {
    let tiles = "<width: 150, height: 90>, ".repeat(9);
    for (keys, counts) in [
        ("row", [2, 2]),
        ("row, wrap: true", [4, 4]),
        ("column, wrap: true", [4, 4]),
        ("grid, columns: 3", [6, 3]),
        ("grid, columns: 2, rows: 1", [2, 2]),
        ("column, height: 50", [1, 1]),
    ] {
        let mut boxes = Boxes::new(&group(&format!("layout: {keys}, {CUTS}"), &tiles));
        assert_eq!([0.0, 4.0].map(|time| boxes.at(time).len()), counts, "{keys}");
    }
}

#[test]
fn a_list_takes_the_room_that_is_left_and_measures_its_text() {
    let rows: String =
        [1, 12, 1, 1, 1, 1].map(|words| format!("{{ {MONO}, text: {} }},", "word ".repeat(words))).concat();
    let mut boxes =
        Boxes::new(&group("layout: column", &format!("<height: 100>, <layout: column, {CUTS}, items: [{rows}]>")));
    let line = |first: f32, lines: f32| [0.0, first * LINE, 400.0, lines * LINE];
    assert_areas(&boxes.at(0.0)[1..], &[[0.0, 100.0, 400.0, 100.0], line(0.0, 1.0), line(1.0, 2.0), line(3.0, 1.0)]);
    assert_areas(&boxes.at(4.0)[2..], &[line(0.0, 1.0), line(1.0, 1.0), line(2.0, 1.0)]);
}

#[test]
fn a_dot_shows_which_page_is_up() {
    let mut player = sign(&list("pages: { duration: 4s, dots: { color: red, size: 10 } }", 5)).player([400, 200]);
    // The dots leave room for two rows.
    for (time, lit) in [(0.0, 0), (5.0, 1), (9.0, 2)] {
        let image = player.at(time);
        for dot in 0..3 {
            let red = image.get_pixel(180 + 20 * dot, 185)[0];
            assert!(red.abs_diff(if dot == lit { 255 } else { 77 }) <= 1, "{red} in dot {dot} at {time}");
        }
    }
}
