//! Says which node each part of a plan comes from, for estimates. Playing never needs it.

use super::Batcher;
use super::element::{Element, ElementId};
use super::flatten::flatten;
use super::triangles::{Part, Triangles};
use super::{merge, order, tessellate};
use crate::graph::{Graph, NodeId, Shape};
use crate::units::{Rect, Time, Transform};

/// The triangles that one primitive adds to one batch.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Where it comes from.
    pub node: NodeId,
    /// Its batch in the pass.
    pub batch: usize,
    /// How many vertices it has.
    pub vertices: usize,
    /// Holds it through its own motion, before `placement`.
    pub bounds: Rect,
    /// To the batch's pixels.
    pub placement: Transform,
    /// The part of its bounds that its triangles fill.
    pub density: f32,
    /// It draws only inside these pixels.
    pub cut: Rect,
    /// What it hides, before `placement`.
    pub cover: Rect,
}

impl Batcher {
    /// The pieces of each pass, front to back, of the plan that was last compiled: from `graph`, at `now`.
    pub fn census(&self, graph: &Graph, now: Time) -> Vec<Vec<Piece>> {
        let flat = flatten(graph, &self.survey, &mut self.layers.clone(), self.size, now);
        let mut triangles = Triangles::default();
        let passes = flat.sheets.into_iter().map(|mut sheet| {
            if sheet.target.is_none() {
                order::drop_hidden(&mut sheet.elements, &flat.groups);
            }
            let counts: Vec<_> = sheet.elements.iter().map(|element| self.records[&element.id].vertices).collect();
            let bins = merge::merge(&sheet.elements, |index, part| counts[index][part as usize]);
            let cuts: Vec<_> = sheet.elements.iter_mut().map(|element| element.cut.take()).collect();
            let mut pieces = Vec::new();
            for (batch, bin) in bins.iter().enumerate() {
                for &member in &bin.members {
                    let (element, vertices) = (&sheet.elements[member], counts[member][bin.part as usize]);
                    let cut = cuts[member].unwrap_or(Rect::EVERYTHING);
                    pieces.push((member, Piece { batch, vertices, cut, ..shape(element, bin.part, &mut triangles) }));
                }
            }
            pieces.sort_by_key(|&(member, _)| std::cmp::Reverse(member));
            pieces.into_iter().map(|(_, piece)| piece).collect()
        });
        passes.collect()
    }
}

fn shape(element: &Element<'_>, part: Part, triangles: &mut Triangles) -> Piece {
    let (ElementId::Primitive(node, _) | ElementId::Layer(node) | ElementId::Clip(node)) = element.id;
    let (primitive, rides) = (&element.primitive, element.ride.is_some());
    tessellate::tessellate(element, triangles);
    let corners = triangles.indices(part).as_chunks().0.iter();
    let corners = corners.map(|triangle| triangle.map(|index: u16| triangles.vertices[usize::from(index)].position));
    let whole = primitive.bounds().area() * element.placement.scale().powi(2);
    // A material may put its triangles anywhere in the bounds.
    let area = match primitive.shape() {
        Shape::Mesh(_) => whole,
        _ => corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum(),
    };
    let (bounds, placement, whole) = match rides {
        true => (element.bounds, Transform::IDENTITY, element.bounds.area()),
        false => (primitive.bounds(), element.placement, whole),
    };
    let cover = if part == Part::Opaque && !rides { primitive.cover().intersection(bounds) } else { Rect::EMPTY };
    let density = area / whole.max(f32::MIN_POSITIVE);
    Piece { node, batch: 0, vertices: 0, bounds, placement, density, cut: Rect::EVERYTHING, cover }
}
