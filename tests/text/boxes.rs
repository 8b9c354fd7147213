//! Lines in their box, against the advances of DejaVu Sans.

use glam::Vec2;
use placard::media::{Align, Lettering, LineHeight, Overflow, Span, TextRequest, TextStyle, Typesetter};
use placard::units::Color;

use crate::page::*;

const ELLIPSIS_ADVANCE: f32 = 2048.0;

fn boxed(text: &str, [width, height]: [Option<f32>; 2], change: impl FnOnce(&mut TextStyle)) -> TextRequest {
    TextRequest { width, height, ..styled(text, change) }
}

#[test]
fn line_height_and_letter_spacing_are_those_of_css() {
    let text =
        set(styled("HH\nH", |style| (style.line_height, style.lettering.spacing) = (LineHeight::Times(2.0), 400.0)));
    assert_eq!(text.size, Vec2::new(2.0 * (H_ADVANCE + 400.0), 4.0 * EM));
    // Half of what the line gains lies above the letters.
    assert_near(text.marks[0].rect.max.y, ASCENT + (2.0 * EM - LINE) / 2.0, 8.0);
    assert_near(text.marks[2].rect.max.y - text.marks[0].rect.max.y, 2.0 * EM, 8.0);
}

#[test]
fn a_steady_line_keeps_its_height_and_baseline_in_any_script() {
    for text in ["H", "Hالسلام", "Hहिन्दी", "H漢😀"] {
        let line = set(styled(text, |style| style.line_height = LineHeight::Steady));
        assert_near(line.size.y, LINE, 1.0);
        assert_near(line.marks[0].rect.max.y, ASCENT, 8.0);
    }
}

#[test]
fn justified_lines_reach_both_sides_but_for_the_last() {
    let text = set(boxed("H H H H H", [Some(7000.0), None], |style| style.align = Align::Justify));
    let half = H_ADVANCE / 2.0;
    for (glyph, middle) in
        [(0, half), (1, 3500.0), (2, 7000.0 - half), (3, half), (4, half + H_ADVANCE + SPACE_ADVANCE)]
    {
        let mark = &text.marks[glyph];
        assert_near(mark.x as f32 + mark.rect.center().x, middle, 12.0);
    }
}

#[test]
fn the_last_line_is_filled_up_to_an_ellipsis() {
    let width = 4.0 * H_ADVANCE + SPACE_ADVANCE + ELLIPSIS_ADVANCE + 10.0;
    for (text, max_lines, height, shown) in [
        ("HHH HHHHH", Some(1), None, "HHH H…"),
        ("HHHH HHH HHHHH", Some(2), None, "HHHH\nHHH H…"),
        ("HHHH HHH HHHHH", None, Some(2.5 * LINE), "HHHH\nHHH H…"),
        ("HHHH HHH HHHHH", None, Some(1.0), "HHHH…"),
        ("H\r\nHH\r\nHHH", Some(2), None, "H\nHH…"),
        ("H\n\nHHH", Some(2), None, "H\n…"),
        ("H\nא\nH", Some(2), None, "H\nא…"),
        ("HHHH HHH", Some(2), Some(2.0 * LINE), "HHHH\nHHH"),
    ] {
        let cut = boxed(text, [Some(width), height], |style| {
            (style.max_lines, style.overflow) = (max_lines, Overflow::Ellipsis)
        });
        let typed = boxed(shown, [Some(width), None], |_| {});
        assert_eq!((set(cut.clone()).size, keys(cut)), (set(typed.clone()).size, keys(typed)), "{text:?}");
    }
    let hebrew = keys(boxed(&"אבג ".repeat(9), [Some(width), None], |style| style.max_lines = Some(1)));
    assert_eq!(hebrew[..1], keys(request("…")));
}

#[test]
fn text_shrinks_no_more_than_it_must() {
    let cap_height = |request| set(request).marks[0].rect.size().y / CAP_HEIGHT;
    let shrunk = |text, room, max_lines, least| {
        boxed(text, room, |style| (style.max_lines, style.overflow) = (max_lines, Overflow::Shrink(least)))
    };
    let line = 4.0 * H_ADVANCE + SPACE_ADVANCE;
    assert_near(cap_height(shrunk("HH HH", [Some(line), None], Some(1), 0.1)), 1.0, 0.01);
    assert_near(cap_height(shrunk("HH HH", [Some(0.6 * line), None], Some(1), 0.1)), 0.6, 0.01);
    assert_near(cap_height(shrunk("HH HH", [Some(0.6 * line), Some(1.5 * LINE)], None, 0.1)), 0.75, 0.01);
    assert_near(cap_height(shrunk("HHHH H", [Some(2.0 * H_ADVANCE), None], None, 0.1)), 0.5, 0.01);
    assert_near(cap_height(shrunk("H\nH", [None, Some(LINE)], None, 0.1)), 0.5, 0.01);

    let at_its_least = shrunk("HH HH HH", [Some(0.6 * line), None], Some(1), 0.75);
    assert_near(cap_height(at_its_least.clone()), 0.75, 0.01);
    assert_near(set(at_its_least).size.x, 0.75 * (2.0 * H_ADVANCE + ELLIPSIS_ADVANCE), 1.0);
}

#[test]
fn any_text_stays_in_its_box_and_is_as_high_as_it_was_measured() {
    let words =
        ["tea", "שלום", "مرحبا", "é\u{301}", "\n", "\r\n", " ", " ", "漢字", "😀", "1.50", "ffi", "\u{202e}", "\t"];
    let (mut random, mut typesetter) = (fastrand::Rng::with_seed(4), Typesetter::new());
    for _ in 0..150 {
        let text: String = (0..random.usize(0..25)).map(|_| words[random.usize(..words.len())]).collect();
        let (width, max_lines) = (EM * (3.0 + 9.0 * random.f32()), random.usize(1..4));
        let mut request = boxed(&text, [Some(width), None], |style| style.max_lines = Some(max_lines));
        let lettering = request.style.lettering.clone();
        request.style.spans = [Span { end: random.usize(0..40), lettering, color: Some(Color::BLACK) }].into();
        (request.style.line_height, request.scale) = (LineHeight::Times(1.5), 0.01);
        let (set, extent) = (typesetter.set(&request).unwrap(), typesetter.measure(&text, &request.style).unwrap());
        let (size, is_inside) =
            (set.size, set.marks.iter().all(|mark| (-1.0..=width + 1.0).contains(&(mark.x as f32))));
        assert!(is_inside && size.y <= 1.5 * EM * max_lines as f32 + 1.0, "{text:?}: {size} in {width}");
        assert!((extent.size(Some(width)).y - size.y).abs() < 1.0, "{text:?}");
    }
}

#[test]
fn an_extent_knows_the_longest_word_and_the_longest_line() {
    let extent = Typesetter::new().measure("HH HHH\nH", &request("").style).unwrap();
    assert_eq!((extent.min_width(), extent.max_width()), (3.0 * H_ADVANCE, 5.0 * H_ADVANCE + SPACE_ADVANCE));
    assert_eq!(
        (extent.size(Some(extent.min_width())).y, extent.size(Some(extent.max_width())).y),
        (3.0 * LINE, 2.0 * LINE)
    );
    assert_near(extent.baseline([1e4, 1e4].into()), ASCENT, 0.1);
}

#[test]
fn spans_share_a_baseline_and_the_last_lends_its_look_to_the_ellipsis() {
    let mut request =
        boxed("HHHHHHHHH", [Some(H_ADVANCE * 2.0 + ELLIPSIS_ADVANCE / 2.0 + 10.0), None], |it| it.max_lines = Some(1));
    let (whole, red) = (request.style.lettering.clone(), Some(Color([1.0, 0.0, 0.0, 1.0])));
    let half = Lettering { size: EM / 2.0, ..whole.clone() };
    request.style.spans =
        [Span { end: 1, lettering: whole, color: None }, Span { end: 9, lettering: half, color: red }].into();
    let text = set(request);
    assert_eq!(text.marks.iter().map(|mark| mark.color).collect::<Vec<_>>(), [None, red, red, red]);
    assert_eq!(text.marks[0].rect.max.y, text.marks[1].rect.max.y);
    assert_near(text.marks[1].rect.size().y, CAP_HEIGHT / 2.0, 8.0);
}
