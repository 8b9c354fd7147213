//! An item that the vertex shader moves is where `motion` says, as is one that the render thread moves.

use fastrand::Rng;
use glam::{Affine2, Vec3, Vec4};
use placard::batch::{Batcher, MotionPath, REBASE_PERIOD};
use placard::graph::{Ink, Node, NodeId, Primitive};
use placard::motion::{Bezier, Easing, Motion, Pose, Property, Repeat, Timing, Track};
use placard::resource::Bitmap;
use placard::units::{Color, Time, UVec2, Vec2};

use crate::random::{Dice, tracks};
use crate::screen::{Screen, batcher, keep};
use crate::world::{World, animated, drawing, posed, rect, sharp};
use crate::{Round, assert_common, ms, reference, rounds};

pub(crate) const PANEL: UVec2 = UVec2::new(160, 160);
const SIZE: Vec2 = Vec2::new(30.0, 14.0);
const DAY: Time = ms(86_400_000);

/// What can be measured of a bright bar on black.
#[derive(Debug)]
struct Bar {
    center: Vec2,
    /// The light of all its pixels together.
    light: Vec3,
    /// The direction of its long side, with the angle doubled so that its two ends are alike.
    lie: Vec2,
}

fn measure(picture: &Bitmap) -> Bar {
    let pixels = (0..).zip(picture.pixels.as_chunks::<4>().0).filter(|(_, pixel)| pixel[..3] != [0; 3]);
    let place = |index: u32| UVec2::new(index % picture.size.x, index / picture.size.x).as_vec2() + 0.5;
    let lit: Vec<_> =
        pixels.map(|(index, pixel)| (place(index), Vec4::from(pixel.map(f32::from)).truncate())).collect();
    let light: Vec3 = lit.iter().map(|(_, light)| light).sum();
    let mean = |of: &dyn Fn(Vec2) -> Vec2| {
        lit.iter().map(|&(at, share)| of(at) * share.element_sum()).sum::<Vec2>() / light.element_sum()
    };
    let center = mean(&|at| at);
    Bar { center, light: light / 255.0, lie: mean(&|at| (at - center).rotate(at - center)) }
}

/// A world of one bar, whose pivot lies off its middle.
pub(crate) struct Stage {
    world: World,
    bar: NodeId,
    batcher: Batcher,
}

impl Stage {
    pub(crate) fn new(screen: &mut Screen, tracks: Vec<Track>, path: MotionPath) -> Self {
        let mut world = World::new(Color::BLACK);
        let bar = drawing([Primitive::fill(sharp(rect(0.0, 0.0, SIZE.x, SIZE.y)), Ink::Own)]);
        let bar =
            posed(Node { pivot: Vec2::new(10.0, 5.0), ..bar }, Pose { offset: Vec2::splat(70.0), ..Pose::default() });
        let bar = world.add(animated(bar, tracks));
        screen.clear();
        Self { world, bar, batcher: batcher(PANEL, path) }
    }

    /// Compiles if that is due, as the main thread does.
    pub(crate) fn update(&mut self, screen: &mut Screen, now: Time) {
        if self.batcher.is_due(&self.world.graph, now) {
            screen.load(self.world.compile(&mut self.batcher, now));
        }
    }

    fn motion(&self) -> &Motion {
        &self.world.graph.node(self.bar).motion
    }

    /// What is wrong with `bar` as a picture of the pose at `time`.
    fn objection(&self, bar: &Bar, time: Time) -> Option<String> {
        let (pose, pivot) = (self.motion().at(time), self.world.graph.node(self.bar).pivot);
        let (scale, angle) = (Vec2::splat(pose.scale), pose.rotation.to_radians());
        let place = Affine2::from_scale_angle_translation(scale, angle, pose.offset + pivot);
        let (center, area) = (place.transform_point2(SIZE / 2.0 - pivot), SIZE.element_product() * pose.scale.powi(2));
        let color = pose.color.truncate() * pose.opacity;
        let is_bright = color.max_element() > 0.2;
        // Near 45 degrees, the pixels along an edge all err to the same side.
        let place_error = if pose.rotation == 0.0 { 0.04 } else { 0.1 };
        let faults = [
            (!(bar.light / area).abs_diff_eq(color, 0.012), "colour, opacity or scale"),
            (is_bright && bar.center.distance(center) > place_error, "place"),
            (is_bright && Vec2::from_angle(2.0 * angle).angle_to(bar.lie).abs() / 2.0 > 0.7f32.to_radians(), "angle"),
        ];
        let (_, what) = faults.into_iter().find(|&(is_wrong, _)| is_wrong)?;
        Some(format!("wrong {what} at {time}: {bar:?} should be at {center} with light {} in {pose:?}", color * area))
    }

    /// Draws at `time`, or the first moment after it that is not just before a jump.
    pub(crate) fn check(&mut self, screen: &mut Screen, time: Time, seed: u64) {
        let Some(time) = self.world.calm_moment(time) else { return };
        self.update(screen, time);
        let drawn = screen.picture(time);
        if let Some(objection) = self.objection(&measure(&drawn), time) {
            let pictures = keep(seed, &drawn, &reference::paint(&self.world, PANEL, time).bitmap());
            panic!("{objection}\nin the shader: {}\n{}{pictures}", rides(screen), self.world);
        }
    }
}

pub(crate) fn rides(screen: &Screen) -> bool {
    screen.renderer.playhead().unwrap().plan().screen().batches.iter().any(|batch| batch.state.kernel.is_some())
}

fn random_tracks(random: &mut Rng, mut timing: impl FnMut(&mut Rng) -> Timing) -> Vec<Track> {
    let mut ranges = [
        (Property::X, (50.0, 90.0)),
        (Property::Y, (50.0, 90.0)),
        (Property::Rotation, (-90.0, 120.0)),
        (Property::Scale, (0.8, 1.4)),
        (Property::Opacity, (0.3, 1.0)),
        (Property::Color, (0.0, 1.0)),
    ];
    random.shuffle(&mut ranges);
    let (count, shared) = (random.pick(&[1, 1, 1, 2, 2, 3, 4]), timing(random));
    let track = |&(property, range)| {
        let timing = if random.bool() { shared } else { timing(random) };
        tracks::track(random, property, range, timing)
    };
    ranges[..count].iter().map(track).collect()
}

/// Checks at random moments after `from`. They are multiples of 25 ms, as are many of the jumps.
fn check_moments(stage: &mut Stage, screen: &mut Screen, round: &mut Round, from: Time) {
    let mut time = from;
    for _ in 0..24 {
        time = stage.world.calm_moment(time).unwrap_or(time);
        stage.check(screen, time, round.seed);
        let change = stage.motion().next_change(time + ms(1)).end;
        let goes_to_jump = change < time + ms(1000) && round.random.bool();
        time = if goes_to_jump { change } else { (time + ms(round.random.i64(30..600))).floor_to(ms(25)) };
    }
}

/// Returns in how many rounds, of how many, the bar rode in the shader.
fn check_tracks(count: u64, path: MotionPath, age: Time) -> (usize, usize) {
    let mut screen = Screen::open(PANEL, 1);
    let (mut ridden, mut total) = (0, 0);
    rounds(count, |round| {
        let (start, now) = (round.start, round.start + age);
        let timing = |random: &mut Rng| match tracks::timing(random, start) {
            timing if age > Time::ZERO && timing.every.is_none() => Timing { repeat: Repeat::Forever, ..timing },
            timing => timing,
        };
        let mut stage = Stage::new(&mut screen, random_tracks(&mut round.random, timing), path);
        stage.update(&mut screen, now);
        (ridden, total) = (ridden + usize::from(rides(&screen)), total + 1);
        check_moments(&mut stage, &mut screen, round, now);
    });
    (ridden, total)
}

#[test]
fn the_shader_follows_random_tracks() {
    let (ridden, total) = check_tracks(100, MotionPath::Shader, Time::ZERO);
    assert_common("bars rode in the shader", ridden, total, 0.5);
    assert_common("bars fell back to a group", total - ridden, total, 0.05);
}

#[test]
fn groups_follow_random_tracks() {
    assert_eq!(check_tracks(100, MotionPath::Groups, Time::ZERO).0, 0);
}

#[test]
fn the_shader_follows_random_tracks_after_a_jump_of_400_days() {
    let (ridden, total) = check_tracks(30, MotionPath::Shader, DAY * 400);
    assert_common("bars rode in the shader", ridden, total, 0.5);
}

#[test]
fn the_shader_stays_exact_while_the_clock_runs_for_400_days() {
    let awkward = |nanoseconds| Timing::forever(Time(nanoseconds));
    let cycling = Timing { every: Some(Time(3_141_592_653)), delay: ms(300), ..Timing::once(ms(2100)) };
    let tracks = vec![
        Track::between(Property::X, 40.0, 100.0, Easing::EASE, Timing { alternate: true, ..awkward(1_234_567_891) }),
        Track::between(Property::Y, 40.0, 100.0, Easing::Linear, cycling),
        Track::between(Property::Rotation, 0.0, 360.0, Easing::Linear, awkward(7_000_000_001)),
    ];
    let mut screen = Screen::open(PANEL, 1);
    let mut stage = Stage::new(&mut screen, tracks, MotionPath::Shader);
    stage.update(&mut screen, Time::ZERO);
    let memory = screen.renderer.gpu().memory();
    for count in 1..=(DAY * 400).0 / REBASE_PERIOD.0 + 3 {
        let rebase = stage.batcher.rebase_at();
        assert_eq!(rebase, REBASE_PERIOD * count);
        if count % 20_000 == 1 || rebase >= DAY * 400 {
            (-10..10).for_each(|frame| stage.check(&mut screen, rebase + Time(16_666_667) * frame, 0));
            assert!(rides(&screen));
        }
        stage.update(&mut screen, rebase);
    }
    assert_eq!(screen.renderer.gpu().memory(), memory);
}

#[test]
fn a_plan_stays_right_when_its_rebasing_comes_late() {
    let mut screen = Screen::open(PANEL, 1);
    let track = Track::between(Property::X, 40.0, 100.0, Easing::Linear, Timing::forever(ms(1700)));
    let mut stage = Stage::new(&mut screen, vec![track], MotionPath::Shader);
    stage.update(&mut screen, Time::ZERO);
    let late = REBASE_PERIOD + ms(20_000);
    assert_eq!(stage.objection(&measure(&screen.picture(late)), late), None);
}

#[test]
fn what_does_not_fit_the_shader_moves_as_a_group() {
    let slide = |easing, timing| Track::between(Property::X, 40.0, 100.0, easing, timing);
    let own_clock = |(property, from, to): (Property, f32, f32), seconds: i64| {
        let timing = Timing { every: Some(ms(1000 * seconds)), ..Timing::once(ms(900)) };
        Track::between(property, from, to, Easing::EASE, timing)
    };
    let ranges = [(Property::X, 50.0, 90.0), (Property::Y, 50.0, 90.0), (Property::Rotation, 0.0, 90.0)];
    let ranges = ranges.into_iter().chain([(Property::Scale, 1.0, 1.3), (Property::Opacity, 1.0, 0.5)]);
    let misfits = [
        vec![slide(Easing::Bezier(Bezier([1.0, 0.0, 0.0, 1.0])), Timing::forever(ms(3000)))],
        vec![slide(Easing::Linear, Timing::forever(DAY))],
        vec![slide(Easing::Linear, Timing::once(ms(900))), slide(Easing::EASE, Timing::forever(ms(2000)))],
        ranges.zip(1..).map(|(range, seconds)| own_clock(range, seconds)).collect(),
    ];
    for tracks in misfits {
        let mut screen = Screen::open(PANEL, 1);
        let mut stage = Stage::new(&mut screen, tracks, MotionPath::Shader);
        (0..20).for_each(|step| stage.check(&mut screen, ms(130 * step), 0));
        assert!(!rides(&screen), "{}", stage.world);
    }
}

#[test]
fn slow_motion_advances_by_a_fraction_of_a_pixel_each_frame() {
    for (path, start) in
        [(MotionPath::Shader, Time::ZERO), (MotionPath::Groups, Time::ZERO), (MotionPath::Shader, DAY * 400)]
    {
        let mut screen = Screen::open(PANEL, 1);
        let slide = |property| Track::between(property, 40.0, 100.0, Easing::Linear, Timing::forever(ms(20_000)));
        let mut stage = Stage::new(&mut screen, vec![slide(Property::X), slide(Property::Y)], path);
        let center = |frame: i64| {
            let time = start + REBASE_PERIOD + ms(20 * frame);
            stage.update(&mut screen, time);
            measure(&screen.picture(time)).center
        };
        let centers: Vec<Vec2> = (-25..25).map(center).collect();
        for pair in centers.windows(2) {
            assert!((pair[1] - pair[0]).abs_diff_eq(Vec2::splat(0.06), 0.015), "{path:?} went {pair:?}");
        }
    }
}
