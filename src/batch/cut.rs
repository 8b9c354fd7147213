//! Cuts triangles to a rectangle, so that a clip on still content is vertex data and breaks no batch.

use smallvec::SmallVec;

use super::triangles::{Triangles, Vertex};
use crate::units::Rect;

/// A triangle cut by four lines has at most seven corners.
type Polygon = SmallVec<[Vertex; 7]>;

pub(super) fn cut(triangles: &mut Triangles, rect: Rect) {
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
            if rect.contains(Rect::around(corners.map(|corner| corner.position))) {
                let mut keep = |index: usize| *kept[index].get_or_insert_with(|| push(whole[index]));
                indices.extend(triangle.map(|index| keep(usize::from(index))));
            } else {
                let fan: SmallVec<[u16; 7]> = inside(corners, rect).into_iter().map(push).collect();
                indices.extend(fan.array_windows().skip(1).flat_map(|&[from, to]| [fan[0], from, to]));
            }
        }
    }
}

fn inside(corners: [Vertex; 3], rect: Rect) -> Polygon {
    let sides = [(0, rect.min.x, 1.0), (0, rect.max.x, -1.0), (1, rect.min.y, 1.0), (1, rect.max.y, -1.0)];
    sides.into_iter().fold(corners.into_iter().collect(), |polygon: Polygon, (axis, line, sign)| {
        let depth = |vertex: &Vertex| (vertex.position[axis] - line) * sign;
        let mut result = Polygon::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if depth(from) >= 0.0 {
                result.push(*from);
            }
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                // Always from the inside out, so that two triangles cut their shared edge at one point.
                let (inner, outer) = if depth(from) >= 0.0 { (from, to) } else { (to, from) };
                let mut crossing = inner.lerp(*outer, depth(inner) / (depth(inner) - depth(outer)));
                crossing.position[axis] = line;
                result.push(crossing);
            }
        }
        result
    })
}
