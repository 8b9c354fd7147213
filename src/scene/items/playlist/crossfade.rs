//! Chooses the cheapest way to a cross-fade that neither dips nor pops.

use crate::graph::{Ink, NodeId, Outline, Primitive};
use crate::scene::Painter;
use crate::units::{Rect, Vec2};

/// Both give exactly the mix of the pictures before and after.
pub(super) enum Crossfade {
    /// The new entry fades in over the old, which it hides wholly once this padding of the backdrop's colour is added.
    Cover(Vec<Primitive>),
    /// One fades out as the other fades in, and their sum is drawn.
    Sum,
}

impl Crossfade {
    /// From an entry that stays within `exposed` to the one in the node `incoming`.
    pub(super) fn new(painter: &Painter<'_>, exposed: Rect, incoming: NodeId) -> Self {
        let (graph, pixel) = (painter.graph(), painter.scale().recip());
        let cover = graph.cover(incoming);
        let holds = |rect| cover.grown(pixel / 100.0).contains(rect);
        let padded = painter.snap(exposed.grown(pixel));
        let (color, padding) = match painter.backdrop() {
            _ if painter.is_faded() => return Self::Sum,
            _ if exposed.is_empty() || holds(exposed) => return Self::Cover(Vec::new()),
            None => return Self::Sum,
            // Bars that nothing overlaps need no layer.
            Some(color) if !cover.is_empty() && holds(graph.extent(incoming)) => {
                (color, around(cover, padded.union(cover)).to_vec())
            }
            Some(color) => (color, vec![padded]),
        };
        let padding = padding.into_iter().filter(|rect| !rect.is_empty());
        Self::Cover(padding.map(|rect| Primitive::fill(Outline::new(rect, 0.0), Ink::Fixed(color))).collect())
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
