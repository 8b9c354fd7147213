//! Finds the layers that need no texture.

use super::flatten::SLACK;
use super::survey::Survey;
use crate::graph::{Graph, NodeId, Primitive, Shape};
use crate::units::Rect;

/// Whether drawing the subtree as a layer could differ from drawing it piece by piece.
pub(super) fn overlaps_itself(graph: &Graph, survey: &Survey, id: NodeId) -> bool {
    const MOST_COMPARED: usize = 16;
    if survey.facts(id).primitives > MOST_COMPARED {
        return true;
    }
    let own = &graph.node(id).primitives;
    let children = graph.children(id).map(|child| survey.facts(child).extent);
    let folds = |primitive: &Primitive| match primitive.shape() {
        Shape::Fill { .. } => false,
        Shape::Quads(quads) => any_overlap(quads.iter().map(|quad| quad.rect)),
        Shape::Mesh(_) => true,
    };
    any_overlap(own.iter().map(Primitive::bounds).chain(children))
        || own.iter().any(folds)
        || graph.children(id).any(|child| overlaps_itself(graph, survey, child))
}

fn any_overlap(parts: impl Iterator<Item = Rect>) -> bool {
    let parts: Vec<Rect> = parts.collect();
    parts.iter().enumerate().any(|(index, part)| parts[..index].iter().any(|other| part.grown(-SLACK).overlaps(*other)))
}
