//! SVG against rsvg-convert, and PDF against pdftoppm.

use glam::{uvec2, vec2};
use placard::media::{PictureFile, count_pages, measure_picture, verify_picture};

use crate::*;

fn svg(attributes: &str, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' {attributes}>{body}</svg>")
}

const POSTER: &str =
    "<linearGradient id='g'><stop stop-color='#f80'/><stop offset='1' stop-color='#08f'/></linearGradient>
    <rect x='2' y='2' width='36' height='12' rx='3' fill='url(#g)'/>
    <path d='M4 28 Q20 8 36 28' fill='none' stroke='#0a0' stroke-width='2' opacity='.6'/>";

#[test]
fn an_svg_is_drawn_at_the_size_shown() {
    let studio = Studio::new();
    studio.write("plain.svg", svg("viewBox='0 0 40 30'", POSTER));
    studio.write(
        "saved",
        format!("\u{feff}<?xml version='1.0'?>\n<!-- Editor -->\n{}", svg("viewBox='0 0 40 30'", POSTER)),
    );
    studio.run("gzip < plain.svg > packed.svgz; rsvg-convert -w 400 -o expected.png plain.svg");
    for name in ["plain.svg", "saved", "packed.svgz"] {
        let picture = studio.load(name, [Some(400), None]).unwrap();
        assert_eq!((picture.frames[0].size, picture.natural), (uvec2(400, 300), vec2(40.0, 30.0)));
        assert!(mean_difference(&picture.frames[0].pixels, &studio.magick("expected.png")) < 0.5, "{name}");
    }
    let cover = load_picture(&request(&studio.path("plain.svg"), [Some(300); 2], Fit::Cover)).unwrap();
    assert!(mean_difference(&cover.frames[0].pixels, &studio.magick("expected.png -crop 300x300+50+0")) < 0.5);
}

#[test]
fn text_in_an_svg_uses_the_systems_fonts() {
    let studio = Studio::new();
    for font in [
        "font-family='DejaVu Serif' font-weight='bold'",
        "font-family='Nowhere, DejaVu Sans Mono'",
        "font-family='Nowhere'",
    ] {
        studio.write(
            "a.svg",
            svg("width='300' height='80'", &format!("<text x='9' y='60' font-size='60' {font}>Café 9</text>")),
        );
        studio.run("rsvg-convert -o expected.png a.svg");
        let ink = mean_difference(&studio.magick("expected.png"), &[0; 300 * 80 * 4]);
        let difference = studio.difference("a.svg", "expected.png");
        assert!(difference < ink / 4.0, "{font}: {difference} of {ink}");
    }
}

#[test]
fn an_svg_reads_pictures_only_from_its_own_folder() {
    let studio = Studio::new();
    studio.run("mkdir -p ad/art; cp scene.png 'ad/art/a b.png'; ln -s ../scene.png ad/link.png; mkfifo ad/pipe.png");
    studio.write("ad/inner.svg", svg("width='9' height='9'", "<image href='../scene.png' width='9' height='9'/>"));
    let outside = studio.path("scene.png").display().to_string();
    let embedded = format!("data:image/png;base64,{}", String::from_utf8(studio.run("base64 -w0 scene.png")).unwrap());
    for (link, shows) in [
        ("art/a b.png", true),
        ("art/a%20b.png", true),
        (&embedded, true),
        ("../scene.png", false),
        (&outside, false),
        (&format!("file://{outside}"), false),
        ("link.png", false),
        ("inner.svg", false),
        ("pipe.png", false),
    ] {
        studio.write(
            "ad/a.svg",
            svg("width='20' height='12'", &format!("<image href='{link}' width='20' height='12'/>")),
        );
        let alpha = pixel(&studio.load("ad/a.svg", [None; 2]).unwrap(), 10, 6)[3];
        assert_eq!(alpha, if shows { 255 } else { 0 }, "{link:.40}");
    }
}

#[test]
fn each_page_of_a_pdf_looks_as_it_does_to_poppler() {
    let studio = Studio::new();
    studio.write("1.svg", svg("width='400' height='300' viewBox='0 0 40 30'", POSTER));
    let text = "<text x='20' y='250' font-size='60' font-family='DejaVu Sans'>Café</text>";
    studio.write(
        "2.svg",
        svg("width='400' height='300'", &format!("<image href='scene.png' width='300' height='180'/>{text}")),
    );
    studio.run("rsvg-convert -f pdf -o deck 1.svg 2.svg && pdftoppm -png -r 192 deck page");
    let deck = studio.path("deck");
    assert_eq!((count_pages(&deck), verify_picture(&deck)), (Ok(2), Ok(())));
    let page = |page| PictureFile { page, ..deck.as_path().into() };
    let load = |index| load_picture(&PictureRequest::new(page(index), [Some(800), None]));
    for index in 0..2 {
        let expected = studio.magick(&format!("page-{}.png", index + 1));
        let difference = mean_difference(&load(index).unwrap().frames[0].pixels, &expected);
        assert!(difference < 1.0, "page {index} differs by {difference}");
        assert_eq!(measure_picture(&page(index)), Ok(vec2(400.0, 300.0)));
    }
    assert_eq!(load(2).unwrap_err(), PictureError::NoSuchPage(3, 2));
}

#[test]
fn a_page_may_be_turned_and_cropped() {
    let studio = Studio::new();
    let content = "1 0 0 rg 10 10 40 20 re f 0 0 1 rg 70 40 30 30 re f";
    let pdf = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 120 90]/CropBox[6 3 96 63]/Rotate 90/Contents 4 0 R>> endobj\n\
         4 0 obj <</Length {}>> stream\n{content}\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF\n",
        content.len()
    );
    studio.write("a.pdf", pdf);
    studio.run("pdftoppm -png -cropbox -r 288 -singlefile a.pdf expected");
    let picture = studio.load("a.pdf", [Some(240), None]).unwrap();
    assert!(mean_difference(&picture.frames[0].pixels, &studio.magick("expected.png")) < 0.5);
}
