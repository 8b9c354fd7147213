//! Frames, delays, disposal and repeats.

use placard::media::PixelFormat;
use placard::units::Time;

use crate::*;

/// When each turn of the first `count` ends, in milliseconds. The last of an animation that stops has no end.
fn ends(picture: &Picture, count: u64) -> Vec<i64> {
    let ends = (0..count).map(|turn| picture.timetable.as_ref().unwrap().end(turn));
    ends.take_while(|&end| end != Time::NEVER).map(|end| end.0 / 1_000_000).collect()
}

/// A translucent ground, and then two patches on it.
const PATCHES: &str = "-size 20x12 xc:none -fill red -draw 'rectangle 0,0 13,11' \
    -dispose {} -size 6x6 -page +2+2 xc:lime -page +11+4 xc:blue -dispose none -page +6+0 xc:white";

#[test]
fn sample_gifs_have_the_frames_and_delays_of_their_descriptions() {
    let Some(folder) = corpus("gif") else { return };
    for path in files_in(&folder, "conf") {
        let description = fs::read_to_string(&path).unwrap();
        let values = |key: &str| -> Vec<_> { description.lines().filter_map(|line| line.strip_prefix(key)).collect() };
        let picture = load_whole(&fs::read(path.with_extension("gif")).unwrap()).unwrap();
        let frames = values("pixels = ").into_iter().map(|name| fs::read(folder.join(name)).unwrap());
        assert!(picture.frames.iter().map(|frame| frame.pixels.clone()).eq(frames), "{path:?}");
        if picture.frames.len() > 1 {
            let delays = values("delay = ").repeat(2).into_iter().map(|delay| 10 * delay.parse::<i64>().unwrap());
            let expected: Vec<_> = delays
                .scan(0, |sum, delay| {
                    Some(*{
                        *sum += delay;
                        sum
                    })
                })
                .collect();
            assert_eq!(ends(&picture, expected.len() as u64), expected, "{path:?}");
        }
    }
}

#[test]
fn frames_are_disposed_of_as_by_imagemagick() {
    let studio = Studio::new();
    for disposal in ["none", "background", "previous"] {
        studio.run(&format!("convert -delay 7 {} a.gif; gif2webp a.gif -o a.webp", PATCHES.replace("{}", disposal)));
        let expected = studio.magick("a.gif -coalesce");
        for name in ["a.gif", "a.webp"] {
            let picture = studio.load(name, [None; 2]).unwrap();
            let frames: Vec<u8> = picture.frames.iter().flat_map(|frame| frame.pixels.clone()).collect();
            assert!(mean_difference(&frames, &expected) < 0.5, "{name}, disposed of to {disposal}");
            assert_eq!(ends(&picture, 5), [70, 140, 210, 280, 350]);
        }
    }
}

#[test]
fn delays_and_repeats_are_those_of_a_browser() {
    let studio = Studio::new();
    studio.run("for color in red lime blue; do convert -size 4x4 xc:$color $color.png; done");
    for (line, expected) in [
        ("convert -loop 0 -delay 20 red.png -delay 5 lime.png gif:a", &[200, 250, 450, 500, 700, 750][..]),
        ("convert -loop 1 -delay 20 red.png lime.png blue.png gif:a", &[200, 400]),
        ("convert -loop 0 -delay 0 red.png -delay 1 lime.png -delay 2 blue.png gif:a", &[100, 200, 220, 320, 420, 440]),
        ("convert -loop 0 -delay 0 red.png lime.png gif:a", &[100, 200, 300, 400, 500, 600]),
        ("convert -loop 1 -delay 20 red.png red.png lime.png gif:a", &[400]),
        ("img2webp -loop 2 -d 33 red.png -d 500 lime.png -o a", &[33, 533, 566]),
        ("img2webp -loop 0 -d 1 red.png -d 40 lime.png -o a", &[100, 140, 240, 280, 380, 420]),
    ] {
        studio.run(line);
        assert_eq!(ends(&studio.load("a", [None; 2]).unwrap(), 6), expected, "{line}");
    }
    // A GIF counts the plays after the first.
    let mut bytes = studio.run("convert -loop 0 -delay 10 red.png lime.png gif:-");
    let count = bytes.windows(11).position(|name| name == b"NETSCAPE2.0").unwrap() + 13;
    bytes[count] = 2;
    assert_eq!(ends(&load_whole(&bytes).unwrap(), 9), [100, 200, 300, 400, 500]);
}

#[test]
fn an_animated_png_plays() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 2).unwrap();
    encoder.set_frame_delay(1, 4).unwrap();
    let mut writer = encoder.write_header().unwrap();
    [RED, BLUE].iter().for_each(|color| writer.write_image_data(color).unwrap());
    writer.finish().unwrap();
    let picture = load_whole(&bytes).unwrap();
    assert!(picture.frames.iter().map(|frame| &frame.pixels[..]).eq([RED, BLUE]));
    assert_eq!(ends(&picture, 9), [250, 500, 750]);
}

#[test]
fn all_frames_together_keep_to_their_bytes() {
    let studio = Studio::new();
    studio.run("convert -delay 5 scene.png -duplicate 9 -distort srt '%[fx:t*9]' a.gif");
    let load = |most_animation_bytes| {
        load_picture(&PictureRequest {
            most_animation_bytes,
            ..request(&studio.path("a.gif"), [None; 2], Fit::Contain)
        })
        .unwrap()
    };
    for (bytes, width, format) in
        [(960_000, 200, PixelFormat::Opaque), (480_000, 200, PixelFormat::Rgb565), (120_000, 100, PixelFormat::Rgb565)]
    {
        let picture = load(bytes);
        assert_eq!((picture.frames.len(), picture.frames[9].size.x, picture.frames[9].format), (10, width, format));
        assert_eq!(picture.frames.iter().map(|frame| frame.pixels.len()).sum::<usize>(), bytes);
        assert_eq!(picture.reduced, width < 200);
    }
}

#[test]
fn an_endless_or_vast_animation_is_refused() {
    for (side, frames) in [(1, 5001), (3000, 300)] {
        let mut bytes = Vec::new();
        let mut encoder = gif::Encoder::new(&mut bytes, side, side, &[0; 6]).unwrap();
        let frame = gif::Frame { delay: 2, ..gif::Frame::from_indexed_pixels(1, 1, [0], None) };
        (0..frames).for_each(|_| encoder.write_frame(&frame).unwrap());
        drop(encoder);
        assert_eq!(load_whole(&bytes).unwrap_err(), PictureError::TooManyFrames);
    }
}
