//! Text on the screen: its keys, its sharpness and its memory.

use std::fmt::Write;

use image::RgbImage;
use placard::units::Time;

use crate::sign::*;

fn sign(item: &str) -> Sign {
    Sign::new(&format!("{{ size: [400, 200], items: [{{ type: text, font: DejaVu Sans, {item} }}] }}"))
}

/// The difference between two pictures, as a share of the ink of the second.
fn difference(one: &RgbImage, other: &RgbImage) -> f64 {
    let sum: f64 = one.pixels().zip(other.pixels()).map(|(a, b)| f64::from(a[0].abs_diff(b[0]))).sum();
    sum / 255.0 / ink(other).0
}

#[test]
fn a_shadow_lies_under_an_outline_and_that_under_the_letters() {
    // An em of 204.8 makes the stem of the I run from 20.1 to 40.3.
    let keys = "outline: { width: 5, color: lime }, shadow: '10px 0 blue, 20px 0 white'";
    let image = sign(&format!("text: I, font_size: 204.8, color: red, {keys}")).render("");
    assert_eq!([13, 17, 30, 43, 50, 60, 67].map(|x| image[(x, 100)].0), [BLACK, GREEN, RED, GREEN, BLUE, WHITE, BLACK]);
    let hollow = sign("text: I, font_size: 204.8, color: transparent, outline: { width: 5, color: lime }").render("");
    assert_eq!([17, 30, 43].map(|x| hollow[(x, 100)].0), [GREEN, BLACK, GREEN]);
}

#[test]
fn spans_are_one_text_and_what_looks_like_markup_is_shown_as_it_is() {
    let whole = sign("text: '<b>Tea</b> & *cake* for two', width: 400").render("");
    let parts = sign("spans: ['<b>Tea</b> ', { text: '& *cake*', color: red }, ' for two'], width: 400").render("");
    assert_picture(&parts, 1, |x, y| [whole[(x, y)][0], parts[(x, y)][1], parts[(x, y)][1]]);
    assert!(parts.pixels().any(|pixel| pixel.0 == RED) && parts.pixels().any(|pixel| pixel.0 == WHITE));
}

#[test]
fn text_is_aligned_in_its_height() {
    let middle = |place| {
        ink(&sign(&format!("text: H, height: 200, line_height: 60px, vertical_align: {place}")).render("")).1[1]
    };
    let top = middle("top");
    assert_eq!([middle("center") - top, middle("bottom") - top].map(f64::round), [70.0, 140.0]);
}

#[test]
fn scaling_text_keeps_its_weight_and_its_edges_and_rests_sharp() {
    const TEXT: &str = "text: 'illi Hill', anchor: center, font_size: 24";
    let mut player = sign(&format!("{TEXT}, animate: [{{ property: scale, keyframes: [0, 4, 1], duration: 8s }}]"))
        .player([400, 200]);
    let weight = ink(&sign(&format!("{TEXT}, scale: 4")).render("")).0 / 16.0;
    // Until 4 s the scale is the time.
    for step in 25..100 {
        let scale = f64::from(step) / 100.0;
        let found = ink(&player.at(scale)).0 / (scale * scale);
        assert!((found / weight - 1.0).abs() < 0.08, "{found} of {weight} at {scale}");
    }
    let grey = |image: &RgbImage| image.pixels().filter(|pixel| (30..225).contains(&pixel[0])).count() as f64;
    for scale in [2.0, 3.0, 4.0] {
        let (moving, still) = (player.at(scale), sign(&format!("{TEXT}, scale: {scale}")).render(""));
        assert!(grey(&moving) < 2.2 * grey(&still), "{} and {} at {scale}", grey(&moving), grey(&still));
    }
    let at_rest = sign(TEXT).render("");
    assert_picture(&player.at(8.0), 1, |x, y| at_rest[(x, y)].0);
    assert_eq!(player.0.scene().next_wake(), Time::NEVER);

    let pulse = "animate: [{ property: scale, keyframes: [1, 1.2, 1], duration: 1s, every: 5s }]";
    assert!(difference(&sign(&format!("{TEXT}, {pulse}")).render("--at 7s"), &at_rest) < 0.01);
}

#[test]
fn a_year_of_headlines_neither_fills_the_atlases_nor_drops_a_glyph() {
    const DAY: f64 = 86_400.0;
    let mut random = fastrand::Rng::with_seed(365);
    let mut headlines = |ticks: bool| {
        let mut show = String::from("size: [640, 360]\nitems:\n  - { type: text, text: 'Today’s news', y: 300 }\n");
        for row in 0..3 {
            let scripts = ['a'..='z', 'Α'..='Ρ', 'а'..='я', '一'..='龥', '가'..='힣', '😀'..='🙏'];
            let mut letter = || {
                let script = scripts[random.usize(..scripts.len())].clone();
                random.char(script)
            };
            let text: String = std::iter::repeat_with(&mut letter).take(14).collect();
            let kind = if row == 2 && ticks { "ticker" } else { "text" };
            writeln!(show, "  - {{ type: {kind}, y: {}, font_size: {}, text: {text} }}", row * 100, random.u32(30..80))
                .unwrap();
        }
        Sign::new(&show)
    };
    let (mut player, mut memory) = (headlines(true).player([640, 360]), Vec::new());
    for day in 1..=365 {
        let (now, is_looked_at) = (f64::from(day) * DAY, day % 73 == 0);
        let sign = headlines(!is_looked_at);
        player.0.set_content(sign.content(), Time::from_secs(now));
        player.step(now);
        memory.push(player.0.renderer.gpu().memory());
        if is_looked_at {
            let fresh = sign.render("");
            assert_picture(&player.at(now), 1, |x, y| fresh[(x, y)].0);
        }
    }
    // Two screen buffers, a page of emoji and two of other glyphs, and some vertices.
    let (uploaded, most) = (player.0.renderer.gpu().counts().uploaded_bytes, 2 * 640 * 360 * 4 + (6 << 20) + 100_000);
    assert!(memory.iter().all(|&bytes| bytes < most), "{memory:?}");
    assert!(uploaded > 4 << 20, "{uploaded}");
}
