//! Each format with pixels, as other programs write it and read it back.

use glam::{Vec2, vec2};
use placard::media::{count_pages, measure_picture};

use crate::*;

/// Ghostscript's.
const PROFILES: &str = "/usr/share/color/icc/ghostscript";
const HALF_CLEAR: &str = "-alpha set -channel A -fx i/w +channel";

#[test]
fn every_variant_looks_as_it_does_to_imagemagick() {
    let studio = Studio::new();
    for (name, options) in [
        ("420.jpg", "-sampling-factor 2x2"),
        ("422.jpg", "-sampling-factor 2x1"),
        ("411.jpg", "-sampling-factor 4x1"),
        ("progressive.jpg", "-interlace plane"),
        ("grey.jpg", "-colorspace gray"),
        ("ycck.jpg", "-colorspace cmyk"),
        ("ycck-progressive.jpg", "-colorspace cmyk -interlace plane"),
        ("interlaced.png", "-interlace plane"),
        ("lossy.webp", "-quality 90"),
        ("lossless.webp", "-define webp:lossless=true"),
        ("clear.webp", HALF_CLEAR),
        ("plain.bmp", ""),
        ("packed.bmp", "-colors 200 -compress rle"),
        ("clear.bmp", HALF_CLEAR),
        ("lzw.tif", "-compress lzw"),
        ("tiles.tif", "-compress zip -define tiff:tile-geometry=64x64"),
        ("jpeg.tif", "-compress jpeg"),
        ("deep.tif", "-depth 16"),
        ("grey.tif", "-colorspace gray"),
        ("fax.tif", "-monochrome -compress group4"),
        ("ink.tif", "-colorspace cmyk"),
        ("clear.tif", HALF_CLEAR),
        ("turned.tif", "-orient right-top"),
        ("still.gif", "-interlace plane"),
    ] {
        studio.run(&format!("convert scene.png {options} {name}"));
        let difference = studio.difference(name, &format!("{name} -auto-orient -colorspace srgb"));
        assert!(difference < 1.0, "{name} differs by {difference}");
        let size = if name == "turned.tif" { vec2(120.0, 200.0) } else { vec2(200.0, 120.0) };
        assert_eq!(measure_picture(&studio.path(name).as_path().into()), Ok(size), "{name}");
    }
}

#[test]
fn a_rare_variant_is_refused_with_a_remedy() {
    let studio = Studio::new();
    studio.run("convert scene.png -colors 200 -type palette a.tif");
    let error = studio.load("a.tif", [None; 2]).unwrap_err().to_string();
    assert!(error.contains("kind of TIFF") && error.contains("JPEG or PNG"), "{error}");
}

#[test]
fn profiles_are_converted_to_srgb() {
    let studio = Studio::new();
    for (name, options, profile) in [
        ("adobe.jpg", "", "a98"),
        ("wide.png", HALF_CLEAR, "rommrgb"),
        ("wide.tif", "", "rommrgb"),
        ("wide.webp", "", "rommrgb"),
        ("grey.jpg", "-colorspace gray", "sgray"),
        ("ink.jpg", "-colorspace cmyk", "default_cmyk"),
    ] {
        studio.run(&format!("convert scene.png {options} -profile {PROFILES}/{profile}.icc {name}"));
        let managed = studio.difference(name, &format!("{name} -profile {PROFILES}/srgb.icc"));
        let unmanaged = studio.difference(name, &format!("{name} +profile icc -colorspace srgb"));
        assert!(managed < 2.0 && unmanaged > 3.0 * managed, "{name}: {managed} with its profile, {unmanaged} without");
    }
}

#[test]
fn heic_and_avif_play_through_libheif() {
    let studio = Studio::new();
    studio.run(&format!("convert scene.png {HALF_CLEAR} clear.png"));
    studio.run(&format!("convert scene.png -profile {PROFILES}/rommrgb.icc wide.jpg"));
    for (source, options) in [("scene.png", ""), ("clear.png", ""), ("wide.jpg", ""), ("scene.png", "--avif")] {
        studio.run(&format!("heif-enc {options} -q 95 {source} -o photo"));
        let difference = studio.difference("photo", &format!("{source} -profile {PROFILES}/srgb.icc"));
        assert!(difference < 2.0, "{source} {options} differs by {difference}");
        assert_eq!(measure_picture(&studio.path("photo").as_path().into()), Ok(vec2(200.0, 120.0)));
    }
}

#[test]
fn a_picture_that_is_shrunk_while_it_is_decoded_lies_where_it_should() {
    let studio = Studio::new();
    // No scale divides these sides.
    studio.run("convert scene.png -resize '803x485!' -write large.png -quality 95 -sampling-factor 2x2 large.jpg");
    for name in ["large.png", "large.jpg"] {
        for (size, fit, flags) in
            [(50, Fit::Fill, "!"), (55, Fit::Cover, "^"), (110, Fit::Fill, "!"), (230, Fit::Cover, "^")]
        {
            let found = load_picture(&request(&studio.path(name), [Some(size); 2], fit)).unwrap();
            let resized =
                format!("{name} -filter catrom -resize '{size}x{size}{flags}' -gravity center -extent {size}x{size}");
            let difference = mean_difference(&found.frames[0].pixels, &studio.magick(&resized));
            assert!(difference < 1.2, "{name} at {size} differs by {difference}");
            assert_eq!(found.natural, Vec2::new(803.0, 485.0));
        }
    }
}

#[test]
fn a_file_that_is_half_copied_is_known_as_unfinished() {
    let studio = Studio::new();
    studio.run(
        "for to in jpg png gif webp bmp tif; do convert scene.png whole.$to; done; heif-enc scene.png -o whole.heic",
    );
    studio
        .write("whole.svg", format!("<svg xmlns='http://www.w3.org/2000/svg'>{}</svg>", "<circle r='9'/>".repeat(99)));
    studio.run("rsvg-convert -f pdf -o whole.pdf whole.svg");
    for extension in ["jpg", "png", "gif", "webp", "bmp", "tif", "heic", "svg", "pdf"] {
        let whole = fs::read(studio.path(&format!("whole.{extension}"))).unwrap();
        assert_eq!(count_pages(file(&whole).path()), Ok(1), "{extension}");
        for length in [0, whole.len() / 2, whole.len() * 3 / 4] {
            let result = count_pages(file(&whole[..length]).path());
            assert!(
                matches!(result, Err(PictureError::Empty | PictureError::Truncated)),
                "{extension} at {length}: {result:?}"
            );
        }
    }
    // Windows makes a file its full length first.
    let mut unfilled = fs::read(studio.path("whole.jpg")).unwrap();
    let length = unfilled.len();
    unfilled[length / 2..].fill(0);
    unfilled.resize(length + 5000, 0);
    assert_eq!(count_pages(file(&unfilled).path()), Err(PictureError::Truncated));
    assert_eq!(count_pages(file(&[0; 9000]).path()), Err(PictureError::Truncated));
    let padded = [fs::read(studio.path("whole.jpg")).unwrap(), vec![0; 5000]].concat();
    assert_eq!(count_pages(file(&padded).path()), Ok(1));
}

#[test]
fn damage_anywhere_gives_a_picture_or_an_error() {
    let studio = Studio::new();
    studio.run("for to in jpg png gif webp bmp tif; do convert scene.png -resize 40x a.$to; done");
    let mut random = fastrand::Rng::with_seed(3);
    for extension in ["jpg", "png", "gif", "webp", "bmp", "tif"] {
        let whole = fs::read(studio.path(&format!("a.{extension}"))).unwrap();
        for _ in 0..40 {
            let mut bytes = whole.clone();
            bytes[random.usize(..whole.len())] = random.u8(..);
            if let Ok(picture) = load_picture(&request(file(&bytes).path(), [Some(16); 2], Fit::Fill)) {
                assert_eq!(picture.frames[0].pixels.len(), 4 * picture.frames[0].size.element_product() as usize);
            }
        }
        assert!(load_whole(&whole).is_ok());
    }
}
