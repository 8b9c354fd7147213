//! Faults that the random tests have found, each cut down to its cause.

use glam::{Affine2, Vec4};
use placard::batch::MotionPath;
use placard::graph::{Ink, Mapping, Node, Outline, Primitive, Quad, Window};
use placard::motion::{Easing, Keyframe, Pose, Property, Repeat, StepPosition, Timing, Track};
use placard::resource::{Bitmap, Margin, PixelFormat};
use placard::units::{Color, Time, UVec2, Vec2};

use crate::ms;
use crate::pictures::{PANEL, check};
use crate::random::shapes::dimmer;
use crate::screen::{PATHS, Screen, batcher, difference};
use crate::shader_motion::{self, Stage};
use crate::world::{World, animated, block, drawing, posed, rect, sharp};

/// Checks the scene that `build` makes against the reference, by every path, over two seconds.
fn check_scene(build: impl Fn(&mut World)) {
    for path in PATHS {
        let mut world = World::new(Color::BLACK);
        build(&mut world);
        check(&mut Screen::open(PANEL, 1), &mut world, 0, path, Time::ZERO, &[0, 430, 1270, 2000].map(ms));
    }
}

fn plain(side: u32, format: PixelFormat, texel: &[u8]) -> Bitmap {
    Bitmap { size: UVec2::splat(side), format, pixels: texel.repeat((side * side) as usize) }
}

fn faded_layer(node: Node) -> Node {
    let pose = Pose { opacity: 0.5, ..node.motion.base };
    Node { layer: true, ..posed(node, pose) }
}

#[test]
fn a_band_keeps_a_hole_of_one_pixel() {
    check_scene(|world| _ = world.add(drawing([Primitive::band(sharp(rect(5.0, 5.0, 28.0, 5.0)), 2.0, Ink::Own)])));
}

#[test]
fn a_hairline_around_a_thin_shape_stays_faint() {
    check_scene(|world| _ = world.add(drawing([Primitive::band(sharp(rect(5.0, 5.0, 28.0, 2.0)), 0.1, Ink::Own)])));
}

#[test]
fn the_edge_of_a_picture_drawn_small_takes_nothing_from_its_neighbour() {
    check_scene(|world| {
        let mut sprite = |texel| world.sprite(plain(126, PixelFormat::Opaque, texel), Margin::Repeated);
        let [_, black, _] = [&[255; 4], &[0, 0, 0, 255], &[255; 4]].map(|texel| sprite(texel));
        let place = rect(5.7, 5.7, 12.6, 12.6);
        let to_texels = Affine2::from_scale(Vec2::splat(10.0)) * Affine2::from_translation(-place.min);
        world.add(drawing([Primitive::picture(sharp(place), Mapping { sprite: black, to_texels })]));
    });
}

#[test]
fn a_layer_keeps_its_own_animated_colour() {
    check_scene(|world| {
        let keyframe = |at, value| Keyframe { at, value, easing: Easing::Linear };
        let keyframes = [keyframe(0.0, Vec4::X + Vec4::W), keyframe(1.0, Vec4::Z + Vec4::W)].into();
        let tint = Track { property: Property::Color, keyframes, timing: Timing::once(ms(1500)) };
        let fills = [5.0, 15.0].map(|x| Primitive::fill(sharp(rect(x, 5.0, 20.0, 20.0)), Ink::Own));
        world.add(faded_layer(animated(drawing(fills), [tint])));
    });
}

#[test]
fn a_layer_keeps_its_own_parameter() {
    check_scene(|world| {
        let reveal = Track::between(Property::Parameter, 0.2, 1.0, Easing::Linear, Timing::once(ms(1500)));
        let layer = world.add(faded_layer(animated(drawing([dimmer(rect(5.0, 5.0, 20.0, 20.0), Ink::Own)]), [reveal])));
        world.graph.append(layer, block(rect(15.0, 15.0, 20.0, 20.0), [255, 0, 0, 255]));
    });
}

#[test]
fn glyphs_that_overlap_in_a_layer_fade_as_one() {
    check_scene(|world| {
        let sprite = world.sprite(plain(10, PixelFormat::Alpha, &[255]), Margin::Clear);
        let quads = [5.0, 10.0].map(|x| Quad { rect: rect(x, 5.0, 10.0, 10.0), sprite: sprite.clone() });
        world.add(faded_layer(drawing(Primitive::quads(&quads, Ink::Own))));
    });
}

#[test]
fn a_corner_is_round_also_when_much_larger_than_at_rest() {
    check_scene(|world| {
        let shrink = Track::between(Property::Scale, 2.3, 0.3, Easing::Linear, Timing::once(ms(2000)));
        let disc = Primitive::fill(Outline::new(rect(2.0, 2.0, 24.0, 24.0), 12.0), Ink::Own);
        world.add(animated(drawing([disc]), [shrink]));
    });
}

#[test]
fn an_edge_a_hair_off_the_grid_leaves_no_trace_when_removed() {
    let (mut screen, mut batcher) = (Screen::open(PANEL, 1), batcher(PANEL, MotionPath::Cheapest));
    let mut world = World::new(Color::BLACK);
    screen.load(world.compile(&mut batcher, Time::ZERO));
    let empty = screen.picture(Time::ZERO);
    let card = Primitive::fill(Outline::new(rect(9.9965, 10.0, 20.0, 20.0), 3.0), Ink::Own);
    let card = world.add(drawing([card]));
    screen.load(world.compile(&mut batcher, Time::ZERO));
    screen.whole_picture(Time::ZERO);
    world.remove(card);
    screen.load(world.compile(&mut batcher, Time::ZERO));
    assert_eq!(difference(&screen.picture(Time::ZERO), &empty, 0), None);
}

#[test]
fn clips_that_slide_and_fade_alike_at_different_times_each_move() {
    check_scene(|world| {
        for (start, end) in [(0, 1000), (1000, 3000)] {
            let track = |property, from, to| Track::between(property, from, to, Easing::Linear, Timing::once(ms(3000)));
            let clip = Node {
                window: Window { start: ms(start), end: ms(end) },
                clip: Some(Outline::new(rect(5.0, 5.0, 30.0, 30.0), 8.0)),
                ..Node::default()
            };
            let clip = world.add(animated(clip, [track(Property::X, 0.0, 50.0), track(Property::Opacity, 0.5, 1.0)]));
            world.graph.append(clip, block(rect(0.0, 0.0, 50.0, 50.0), [255; 4]));
        }
    });
}

/// Checks a bar with that track on `x`, by every path, every 50 ms.
fn check_slide(track: &Track) {
    for path in [MotionPath::Shader, MotionPath::Groups] {
        let mut screen = Screen::open(shader_motion::PANEL, 1);
        let mut stage = Stage::new(&mut screen, vec![track.clone()], path);
        (0..60).for_each(|step| stage.check(&mut screen, ms(50 * step), 0));
    }
}

fn hops(steps: u32, position: StepPosition, timing: Timing) -> Track {
    Track::between(Property::X, 0.0, 100.0, Easing::Steps(steps, position), timing)
}

fn hops_between(place: f32) -> Track {
    let easing = Easing::Steps(1, StepPosition::End);
    let keyframes =
        [(0.0, 0.0), (place, 50.0), (1.0, 100.0)].map(|(at, x)| Keyframe { at, value: Vec4::X * x, easing });
    Track { property: Property::X, keyframes: keyframes.into(), timing: Timing::once(ms(1000)) }
}

#[test]
fn steps_that_stop_part_of_the_way_rest_on_the_same_step_by_both_paths() {
    check_slide(&hops(10, StepPosition::End, Timing { repeat: Repeat::Count(2.3), ..Timing::once(ms(1000)) }));
}

#[test]
fn steps_after_a_keyframe_reach_their_last_value() {
    (1..100u8).step_by(3).for_each(|hundredths| {
        let mut screen = Screen::open(shader_motion::PANEL, 1);
        let mut stage = Stage::new(&mut screen, vec![hops_between(f32::from(hundredths) / 100.0)], MotionPath::Shader);
        stage.check(&mut screen, ms(2000), 0);
        assert!(shader_motion::rides(&screen));
    });
}

#[test]
fn a_jump_has_happened_at_its_own_instant() {
    let back_and_forth = hops(2, StepPosition::End, Timing { alternate: true, ..Timing::forever(ms(1000)) });
    assert_eq!([500, 1000, 1500].map(|at| back_and_forth.value(ms(at)).x), [50.0, 50.0, 0.0]);
    check_slide(&back_and_forth);
    assert_eq!([99, 100].map(|at| hops_between(0.1).value(ms(at)).x), [0.0, 50.0]);
    check_slide(&hops_between(0.1));
}

#[test]
fn steps_that_jump_at_the_start_come_all_the_way_back_as_in_css() {
    let timing = Timing { alternate: true, repeat: Repeat::Count(2.0), ..Timing::once(ms(1000)) };
    let there_and_back = hops(2, StepPosition::Start, timing);
    assert_eq!([1999, 2000].map(|at| there_and_back.value(ms(at)).x), [50.0, 0.0]);
    check_slide(&there_and_back);
}

#[test]
fn the_next_change_is_not_a_nanosecond_after_the_step() {
    assert_eq!(hops(10, StepPosition::End, Timing::once(ms(2900))).next_change(ms(600)).start, ms(870));
}
