//! Scenes drawn in batches look as they do when painted plainly, back to front.

use placard::batch::{BatchEnd, MotionPath};
use placard::graph::{Ink, Outline, Primitive};
use placard::units::{Color, Time, UVec2, Vec2};

use crate::random::scenes::{Kind, scene};
use crate::random::{Dice, tracks};
use crate::reference::{self, Sheet};
use crate::screen::{PATHS, Screen, keep};
use crate::shrink::shrink;
use crate::world::{World, drawing, rect};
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

/// The first moment from `time` on at which no track is about to jump.
pub(crate) fn calm_moment(world: &World, mut time: Time) -> Time {
    let nodes = world.nodes();
    let all = || nodes.iter().flat_map(|&(_, id)| world.graph.node(id).motion.tracks());
    while !all().all(|track| tracks::is_calm(track, time)) {
        time = time + ms(7);
    }
    time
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
            time = calm_moment(&world, time + ms(50 * round.random.i64(0..40)));
            time
        };
        let times: Vec<Time> = (0..if kind.moving > 0.0 { 3 } else { 1 }).map(later).collect();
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
