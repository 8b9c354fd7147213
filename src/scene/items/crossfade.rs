//! Joins a playlist's entries by cuts and cross-fades that neither dip nor pop.

use crate::graph::{Ink, Node, NodeId, Outline, Primitive, Window};
use crate::motion::{Easing, Motion, Pose, Property, Timing, Track};
use crate::scene::Painter;
use crate::units::{Rect, Time, Vec2};

/// An entry, and when it appears.
pub(in crate::scene) struct Cue {
    /// Names its node from one painting to the next.
    pub(in crate::scene) key: u64,
    pub(in crate::scene) node: NodeId,
    pub(in crate::scene) start: Time,
    pub(in crate::scene) fade: Time,
}

impl Cue {
    fn track(&self, from: f32, to: f32) -> Track {
        Track::between(
            Property::Opacity,
            from,
            to,
            Easing::Linear,
            Timing { start: self.start, ..Timing::once(self.fade) },
        )
    }
}

/// How an entry replaces the one before. Both fades give the same picture; the first needs no texture.
enum Change {
    Cut,
    /// It fades in over the other, which it hides wholly once these bars of the backdrop's colour are added.
    Cover(Vec<Primitive>),
    /// One fades out as the other fades in, and their sum is drawn.
    Sum,
}

/// Paints `cues`, of which the first is on screen.
pub(in crate::scene) fn paint(painter: &mut Painter<'_>, cues: &[Cue]) {
    let changes = cues.array_windows().map(|[outgoing, incoming]| change(painter, outgoing, incoming));
    let changes: Vec<Change> = [Change::Cut].into_iter().chain(changes).collect();
    let mut parts = Vec::new();
    for (index, (cue, change)) in cues.iter().zip(&changes).enumerate() {
        let next = cues.get(index + 1);
        let fade_in = (!matches!(change, Change::Cut)).then(|| cue.track(0.0, 1.0));
        let fade_out = next.filter(|_| matches!(changes[index + 1], Change::Sum)).map(|next| next.track(1.0, 0.0));
        let tracks: Vec<Track> = fade_in.into_iter().chain(fade_out).collect();
        let start = if index == 0 { Window::ALWAYS.start } else { cue.start };
        let node = Node {
            window: Window { start, end: next.map_or(Time::NEVER, |next| next.start + next.fade) },
            layer: !tracks.is_empty(),
            additive: matches!(change, Change::Sum),
            motion: Motion::new(Pose::default(), tracks),
            primitives: if let Change::Cover(bars) = change { bars.clone() } else { Vec::new() },
            ..Node::default()
        };
        parts.push(painter.part(cue.key, node, vec![cue.node]));
    }
    let layer = changes.iter().any(|change| matches!(change, Change::Sum));
    let all = painter.part(u64::MAX, Node { layer, ..Node::default() }, parts);
    painter.attach(all);
}

fn change(painter: &Painter<'_>, outgoing: &Cue, incoming: &Cue) -> Change {
    if incoming.fade == Time::ZERO {
        return Change::Cut;
    }
    let (graph, pixel) = (painter.graph(), painter.scale().recip());
    let exposed = graph.extent(outgoing.node).intersection(painter.seen());
    let cover = graph.cover(incoming.node);
    let holds = |rect| cover.grown(pixel / 100.0).contains(rect);
    match painter.backdrop() {
        _ if painter.is_faded() => Change::Sum,
        _ if holds(exposed) => Change::Cover(Vec::new()),
        Some(color) if holds(graph.extent(incoming.node)) => {
            let bars = around(cover, painter.snap(exposed.grown(pixel)).union(cover))
                .into_iter()
                .filter(|bar| !bar.is_empty());
            Change::Cover(bars.map(|bar| Primitive::fill(Outline::new(bar, 0.0), Ink::Fixed(color))).collect())
        }
        _ => Change::Sum,
    }
}

/// What is left of `outer` without `inner`: above, below, left and right.
fn around(inner: Rect, outer: Rect) -> [Rect; 4] {
    [
        Rect { min: outer.min, max: outer.max.with_y(inner.min.y) },
        Rect { min: outer.min.with_y(inner.max.y), max: outer.max },
        Rect { min: Vec2::new(outer.min.x, inner.min.y), max: Vec2::new(inner.min.x, inner.max.y) },
        Rect { min: Vec2::new(inner.max.x, inner.min.y), max: Vec2::new(outer.max.x, inner.max.y) },
    ]
}
