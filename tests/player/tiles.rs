//! Pictures, layers and glyphs beyond a board's texture limit.

use image::RgbImage;
use placard::runtime::Conditions;
use placard::scene::Framing;
use placard::units::{Rect, Vec2};

use crate::sign::*;

const ROOMY: f64 = 1024.0;

/// In red and green, neighbours differ widely, so a texel out of place or a lost blend shows.
/// Blue is flat, so a crack or a pixel drawn twice does.
fn noise(x: u32, y: u32) -> [u8; 3] {
    let [.., red, green] = (x * 7919 + y).wrapping_mul(2_654_435_761).to_le_bytes();
    [128 + red / 2, 128 + green / 2, 255]
}

/// How many pixels differ in `channel` by more than `levels`.
fn differing(one: &RgbImage, other: &RgbImage, channel: usize, levels: u8) -> usize {
    one.pixels().zip(other.pixels()).filter(|(one, other)| one[channel].abs_diff(other[channel]) > levels).count()
}

/// The frames at `moments` on a board with that texture limit.
fn frames<const N: usize>(sign: &Sign, size: [u32; 2], limit: u32, moments: [f64; N]) -> [RgbImage; N] {
    let mut player = sign.player_in(size, board(limit, ROOMY));
    let frames = moments.map(|moment| player.at(moment));
    let passes = &player.0.renderer.playhead().unwrap().plan().passes;
    assert!(passes.iter().all(|pass| pass.size.max_element() <= limit));
    frames
}

#[test]
fn a_scrolling_panorama_keeps_every_pixel_and_blends_across_its_tiles() {
    let sign = Sign::new(
        "size: [1920, 200]
items:
  - { type: image, source: a.png, height: 200, animate: [{ property: x, to: -4080, duration: 4080s, easing: linear }] }",
    );
    let sign = sign.with_picture("a.png", [6000, 200], noise);
    let mut player = sign.player_in([1920, 200], board(2048, ROOMY));
    for shift in [0, 1000, 3000] {
        assert_picture(&player.at(shift.into()), 1, |x, y| noise(x + shift, y));
        assert_picture(&player.at(f64::from(shift) + 0.5), 2, |x, y| {
            mix(noise(x + shift, y), noise(x + shift + 1, y), 0.5)
        });
    }
    let plan = player.0.renderer.playhead().unwrap().plan();
    assert_eq!(plan.textures().collect::<std::collections::HashSet<_>>().len(), 3);
}

#[test]
fn tiles_give_the_picture_of_one_texture_however_it_is_posed() {
    let image = "type: image, source: a.png, anchor: center, width: 2300, height: 1300";
    let forever = "duration: 7s, repeat: forever, easing: linear";
    let shrinks = format!("{{ property: scale, to: 0.1, {forever} }}");
    let turns = format!("{{ property: rotation, to: 360, {forever} }}");
    let rider = format!("{{ {image}, radius: 200, opacity: 0.6, animate: [{turns}] }}");
    for items in [
        format!("{{ {image}, rotation: 31, x: 380 }}"),
        format!("{{ {image}, radius: 400, animate: [{shrinks}, {turns}] }}"),
        format!("{{ {image}, x: 383, y: 600, animate: [{{ property: opacity, to: 0, {forever} }}] }}"),
        format!("{{ {image}, x: 500, scale: 1.7, rotation: -5, opacity: 0.5, layer: true }}"),
        format!("{{ type: group, width: 700, height: 333, clip: true, items: [{{ {image}, rotation: 12 }}] }}"),
        [rider.as_str(); 3].join(", "),
        format!("{{ type: playlist, duration: 2s, items: [{{ {image}, rotation: 3 }}, {{ {image}, rotation: 80 }}] }}"),
    ] {
        let sign = Sign::new(&format!("{{ size: [900, 500], items: [{items}] }}"));
        let sign = sign.with_picture("a.png", [2300, 1300], noise);
        let [tiled, whole] = [1024, 8192].map(|limit| frames(&sign, [900, 500], limit, [0.0, 1.13, 2.5, 4.4, 5.81]));
        for (tiled, whole) in tiled.iter().zip(&whole) {
            assert_eq!(differing(tiled, whole, 2, 3), 0, "{items}");
            // In a sliver of a triangle, the rounding of its corners shifts the texture a little.
            assert!(differing(tiled, whole, 0, 5) < 10, "{items}");
        }
    }
}

#[test]
fn a_tiled_photo_cross_fades_exactly_and_needs_no_layer() {
    let zoom = "animate: [{ property: scale, from: 2, to: 2, duration: 9s }]";
    let sign = Sign::new(&format!(
        "{{ size: [800, 100], items: [{{ type: playlist, duration: 2s, items: [{{ type: rect, color: blue }}, \
         {{ type: image, source: a.png, {zoom} }}] }}] }}"
    ));
    let sign = sign.with_picture("a.png", [1600, 200], noise);
    let mut player = sign.player_in([800, 100], board(1024, ROOMY));
    assert_picture(&player.at(2.25), 2, |x, y| mix(BLUE, noise(x + 400, y + 50), 0.25));
    assert_eq!(player.0.renderer.playhead().unwrap().plan().passes.len(), 1);
}

#[test]
fn each_screen_of_a_span_holds_only_its_part_of_a_picture() {
    let sign = Sign::empty().with_picture("a.png", [3840, 400], noise);
    for half in [0u16, 1] {
        let share = Rect::new(Vec2::X * f32::from(half) / 2.0, Vec2::new(0.5, 1.0));
        let conditions = Conditions { framing: Framing { share, ..Framing::default() }, ..board(2048, ROOMY) };
        let mut player = sign.player_in([1920, 400], conditions);
        assert_picture(&player.at(0.0), 0, |x, y| noise(x + 1920 * u32::from(half), y));
        // Two screen buffers and half of the picture.
        assert_eq!(player.0.renderer.gpu().memory() / (1920 * 400 * 4), 3);
    }
}

#[test]
fn a_layer_and_a_glyph_beyond_the_limit_are_softer_but_in_their_place() {
    let slides = "animate: [{ property: x, to: -2400, duration: 4s, easing: linear }]";
    let stripes =
        (0..6).map(|at| format!("{{ type: rect, color: red, x: {}, width: 200, height: 900 }}", at * 550 + 70));
    let stripes = stripes.collect::<Vec<_>>().join(", ");
    for item in [
        format!(
            "{{ type: group, width: 3200, y: 50, height: 300, radius: 90, clip: true, {slides}, items: [{stripes}] }}"
        ),
        format!("{{ type: text, text: W, font: DejaVu Sans, font_size: 3000, y: -1500, color: red, {slides} }}"),
    ] {
        let sign = Sign::new(&format!("{{ size: [800, 400], items: [{item}] }}"));
        let [small, large] = [1024, 8192].map(|limit| frames(&sign, [800, 400], limit, [0.0, 1.7, 3.3]));
        for ((amount, centre), (wanted, its_centre)) in small.iter().map(ink).zip(large.iter().map(ink)) {
            assert!(wanted > 10_000.0 && (amount / wanted - 1.0).abs() < 0.02, "{amount} and {wanted} in {item}");
            assert!((0..2).all(|axis| (centre[axis] - its_centre[axis]).abs() < 2.0), "{centre:?} {its_centre:?}");
        }
    }
}
