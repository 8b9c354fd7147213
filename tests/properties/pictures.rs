//! Scenes drawn in batches look as they do when painted plainly, back to front.

use placard::batch::{BatchEnd, Batcher, MotionPath};
use placard::graph::{Ink, Node, Outline, Primitive};
use placard::motion::{Easing, Motion, Pose, Property, Timing, Track};
use placard::units::{Color, Time, UVec2, Vec2};

use crate::random::Dice;
use crate::random::scenes::{Kind, scene};
use crate::reference::{self, Sheet};
use crate::screen::{PATHS, Screen, keep};
use crate::shrink::shrink;
use crate::world::{World, block, drawing, rect};
use crate::{assert_common, ms, rounds};

pub(crate) const PANEL: UVec2 = UVec2::new(96, 72);
const STILL: Kind = Kind { panel: PANEL, largest: 56.0, on_grid: false, translucent: true, moving: 0.0 };

/// Compiles `world` at `compiled` and checks it at each of `times`. Returns the last reference.
pub(crate) fn check(
    screen: &mut Screen,
    world: &mut World,
    seed: u64,
    path: MotionPath,
    compiled: Time,
    times: &[Time],
) -> Sheet {
    screen.clear();
    screen.load_afresh(world, path, compiled);
    let check_at = |&time: &Time| {
        let expected = reference::paint(world, screen.size, time);
        let Some(objection) = expected.objection(&screen.picture(time)) else { return expected };
        let mut draw = |world: &mut World| {
            screen.load_afresh(world, path, compiled);
            (screen.picture(time), reference::paint(world, screen.size, time))
        };
        shrink(world, |world| {
            let (drawn, expected) = draw(world);
            expected.objection(&drawn).is_some()
        });
        let (drawn, expected) = draw(world);
        let objection = expected.objection(&drawn).unwrap_or(format!("only after earlier frames, {objection}"));
        let pictures = keep(seed, &drawn, &expected.bitmap());
        panic!("{path:?}, compiled at {compiled}, drawn at {time}: {objection}\n{world}{pictures}");
    };
    times.iter().map(check_at).reduce(|_, later| later).unwrap()
}

/// Checks random scenes, and returns the greatest doubt in any of them, in levels.
fn check_scenes(count: u64, kind: Kind) -> f32 {
    let mut screen = Screen::open(PANEL, 1);
    let (mut most_doubt, mut sure, mut total) = (0.0f32, 0, 0);
    rounds(count, |round| {
        let mut world = scene(round, kind);
        let compiled = round.start + ms(round.random.pick(&[0, 0, 700, 2500]));
        let mut time = compiled;
        let later = |_| {
            time = world.calm_moment(time + ms(50 * round.random.i64(0..40)))?;
            Some(time)
        };
        let times: Vec<Time> = (0..if kind.moving > 0.0 { 3 } else { 1 }).filter_map(later).collect();
        if times.is_empty() {
            return;
        }
        let expected = check(&mut screen, &mut world, round.seed, round.random.pick(&PATHS), compiled, &times);
        most_doubt = most_doubt.max(expected.most_doubt());
        sure += expected.sure_pixels();
        total += PANEL.element_product() as usize;
    });
    assert_common("pixels were held to a few levels", sure, total, 0.75);
    most_doubt
}

#[test]
fn opaque_scenes_on_the_pixel_grid_are_exact() {
    assert_eq!(check_scenes(200, Kind { on_grid: true, translucent: false, ..STILL }), 0.0);
}

#[test]
fn translucent_scenes_on_the_pixel_grid_differ_only_by_rounding() {
    let most_doubt = check_scenes(200, Kind { on_grid: true, ..STILL });
    assert!(most_doubt < 64.0, "a pixel was allowed {most_doubt} levels, as if an edge crossed it");
}

#[test]
fn still_scenes_match_the_reference() {
    check_scenes(250, STILL);
}

#[test]
fn moving_scenes_match_the_reference() {
    check_scenes(100, Kind { moving: 0.35, ..STILL });
}

#[test]
fn shapes_that_grow_from_nothing_keep_soft_edges_one_pixel_wide() {
    let mut screen = Screen::open(PANEL, 1);
    rounds(40, |round| {
        let (mut world, random) = (World::new(Color::BLACK), &mut round.random);
        let outline = Outline::new(rect(30.0, 20.0, 30.0, 24.0), random.pick(&[0.0, 0.0, 5.0, 12.0]));
        let shape = random.pick(&[Primitive::fill(outline, Ink::Own), Primitive::band(outline, 6.0, Ink::Own)]);
        let ends = [random.pick(&[0.0, 0.3, -1.0]), random.between(1.0, 3.0)];
        let [from, to] = if random.bool() { ends } else { [ends[1], ends[0]] };
        let timing = Timing { start: round.start, ..Timing::once(ms(2000)) };
        let grow = Track::between(Property::Scale, from, to, Easing::Linear, timing);
        // The edges of a band that has shrunk below a pixel are meant to shrink with it.
        let is_thick = |&time: &Time| 6.0 * grow.value(time).x.abs() >= 1.0 || grow.value(time).x == 0.0;
        let times: Vec<Time> = (0..=10).map(|step| round.start + ms(200 * step)).filter(is_thick).collect();
        let pose = Pose { rotation: random.pick(&[0.0, 20.0]), ..Pose::default() };
        world.add(Node { pivot: Vec2::new(44.0, 31.0), motion: Motion::new(pose, vec![grow]), ..drawing([shape]) });
        check(&mut screen, &mut world, round.seed, random.pick(&PATHS), round.start, &times);
    });
}

#[test]
fn a_layer_past_the_largest_texture_is_drawn_coarser_in_its_place() {
    let mut screen = Screen::open(PANEL, 1);
    let mut world = World::new(Color::BLACK);
    let pose = Pose { opacity: 0.5, ..Pose::default() };
    let layer = world.add(Node { layer: true, motion: pose.into(), ..Node::default() });
    world.graph.append(layer, block(rect(4.0, 6.0, 60.0, 40.0), [255, 0, 0, 255]));
    world.graph.append(layer, block(rect(30.0, 26.0, 60.0, 40.0), [0, 255, 0, 255]));
    let commit = world.compile(&mut Batcher::new(PANEL, 48), Time::ZERO);
    assert!(commit.plan.passes[0].size.max_element() <= 48);
    screen.load(commit);
    let mut expected = reference::paint(&world, PANEL, Time::ZERO);
    expected.allow_for_resampling(true);
    assert_eq!(expected.objection(&screen.picture(Time::ZERO)), None);
}

#[test]
fn batches_past_sixteen_bit_indices_keep_their_order() {
    let mut screen = Screen::open(UVec2::splat(320), 1);
    rounds(2, |round| {
        let (mut world, random) = (World::new(Color::BLACK), &mut round.random);
        let (count, opaque) = if round.seed % 2 == 0 { (20_000, true) } else { (2500, false) };
        for _ in 0..count {
            let (corner, ink) = (random.point(Vec2::ZERO, Vec2::splat(310.0)), Ink::Fixed(random.color(opaque)));
            let outline = match opaque {
                true => Outline::new(rect(corner.x, corner.y, 4.0, 4.0).rounded(), 0.0),
                false => Outline::new(rect(corner.x, corner.y, 9.0, 9.0), 3.0),
            };
            world.add(drawing([Primitive::fill(outline, ink)]));
        }
        screen.clear();
        screen.load_afresh(&mut world, MotionPath::Cheapest, round.start);
        let (drawn, expected) = (screen.picture(round.start), reference::paint(&world, screen.size, round.start));
        let batches = &screen.renderer.playhead().unwrap().plan().screen().batches;
        assert!(batches.iter().any(|batch| batch.end == BatchEnd::Full));
        if let Some(objection) = expected.objection(&drawn) {
            panic!("{objection}; {}", keep(round.seed, &drawn, &expected.bitmap()));
        }
    });
}
