//! Cuts triangles to a rectangle, so that a clip on still content is vertex data and breaks no batch, or to the
//! cell of one tile of a picture.

use smallvec::SmallVec;

use super::triangles::{Triangles, Vertex};
use crate::graph::Cell;
use crate::units::{Rect, Transform};

/// A triangle cut by four lines has at most seven corners.
type Polygon = SmallVec<[Vertex; 7]>;

pub(super) fn cut(triangles: &mut Triangles, rect: Rect) {
    let holds = |corners: [Vertex; 3]| rect.contains(Rect::around(corners.map(|corner| corner.position)));
    replace(triangles, |corners| (!holds(corners)).then(|| inside(corners, rect)));
}

/// Neighbours make the same cuts in the same order up to their common border, so they meet at the very same points.
pub(super) fn cut_to_cell(triangles: &mut Triangles, cell: &Cell, placement: Transform) {
    let to_node = placement.inverse();
    let cuts = (0..2).flat_map(|axis| {
        let borders = cell.borders[axis].iter().take(cell.place[axis] + 1).enumerate();
        borders.map(move |(index, &line)| (axis, line, index < cell.place[axis]))
    });
    replace(triangles, |corners| {
        let piece = cuts.clone().fold(corners.into_iter().collect(), |polygon, (axis, line, beyond)| {
            halve(&polygon, |vertex| to_node.point(vertex.position)[axis] - line, beyond, |_| {})
        });
        // A triangle that is left whole goes on sharing its vertices.
        piece.iter().map(|vertex| vertex.position).ne(corners.map(|corner| corner.position)).then_some(piece)
    });
}

/// Puts a polygon in the place of each triangle for which `piece` gives one.
fn replace(triangles: &mut Triangles, piece: impl Fn([Vertex; 3]) -> Option<Polygon>) {
    let Triangles { vertices, opaque, blended, .. } = triangles;
    let whole = std::mem::take(vertices);
    let mut kept: Vec<Option<u16>> = vec![None; whole.len()];
    for indices in [opaque, blended] {
        for &triangle in std::mem::take(indices).as_chunks::<3>().0 {
            let corners = triangle.map(|index| whole[usize::from(index)]);
            let mut push = |vertex| {
                vertices.push(vertex);
                (vertices.len() - 1) as u16
            };
            if let Some(polygon) = piece(corners) {
                let fan: SmallVec<[u16; 7]> = polygon.into_iter().map(push).collect();
                indices.extend(fan.array_windows().skip(1).flat_map(|&[from, to]| [fan[0], from, to]));
            } else {
                let mut keep = |index: usize| *kept[index].get_or_insert_with(|| push(whole[index]));
                indices.extend(triangle.map(|index| keep(usize::from(index))));
            }
        }
    }
}

fn inside(corners: [Vertex; 3], rect: Rect) -> Polygon {
    let sides = [(0, rect.min.x, 1.0), (0, rect.max.x, -1.0), (1, rect.min.y, 1.0), (1, rect.max.y, -1.0)];
    sides.into_iter().fold(corners.into_iter().collect(), |polygon: Polygon, (axis, line, sign)| {
        halve(&polygon, |vertex| (vertex.position[axis] - line) * sign, true, |crossing| crossing.position[axis] = line)
    })
}

/// The part of `polygon` in which `depth` is negative, or with `deep` the rest.
fn halve(polygon: &Polygon, depth: impl Fn(&Vertex) -> f32, deep: bool, settle: impl Fn(&mut Vertex)) -> Polygon {
    let mut result = Polygon::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if (depth(from) >= 0.0) == deep {
            result.push(*from);
        }
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            // Always from the deep end, so that two polygons cut their shared edge at one point.
            let (inner, outer) = if depth(from) >= 0.0 { (from, to) } else { (to, from) };
            let mut crossing = inner.lerp(*outer, depth(inner) / (depth(inner) - depth(outer)));
            settle(&mut crossing);
            result.push(crossing);
        }
    }
    result
}
