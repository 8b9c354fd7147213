//! The world's scripts, against what HarfBuzz draws and FriBidi orders.

use std::process::Command;

use image::GrayImage;
use placard::media::{Align, Direction, Language, TextRequest};

use crate::page::*;

const PIXELS: f32 = 160.0;
const MARGIN: u32 = 80;

/// What HarfBuzz and cairo make of `text` in that family.
fn reference(family: &str, text: &str) -> Option<GrayImage> {
    is_installed(family).then_some(())?;
    let found = output_of(Command::new("fc-match").args(["-f", "%{index} %{file}", family]))?;
    let (index, file) = str::from_utf8(&found).unwrap().split_once(' ').unwrap();
    let options = format!(
        "--face-index={index} --font-size={PIXELS} --margin={MARGIN} -O png --foreground=ffffff --background=000000"
    );
    let png = output_of(Command::new("hb-view").args(options.split(' ')).args([file, text]))?;
    Some(image::load_from_memory(&png).unwrap().into_luma8())
}

/// The share of the ink that has no counterpart within a pixel in the other picture, once their centres are level.
fn mismatch(reference: &GrayImage, font: &str, language: Option<&str>, text: &str) -> f32 {
    let request = styled(text, |style| {
        (style.lettering.font, style.lettering.language) =
            (font.into(), language.map(|it| Language::parse(it).unwrap()));
    });
    let ours = picture(&glyphs(TextRequest { scale: PIXELS / EM, ..request }), MARGIN, (reference.width() + 400, 600));
    let lit = |picture: &GrayImage| -> std::collections::HashSet<_> {
        let lit: Vec<_> =
            picture.enumerate_pixels().filter(|(.., it)| it[0] > 127).map(|(x, y, _)| (x as i32, y as i32)).collect();
        let level = (lit.iter().map(|at| at.1 as f32).sum::<f32>() / lit.len() as f32).round() as i32;
        lit.into_iter().map(|(x, y)| (x, y - level)).collect()
    };
    let (ours, theirs) = (lit(&ours), lit(reference));
    let strays = [(&ours, &theirs), (&theirs, &ours)].map(|(these, those)| {
        these.iter().filter(|(x, y)| !(0..9).any(|near| those.contains(&(x + near % 3 - 1, y + near / 3 - 1)))).count()
    });
    (strays[0] + strays[1]) as f32 / theirs.len() as f32
}

#[test]
fn each_script_falls_back_to_its_font_and_is_shaped_as_harfbuzz_does() {
    for (family, word) in [
        ("Noto Sans Arabic", "السَّلَامُ"),
        ("Noto Sans Hebrew", "שָׁלוֹם"),
        ("Noto Sans Devanagari", "क्षत्रियों"),
        ("Noto Sans Devanagari", "हिन्दी"),
        ("Noto Sans Bengali", "শ্রেষ্ঠকৌ"),
        ("Noto Sans Tamil", "கொழும்பு"),
        ("Noto Sans Thai", "น้ำที่นี่"),
        ("Noto Sans Khmer", "ភាសាខ្មែរ"),
    ] {
        let Some(reference) = reference(family, word) else { continue };
        // DejaVu Serif has none of them.
        let mismatch = mismatch(&reference, "DejaVu Serif", None, word);
        assert!(mismatch < 0.005, "{family}: {mismatch}");
    }
}

#[test]
fn han_characters_take_the_forms_of_their_language() {
    const HAN: &str = "骨直令海遍";
    let variants = [("JP", "ja"), ("SC", "zh-CN"), ("TC", "zh-TW"), ("HK", "zh-HK"), ("KR", "ko")];
    for (variant, own_language) in variants {
        let Some(reference) = reference(&format!("Noto Sans CJK {variant}"), HAN) else { return };
        for (_, language) in variants {
            let mismatch = mismatch(&reference, "sans-serif", Some(language), HAN);
            assert_eq!(mismatch < 0.005, language == own_language, "{language} against {variant}: {mismatch}");
        }
    }
    for (family, font, language, text) in [
        ("Noto Serif CJK SC", "serif", Some("zh"), HAN),
        ("Noto Sans CJK SC", "sans-serif", Some("de"), HAN),
        ("Noto Sans CJK JP", "sans-serif", None, "骨を直す"),
    ] {
        let Some(reference) = reference(family, text) else { return };
        assert!(mismatch(&reference, font, language, text) < 0.005, "{family}");
    }
}

#[test]
fn each_paragraph_is_ordered_as_fribidi_orders_it() {
    let text = "אבג (def 12) דה 3.50!\nabc אב (גד) 45%, x!\r\n(7) אב - c?\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text.replace('\r', "")).unwrap();
    for (direction, option) in
        [(Direction::Auto, "--wltr"), (Direction::LeftToRight, "--ltr"), (Direction::RightToLeft, "--rtl")]
    {
        let Some(visual) = output_of(Command::new("fribidi").args(["--nopad", option]).arg(file.path())) else {
            return;
        };
        let alone =
            str::from_utf8(&visual).unwrap().chars().flat_map(|character| keys(request(&character.to_string())));
        assert_eq!(keys(styled(text, |style| style.direction = direction)), alone.collect::<Vec<_>>(), "{option}");
    }
}

#[test]
fn each_paragraph_starts_on_its_own_side() {
    let text = set(TextRequest { width: Some(20_000.0), ..request("H\nא\n1\nH") });
    let on_the_right: Vec<_> = text.marks.iter().map(|mark| mark.x > 10_000.0).collect();
    assert_eq!(on_the_right, [false, true, true, false]);
    assert_near(text.size.y, 4.0 * LINE, 1.0);
}

#[test]
fn the_space_at_which_a_foreign_phrase_breaks_takes_no_room() {
    for (text, direction) in [("H אבגד הוזח", Direction::LeftToRight), ("א HHH HHH", Direction::RightToLeft)] {
        for align in [Align::Start, Align::Center, Align::End] {
            let places = |text: &str| {
                let request = styled(text, |style| (style.direction, style.align) = (direction, align));
                glyphs(TextRequest { width: Some(8000.0), ..request }).iter().map(|it| it.position).collect::<Vec<_>>()
            };
            let (first, second) = text.rsplit_once(' ').unwrap();
            assert_eq!(places(text), places(&format!("{first}\n{second}")), "{text} {align:?}");
        }
    }
}

#[test]
fn thai_breaks_between_words_and_japanese_never_before_a_full_stop() {
    if !(is_installed("Noto Sans Thai") && is_installed("Noto Sans CJK JP")) {
        return;
    }
    for words in [["ร้าน", "อาหาร", "เปิด", "เวลา"], ["あ", "い。", "う、", "え"]]
    {
        let widest = words.iter().map(|word| set(request(word)).size.x).fold(0.0, f32::max);
        let places = |text: String| {
            glyphs(TextRequest { width: Some(widest + 10.0), ..request(&text) })
                .iter()
                .map(|it| it.position)
                .collect::<Vec<_>>()
        };
        assert_eq!(places(words.concat()), places(words.join("\n")), "{words:?}");
    }
}

#[test]
fn only_characters_that_no_font_has_are_missing() {
    // Unicode will never assign U+FDD0.
    let missing = set(request("a\u{fdd0}\t\u{200d}\u{2067}\u{fe0f}b\u{fdd0}\n")).missing;
    assert_eq!(missing.to_string(), "`\u{fdd0}` (U+FDD0)");
    assert_eq!(set(request("Grüße\r\nאב")).missing.remedy(), None);
}
