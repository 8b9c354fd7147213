//! Pictures drawn with fragment arithmetic in fp16, against the same in fp32.

use std::fs;
use std::path::Path;

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use crate::examples::{examples, whole_length};
use crate::half::{in_fp16, in_fp32};
use crate::placard;
use crate::shaders::{Setting, Shaders};

/// Of 255. Each translucent thing over a pixel may round the other way, and the shows pile up a few.
const TOLERANCE: u8 = 3;

fn render(show: &Path, seconds: f64, setting: Setting<'_>) -> RgbImage {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let (show, at, output) = (show.to_str().unwrap(), format!("{seconds:.3}"), file.path().to_str().unwrap());
    placard(&["render", show, "--at", &at, "--now", "2027-03-01T09:41:00Z", "-o", output], Some(setting));
    image::open(output).unwrap().into_rgb8()
}

/// The picture in fp32 and in fp16, after `edit` has been made to each fragment shader.
fn both_pictures(show: &Path, seconds: f64, edit: impl Fn(&str) -> String) -> [RgbImage; 2] {
    let shaders = Shaders::compiled_by(|setting| drop(render(show, seconds, setting)));
    let rewritten = [in_fp32, in_fp16].map(|arithmetic| shaders.rewritten("FS", |source| arithmetic(&edit(source))));
    rewritten.map(|shaders| render(show, seconds, shaders.in_place()))
}

fn largest_difference([one, other]: &[RgbImage; 2]) -> u8 {
    one.iter().zip(other.iter()).map(|(one, other)| one.abs_diff(*other)).max().unwrap()
}

/// Gives the picture in fp16.
#[track_caller]
fn assert_survives(show: &Path, seconds: f64) -> RgbImage {
    let pictures = both_pictures(show, seconds, str::to_owned);
    let difference = largest_difference(&pictures);
    println!("{} at {seconds:.2} s: {difference}", show.display());
    assert!(difference <= TOLERANCE, "in fp16, {} is off by {difference} at {seconds} s", show.display());
    let [_, half] = pictures;
    half
}

fn show(items: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("show.yaml"), format!("size: [1920, 1080]\nitems:\n{items}")).unwrap();
    folder
}

/// A 1080p picture in which no pixel is like its neighbours, so that any slip of a coordinate shows.
fn noise_show(items: &str) -> (TempDir, RgbImage) {
    let (folder, mut random) = (show(items), fastrand::Rng::with_seed(1));
    let noise = RgbImage::from_fn(1920, 1080, |_, _| Rgb([(); 3].map(|()| random.u8(..))));
    noise.save(folder.path().join("noise.png")).unwrap();
    (folder, noise)
}

#[test]
fn every_example_survives() {
    for example in examples() {
        let length = whole_length(&example);
        // The second is just before the end, where a playlist fades back to its first entry.
        for seconds in [0.37 * length, (length - 1.4).max(0.0)] {
            assert_survives(&example, seconds);
        }
    }
}

#[test]
fn a_1080p_picture_keeps_every_pixel() {
    let (folder, noise) = noise_show("- { type: image, source: noise.png }");
    assert_eq!(largest_difference(&[assert_survives(folder.path(), 0.0), noise]), 0);
}

#[test]
fn a_slow_fade_of_a_moving_picture_survives() {
    let (folder, _) = noise_show(
        "- type: playlist
  duration: 100s
  transition: { type: fade, duration: 100s }
  items:
  - { type: rect, width: 50%, gradient: 'linear-gradient(red, #00f8)' }
  - { type: image, source: noise.png, animate: [{ property: scale, from: 0.9, to: 1.1, duration: 100s }] }",
    );
    for seconds in [100.3, 150.1, 199.7] {
        assert_survives(folder.path(), seconds);
    }
}

#[test]
fn small_text_survives_in_a_full_atlas() {
    let letters: String = ('!'..='~').chain('¡'..='ſ').filter(|letter| letter.is_alphanumeric()).collect();
    let line = |index: u32| {
        let (size, y) = (6.0 + 0.25 * f64::from(index), 13 * index);
        format!("- {{ type: text, text: {letters}, width: 1920, font_size: {size}, y: {y} }}\n")
    };
    let folder = show(&(0..80).map(line).collect::<String>());
    let batches = placard(&["inspect", folder.path().to_str().unwrap()], None);
    assert!(batches.contains("differs in texture"), "the glyphs do not fill a page");
    let picture = assert_survives(folder.path(), 0.0);
    assert!(picture.pixels().filter(|pixel| pixel[0] > 128).count() > 100_000);
}

#[test]
fn long_gradients_survive() {
    let folder = show(
        "- { type: rect, height: 30%, gradient: 'linear-gradient(to right, black, white)' }
- { type: rect, y: 30%, height: 30%, gradient: 'linear-gradient(to right, #102030, #182838 90%, white 90%)' }
- { type: rect, y: 60%, height: 40%, gradient: 'radial-gradient(#fff8, #0000)' }",
    );
    assert_survives(folder.path(), 0.0);
}

#[test]
fn qr_codes_survive_and_scan() {
    let text = "https://example.com/order";
    let large = show(&format!("- {{ type: qr, text: '{text}', anchor: right, width: 800, x: -200, rotation: 7 }}"));
    let picture = assert_survives(large.path(), 0.0);
    let mut scanner = rqrr::PreparedImage::prepare_from_greyscale(1920, 1080, |x, y| picture[(x as u32, y as u32)][0]);
    assert_eq!(scanner.detect_grids()[0].decode().unwrap().1, text);
    let falling = show(
        "- { type: qr, text: A, anchor: center, scale: 3.3, rotation: 3, reveal: 0.8 }
- { type: qr, text: B, anchor: bottom-right, width: 47, reveal: 0.7 }",
    );
    assert_survives(falling.path(), 0.0);
}

#[test]
fn motion_survives_at_late_times() {
    let rider = |x: u32| {
        let track = |property, to| format!("{{ property: {property}, to: {to}, duration: 7.{x}s, repeat: forever }}");
        let tracks = [track("y", 900), track("opacity", 0)].join(", ");
        format!("- {{ type: text, text: Late, x: {x}, animate: [{tracks}] }}\n")
    };
    let folder = show(&([3, 900, 1800].map(rider).concat() + "- { type: ticker, text: Open all night, y: 1000 }"));
    for seconds in [127.9, 1100.3, 400.0 * 86_400.0 + 0.3] {
        assert_survives(folder.path(), seconds);
    }
}

#[test]
fn a_computed_coordinate_steps_as_on_a_mali_400() {
    let (folder, _) = noise_show("- { type: image, source: noise.png }");
    let computed = |source: &str| source.replace("u_texture, v_uv)", "u_texture, v_uv * v_color.a)");
    assert!(largest_difference(&both_pictures(folder.path(), 0.0, computed)) > 100);

    // Red counts the coordinate's 2048ths, and green is what is left over. In the right half, fp16 leaves nothing.
    let shown = "vec4(fract(v_uv.x * 8.0) * (256.0 / 255.0), fract(v_uv.x * 2048.0), 0.0, 1.0)";
    let shown = |source: &str| source.replace("texture2D(u_texture, v_uv) * v_color", shown);
    let [full, half] = both_pictures(folder.path(), 0.0, shown);
    assert!((960..1920).any(|x| full[(x, 0)][1] > 200));
    for x in 960..1919 {
        let nearest = ((f64::from(x) + 0.5) / 1920.0 * 2048.0).round() as u32;
        assert_eq!(half[(x, 0)].0, [nearest as u8, 0, 0], "at {x}");
    }
}

#[test]
fn uniforms_and_sums_are_rounded_too() {
    // In fp16 there is nothing between 2048 and 2050. A uniform that is never set is zero.
    let folder = show("- { type: rect, width: 50% }");
    let sum = "float sum = u_zero + 2048.0; sum += 0.5; gl_FragColor = vec4(fract(sum));";
    let edit = |source: &str| {
        source.replace("void main", "uniform float u_zero;\nvoid main").replace("gl_FragColor = v_color;", sum)
    };
    assert_eq!(both_pictures(folder.path(), 0.0, edit).map(|picture| picture[(9, 9)][0] > 100), [true, false]);
    assert!(in_fp16("uniform vec4 u; void main() { gl_FragColor = u; }").contains("gl_FragColor = fp16(u);"));
}
