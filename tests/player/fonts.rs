//! A show's own fonts, made from the system's under other names, and what `check` says of text.

use std::process::Command;

use placard::show::{Device, Purpose, Script};
use placard::units::Time;

use crate::sign::*;

/// The file of an installed family, with `DejaVu` in its names changed to `Corner`.
fn renamed(family: &str) -> Vec<u8> {
    let path = Command::new("fc-match").args(["-f", "%{file}", family]).output().unwrap().stdout;
    let mut font = std::fs::read(str::from_utf8(&path).unwrap()).unwrap();
    for (old, new) in [(&b"DejaVu"[..], &b"Corner"[..]), (b"D\0e\0j\0a\0V\0u", b"C\0o\0r\0n\0e\0r")] {
        let places: Vec<_> = (0..font.len()).filter(|&at| font[at..].starts_with(old)).collect();
        places.into_iter().for_each(|at| font[at..at + new.len()].copy_from_slice(new));
    }
    font
}

fn sign(keys: &str) -> Sign {
    let sign = Sign::new(&format!("{{ size: [300, 70], items: [{{ type: text, text: Espresso, {keys} }}] }}"));
    ["Fonts/static", "brand"].into_iter().for_each(|folder| std::fs::create_dir_all(sign.path(folder)).unwrap());
    sign
}

/// Whether `check` passes, and what it says.
fn check(sign: &Sign) -> (bool, String) {
    let output = sign.run("check show.yaml");
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_font_is_found_by_its_family_or_its_path() {
    let (regular, bold) = (renamed("DejaVu Serif"), renamed("DejaVu Serif:bold"));
    let installed = sign("font: DejaVu Serif, font_weight: bold").render("");
    for (font, place) in [
        ("corner serif", "b.TTF"),
        ("Corner Serif", "Fonts/static/b.ttf"),
        ("brand/Our Font.ttf", "brand/Our Font.ttf"),
    ] {
        let sign = sign(&format!("font: {font}, font_weight: bold")).with_file(place, &bold);
        let sign = sign.with_file("a.ttf", &regular).with_file("Fonts/._b.ttf", "x").with_file("Fonts/b.woff2", "wOF2");
        assert!(sign.render("") == installed, "{place}");
        assert!(matches!(check(&sign), (true, said) if !said.contains("warning")), "{place}");
    }
}

#[test]
fn a_font_that_arrives_or_changes_is_read() {
    let fonts = [renamed("DejaVu Serif"), renamed("DejaVu Serif:bold")];
    let expected =
        ["normal", "bold"].map(|weight| sign(&format!("font: DejaVu Serif, font_weight: {weight}")).render(""));
    for (font, place) in [("Corner Serif", "Fonts/static/a.ttf"), ("brand/a.ttf", "brand/a.ttf")] {
        let sign = sign(&format!("font: {font}"));
        let mut script = Script::open(&sign.path("show.yaml"), Device::default(), Purpose::Play, || {});
        let mut player = sign.player([300, 70]);
        assert!(player.at(0.0) != expected[0]);
        for (file, expected) in fonts.iter().zip(&expected) {
            assert!(script.interests().any(|path| path.starts_with(sign.path(place).parent().unwrap())));
            std::fs::write(sign.path(place), file).unwrap();
            assert!(script.refresh(Default::default()));
            player.0.set_content(script.show_at(jiff::Timestamp::now(), [1.0; 2].into()).unwrap().content, Time::ZERO);
            assert!(player.at(0.0) == *expected, "{font}");
        }
    }
}

#[test]
fn check_names_what_is_wrong_with_a_font_and_the_text_still_shows() {
    let font = renamed("DejaVu Serif");
    let usual = sign("font: sans-serif").render("");
    for (keys, file, passes, message) in [
        ("font: brand/a.ttf", &font[..font.len() / 2], false, "not a whole TrueType"),
        ("font: brand/a.ttf", b"wOF2....", false, "web font"),
        ("font: brand/b.ttf", &font, false, "does not exist"),
        ("font: DejaVu Serf", &font, true, "did you mean `DejaVu Serif`?"),
    ] {
        let sign = sign(keys).with_file("brand/a.ttf", file);
        let (passed, said) = check(&sign);
        assert!(passed == passes && said.contains(message), "{said}");
        assert!(sign.render("") == usual, "{keys}");
    }
}

#[test]
fn data_cannot_name_a_font_outside_the_folder() {
    for list in ["serif, ../a.ttf", "serif, /a.ttf"] {
        let sign = Sign::new(&format!(
            "state: {{ font: '{list}' }}\nitems: [{{ type: text, text: a, font: '{{{{ state.font }}}}' }}]"
        ));
        assert!(check(&sign).1.contains("inside the show's folder"), "{:?}", check(&sign));
    }
}

#[test]
fn check_warns_of_characters_that_no_font_has_unless_the_show_brings_one() {
    let system = tempfile::tempdir().unwrap();
    let config = system.path().join("fonts.conf");
    std::fs::write(system.path().join("serif.ttf"), renamed("DejaVu Serif")).unwrap();
    std::fs::write(&config, format!("<fontconfig><dir>{}</dir></fontconfig>", system.path().display())).unwrap();
    let sign = Sign::new(
        "items:\n  - { type: text, text: Grüße }\n  - { type: ticker, text: Tea א }\n  - { type: text, text: 茶 }",
    );
    let said = || {
        let output = sign.command("check .").env("FONTCONFIG_FILE", &config).output().unwrap();
        assert!(output.status.success());
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let before = said();
    let parts = ["show.yaml:3:27: no font has `א` (U+05D0)", "fonts-noto-core", "(U+8336)", "fonts-noto-cjk"];
    assert!(parts.iter().all(|part| before.contains(part)) && !before.contains("show.yaml:2"), "{before}");
    std::fs::write(sign.path("sans.ttf"), renamed("DejaVu Sans")).unwrap();
    assert!(!said().contains("U+05D0"));
}

#[test]
fn mistakes_in_the_keys_of_text_get_a_remedy() {
    for (keys, remedy) in [
        ("line_height: 60", "`60px`"),
        ("lang: jp", "write `ja`"),
        ("max_lines: 1.5", "a count of lines"),
        ("min_font_size: 50", "make it smaller"),
        ("overflow: elipsis", "did you mean `ellipsis`?"),
        ("spans: [a]", "first of the spans"),
        ("outline: black", "outline: { width: 2, color: black }"),
    ] {
        let (passed, said) = check(&sign(keys));
        assert!(!passed && said.contains(remedy), "{said}");
    }
}
