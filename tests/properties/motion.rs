//! `motion` against the definitions of CSS, worked out by other means.

use fastrand::Rng;
use glam::{Affine2, DVec2, Vec2, Vec4};
use placard::motion::{Bezier, Easing, Keyframe, Motion, Pose, Property, Repeat, StepPosition, Timing, Track};
use placard::units::{Rect, Time};

use crate::random::{Dice, tracks};
use crate::world::rect;
use crate::{assert_common, ms, rounds};

fn ramp(easing: Easing, timing: Timing) -> Track {
    Track::between(Property::X, 0.0, 1.0, easing, timing)
}

/// The point at `t`, by De Casteljau's construction.
fn on_curve(Bezier([x1, y1, x2, y2]): Bezier, t: f64) -> DVec2 {
    let mut points = vec![DVec2::ZERO, Vec2::new(x1, y1).as_dvec2(), Vec2::new(x2, y2).as_dvec2(), DVec2::ONE];
    while points.len() > 1 {
        points = points.windows(2).map(|pair| pair[0].lerp(pair[1], t)).collect();
    }
    points[0]
}

#[test]
fn a_bezier_easing_passes_through_its_curve_and_its_range_is_tight() {
    rounds(200, |round| {
        let curve = tracks::bezier(&mut round.random);
        let points: Vec<DVec2> = (0..=500).map(|step| on_curve(curve, f64::from(step) / 500.0)).collect();
        for point in &points {
            assert!((Easing::Bezier(curve).apply(point.x) - point.y).abs() < 1e-6, "{curve:?} misses {point}");
        }
        let (low, high) = Easing::Bezier(curve).range();
        let bounds = Rect::around(points.iter().map(|point| point.as_vec2()));
        assert!((low - bounds.min.y).abs() < 1e-4 && (high - bounds.max.y).abs() < 1e-4, "{curve:?}: {low} to {high}");
    });
}

#[test]
fn named_easings_have_their_well_known_values_half_way() {
    let known =
        [(Easing::EASE, 0.8024), (Easing::EASE_IN, 0.3154), (Easing::EASE_OUT, 0.6846), (Easing::EASE_IN_OUT, 0.5)];
    for (easing, value) in known {
        assert!((easing.apply(0.5) - value).abs() < 1e-4, "{easing:?}");
    }
}

#[test]
fn steps_have_the_levels_of_css() {
    let tables = [
        (StepPosition::Start, [20, 40, 60]),
        (StepPosition::End, [0, 20, 40]),
        (StepPosition::None, [0, 30, 60]),
        (StepPosition::Both, [15, 30, 45]),
    ];
    for (position, [first, second, third]) in tables {
        let track = ramp(Easing::Steps(3, position), Timing { delay: ms(100), ..Timing::once(ms(300)) });
        let sixtieths = |time| (track.value(time).x * 60.0).round() as i32;
        let at_each_jump = [100, 200, 300, 400].map(|at| (sixtieths(ms(at) - Time(1)), sixtieths(ms(at))));
        assert_eq!(at_each_jump, [(0, first), (first, second), (second, third), (third, 60)], "{position:?}");
    }
}

/// Plays a timing a millisecond at a time, with counters and no division. Gives the progress at each.
fn played(timing: &Timing, milliseconds: usize) -> Vec<f64> {
    let whole = |time: Time| time.0 / 1_000_000;
    let duration = whole(timing.duration);
    let length = if let Repeat::Count(count) = timing.repeat { (count * duration as f64).round() } else { 1e18 };
    let cycle = || {
        let (mut place, mut direction) = (0, 1);
        let runs = (0..).map(move |elapsed| {
            if f64::from(elapsed) < length && place == if direction > 0 { duration } else { 0 } {
                (place, direction) = if timing.alternate { (place, -direction) } else { (0, 1) };
            }
            let progress = place as f64 / duration as f64;
            place += if f64::from(elapsed) < length { direction } else { 0 };
            progress
        });
        let waiting = std::iter::repeat_n(0.0, whole(timing.delay).max(0) as usize);
        let cycle = waiting.chain(runs.skip((-whole(timing.delay)).max(0) as usize));
        cycle.take(timing.every.map_or(usize::MAX, |every| whole(every) as usize))
    };
    std::iter::repeat_with(cycle).flatten().take(milliseconds).collect()
}

#[test]
fn timings_match_a_clock_that_counts_milliseconds() {
    rounds(200, |round| {
        let timing = tracks::timing(&mut round.random, round.start);
        let timing = Timing { duration: timing.duration.max(ms(10)), ..timing };
        let track = ramp(Easing::Linear, timing);
        for (elapsed, expected) in (0..).zip(played(&timing, 12_000)) {
            let value = f64::from(track.value(round.start + ms(elapsed)).x);
            assert!((value - expected).abs() < 1e-6, "{value} and not {expected} after {elapsed} ms of {timing:?}");
        }
    });
}

#[test]
fn a_loop_is_exact_after_ten_years() {
    let track = ramp(Easing::Linear, Timing { alternate: true, ..Timing::forever(ms(700)) });
    let whole_loops = ms(1400) * 225_000_000;
    for (into, expected) in [(0, 0.0), (175, 0.25), (700, 1.0), (875, 0.75)] {
        assert_eq!(track.value(whole_loops + ms(into)).x, expected);
    }
}

#[test]
fn an_animation_of_no_length_jumps_to_its_end() {
    let track = ramp(Easing::EASE, Timing { delay: ms(5), ..Timing::once(Time::ZERO) });
    assert_eq!([4, 5, 6].map(|at| track.value(ms(at)).x), [0.0, 1.0, 1.0]);
}

#[test]
fn each_keyframe_eases_the_stretch_after_it() {
    let keyframes = [
        (0.0, 10.0, Easing::Linear),
        (0.25, 30.0, Easing::Steps(2, StepPosition::End)),
        (0.5, 50.0, Easing::Linear),
        (0.5, -20.0, Easing::EASE_IN_OUT),
        (1.0, 0.0, Easing::Linear),
    ];
    let keyframes = keyframes.map(|(at, value, easing)| Keyframe { at, value: Vec4::X * value, easing }).into();
    let track = Track { property: Property::X, keyframes, timing: Timing::once(ms(800)) };
    for (at, expected) in [(0, 10.0), (50, 15.0), (200, 30.0), (299, 30.0), (300, 40.0), (400, -20.0), (600, -10.0)] {
        assert!((track.value(ms(at)).x - expected).abs() < 1e-4, "at {at} ms");
    }
}

#[test]
fn of_rival_tracks_the_one_that_started_last_gives_the_value() {
    let track = |from: f32, delay, every| {
        let timing = Timing { delay: ms(delay), every, ..Timing::once(ms(1000)) };
        Track::between(Property::X, from, from + 10.0, Easing::Linear, timing)
    };
    let motion = Motion::new(Pose::default(), vec![track(200.0, 1500, None), track(100.0, 1000, Some(ms(4000)))]);
    let values = [0, 1200, 1500, 3000, 4500, 5500].map(|at| motion.at(ms(at)).offset.x);
    assert_eq!(values, [100.0, 102.0, 200.0, 210.0, 210.0, 105.0]);
}

fn motion(random: &mut Rng, start: Time) -> Motion {
    let ranges = [
        (Property::X, (-50.0, 50.0)),
        (Property::Y, (-50.0, 50.0)),
        (Property::Rotation, (-200.0, 200.0)),
        (Property::Scale, (random.pick(&[-1.0, 0.5]), 2.0)),
        (Property::Opacity, (0.0, 1.0)),
        (Property::Color, (0.0, 1.0)),
    ];
    let base = Pose {
        rotation: random.pick(&[0.0, 0.0, 90.0, 33.0]),
        scale: random.pick(&[1.0, 0.7, -1.0]),
        ..Pose::default()
    };
    let count = random.u8(1..4);
    let track = |_| {
        let ((property, range), timing) = (random.pick(&ranges), tracks::timing(random, start));
        tracks::track(random, property, range, timing)
    };
    Motion::new(base, (0..count).map(track).collect())
}

#[test]
fn limits_sweep_and_cover_hold_at_all_times() {
    rounds(500, |round| {
        let motion = motion(&mut round.random, round.start);
        let (shape, pivot) =
            (rect(-80.0, -60.0, 200.0, 150.0), round.random.point(Vec2::splat(-99.0), Vec2::splat(99.0)));
        let (sweep, cover) = (motion.sweep(shape, pivot).grown(1e-2), motion.always_covered(shape, pivot));
        for time in (-10..500).map(|step| round.start + ms(20 * step)) {
            let pose = motion.at(time);
            for track in motion.tracks() {
                let ((low, high), value) = (motion.limits(track.property), track.value(time));
                assert!(value.clamp(low, high).abs_diff_eq(value, 1e-3), "{value} at {time} in {motion:?}");
            }
            let (scale, angle) = (Vec2::splat(pose.scale), pose.rotation.to_radians());
            let place = Affine2::from_scale_angle_translation(scale, angle, pose.offset + pivot);
            let bounds = Rect::around(shape.corners().map(|corner| place.transform_point2(corner - pivot)));
            assert!(sweep.contains(bounds), "{bounds} leaves {sweep} at {time} in {motion:?}");
            let is_covered = |corner| {
                let inside = place.inverse().transform_point2(corner) + pivot;
                shape.grown(0.1).contains(Rect::new(inside, Vec2::ZERO))
            };
            assert!(cover.is_empty() || cover.corners().into_iter().all(is_covered), "at {time} in {motion:?}");
        }
    });
}

#[test]
fn a_pose_holds_until_its_next_change_and_after_its_end() {
    let (mut holds, mut total) = (0, 0);
    rounds(2000, |round| {
        let motion = motion(&mut round.random, round.start);
        let mut time = round.start - ms(300);
        for _ in 0..40 {
            let (pose, change) = (motion.at(time), motion.next_change(time).start);
            assert!(change >= time && (time < motion.end() || change == Time::NEVER), "at {time} in {motion:?}");
            let held = change.min(time + ms(20_000)) - time;
            for later in [1, held.0 / 3, held.0 / 2, held.0 - 1].into_iter().filter(|later| (0..held.0).contains(later))
            {
                let later = time + Time(later);
                assert_eq!(motion.at(later), pose, "from {time} to {later}, before {change}, in {motion:?}");
            }
            (holds, total) = (holds + usize::from(held > ms(1)), total + 1);
            time = time + if held > Time::ZERO && round.random.bool() { held } else { ms(50 * round.random.i64(1..8)) };
        }
    });
    assert_common("moments began a hold", holds, total, 0.3);
}
