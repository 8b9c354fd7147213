use glam::BVec2;

use crate::graph::{Ink, Node, Outline, Primitive};
use crate::motion::{Coast, Knob, Lever, Motion, Pose, Property};
use crate::scene::{Context, Detail, Footprint, Given, Grip, ItemKind, Painter, Room, Touch, Trigger, Unready};
use crate::units::{Color, Rect, Time, Vec2};

/// In design units, where a side is left open.
const USUAL_SIZE: Vec2 = Vec2::new(400.0, 64.0);
/// In heights of the item: the thumb's width and the track's.
const THUMB: f32 = 0.75;
const TRACK: f32 = 0.2;
/// For this long after a finger has left, descriptions may still hold the values that it passed on its way.
const ECHO: Time = Time::from_millis(300);

/// A number that a finger sets. Each new one is signalled as a [`Trigger::Change`].
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    /// Where it stands while no finger is on it.
    pub value: f64,
    /// The values at its left and right ends, which differ.
    pub ends: [f64; 2],
    /// It takes only whole multiples of this from its left end.
    pub step: Option<f64>,
    /// Of the thumb, and the track to its left.
    pub color: Color,
    /// Of the rest of the track.
    pub track_color: Color,
}

#[derive(Default)]
struct Thumb {
    /// The value that it shows.
    knob: Knob,
    /// The stretch of the item along which its centre runs.
    run: [f32; 2],
    /// It ignores its description until then.
    held_until: Time,
}

impl Slider {
    fn value_at(&self, share: f32) -> f64 {
        let [from, to] = self.ends;
        let offset = (to - from) * f64::from(share.clamp(0.0, 1.0));
        let offset = self.step.map_or(offset, |step| {
            (offset.abs() / step).round().min(((to - from).abs() / step + 1e-9).floor()) * step.copysign(offset)
        });
        // So that three steps of 0.1 print as 0.3.
        let digits = 10_f64.powi(6 - self.step.unwrap_or((to - from).abs() * 100.0).log10().floor() as i32);
        (((from + offset) * digits).round() / digits).clamp(from.min(to), from.max(to))
    }
}

impl ItemKind for Slider {
    fn name(&self) -> &'static str {
        "slider"
    }

    fn measure(&self, _: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        Ok(given.or(USUAL_SIZE.with_x(given.parent.x)))
    }

    fn content_size(&self, _: &mut Context<'_>, _: [Option<f32>; 2], room: Room) -> Result<Option<Vec2>, Unready> {
        Ok(Some(if room == Room::Least { Vec2::splat(USUAL_SIZE.y) } else { USUAL_SIZE }))
    }

    fn footprint(&self) -> Footprint {
        Footprint::Endless
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (state, size) = (painter.state::<Thumb>(), painter.size());
        let (thumb, radius) = (&mut *state.borrow_mut(), THUMB * size.min_element() / 2.0);
        thumb.run = [radius, size.x - radius];
        match thumb.held_until {
            until if painter.moment().now < until => painter.wake_at(until),
            _ => painter.turn(&thumb.knob, Coast::still(self.value)),
        }
        let (centre, travel, half) = (Vec2::new(radius, size.y / 2.0), size.x - 2.0 * radius, radius * TRACK / THUMB);
        let bar = |from: f32, to: f32| {
            painter.snap(Rect { min: centre + Vec2::new(from, -half), max: centre + Vec2::new(to, half) })
        };
        let fill = |rect, radius, color| Primitive::fill(Outline::new(rect, radius), Ink::Fixed(color));
        let (track, cap, behind) = (bar(-half, travel + half), bar(-half, half), bar(-travel, 0.0));
        let clip = Some(Outline::new(Rect { min: Vec2::new(behind.max.x, 0.0), max: size }, 0.0));
        painter.draw([fill(track, half, self.track_color), fill(cap, half, self.color)]);

        let gain = travel / (self.ends[1] - self.ends[0]) as f32;
        let lever =
            Lever { property: Property::X, knob: thumb.knob.clone(), origin: self.ends[0], gain, range: [0.0, travel] };
        let motion = Motion::steered(Pose::default(), vec![lever]);
        let moved = |primitive| Node { motion: motion.clone(), primitives: vec![primitive], ..Node::default() };
        let behind = painter.part(0, moved(fill(behind, 0.0, self.color)), Vec::new());
        let behind = painter.part(1, Node { clip, snaps: true, ..Node::default() }, vec![behind]);
        let thumb =
            painter.part(2, moved(fill(Rect::new(centre, Vec2::ZERO).grown(radius), radius, self.color)), Vec::new());
        [behind, thumb].into_iter().for_each(|part| painter.attach(part));
        Ok(())
    }

    fn is_control(&self) -> bool {
        true
    }

    fn grip(&self, _: &mut Context<'_>) -> Grip {
        Grip { drags: BVec2::new(true, false), taps: true, ..Grip::default() }
    }

    fn touch(&self, context: &mut Context<'_>, touch: Touch) -> bool {
        let state = context.state::<Thumb>();
        let thumb = &mut *state.borrow_mut();
        let (Touch::Land(at) | Touch::Drag(at, _)) = touch else {
            thumb.held_until = context.moment().now + ECHO;
            return true;
        };
        let value = self.value_at((at.x - thumb.run[0]) / (thumb.run[1] - thumb.run[0]).max(1.0));
        thumb.held_until = Time::NEVER;
        if value != thumb.knob.coast().target() || matches!(touch, Touch::Land(_)) {
            context.turn(&thumb.knob, Coast::still(value));
            context.fire(Trigger::Change, Detail::Value(value));
        }
        false
    }
}
