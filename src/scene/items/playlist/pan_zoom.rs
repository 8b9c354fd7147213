//! A picture that drifts and zooms slowly behind the frame that it would have filled at rest.

use std::f32::consts::TAU;

use super::shuffle::{number_for, stir};
use crate::graph::{Node, Outline};
use crate::motion::{Easing, Keyframe, Motion, Pose, Property, Timing, Track};
use crate::scene::items::Image;
use crate::scene::{Animation, Context, Footprint, Given, Item, ItemId, ItemKind, Painter, Room, Target, Unready};
use crate::units::{Rect, Time, Transform, Vec2};

#[derive(Debug, PartialEq)]
pub(super) struct PanZoom {
    pub(super) image: Image,
    /// It is enlarged by between half of this fraction and all of it.
    pub(super) depth: f32,
    /// How long it is in view.
    pub(super) length: Time,
}

impl PanZoom {
    /// It turns back at the end, so it does not stop if the next entry is late. And as a scale that never rests, it
    /// is sharp at its largest.
    fn timing(&self) -> Timing {
        Timing { alternate: true, ..Timing::forever(self.length) }
    }

    fn zooming(&self, scales: [f32; 2]) -> Item {
        let keyframe = |at, scale| Keyframe { at, value: Target::Number(scale), easing: Easing::Linear };
        let keyframes = vec![keyframe(0.0, scales[0]), keyframe(1.0, scales[1])];
        let animations = vec![Animation { property: Property::Scale, keyframes, timing: self.timing() }];
        Item { animations, ..Item::new(Image { radius: 0.0, ..self.image.clone() }) }
    }
}

impl ItemKind for PanZoom {
    fn name(&self) -> &'static str {
        "pan and zoom"
    }

    fn radius(&self) -> f32 {
        self.image.radius
    }

    fn measure(&self, context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        self.image.measure(context, given)
    }

    fn content_size(
        &self,
        context: &mut Context<'_>,
        known: [Option<f32>; 2],
        room: Room,
    ) -> Result<Option<Vec2>, Unready> {
        self.image.content_size(context, known, room)
    }

    fn footprint(&self) -> Footprint {
        self.image.footprint()
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let chance = stir(number_for(&self.image.source.path), self.image.source.page.into());
        let (least, most) = (1.0 + self.depth / 2.0, 1.0 + self.depth);
        let item = self.zooming(if chance & 1 == 0 { [least, most] } else { [most, least] });
        let state = painter.state::<Option<ItemId>>();
        let photo = *state.borrow_mut().get_or_insert_with(|| painter.spawn(item.clone()));
        painter.replace(photo, item);
        let (start, node) = (painter.start(), painter.node_of(photo));
        painter.update(photo, start)?;

        let largest = painter.graph().extent(node);
        if largest.is_empty() {
            return Ok(());
        }
        let frame: Rect = painter.snap(Transform::about(painter.size() / 2.0, 0.0, most.recip()).bounds(largest));
        // Snapping may have moved the frame's edges, and the picture's own are soft.
        let slack = (frame.size() * (least - 1.0) / 2.0 - 2.0 / painter.scale()).max(Vec2::ZERO);
        let heading = Vec2::from_angle(TAU * (chance >> 40) as f32 / (1 << 24) as f32);
        let reach = slack * heading / heading.abs().max_element();
        let timing = Timing { start, ..self.timing() };
        let pan = |property, reach: f32| Track::between(property, -reach, reach, Easing::Linear, timing);
        let motion = Motion::new(Pose::default(), vec![pan(Property::X, reach.x), pan(Property::Y, reach.y)]);
        let panned = painter.part(0, Node { motion, ..Node::default() }, vec![node]);
        let clip = Some(Outline::new(frame, self.image.radius));
        let framed = painter.part(1, Node { clip, snaps: true, ..Node::default() }, vec![panned]);
        painter.attach(framed);
        Ok(())
    }
}
