//! What the batcher promises of a plan's cost.

use fastrand::Rng;
use placard::batch::{Batcher, Blend, Commit, MotionPath, Plan, REBASE_PERIOD};
use placard::graph::{Ink, Node, NodeId, Outline, Primitive, Quad, Window};
use placard::motion::{Easing, Pose, Property, StepPosition, Timing, Track};
use placard::resource::{Margin, PixelFormat, Resource, Upload};
use placard::units::{Color, Rect, Time, UVec2, Vec2};

use crate::random::Dice;
use crate::random::scenes::{Kind, Maker, scene};
use crate::random::shapes::noise;
use crate::screen::{PATHS, Screen, batcher, made_by};
use crate::world::{World, animated, block, drawing, posed, rect};
use crate::{assert_common, ms, rounds};

const PANEL: UVec2 = UVec2::new(640, 360);
const BUSY: Kind = Kind { panel: PANEL, largest: 80.0, on_grid: false, translucent: true, moving: 0.4 };
const RED: [u8; 4] = [255, 0, 0, 255];

fn compiled(world: &mut World) -> (Batcher, Plan) {
    let mut batcher = batcher(PANEL, MotionPath::Cheapest);
    let plan = world.compile(&mut batcher, Time::ZERO).plan;
    (batcher, plan)
}

fn buffers_made(commit: &Commit) -> usize {
    commit.changes.uploads.iter().filter(|upload| matches!(upload, Upload::Buffer { .. })).count()
}

/// Twenty translucent cards with round corners, each with a word on it. Returns the words' nodes too.
fn cards() -> (World, Vec<NodeId>) {
    let mut world = World::new(Color::BLACK);
    let sprite = world.sprite(noise(&mut Rng::with_seed(1), UVec2::new(8, 12), PixelFormat::Alpha), Margin::Clear);
    let letter =
        |place: u8| Quad { rect: rect(10.0 + 9.0 * f32::from(place), 10.0, 8.0, 12.0), sprite: sprite.clone() };
    let word: Vec<Quad> = (0..6).map(letter).collect();
    let card = |number: u8| {
        let plate =
            Primitive::fill(Outline::new(rect(0.0, 0.0, 100.0, 60.0), 8.0), Ink::Fixed(Color([0.2, 0.2, 0.6, 0.8])));
        let offset = Vec2::new(f32::from(number % 5) * 120.0, f32::from(number / 5) * 80.0);
        let card = world.add(posed(drawing([plate]), Pose { offset, ..Pose::default() }));
        world.graph.append(card, drawing(Primitive::quads(&word, Ink::Own)))
    };
    let words = (0..20).map(card).collect();
    (world, words)
}

fn recolor(world: &mut World, id: NodeId) {
    world.edit(id, |node| node.motion.base.color = Color::from_bytes(RED).premultiplied());
}

#[test]
fn cards_with_text_are_two_batches() {
    let (_, plan) = compiled(&mut cards().0);
    let sizes: Vec<usize> = plan.screen().batches.iter().map(|batch| batch.geometry.primitives).collect();
    assert_eq!(sizes, [20, 20]);
}

#[test]
fn one_change_uploads_one_batch_and_damages_only_its_bounds() {
    let (mut world, words) = cards();
    let (mut batcher, before) = compiled(&mut world);
    recolor(&mut world, words[6]);
    let commit = world.compile(&mut batcher, Time::ZERO);
    assert_eq!(commit.changes.uploads.len(), 1);
    assert_eq!(commit.changes.releases, [Resource::Buffer(before.screen().batches[1].geometry.buffer)]);
    let (word, &[damage]) = (rect(130.0, 90.0, 53.0, 12.0), &commit.damage.at(Time::ZERO).rects().to_vec()[..]) else {
        panic!("{:?}", commit.damage)
    };
    assert!(damage.contains(word) && word.grown(1.0).contains(damage), "{damage}");
}

#[test]
fn an_insertion_or_removal_rebuilds_no_other_batch() {
    rounds(20, |round| {
        let (mut world, words) = cards();
        let (mut batcher, _) = compiled(&mut world);
        let added = world.graph.append(round.random.pick(&words), block(rect(0.0, 30.0, 20.0, 20.0), RED));
        let commit = world.compile(&mut batcher, Time::ZERO);
        assert_eq!(
            (buffers_made(&commit), commit.changes.releases.len(), commit.damage.at(Time::ZERO).area()),
            (1, 0, 400.0)
        );
        world.remove(added);
        let commit = world.compile(&mut batcher, Time::ZERO);
        assert_eq!(
            (buffers_made(&commit), commit.changes.releases.len(), commit.damage.at(Time::ZERO).area()),
            (0, 1, 400.0)
        );
    });
}

#[test]
fn compiling_the_same_scene_again_changes_nothing() {
    rounds(300, |round| {
        let (mut world, mut batcher) = (scene(round, BUSY), batcher(PANEL, round.random.pick(&PATHS)));
        world.compile(&mut batcher, round.start);
        assert!(!batcher.is_due(&world.graph, round.start));
        let Commit { damage, changes, .. } = world.compile(&mut batcher, round.start);
        assert!(damage.is_empty() && changes.uploads.is_empty() && changes.releases.is_empty(), "{changes:?}\n{world}");
    });
}

#[test]
fn opaque_shapes_come_first_and_front_to_back() {
    let mut world = World::new(Color::BLACK);
    world.add(block(rect(0.0, 0.0, 50.0, 50.0), [0, 0, 0, 128]));
    for step in 1..=9 {
        world.add(block(rect(10.0 * f32::from(step), 0.0, 50.0, 50.0), [step, 0, 0, 255]));
    }
    let commit = world.compile(&mut batcher(PANEL, MotionPath::Cheapest), Time::ZERO);
    let batches = &commit.plan.screen().batches;
    assert_eq!(batches.iter().map(|batch| batch.state.blend).collect::<Vec<_>>(), [Blend::Opaque, Blend::Over]);
    let Upload::Buffer { id, vertices, indices } = &commit.changes.uploads[0] else { panic!("no buffer") };
    assert_eq!(*id, batches[0].geometry.buffer);
    let stride = vertices.len() / batches[0].geometry.vertices;
    let mut reds: Vec<u8> =
        indices.iter().map(|&index| vertices[usize::from(index) * stride].to_ne_bytes()[0]).collect();
    reds.dedup();
    assert_eq!(reds, [9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn what_cannot_be_seen_is_not_submitted() {
    let mut world = World::new(Color::BLACK);
    let small = || block(rect(10.0, 10.0, 50.0, 50.0), RED);
    let slide = |from, to| [Track::between(Property::X, from, to, Easing::Linear, Timing::forever(ms(1000)))];
    world.add(small());
    world.add(animated(small(), slide(0.0, 100.0)));
    world.add(block(rect(0.0, 0.0, 200.0, 200.0), [0, 255, 0, 255]));
    world.add(block(rect(640.0, 0.0, 50.0, 50.0), RED));
    world.add(animated(small(), slide(-500.0, -100.0)));
    world.add(posed(small(), Pose { opacity: 0.0, ..Pose::default() }));
    world.add(posed(small(), Pose { scale: 0.0, ..Pose::default() }));
    world.add(Node { window: Window { end: Time::ZERO, ..Window::ALWAYS }, ..small() });
    let clip = world.add(Node { clip: Some(Outline::new(rect(100.0, 0.0, 50.0, 50.0), 0.0)), ..Node::default() });
    world.graph.append(clip, small());
    let (_, plan) = compiled(&mut world);
    let batches = plan.passes.iter().flat_map(|pass| &pass.batches);
    assert_eq!(batches.map(|batch| batch.geometry.vertices).collect::<Vec<_>>(), [4]);
}

#[test]
fn every_resource_is_released_once_when_the_graph_is_emptied() {
    rounds(150, |round| {
        let (mut world, mut batcher) = (scene(round, BUSY), batcher(PANEL, round.random.pick(&PATHS)));
        let mut alive: Vec<Resource> = Vec::new();
        for step in 0..=10 {
            let now = round.start + ms(400 * step);
            Maker { world: &mut world, random: &mut round.random, kind: BUSY, now }.edit();
            if step == 10 {
                world.nodes().into_iter().for_each(|(_, id)| world.graph.remove(id));
            }
            let Commit { plan, changes, .. } = world.compile(&mut batcher, now);
            alive.extend(changes.uploads.iter().filter_map(made_by));
            for released in changes.releases {
                alive.swap_remove(alive.iter().position(|&other| other == released).expect("it is not alive"));
            }
            for batch in plan.passes.iter().flat_map(|pass| &pass.batches) {
                let needed = batch.state.texture.map(Resource::Texture).into_iter();
                assert!(needed.chain([Resource::Buffer(batch.geometry.buffer)]).all(|each| alive.contains(&each)));
            }
        }
        assert_eq!(alive, []);
    });
}

#[test]
fn steady_motion_needs_no_upload_before_the_next_rebasing() {
    let (mut world, words) = cards();
    for (&word, number) in words.iter().zip(1..) {
        let bob = Track::between(Property::Y, 0.0, 20.0, Easing::EASE, Timing::forever(ms(500 + 10 * number)));
        world.edit(word, |node| *node = animated(node.clone(), [bob]));
    }
    let (mut batcher, plan) = compiled(&mut world);
    assert_eq!(plan.screen().batches.len(), 2);
    let last_moment = REBASE_PERIOD - Time(1);
    assert!(!batcher.is_due(&world.graph, last_moment));
    assert_eq!(buffers_made(&world.compile(&mut batcher, last_moment)), 0);
    assert!(batcher.is_due(&world.graph, REBASE_PERIOD));
    assert_eq!(buffers_made(&world.compile(&mut batcher, REBASE_PERIOD)), 1);
}

#[test]
fn a_steady_frame_allocates_and_uploads_nothing() {
    const PANEL: UVec2 = UVec2::new(200, 150);
    let (mut screen, mut drawn, mut total) = (Screen::open(PANEL, 2), 0, 0);
    rounds(15, |round| {
        screen.clear();
        screen.load_afresh(&mut scene(round, Kind { panel: PANEL, ..BUSY }), round.random.pick(&PATHS), round.start);
        let (renderer, mut time) = (&mut screen.renderer, round.start);
        let uploaded = renderer.gpu().counts().uploaded_bytes;
        let allocations = allocation_counter::measure(|| {
            for _ in 0..20 {
                time = renderer.next_change().clamp(time + ms(150), time + ms(300));
                renderer.catch_up(usize::MAX).unwrap();
                (drawn, total) = (drawn + usize::from(renderer.frame(time).unwrap().is_some()), total + 1);
            }
        });
        assert_eq!((allocations.count_total, renderer.gpu().counts().uploaded_bytes), (0, uploaded));
    });
    assert_common("frames were drawn", drawn, total, 0.5);
}

#[test]
fn nothing_is_drawn_between_steps_and_only_their_place_at_each() {
    for path in PATHS {
        let (mut screen, mut world) = (Screen::open(PANEL, 1), World::new(Color::BLACK));
        let timing = Timing { delay: ms(1000), every: Some(ms(5000)), ..Timing::once(ms(2000)) };
        let hop = Track::between(Property::X, 0.0, 40.0, Easing::Steps(2, StepPosition::End), timing);
        world.add(animated(block(rect(10.0, 10.0, 20.0, 20.0), RED), [hop]));
        world.add(Node {
            window: Window { start: ms(3500), end: ms(4000) },
            ..block(rect(10.0, 40.0, 20.0, 20.0), RED)
        });
        screen.load_afresh(&mut world, path, Time::ZERO);
        screen.picture(Time::ZERO);
        // The end of a delay may count as a change, since some easings jump then.
        let draws = |&at: &i64| {
            let expected = screen.renderer.next_change() <= ms(at);
            let drew = screen.renderer.frame(ms(at)).unwrap().is_some();
            assert!(drew == expected || at % 5000 == 1000, "at {at} ms");
            let damage = screen.renderer.last_damage().rects().iter().copied().fold(Rect::EMPTY, Rect::union);
            assert!(!drew || rect(8.0, 8.0, 64.0, 54.0).contains(damage), "{damage}");
            drew
        };
        let frames: Vec<i64> = (10..7500).step_by(10).filter(draws).filter(|at| at % 5000 != 1000).collect();
        assert_eq!(frames, [2000, 3000, 3500, 4000, 5000, 7000], "{path:?}");
    }
}
