//! Finds an item's size: from its layout if it lies in one, and else from its keys, its kind and its children.

use glam::{Vec3, Vec4};

use super::update::Setting;
use super::{Animation, Context, Given, ItemKind, Length, Sizing, Style, Target, Unready, placement};
use crate::motion::{Motion, Pose, Property};
use crate::units::{Time, Vec2};

/// A size is not a track, so while one changes its item is painted this often.
pub(super) const FRAME: Time = Time::from_millis(16);
const SIDES: [Property; 2] = [Property::Width, Property::Height];

/// A width or height. In mid-animation it may be a sum: of units, a percentage, and a share of the size that the item
/// would have without one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Side(Vec3);

impl Side {
    pub(super) const AUTO: Self = Self(Vec3::Z);

    fn of(length: Option<Length>) -> Self {
        match length {
            Some(Length::Units(units)) => Self(Vec3::X * units),
            Some(Length::Percent(percent)) => Self(Vec3::Y * percent),
            None => Self::AUTO,
        }
    }

    pub(super) fn length(self) -> Option<Length> {
        match self.0.to_array() {
            [units, 0.0, 0.0] => Some(Length::Units(units.max(0.0))),
            [0.0, percent, 0.0] => Some(Length::Percent(percent.max(0.0))),
            _ => None,
        }
    }

    pub(super) fn is_blend(self) -> bool {
        self != Self::AUTO && self.length().is_none()
    }

    pub(super) fn resolve(self, parent: f32, own: f32) -> f32 {
        (self.0.x + Length::Percent(self.0.y).resolve(parent) + self.0.z * own).max(0.0)
    }
}

pub(super) fn is_animated(animations: &[Animation]) -> bool {
    animations.iter().any(|animation| SIDES.contains(&animation.property))
}

/// The width and height at `time` of an item that appeared at `start`.
pub(super) fn sides(style: &Style, animations: &[Animation], start: Time, time: Time) -> [Side; 2] {
    let own = [style.width, style.height].map(Side::of);
    if !is_animated(animations) {
        return own;
    }
    let motion = motion(style, animations, start);
    [0, 1].map(|axis| motion.value(SIDES[axis], time).map_or(own[axis], |value| Side(value.truncate())))
}

/// The largest width and height that an item's animations name, unless they are over by `time`.
pub(super) fn largest_to_come(style: &Style, animations: &[Animation], setting: Setting, time: Time) -> Option<Vec2> {
    let motion = is_animated(animations).then(|| motion(style, animations, setting.start))?;
    let largest = |axis: usize| {
        let (_, high) = motion.limits(SIDES[axis]);
        high.x.max(Length::Percent(high.y).resolve(setting.parent[axis]))
    };
    (time < motion.end()).then(|| Vec2::new(largest(0), largest(1)))
}

fn motion(style: &Style, animations: &[Animation], start: Time) -> Motion {
    let own = [style.width, style.height].map(Side::of);
    let tracks = animations.iter().filter_map(|animation| {
        let axis = SIDES.iter().position(|&side| side == animation.property)?;
        Some(placement::track(animation, start, |target| match target {
            Target::Number(units) => Vec4::X * units,
            Target::Percent(percent) => Vec4::Y * percent,
            Target::Own | Target::Color(_) => own[axis].0.extend(0.0),
        }))
    });
    Motion::new(Pose::default(), tracks.collect())
}

/// A little more than `side`, and free of its noise. Text that was measured to fit then does, whatever sums have rounded.
pub(super) fn loose(side: f32) -> f32 {
    (side * 64.0 + 0.5).ceil() / 64.0
}

/// What the item is told of its size, and that size.
pub(super) fn measure(
    kind: &dyn ItemKind,
    context: &mut Context<'_>,
    style: &Style,
    setting: Setting,
) -> (Given, Result<Vec2, Unready>) {
    let (parent, scene) = (setting.parent, &*context.scene);
    let slot = &scene.slots[context.id];
    let sides = sides(style, &slot.animations, setting.start, scene.paced);
    let has_failed = slot.member.as_ref().is_some_and(|member| member.has_failed());
    if is_animated(&slot.animations) {
        let (change, now) = (motion(style, &slot.animations, setting.start).next_change(scene.paced), scene.moment.now);
        let wake = if change.start > scene.paced { change.start } else { change.end.min(now + FRAME) };
        context.wake_at(if wake > now { wake } else { now + FRAME });
    }
    if let Some(place) = setting.place {
        let given = Given { width: Some(loose(place.size.x)), height: Some(loose(place.size.y)), parent };
        return (given, if has_failed { Err(Unready::Failed) } else { Ok(place.size) });
    }
    let side = |axis: usize| sides[axis].length().map(|length| length.resolve(parent[axis]));
    let mut given = Given { width: side(0), height: side(1), parent };
    let mut size = measure_alone(kind, context, style, setting.start, &mut given);
    if let (true, Ok(own)) = (sides.iter().any(|side| side.is_blend()), size) {
        let side = |axis: usize| (sides[axis] != Side::AUTO).then(|| sides[axis].resolve(parent[axis], own[axis]));
        given = Given { width: side(0), height: side(1), parent };
        size = measure_alone(kind, context, style, setting.start, &mut given);
    }
    (given, size)
}

/// Outside a layout. A side that a limit or the item's shape decides is added to `given`.
fn measure_alone(
    kind: &dyn ItemKind,
    context: &mut Context<'_>,
    style: &Style,
    start: Time,
    given: &mut Given,
) -> Result<Vec2, Unready> {
    let Some(&Sizing { hugs, min, max, aspect_ratio, .. }) = style.sizing.as_deref() else {
        return kind.measure(context, *given);
    };
    let (parent, hugs) = (given.parent, hugs.map(|hugs| hugs && style.layout.is_some()));
    let limited = |axis: usize, side: f32| {
        let side = max[axis].map_or(side, |max| side.min(max.resolve(parent[axis])));
        min[axis].map_or(side, |min| side.max(min.resolve(parent[axis])))
    };
    let mut sides = [given.width.map(|width| limited(0, width)), given.height.map(|height| limited(1, height))];
    if let Some(ratio) = aspect_ratio {
        let width = sides[0].unwrap_or_else(|| limited(0, sides[1].unwrap_or(parent.y.min(parent.x / ratio)) * ratio));
        sides = [Some(width), Some(sides[1].unwrap_or_else(|| limited(1, width / ratio)))];
    }
    loop {
        [given.width, given.height] = sides;
        let mut size = kind.measure(context, *given)?;
        let known = [0, 1].map(|axis| sides[axis].or((!hugs[axis]).then_some(size[axis])));
        if known.contains(&None) {
            size = context.scene.hugging_size(context.id, start, known, parent.x)?;
        }
        // The width comes first, since the height follows from it.
        match (0..2).find(|&axis| sides[axis].is_none() && limited(axis, size[axis]) != size[axis]) {
            Some(axis) => sides[axis] = Some(limited(axis, size[axis])),
            None => return Ok(size),
        }
    }
}
