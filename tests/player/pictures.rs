//! Animations, documents and folders as people fill them, on the screen.

use std::process::Command;

use placard::units::Time;

use crate::sign::*;

/// Each frame is one plain colour, for so many hundredths of a second.
fn gif(side: u16, repeat: gif::Repeat, frames: impl IntoIterator<Item = ([u8; 3], u16)>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = gif::Encoder::new(&mut bytes, side, side, &[]).unwrap();
    encoder.set_repeat(repeat).unwrap();
    for (color, delay) in frames {
        let frame = gif::Frame::from_palette_pixels(side, side, vec![0; usize::from(side).pow(2)], color, None);
        encoder.write_frame(&gif::Frame { delay, ..frame }).unwrap();
    }
    drop(encoder);
    bytes
}

fn lights(repeat: gif::Repeat) -> Vec<u8> {
    gif(8, repeat, [(RED, 50), (GREEN, 2), (BLUE, 48)])
}

/// A PDF with a square page of each colour.
fn with_deck(mut sign: Sign, name: &str, colors: &[&str]) -> Sign {
    let mut rsvg = Command::new("rsvg-convert");
    rsvg.args(["-f", "pdf", "-o"]).arg(sign.path(name));
    for color in colors {
        let page = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='96' height='96'><path d='M0 0h96v96H0' fill='{color}'/></svg>"
        );
        sign = sign.with_file(&format!(".{color}"), page);
        rsvg.arg(sign.path(&format!(".{color}")));
    }
    assert!(rsvg.status().unwrap().success());
    sign
}

#[test]
fn an_animation_is_a_function_of_time() {
    let sign = Sign::empty().with_file("a.gif", lights(gif::Repeat::Infinite));
    let mut player = sign.player([8, 8]);
    for whole in [0.0, 1.0, 4.0, 5.0, 86_400.0 * 400.0] {
        for (part, color) in [(0.0, RED), (0.499, RED), (0.5, GREEN), (0.519, GREEN), (0.521, BLUE), (0.999, BLUE)] {
            assert_picture(&player.at(whole + part), 0, |_, _| color);
        }
    }
    assert_picture(&sign.render("--size 8x8 --at 3600.51s"), 0, |_, _| GREEN);
}

#[test]
fn an_animation_that_stops_keeps_its_last_frame_and_costs_nothing() {
    let sign = Sign::empty().with_file("a.gif", lights(gif::Repeat::Finite(1)));
    let mut player = sign.player([8, 8]);
    for (time, color) in [(0.2, RED), (1.2, RED), (1.51, GREEN), (2.2, BLUE), (99.2, BLUE)] {
        assert_picture(&player.at(time), 0, |_, _| color);
    }
    assert_eq!(player.0.next_change(), Time::NEVER);
}

#[test]
fn frames_change_without_the_main_thread() {
    let sign = Sign::empty().with_file("a.gif", gif(8, gif::Repeat::Infinite, [(RED, 5), (GREEN, 5)]));
    let mut player = sign.player([8, 8]);
    let (mut now, mut frames, mut wakes) = (Time::ZERO, 0, 0);
    while now < Time::from_millis(12_000) {
        wakes += usize::from(player.0.scene().next_wake() <= now);
        frames += usize::from(player.0.show(now).unwrap());
        now = player.0.next_change();
    }
    assert!((240..=245).contains(&frames) && wakes <= 4, "{frames} frames, {wakes} wakes");
}

#[test]
fn an_animation_starts_with_its_turn_and_fades_like_any_entry() {
    let entries = "[{ type: rect, color: white }, { type: image, source: a.gif }]";
    let sign = Sign::new(&format!("items: [{{ type: playlist, duration: 2.3s, items: {entries} }}]"));
    let sign = sign.with_file("a.gif", lights(gif::Repeat::Infinite));
    let mut player = sign.player([8, 8]);
    for (time, color) in [(0.0, WHITE), (2.55, mix(WHITE, RED, 0.25)), (3.05, mix(WHITE, BLUE, 0.75)), (3.4, RED)] {
        assert_picture(&player.at(time), 2, |_, _| color);
    }
}

#[test]
fn a_long_animation_keeps_to_a_small_boards_memory() {
    let frames = (0..30).map(|index| ([8 * index, 0, 255], 10));
    let sign = Sign::empty().with_file("a.gif", gif(400, gif::Repeat::Infinite, frames));
    let mut player = sign.player_in([400, 400], board(2048, 16.0));
    assert_picture(&player.at(2.05), 8, |_, _| [160, 0, 255]);
    assert!((player.0.peak_memory() as f64) < 16.0 * MIB);
    assert_eq!(player.0.quality(), placard::board::Quality::default());
}

#[test]
fn each_page_is_a_slide_however_the_document_is_named() {
    let sign = with_deck(Sign::empty(), "deck.PDF", &["red", "blue"]).with_picture("last.png", [8, 8], |_, _| GREEN);
    let list = |entry: &str| format!("items: [{{ type: playlist, items: [{entry}, {{ type: rect, color: lime }}] }}]");
    let sign = sign.with_file("a.yaml", list("{ type: image, source: deck.PDF }"));
    let sign = sign.with_file("b.yaml", list("{ type: folder, source: deck.PDF }"));
    for (path, third) in [("deck.PDF", RED), (".", GREEN), ("a.yaml", GREEN), ("b.yaml", GREEN)] {
        for (at, color) in [(15, BLUE), (25, third)] {
            sign.stdout(&format!("render {path} --size 20x20 --at {at} -o .out.png"));
            assert_picture(&image::open(sign.path(".out.png")).unwrap().into_rgb8(), 0, |_, _| color);
        }
    }
}

#[test]
fn an_image_shows_the_page_that_it_names() {
    let sign = Sign::new("items: [{ type: image, source: deck.pdf, page: 2 }]");
    assert_picture(&with_deck(sign, "deck.pdf", &["red", "blue"]).render("--size 20x20"), 0, |_, _| BLUE);
}

#[test]
fn a_folder_plays_by_content_and_passes_over_the_rest_in_silence() {
    let plain = |color| gif(8, gif::Repeat::Infinite, [(color, 0)]);
    let mut sign = Sign::empty().with_file("1 Café.JPG", plain(RED)).with_file("2", plain(GREEN));
    sign = sign.with_file("3 at 10.30.15", plain(BLUE)).with_file("IMG_4.HEIC", plain(WHITE));
    for name in ["._1.jpg", "0.jpg.part", "0.crdownload", "0.gif~", "0.THM", "~$0.pptx"] {
        sign = sign.with_file(name, plain([9, 9, 9]));
    }
    for name in ["Thumbs.db", "IMG_4.AAE", "IMG_4.MOV", "1 Café.psd", "notes.txt"] {
        sign = sign.with_file(name, "other");
    }
    let mut player = sign.player([8, 8]);
    for (time, color) in [(5.0, RED), (15.0, GREEN), (25.0, BLUE), (35.0, WHITE), (45.0, RED)] {
        assert_picture(&player.at(time), 0, |_, _| color);
    }
    assert!(placard::show::check(&sign.path("")).is_empty());
}

#[test]
fn what_cannot_be_shown_comes_with_a_remedy() {
    let sign = Sign::empty().with_file("talk.PPTX", "PK\x03\x04").with_file("a.heic", b"\0\0\0\x18ftypheic\0\0\0\0");
    // The loader stops at a library that it cannot use, as if there were none.
    let sign = sign.with_file("libheif.so.1", "");
    let printed = |arguments| {
        let output = sign.command(arguments).env("LD_LIBRARY_PATH", sign.path("")).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for (arguments, words) in [
        ("check talk.PPTX", "export it as PDF"),
        ("check .", "export it as PDF"),
        ("check a.heic", "package libheif1; install that"),
        ("probe", "package libheif1; install that"),
    ] {
        assert!(printed(arguments).contains(words), "{arguments}: {}", printed(arguments));
    }
    assert!(String::from_utf8_lossy(&sign.run("probe").stdout).contains("HEIC through libheif"));
}
