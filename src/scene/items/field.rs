use std::fmt;
use std::sync::Arc;

use super::{Rectangle, Text};
use crate::graph::{Ink, Node, Outline, Primitive};
use crate::motion::{Easing, Motion, Pose, Property, StepPosition, Timing, Track};
use crate::scene::{Context, Footprint, Given, ItemKind, Keyboard, Painter, Room, Unready};
use crate::units::{Color, Rect, Time, Vec2};

/// In ems: its size where a side is left open, the room beside its text, and its caret's size.
const USUAL_SIZE: Vec2 = Vec2::new(12.0, 2.0);
const INSET: f32 = 0.5;
const CARET: Vec2 = Vec2::new(0.06, 1.15);
const PLACEHOLDER_OPACITY: f32 = 0.45;
const BLINK: Time = Time::from_millis(1060);

/// A line of text that a visitor types. It shows what it is described with, and only signals the keys.
#[derive(Clone, PartialEq)]
pub struct TextField {
    /// What has been typed, or the dots that stand for it.
    pub text: Text,
    /// Shown faintly while that is empty.
    pub placeholder: Arc<str>,
    /// What lies behind.
    pub ground: Rectangle,
    /// What it is typed with.
    pub keyboard: Keyboard,
}

impl fmt::Debug for TextField {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TextField").field("placeholder", &self.placeholder).finish_non_exhaustive()
    }
}

impl TextField {
    fn em(&self) -> f32 {
        self.text.style.lettering.size
    }
}

impl ItemKind for TextField {
    fn name(&self) -> &'static str {
        "input"
    }

    fn color(&self) -> Color {
        self.ground.color()
    }

    fn radius(&self) -> f32 {
        self.ground.radius
    }

    fn measure(&self, _: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        Ok(given.or(Vec2::new(given.parent.x, USUAL_SIZE.y * self.em())))
    }

    fn content_size(&self, _: &mut Context<'_>, _: [Option<f32>; 2], room: Room) -> Result<Option<Vec2>, Unready> {
        Ok(Some(self.em() * if room == Room::Least { Vec2::splat(USUAL_SIZE.y) } else { USUAL_SIZE }))
    }

    fn footprint(&self) -> Footprint {
        Footprint::Endless
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (Text { text, style, color, .. }, size, em) = (&self.text, painter.size(), self.em());
        // A plain space at the end of a line would take no room, and leave the caret where it was.
        let words = if text.is_empty() { self.placeholder.clone() } else { text.replace(' ', "\u{a0}").into() };
        let set = painter.text(&words, style, [None, None], 1.0)?;
        self.ground.paint(painter)?;

        // The end that is being typed at stays in view.
        let (inset, typed) = (INSET * em, if text.is_empty() { 0.0 } else { set.size.x });
        let excess = (typed + 2.0 * inset - size.x).max(0.0);
        let (left, caret) = match set.is_right_to_left {
            true => (size.x - inset - set.size.x + excess, size.x - inset - typed + excess),
            false => (inset - excess, inset + typed - excess),
        };
        let opacity = if text.is_empty() { PLACEHOLDER_OPACITY } else { 1.0 };
        let motion = Pose { color: color.premultiplied(), opacity, ..Pose::default() }.into();
        let primitives = set.primitives(painter.snap_point(Vec2::new(left, (size.y - set.size.y) / 2.0)));
        let mut parts =
            vec![painter.part(0, Node { motion, primitives, volatile: true, ..Node::default() }, Vec::new())];
        if painter.has_focus() {
            let ring = Primitive::band(
                painter.outline(),
                CARET.x * em,
                Ink::Fixed(Color(glam::Vec4::from(color.0).with_w(0.5).to_array())),
            );
            painter.draw(self.ground.border.is_none().then_some(ring));
            let timing = Timing { start: painter.moment().now, ..Timing::forever(BLINK) };
            let blink = Track::between(Property::Opacity, 1.0, 0.0, Easing::Steps(2, StepPosition::None), timing);
            let rect = Rect::new(
                Vec2::new(caret, (size.y - CARET.y * em) / 2.0),
                (CARET * em).max(Vec2::splat(painter.scale().recip())),
            );
            let primitives = vec![Primitive::fill(Outline::new(painter.snap(rect), 0.0), Ink::Fixed(*color))];
            let motion = Motion::new(Pose::default(), vec![blink]);
            parts.push(painter.part(1, Node { motion, primitives, ..Node::default() }, Vec::new()));
        }
        let room = Rect { min: Vec2::X * inset / 2.0, max: size - Vec2::X * inset / 2.0 };
        let clip = Some(Outline::new(room, 0.0)).filter(|_| !room.is_empty());
        let all = painter.part(2, Node { clip, snaps: true, ..Node::default() }, parts);
        painter.attach(all);
        Ok(())
    }

    fn is_control(&self) -> bool {
        true
    }

    fn keyboard(&self) -> Option<&Keyboard> {
        Some(&self.keyboard)
    }
}
