//! What the helper process may take, and what becomes of a file that takes more.

use std::ffi::OsStr;
use std::num::NonZero;
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use glam::uvec2;
use placard::media::{DecodeLimits, Decoders};

use crate::*;

const SCREEN: [Option<u32>; 2] = [Some(1920), Some(1080)];

fn one_decoder(mebibytes: usize, time: Duration) -> Decoders {
    Decoders::new(NonZero::<usize>::MIN, DecodeLimits { memory: mebibytes << 20, time })
}

fn plays(decoders: &Decoders, path: &Path) -> Result<Picture, PictureError> {
    decoders.load(&request(path, SCREEN, Fit::Contain))
}

#[test]
fn a_small_board_plays_100_megapixels_unless_they_are_progressive() {
    let studio = Studio::new();
    // Black above white.
    let rows = "head -c 150000000 /dev/zero";
    studio.run(&format!("(echo P6 12500 8000 255; {rows}; {rows} | tr '\\0' '\\377') | cjpeg > vast.jpg"));
    // What the kernel reports on a board of 512 MB.
    let decoders = Decoders::for_machine(420 << 20);
    let picture = plays(&decoders, &studio.path("vast.jpg")).unwrap();
    assert_eq!((picture.frames[0].size, picture.reduced), (uvec2(1688, 1080), false));
    assert_eq!([pixel(&picture, 800, 537), pixel(&picture, 800, 542)], [[0, 0, 0, 255], WHITE]);

    studio.run("jpegtran -progressive vast.jpg > progressive.jpg");
    let error = plays(&decoders, &studio.path("progressive.jpg")).unwrap_err().to_string();
    assert!(error.contains("memory") && error.contains("baseline JPEG"), "{error}");
}

#[test]
fn a_png_larger_than_the_memory_plays() {
    let picture = file(&png(quarters(2000, 1500), 1));
    let request = request(picture.path(), [Some(200), None], Fit::Contain);
    let picture = one_decoder(8, Duration::from_secs(60)).load(&request).unwrap();
    assert_eq!([pixel(&picture, 97, 72), pixel(&picture, 102, 77)], [RED, WHITE]);
}

#[test]
fn a_file_that_takes_too_much_memory_or_time_costs_only_itself() {
    let studio = Studio::new();
    let svg = |body: String| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 9'>{body}</svg>");
    // Each translucent group is drawn on a layer of its own.
    let layers = "<g opacity='.9'><rect width='16' height='9'/><rect width='9' height='9'/>";
    studio.write("deep.svg", svg(layers.repeat(60) + &"</g>".repeat(60)));
    let noise = "<filter id='f'><feTurbulence baseFrequency='3' numOctaves='9'/></filter>";
    studio.write("slow.svg", svg(noise.to_owned() + &"<rect width='4' height='4' filter='url(#f)'/>".repeat(20_000)));
    for (name, decoders, error) in [
        ("deep.svg", one_decoder(64, Duration::from_secs(60)), PictureError::NoRoom),
        ("slow.svg", one_decoder(512, Duration::from_secs(1)), PictureError::TooSlow(1)),
    ] {
        for _ in 0..2 {
            assert_eq!(plays(&decoders, &studio.path(name)).unwrap_err(), error);
            plays(&decoders, &studio.path("scene.png")).unwrap();
        }
        studio.write(name, svg(String::new()));
        plays(&decoders, &studio.path(name)).unwrap();
    }
}

#[test]
fn any_name_reaches_the_helper() {
    let (studio, decoders) = (Studio::new(), one_decoder(64, Duration::from_secs(60)));
    for name in ["Café crème 2.JPG".as_bytes(), b"caf\xe9\n.gif"] {
        let path = studio.0.path().join(OsStr::from_bytes(name));
        fs::copy(studio.path("scene.png"), &path).unwrap();
        plays(&decoders, &path).unwrap();
    }
}
