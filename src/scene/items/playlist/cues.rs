//! Puts a playlist's entries, or a list's pages, into the graph, each inside the nodes that bring it in and take it out.

use super::crossfade::Crossfade;
use super::{Effect, Transition};
use crate::graph::{Node, NodeId, Outline, Window};
use crate::motion::{Motion, Pose, Property, Timing, Track};
use crate::scene::Painter;
use crate::units::{Rect, Time, Vec2};

/// The larger of the two scales of a zoom.
const ZOOM: f32 = 1.5;

/// An entry, and when and how it appears.
#[derive(Clone, Copy)]
pub(in crate::scene) struct Cue {
    /// Names its nodes from one painting to the next. Bits 56 to 59 are clear.
    pub(in crate::scene) key: u64,
    pub(in crate::scene) node: NodeId,
    pub(in crate::scene) start: Time,
    pub(in crate::scene) transition: Transition,
}

/// A cue, with how it is drawn.
struct Change {
    cue: Cue,
    /// None unless it fades in.
    crossfade: Option<Crossfade>,
}

/// Paints `cues`, of which the first is on screen. With `clips`, nothing leaves the painter's box.
pub(in crate::scene) fn paint(painter: &mut Painter<'_>, cues: &[Cue], clips: bool) {
    let Some(&first) = cues.first() else { return };
    let frame = painter.snap(Rect::sized(painter.size()));
    let seen = if clips { frame } else { painter.seen() };
    let changes = cues.array_windows().map(|&[outgoing, cue]| {
        let exposed = match cue.transition.effect {
            Effect::Fade if cue.transition.length == Time::ZERO => None,
            Effect::Fade => Some(painter.graph().extent(outgoing.node).intersection(seen)),
            Effect::ZoomIn | Effect::ZoomOut => Some(frame),
            Effect::Slide(_) | Effect::Push(_) | Effect::Wipe(_) => None,
        };
        Change { cue, crossfade: exposed.map(|exposed| Crossfade::new(painter, exposed, cue.node)) }
    });
    let changes: Vec<_> = [Change { cue: first, crossfade: None }].into_iter().chain(changes).collect();
    let parts = changes.iter().enumerate().map(|(index, change)| {
        let nodes = change.nodes(index == 0, changes.get(index + 1), frame).into_iter().zip(0_u64..);
        nodes
            .fold(change.cue.node, |inner, (node, depth)| painter.part(change.cue.key | depth << 56, node, vec![inner]))
    });
    let parts = parts.collect();
    let all = painter.part(u64::MAX, Node { layer: changes.iter().any(Change::is_summed), ..Node::default() }, parts);
    let clip = clips.then(|| Outline::new(frame, 0.0));
    let clipped = painter.part(u64::MAX - 1, Node { clip, snaps: true, ..Node::default() }, vec![all]);
    painter.attach(clipped);
}

impl Change {
    /// The nodes around its entry, from the inside out.
    fn nodes(&self, is_first: bool, next: Option<&Self>, frame: Rect) -> Vec<Node> {
        let holds_at = next.filter(|next| next.cue.transition.length > Time::ZERO).map(|next| next.cue.start);
        let mut nodes = vec![Node { holds_at, ..Node::default() }];
        if let Some(Crossfade::Cover(padding)) = &self.crossfade {
            nodes.push(Node { primitives: padding.clone(), ..Node::default() });
        }
        nodes.extend(if is_first { Vec::new() } else { self.entrance(frame) });
        nodes.extend(next.map(|next| next.exit_before(frame)).unwrap_or_default());
        let fade_in = self.crossfade.as_ref().map(|_| self.track(Property::Opacity, 0.0, 1.0));
        let fade_out = next.filter(|next| next.is_summed()).map(|next| next.track(Property::Opacity, 1.0, 0.0));
        let tracks: Vec<Track> = fade_in.into_iter().chain(fade_out).collect();
        let start = if is_first { Window::ALWAYS.start } else { self.cue.start };
        nodes.push(Node {
            window: Window { start, end: next.map_or(Time::NEVER, |next| next.cue.start + next.cue.transition.length) },
            layer: !tracks.is_empty(),
            additive: self.is_summed(),
            motion: Motion::new(Pose::default(), tracks),
            ..Node::default()
        });
        nodes
    }

    fn is_summed(&self) -> bool {
        matches!(self.crossfade, Some(Crossfade::Sum))
    }

    /// What moves its own entry in.
    fn entrance(&self, frame: Rect) -> Vec<Node> {
        match self.cue.transition.effect {
            Effect::Slide(way) | Effect::Push(way) => vec![self.carriage(frame, -way, Vec2::ZERO)],
            Effect::Wipe(way) => self.shutter(frame, -way, Vec2::ZERO),
            Effect::ZoomOut => vec![self.zoom(frame, ZOOM, 1.0)],
            Effect::Fade | Effect::ZoomIn => Vec::new(),
        }
    }

    /// What moves the entry before it out.
    fn exit_before(&self, frame: Rect) -> Vec<Node> {
        match self.cue.transition.effect {
            Effect::Push(way) => vec![self.carriage(frame, Vec2::ZERO, way)],
            // Were it merely covered, it would show through the clear parts of the new entry, and then pop.
            Effect::Slide(way) | Effect::Wipe(way) => self.shutter(frame, Vec2::ZERO, way),
            Effect::ZoomIn => vec![self.zoom(frame, 1.0, ZOOM)],
            Effect::Fade | Effect::ZoomOut => Vec::new(),
        }
    }

    /// Moves a frame with what is in it. The ends are in widths and heights of the frame.
    fn carriage(&self, frame: Rect, from: Vec2, to: Vec2) -> Node {
        let (from, to) = (from * frame.size(), to * frame.size());
        let tracks = [(Property::X, from.x, to.x), (Property::Y, from.y, to.y)].into_iter();
        let tracks =
            tracks.filter(|(_, from, to)| from != to).map(|(property, from, to)| self.track(property, from, to));
        let motion = Motion::new(Pose::default(), tracks.collect());
        Node { motion, clip: Some(Outline::new(frame, 0.0)), snaps: true, ..Node::default() }
    }

    /// Moves a frame, and not what is in it.
    fn shutter(&self, frame: Rect, from: Vec2, to: Vec2) -> Vec<Node> {
        vec![Node { clip: None, ..self.carriage(frame, -from, -to) }, self.carriage(frame, from, to)]
    }

    fn zoom(&self, frame: Rect, from: f32, to: f32) -> Node {
        let motion = Motion::new(Pose::default(), vec![self.track(Property::Scale, from, to)]);
        Node { motion, pivot: frame.center(), ..Node::default() }
    }

    fn track(&self, property: Property, from: f32, to: f32) -> Track {
        let Transition { length, easing, .. } = self.cue.transition;
        Track::between(property, from, to, easing, Timing { start: self.cue.start, ..Timing::once(length) })
    }
}
