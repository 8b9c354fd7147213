//! Measures, places and paints one item.

use super::glide::Course;
use super::layout::{self, Place};
use super::placement::{self, Frame};
use super::update::Setting;
use super::{Context, ItemKind, Painter, Pressed, Style, Unready, sizing};
use crate::graph::{Node, Outline};
use crate::motion::{Motion, Pose, Property};
use crate::units::{Color, Rect, Time, Vec2};

/// An item whose size has stood still for this long is no longer resizing.
const SETTLING_TIME: Time = Time::from_millis(200);
/// What grows from nothing is made this large at once.
const LEAST_PIXELS: f32 = 256.0;

pub(super) fn item<'a>(
    kind: &dyn ItemKind,
    mut context: Context<'a>,
    setting: Setting,
) -> (Painter<'a>, Result<(), Unready>) {
    let (style, parent) = (context.scene.slots[context.id].style.clone(), setting.parent);
    let (given, measured) = sizing::measure(kind, &mut context, &style, setting);
    let target = measured.unwrap_or(setting.place.map_or(given.or(parent), |place| place.size));
    let place = setting.place.unwrap_or(Place {
        origin: (parent - target) * style.anchor.unwrap_or_default().0,
        size: target,
        definite: [true, given.height.is_some() || style.sizing.as_ref().is_none_or(|sizing| !sizing.hugs[1])],
        parent_width: parent.x,
    });
    let own = Pose { color: kind.color().premultiplied(), parameter: kind.parameter(), ..Pose::default() };
    let animations = &context.scene.slots[context.id].animations;
    let off_grid = placement::is_off_grid(&style, animations, setting.place.is_some());
    let frame = Frame { parent, origin: place.origin, start: setting.start };
    let (mut motion, mut size) = (placement::motion(&style, animations, own, frame), target);
    if measured.is_ok() {
        follow_changes(&mut context, &style, setting, &mut motion, &mut size);
    }
    if let Some(interaction) = style.interaction.as_ref().filter(|_| context.scene.is_pressed(context.id)) {
        motion = pressed(&motion, interaction.pressed);
    }
    let resizing_up_to = context.scene.slots[context.id].resizing_up_to;

    let outline = Outline::new(Rect::sized(size), kind.radius());
    let node =
        Node { motion, pivot: size / 2.0, clip: style.clip.then_some(outline), layer: style.layer, ..Node::default() };
    let inside = setting.inside(&node, size, context.scale, off_grid);
    let (parts, attached) = (Vec::new(), Vec::new());
    let mut painter = Painter { context, given, outline, resizing_up_to, inside, node, parts, attached };
    if setting.place.is_some() || style.layout.is_some() {
        painter.keep_to_grid();
    }
    let outcome = measured.and_then(|_| {
        style.shadows.iter().rev().for_each(|shadow| shadow.paint(&mut painter));
        kind.paint(&mut painter)
    });
    let arranged = style.layout.as_ref().map_or(Ok(()), |own| layout::arrange(&mut painter, own, place));
    (painter, arranged.and(outcome))
}

/// Its text and pictures stay as they were made, so that this waits for nothing.
fn pressed(motion: &Motion, Pressed { opacity, scale, color }: Pressed) -> Motion {
    let motion = motion.map(Property::Opacity, |own| own * opacity).map(Property::Scale, |own| own * scale);
    motion.map(Property::Color, |own| color.map_or(own, Color::premultiplied))
}

/// Lets the item glide to `motion` and `size`, if it is to, and notes whether its size changes frame by frame.
fn follow_changes(context: &mut Context<'_>, style: &Style, setting: Setting, motion: &mut Motion, size: &mut Vec2) {
    let (now, paced, slots) = (context.scene.moment.now, context.scene.paced, &mut context.scene.slots);
    let parent = slots[context.id].parent.map(|parent| &slots[parent]);
    let is_carried = sizing::is_animated(&slots[context.id].animations)
        || parent.is_some_and(|parent| match (setting.place, &parent.member) {
            (Some(_), Some(member)) => member.carried_at == paced,
            _ => parent.resized_at == paced,
        });
    let (slot, target, mut wake) = (&mut slots[context.id], *size, Time::NEVER);
    match style.glide {
        Some(glide) => {
            let course = slot.course.get_or_insert_with(|| Box::new(Course::new(motion, target, now)));
            course.steer(glide, motion, target, is_carried, now);
            wake = course.apply(motion, size, now);
        }
        None => slot.course = None,
    }
    if slot.inside.is_some_and(|inside| inside.parent != *size) && (is_carried || *size != target) {
        slot.resized_at = paced;
        slot.member.iter_mut().filter(|_| is_carried).for_each(|member| member.carried_at = paced);
    }
    let settled = Some(slot.resized_at + SETTLING_TIME).filter(|&settled| now < settled && settled != Time::NEVER);
    let foreseen = sizing::largest_to_come(style, &slot.animations, setting, paced);
    slot.resizing_up_to = (settled.is_some() || foreseen.is_some() || *size != target).then(|| {
        let least = Vec2::splat(LEAST_PIXELS / context.scale).max(foreseen.unwrap_or_default());
        let (known, needed) = (slot.resizing_up_to.map(|known| known.max(least)), target.max(*size));
        known.map_or(least.max(needed), |known| Vec2::select(needed.cmpgt(known + 1.0), 2.0 * needed, known))
    });
    context.wake_at(settled.map_or(wake, |settled| settled.min(wake)));
}
