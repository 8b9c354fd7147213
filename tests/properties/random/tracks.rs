//! Random timings, easings and tracks.

use fastrand::Rng;
use glam::Vec4;
use placard::motion::{Bezier, Easing, Keyframe, Property, Repeat, StepPosition, Timing, Track};
use placard::units::Time;

use super::Dice;
use crate::ms;

pub(crate) const STEP_POSITIONS: [StepPosition; 4] =
    [StepPosition::Start, StepPosition::End, StepPosition::None, StepPosition::Both];

pub(crate) fn bezier(random: &mut Rng) -> Bezier {
    let mut control = || [random.f32(), random.between(-0.5, 1.5)];
    let ([x1, y1], [x2, y2]) = (control(), control());
    Bezier([x1, y1, x2, y2])
}

pub(crate) fn steps(random: &mut Rng) -> Easing {
    let position = random.pick(&STEP_POSITIONS);
    Easing::Steps(random.pick(&[1, 2, 3, 4, 5, 10]).max(1 + u32::from(position == StepPosition::None)), position)
}

pub(crate) fn easing(random: &mut Rng) -> Easing {
    match random.u8(..8) {
        0..3 => Easing::Linear,
        3 => random.pick(&[Easing::EASE, Easing::EASE_IN, Easing::EASE_OUT, Easing::EASE_IN_OUT]),
        4 => Easing::Bezier(bezier(random)),
        _ => steps(random),
    }
}

pub(crate) fn timing(random: &mut Rng, start: Time) -> Timing {
    let count = random.pick(&[0.5, 0.7, 1.5, 2.3]);
    let count = random.pick(&[1.0, 1.0, 2.0, 3.0, count]);
    Timing {
        start,
        delay: if random.bool() { ms(50 * random.i64(-30..40)) } else { Time::ZERO },
        duration: if random.chance(0.03) { Time::ZERO } else { ms(100 * random.i64(3..30)) },
        repeat: if random.chance(0.4) { Repeat::Forever } else { Repeat::Count(count) },
        alternate: random.chance(0.4),
        every: random.chance(0.2).then(|| ms(100 * random.i64(8..60))),
    }
}

/// Keyframes of `value`'s values, with a few holds, jumps and changes of easing.
pub(crate) fn keyframes(random: &mut Rng, mut value: impl FnMut(&mut Rng) -> Vec4) -> Box<[Keyframe]> {
    let inner = random.pick(&[0, 0, 0, 0, 0, 1, 1, 2, 3, 4]);
    let mut places: Vec<f32> = (0..inner).map(|_| f32::from(random.u8(1..20)) / 20.0).chain([0.0, 1.0]).collect();
    places.sort_by(f32::total_cmp);
    let (usual, mut last) = (easing(random), value(random));
    let keyframe = |at| {
        if random.chance(0.85) {
            last = value(random);
        }
        Keyframe { at, value: last, easing: if random.chance(0.03) { easing(random) } else { usual } }
    };
    places.into_iter().map(keyframe).collect()
}

/// A track whose keyframes lie between two numbers, or for a colour anywhere.
pub(crate) fn track(random: &mut Rng, property: Property, (low, high): (f32, f32), timing: Timing) -> Track {
    let opaque = random.bool();
    let value = |random: &mut Rng| match property {
        Property::Color => random.color(opaque).premultiplied(),
        _ if random.chance(0.3) => Vec4::X * random.pick(&[low, high]),
        _ => Vec4::X * random.between(low, high),
    };
    Track { property, keyframes: keyframes(random, value), timing }
}
