//! Glyphs and their places, against numbers from the tables of DejaVu Sans.

use std::process::Command;
use std::sync::Arc;

use glam::Vec2;
use placard::media::{Align, Layer, PixelFormat, TextError, TextRequest, Typesetter};

use crate::page::*;

const A_AND_V_ADVANCE: f32 = 1401.0;
const AV_KERNING: f32 = -131.0;

#[test]
fn size_is_the_fonts_advances_and_line_height() {
    for (text, width, lines) in [
        ("HH", 2.0 * H_ADVANCE, 1.0),
        ("H\nH H\nH", 2.0 * H_ADVANCE + SPACE_ADVANCE, 3.0),
        ("H\r\n\r\nH", H_ADVANCE, 3.0),
        ("H  ", H_ADVANCE + 2.0 * SPACE_ADVANCE, 1.0),
        ("AV", 2.0 * A_AND_V_ADVANCE + AV_KERNING, 1.0),
        ("", 0.0, 1.0),
    ] {
        let size = set(request(text)).size;
        assert!(size.abs_diff_eq(Vec2::new(width, lines * LINE), 0.1), "{text:?} measures {size}");
    }
}

#[test]
fn a_glyph_stands_on_the_baseline() {
    let text = glyphs(request("H"));
    let [glyph] = &text[..] else { panic!("{text:?}") };
    assert_eq!(glyph.bitmap.format, PixelFormat::Alpha);
    assert_eq!(glyph.position.y + glyph.bitmap.size.y as i32, (ASCENT / 8.0).round() as i32);
    assert_eq!(glyph.bitmap.size.y, (CAP_HEIGHT / 8.0).ceil() as u32);
    assert_eq!(glyph.position.x, (H_BEARING / 8.0).floor() as i32);
}

#[test]
fn ink_lies_within_an_eighth_of_a_pixel_of_its_place() {
    for em in [17.0, 41.0] {
        let text = glyphs(TextRequest { scale: em / EM, ..request(&"H".repeat(30)) });
        for (index, glyph) in text.iter().enumerate() {
            assert_near(glyph.centre().x, (index as f32 + 0.5) * H_ADVANCE * em / EM, 0.15);
            assert_near(glyph.ink(), text[0].ink(), 0.5);
        }
    }
}

#[test]
fn the_far_end_of_a_long_line_is_as_exact_as_its_start() {
    let text = set(TextRequest { scale: 1.0, ..styled(&"H".repeat(100_000), |style| style.lettering.size = 48.0) });
    let advance = f64::from(H_ADVANCE * 48.0 / EM);
    assert!((0..).zip(&text.marks).all(|(index, mark)| (mark.x - (f64::from(index) + 0.5) * advance).abs() < 1e-3));
}

#[test]
fn blanks_and_controls_leave_no_glyph() {
    assert_eq!(glyphs(request(" H\u{a0}\tH\u{85}\r\n\u{200b}\u{ad}H\n")).len(), 3);
}

#[test]
fn letters_join_and_run_in_their_own_direction() {
    let [ligated, ligature] = ["fi", "\u{fb01}"].map(|text| keys(request(text)));
    assert_eq!(ligated, ligature);

    let [mixed, a, alef, bet, b] =
        ["a \u{5d0}\u{5d1} b", "a", "\u{5d0}", "\u{5d1}", "b"].map(|text| keys(request(text)));
    assert_eq!(mixed, [a, bet, alef, b].concat());

    // Three of the letter beh, and the code points of its final, medial and initial forms.
    let [joined, last, middle, first] =
        ["\u{628}\u{628}\u{628}", "\u{fe90}", "\u{fe92}", "\u{fe91}"].map(|text| keys(request(text)));
    assert_eq!(joined, [last, middle, first].concat());
}

#[test]
fn lines_wrap_at_spaces_and_inside_words_that_are_too_long() {
    let size = |text| set(TextRequest { width: Some(3.5 * H_ADVANCE), ..request(text) }).size;
    assert_eq!(size("HH HH HH"), Vec2::new(2.0 * H_ADVANCE, 3.0 * LINE));
    assert_eq!(size("HHHHHHH"), Vec2::new(3.0 * H_ADVANCE, 3.0 * LINE));
}

#[test]
fn a_text_fits_its_own_width_at_any_scale() {
    let mut typesetter = Typesetter::new();
    for size in 10..80 {
        let request = styled("Flat white and a cinnamon bun", |style| style.lettering.size = size as f32 * 1.1);
        let free = typesetter.set(&request).unwrap().size;
        assert_eq!(typesetter.set(&TextRequest { width: Some(free.x), scale: 0.37, ..request }).unwrap().size, free);
    }
}

#[test]
fn lines_align_in_the_width_or_with_the_longest() {
    let shift = |text, align, width| {
        let first = |align| glyphs(TextRequest { width, ..styled(text, |style| style.align = align) })[0].position;
        (first(align) - first(Align::Left)).x as f32 * 8.0
    };
    assert_near(shift("H", Align::Start, Some(8000.0)), 0.0, 0.0);
    assert_near(shift("H", Align::Center, Some(8000.0)), (8000.0 - H_ADVANCE) / 2.0, 8.0);
    assert_near(shift("H", Align::Right, Some(8000.0)), 8000.0 - H_ADVANCE, 8.0);
    assert_near(shift("H\nHHH", Align::Right, None), 2.0 * H_ADVANCE, 8.0);
    assert_eq!(shift("H", Align::End, Some(8000.0)), shift("H", Align::Right, Some(8000.0)));
    assert_eq!(shift("\u{5d0}", Align::End, Some(8000.0)), 0.0);
    assert_eq!(shift("\u{5d0}", Align::Start, Some(8000.0)), shift("\u{5d0}", Align::Right, Some(8000.0)));
}

#[test]
fn families_are_tried_in_order_and_end_with_sans_serif() {
    let width = |text, font: &str| set(styled(text, |style| style.lettering.font = font.into())).size.x;
    assert_eq!(width("H", "No Such Font, 'dejavu sans', serif"), H_ADVANCE);
    assert_eq!(width("Hamburg", "No Such Font"), width("Hamburg", "sans-serif"));
    assert_ne!(width("Hamburg", "DejaVu Serif"), width("Hamburg", "DejaVu Sans"));

    assert!(is_installed("No Such Font, DejaVu Sans") && is_installed("monospace"));
    assert!(!is_installed("No Such Font") && !is_installed(""));
}

#[test]
fn a_character_that_the_font_lacks_comes_from_another() {
    // DejaVu Serif has neither Hebrew nor dingbats, so without a fallback all three would be the same empty box.
    let text = glyphs(styled("\u{5d0}\u{5d1}\u{2702}", |style| style.lettering.font = "DejaVu Serif".into()));
    let [a, b, c] = &text[..] else { panic!("{text:?}") };
    assert!(a.bitmap != b.bitmap && b.bitmap != c.bitmap && a.bitmap != c.bitmap);
}

#[test]
fn bold_and_italic_are_made_up_where_the_family_has_none() {
    const ONE_FACE: &str = "DejaVu Math TeX Gyre";
    if !is_installed(ONE_FACE) {
        return;
    }
    let stem = |weight, italic| {
        let mut request = request("I");
        let lettering = &mut request.style.lettering;
        (lettering.font, lettering.weight, lettering.italic) = (ONE_FACE.into(), weight, italic);
        glyphs(request).remove(0)
    };
    let lean = |glyph: &Glyph| {
        let middle = glyph.centre();
        let moment = glyph.coverage().map(|(at, alpha)| (at - middle) * (middle.y - at.y) * alpha).sum::<Vec2>();
        (moment.x / -moment.y).atan().to_degrees()
    };
    assert!(stem(700, false).ink() > 1.2 * stem(400, false).ink());
    assert_near(lean(&stem(400, false)), 0.0, 0.5);
    assert_near(lean(&stem(400, true)), 14.0, 0.5);
}

#[test]
fn emoji_are_in_colour_and_symbols_are_not() {
    if !is_installed("Noto Color Emoji") {
        return;
    }
    // A face, a thumb with a skin tone, a heart that asks to be an emoji, a heart that does not, and a digit.
    let text = glyphs(TextRequest { max_side: 100, ..request("\u{1f600}\u{1f44d}\u{1f3fd}\u{2764}\u{fe0f}\u{2764}1") });
    let in_colour: Vec<_> = text.iter().map(|glyph| glyph.bitmap.format == PixelFormat::Translucent).collect();
    assert_eq!(in_colour, [true, true, true, false, false]);
    let face = text[0].bitmap.pixels.as_chunks::<4>().0;
    assert!(face.iter().all(|pixel| pixel.iter().all(|&value| value <= pixel[3])));
    assert!(
        face.iter().filter(|&&[red, green, blue, _]| red > 200 && green > 150 && blue < 100).count() > face.len() / 3
    );
}

#[test]
fn glyphs_too_large_for_the_atlas_are_drawn_smaller() {
    let shaped = set(TextRequest { scale: 1.0, max_side: 300, ..request("HW.") });
    let text = layer(&shaped, Layer::Letters);
    let longest = text.iter().map(|glyph| glyph.bitmap.size.max_element()).max().unwrap();
    assert!(text.len() == 3 && (290..=300).contains(&longest));
    assert_near(text[0].bitmap.size.y as f32, CAP_HEIGHT * text[0].scale, 1.0);
    assert_eq!(shaped.size, set(request("HW.")).size);
}

#[test]
fn absurd_numbers_cost_little() {
    let alphabet: String = ('!'..='~').collect();
    let mut typesetter = Typesetter::new();
    for odd in [0.0, -1.0, 1e-30, 1e30, f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for request in [
            TextRequest { scale: odd, max_side: u32::MAX, ..request(&alphabet) },
            TextRequest { scale: odd, ..styled(&alphabet, |style| style.lettering.size = 0.0) },
            TextRequest { width: Some(odd), ..styled(&alphabet, |style| style.align = Align::Right) },
            TextRequest { max_side: 0, ..request(&alphabet) },
        ] {
            let text = typesetter.set(&request).unwrap();
            assert!(text.size.is_finite() && text.marks.iter().all(|mark| mark.rect.size().is_finite()), "{request:?}");
            assert!(
                layer(&text, Layer::Letters).iter().map(|glyph| glyph.bitmap.pixels.len()).sum::<usize>() < 20_000_000
            );
        }
    }
    for size in [-1.0, f32::NAN, 1e9] {
        assert!(matches!(
            typesetter.set(&styled("H", |style| style.lettering.size = size)),
            Err(TextError::FontSize(_))
        ));
    }
    assert!(matches!(typesetter.set(&request(&"H".repeat(100_001))), Err(TextError::TooLong(100_001))));
    assert_eq!(typesetter.set(&request(&"H".repeat(100_000))).unwrap().marks.len(), 100_000);
}

#[test]
fn recent_glyphs_are_shared_and_old_ones_let_go() {
    let mut typesetter = Typesetter::new();
    let mut glyph =
        |scale| layer(&typesetter.set(&TextRequest { scale, ..request("H") }).unwrap(), Layer::Letters).remove(0);
    let first = glyph(0.125);
    assert!(Arc::ptr_eq(&first.bitmap, &glyph(0.125).bitmap));
    for step in 0..100 {
        assert_ne!(glyph(0.3 + step as f32 / 1000.0).key, first.key);
    }
    assert_eq!(Arc::strong_count(&first.bitmap), 1);
    let again = glyph(0.125);
    assert_eq!((again.key, again.bitmap), (first.key, first.bitmap));
}

/// fontconfig is set up through the environment, so this test runs itself again in a process of its own.
#[test]
fn a_system_without_fonts_says_what_to_install() {
    if std::env::var_os("PLACARD_TEST_NO_FONTS").is_some() {
        return println!("{}", Typesetter::new().set(&request("H")).unwrap_err());
    }
    let config = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&config, "<fontconfig/>").unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "glyphs::a_system_without_fonts_says_what_to_install", "--nocapture"])
        .env("PLACARD_TEST_NO_FONTS", "1")
        .env("FONTCONFIG_FILE", config.path())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("fonts-dejavu-core"), "{output:?}");
}
