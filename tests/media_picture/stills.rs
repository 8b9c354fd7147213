//! JPEG and PNG, and how any picture meets its box.

use std::fs;
use std::path::Path;

use glam::{Vec2, uvec2, vec2};
use image::{DynamicImage, ImageBuffer, Luma, LumaA, Rgb, Rgba, RgbaImage};
use placard::media::{
    Fit, Picture, PictureError, PictureRequest, PixelFormat, is_picture_name, load_picture, measure_picture,
    verify_picture,
};
use placard::units::Rect;

use crate::*;

#[test]
fn a_picture_is_shrunk_to_the_size_shown_and_never_enlarged() {
    let file = file(&png(quarters(400, 300), 1));
    for (frame, fit, most_bytes, size) in [
        ([Some(200), Some(200)], Fit::Contain, usize::MAX, [200, 150]),
        ([Some(999), Some(50)], Fit::Contain, usize::MAX, [67, 50]),
        ([Some(100), None], Fit::Cover, usize::MAX, [100, 75]),
        ([None, Some(30)], Fit::Fill, usize::MAX, [40, 30]),
        ([Some(100), Some(100)], Fit::Cover, usize::MAX, [100, 100]),
        ([Some(30), Some(200)], Fit::Fill, usize::MAX, [30, 200]),
        ([Some(800), Some(800)], Fit::Contain, usize::MAX, [400, 300]),
        ([Some(800), Some(800)], Fit::Cover, usize::MAX, [300, 300]),
        ([Some(800), Some(100)], Fit::Fill, usize::MAX, [400, 100]),
        ([Some(800), Some(800)], Fit::Contain, 200 * 150 * 4, [200, 150]),
        ([Some(800), Some(800)], Fit::Cover, 65 * 64 * 4, [64, 64]),
        ([Some(0), Some(0)], Fit::Contain, usize::MAX, [1, 1]),
    ] {
        let picture = load_picture(&PictureRequest { most_bytes, ..request(file.path(), frame, fit) }).unwrap();
        assert_eq!(picture.frames[0].size.to_array(), size, "{fit:?} in {frame:?}");
        assert_eq!(picture.natural, vec2(400.0, 300.0));
        assert_eq!(picture.crop, Rect::sized(picture.frames[0].size.as_vec2()));
    }
}

#[test]
fn any_picture_in_any_box_gives_a_sound_bitmap() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let file = file(&png(noise(random.u32(1..70), random.u32(1..70)), random.u8(1..=8)));
        for fit in [Fit::Contain, Fit::Cover, Fit::Fill].repeat(10) {
            let frame = [(); 2].map(|()| random.choice([0, 1, 7, 33, 50, 64, 1000, u32::MAX]));
            let request = PictureRequest { most_bytes: random.usize(300..30_000), ..request(file.path(), frame, fit) };
            let Picture { frames, natural, crop, .. } = load_picture(&request).unwrap();
            let (bitmap, natural) = (&frames[0], natural.as_uvec2());
            assert!(bitmap.size.min_element() >= 1 && bitmap.size.cmple(natural).all(), "{request:?}");
            assert!(bitmap.pixels.len() <= request.most_bytes, "{request:?}");
            assert_eq!(bitmap.pixels.len(), bitmap.size.element_product() as usize * 4);
            assert!(Rect::sized(bitmap.size.as_vec2()).grown(1e-4).contains(crop), "{request:?}");
        }
    }
}

#[test]
fn pixels_shown_one_for_one_are_untouched() {
    let image = DynamicImage::from(noise(40, 31)).into_rgba8();
    let bytes = png(image.clone(), 1);
    assert_eq!(load(&bytes, 40, 31, Fit::Fill).frames[0].pixels, *image);
    assert_eq!(load(&bytes, 40, 28, Fit::Cover).frames[0].pixels, image.as_raw()[160..160 * 29]);
}

#[test]
fn cover_keeps_the_middle() {
    let flag = RgbaImage::from_fn(300, 80, |x, _| Rgba([RED, GREEN, BLUE][x as usize / 100]));
    for orientation in [1, 6] {
        let picture = load(&png(flag.clone(), orientation), 20, 20, Fit::Cover);
        assert_eq!(picture.frames[0].pixels, GREEN.repeat(400));
    }
}

#[test]
fn an_enlarged_cover_is_cropped_between_pixels() {
    let picture = load(&png(noise(7, 2), 1), 500, 500, Fit::Cover);
    assert_eq!(picture.frames[0].size, uvec2(3, 2));
    assert_eq!(picture.crop, Rect::new(vec2(0.5, 0.0), Vec2::splat(2.0)));
    assert_eq!(pixel(&picture, 0, 1)[..3], noise(7, 2)[(2, 1)].0);
}

#[test]
fn shrinking_averages_fine_detail() {
    let checks = ImageBuffer::from_fn(700, 700, |x, y| Luma([((x + y) % 2 * 255) as u8]));
    let picture = load(&png(checks, 1), 90, 90, Fit::Contain);
    assert!(mean_difference(&picture.frames[0].pixels, &[128, 128, 128, 255].repeat(8100)) < 1.0);
}

#[test]
fn all_eight_orientations_come_upright() {
    // From the EXIF standard's table of where the stored first row and first column belong.
    let upright_corners = [
        [RED, GREEN, BLUE, WHITE],
        [GREEN, RED, WHITE, BLUE],
        [WHITE, BLUE, GREEN, RED],
        [BLUE, WHITE, RED, GREEN],
        [RED, BLUE, GREEN, WHITE],
        [BLUE, RED, WHITE, GREEN],
        [WHITE, GREEN, BLUE, RED],
        [GREEN, WHITE, RED, BLUE],
    ];
    for (orientation, corners) in (1..).zip(upright_corners) {
        for bytes in [jpeg(quarters(96, 64), orientation), png(quarters(96, 64), orientation)] {
            let natural = if orientation < 5 { uvec2(96, 64) } else { uvec2(64, 96) };
            let picture = load(&bytes, 48, 48, Fit::Contain);
            assert_eq!((picture.natural.as_uvec2(), picture.frames[0].size), (natural, natural / 2));
            assert_eq!(measure_picture(&file(&bytes).path().into()).unwrap(), natural.as_vec2());
            let last = picture.frames[0].size - 1;
            let found = [(0, 0), (last.x, 0), (0, last.y), (last.x, last.y)].map(|(x, y)| pixel(&picture, x, y));
            assert!(mean_difference(found.as_flattened(), corners.as_flattened()) < 2.0, "orientation {orientation}");
        }
    }
}

#[test]
fn every_kind_of_png_becomes_premultiplied_rgba() {
    fn one<P: image::Pixel>(pixel: P) -> ImageBuffer<P, Vec<P::Subpixel>> {
        ImageBuffer::from_pixel(1, 1, pixel)
    }
    for (bytes, format, expected) in [
        (png(one(Luma([70_u8])), 1), PixelFormat::Opaque, [70, 70, 70, 255]),
        (png(one(Luma([70_u16 * 257])), 1), PixelFormat::Opaque, [70, 70, 70, 255]),
        (png(one(LumaA([200_u8, 51])), 1), PixelFormat::Translucent, [40, 40, 40, 51]),
        (png(one(Rgb([0x1234_u16, 0x5678, 0x9abc])), 1), PixelFormat::Opaque, [0x12, 0x56, 0x9a, 255]),
        (png(one(Rgba([1_u8, 2, 3, 255])), 1), PixelFormat::Opaque, [1, 2, 3, 255]),
        (png(one(Rgba([255_u8, 100, 0, 51])), 1), PixelFormat::Translucent, [51, 20, 0, 51]),
    ] {
        let bitmap = load_whole(&bytes).unwrap().frames[0].clone();
        assert_eq!((bitmap.format, bitmap.pixels), (format, expected.to_vec()));
    }
}

#[test]
fn the_colour_of_clear_pixels_does_not_bleed() {
    let stripes = RgbaImage::from_fn(200, 8, |x, _| Rgba(if x / 13 % 2 == 0 { RED } else { [0, 255, 0, 0] }));
    let picture = load(&png(stripes, 1), 47, 2, Fit::Fill);
    let pixels = picture.frames[0].pixels.as_chunks().0;
    assert!(pixels.iter().all(|&[red, green, blue, alpha]| red == alpha && green == 0 && blue == 0));
    assert!(pixels.iter().any(|pixel| (50..200).contains(&pixel[3])));
}

fn assert_refused_wherever_cut(bytes: &[u8], new_ending: &[u8]) {
    // The last bytes of a PNG hold no pixels.
    for length in (0..bytes.len() - 30).step_by(bytes.len() / 199 + 1) {
        assert!(load_whole(&[&bytes[..length], new_ending].concat()).is_err(), "{length} of {} bytes", bytes.len());
    }
}

#[test]
fn a_truncated_file_is_refused() {
    for bytes in [jpeg(noise(120, 90), 1), png(noise(120, 90), 1)] {
        assert!(matches!(load_whole(&bytes[..bytes.len() / 2]), Err(PictureError::Truncated)));
        assert_refused_wherever_cut(&bytes, &[]);
    }
    assert_refused_wherever_cut(&jpeg(noise(120, 90), 1), &[0xff, 0xd9]);
}

#[test]
fn a_file_whose_second_half_was_never_written_is_refused() {
    for mut bytes in [jpeg(noise(120, 90), 1), png(noise(120, 90), 1), jpeg(quarters(640, 480), 1)] {
        let half = bytes.len() / 2;
        bytes[half..].fill(0);
        assert!(load_whole(&bytes).is_err());
    }
}

#[test]
fn camera_quirks_still_play() {
    let bytes = jpeg(noise(120, 90), 1);
    let whole = load_whole(&bytes).unwrap().frames[0].clone();
    let tables = bytes.windows(2).position(|marker| marker == [0xff, 0xdb]).unwrap();
    let end = bytes.len() - 2;
    let with = |at: usize, extra: &[u8]| [&bytes[..at], extra, &bytes[at..]].concat();
    for (quirk, bytes) in [
        ("trailing data", with(bytes.len(), b"\0\0\0\x18ftypmp42 a motion photo's video \xff\xda\xff")),
        ("a second picture", with(bytes.len(), &jpeg(quarters(16, 16), 1))),
        ("stray bytes between markers", with(tables, &[0, 1, 2, 3, 4, 5, 6, 7])),
        ("fill bytes", with(tables, &[0xff; 5])),
        ("padding before the end marker", with(end, &[0; 40])),
    ] {
        assert_eq!(load_whole(&bytes).map(|picture| picture.frames[0].clone()).ok().as_ref(), Some(&whole), "{quirk}");
    }
}

#[test]
fn a_vast_picture_is_refused_from_its_header() {
    let mut bytes = jpeg(noise(8, 8), 1);
    let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bytes[frame + 5..frame + 9].fill(0xf0);
    assert!(matches!(load_whole(&bytes), Err(PictureError::TooManyPixels(0xf0f0, 0xf0f0))));

    let mut bytes = Vec::new();
    drop(png::Encoder::new(&mut bytes, 50_000, 50_000).write_header().unwrap());
    assert!(matches!(load_whole(&bytes), Err(PictureError::TooManyPixels(..))));

    let padded = file(&jpeg(noise(8, 8), 1));
    padded.as_file().set_len(3_000_000_000).unwrap();
    assert!(matches!(verify_picture(padded.path()), Err(PictureError::FileTooLarge(3_000_000_000))));
}

#[test]
fn what_is_no_picture_is_named() {
    for (bytes, message) in [
        (b"\0\0\0\x18ftypisom\0\0\0\0".as_slice(), "video is not played"),
        (b"PK\x03\x04", "export it as PDF"),
        (b"<html><svg></svg></html>", "not a picture"),
        (b"BMW service times, by weekday", "not a picture"),
        (b"", "empty"),
    ] {
        let error = load_whole(bytes).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }

    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe.jpg");
    assert!(matches!(verify_picture(&pipe), Err(PictureError::Missing)));
    rustix::fs::mkfifoat(rustix::fs::CWD, &pipe, rustix::fs::Mode::RWXU).unwrap();
    for path in [&pipe, folder.path()] {
        assert!(matches!(verify_picture(path), Err(PictureError::NotAFile(_))));
    }
}

#[test]
fn names_are_judged_in_any_case() {
    assert!(["a.jpg", "b/IMG.JPEG", "c.Png", "d.jfif"].iter().all(|name| is_picture_name(Path::new(name))));
    assert!(!["jpg", "a.jpg.part", "b.pptx", "show.yaml"].iter().any(|name| is_picture_name(Path::new(name))));
}

#[test]
fn sample_jpegs_match_their_references() {
    let Some(folder) = corpus("jpeg") else { return };
    for path in files_in(&folder, "jpg") {
        let bytes = fs::read(&path).unwrap();
        let reference = image::open(path.with_extension("png")).unwrap().into_rgba8();
        let difference = mean_difference(&load_whole(&bytes).unwrap().frames[0].pixels, &reference);
        assert!(difference < 1.0, "{path:?} differs by {difference}");
        assert_refused_wherever_cut(&bytes, &[]);
    }
}

#[test]
fn a_progressive_sample_without_its_later_scans_is_refused() {
    let Some(folder) = corpus("jpeg") else { return };
    let bytes = fs::read(folder.join("jpg-progressive.jpg")).unwrap();
    let last_scan = bytes.windows(2).rposition(|marker| marker == [0xff, 0xda]).unwrap();
    assert_refused_wherever_cut(&bytes[..last_scan], &[0xff, 0xd9]);
}

#[test]
fn sample_photos_all_show_the_same_upright_scene() {
    let Some(folder) = corpus("exif") else { return };
    let thumbnail = |path: &Path| load(&fs::read(path).unwrap(), 90, 90, Fit::Contain).frames[0].clone();
    let upright = thumbnail(&folder.join("Landscape_1.jpg"));
    for path in files_in(&folder, "jpg") {
        assert_eq!(thumbnail(&path).size, uvec2(90, 60));
        assert!(mean_difference(&thumbnail(&path).pixels, &upright.pixels) < 2.0, "{path:?}");
    }
}

#[test]
fn sample_pngs_match_a_plain_decode() {
    let Some(folder) = corpus("png") else { return };
    for path in files_in(&folder, "png") {
        let plain = image::open(&path).unwrap().into_rgba32f();
        let expected = plain.pixels().flat_map(|&Rgba([r, g, b, a])| [r * a, g * a, b * a, a]);
        let found = load_whole(&fs::read(&path).unwrap()).unwrap().frames[0].pixels.clone();
        assert_eq!(found.len(), plain.len());
        assert!(found.iter().zip(expected).all(|(&found, expected)| (f32::from(found) - expected * 255.0).abs() < 2.0));
    }
}
