//! Turns an element into triangles, in pixels.
//!
//! An edge is antialiased by a strip one pixel wide in which coverage falls from one to none. An edge
//! that stays on the pixel grid needs none.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Vec4};

use super::cut::{cut, cut_to_cell};
use super::element::Element;
use super::flatten::SLACK;
use super::triangles::{Triangles, Vertex};
use crate::graph::{Mapping, Outline, Quad, Shape};
use crate::resource::Sprite;
use crate::units::{Rect, Vec2};

/// How far, in pixels, a round corner's chords may lie from its arc.
const FLATNESS: f32 = 0.05;
const MOST_CHORDS: f32 = 64.0;

/// Replaces `out` with the element's triangles.
pub(super) fn tessellate(element: &Element<'_>, out: &mut Triangles) {
    out.clear();
    match element.primitive.shape() {
        Shape::Fill { outline, band, picture } => Filler::new(element, *outline, picture.as_ref()).fill(*band, out),
        Shape::Quads(quads) => quads.iter().for_each(|each| quad(element, each, out)),
        Shape::Mesh(mesh) => {
            let place = |position| Vertex { position: element.placement.point(position), ..Vertex::FULL };
            out.vertices.extend(mesh.vertices.iter().map(|vertex| place(vertex.position)));
            out.blended.extend(&mesh.indices);
        }
    }
    if let Some(cell) = element.primitive.cell() {
        cut_to_cell(out, cell, element.placement);
    }
    if let Some(rect) = element.cut {
        cut(out, rect);
    }
    if !element.opaque {
        out.blended.append(&mut out.opaque);
    }
}

fn quad(element: &Element<'_>, quad: &Quad, out: &mut Triangles) {
    let (rect, uv) = quad.with_fringe();
    let first = out.next_index();
    let corner = |(corner, uv)| Vertex { position: element.placement.point(corner), uv, ..Vertex::FULL };
    out.vertices.extend(rect.corners().into_iter().zip(uv.corners()).map(corner));
    out.blended.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
}

/// The texture coordinates that show only this picture. A soft edge can reach past the margin of one that is
/// drawn small, into its neighbour in the atlas.
fn sampled(sprite: &Sprite) -> Rect {
    let half_texel = sprite.uv.size() / sprite.size.as_vec2() / 2.0;
    let is_whole = sprite.uv == Rect::sized(Vec2::ONE);
    if is_whole { Rect::EVERYTHING } else { Rect { min: sprite.uv.min - half_texel, max: sprite.uv.max + half_texel } }
}

/// Builds a shape from contours that run parallel to its outline.
struct Filler<'a> {
    element: &'a Element<'a>,
    outline: Outline,
    to_uv: Affine2,
    sampled: Rect,
    /// The size of a pixel in the node's coordinates.
    pixel: f32,
    /// In each corner.
    chords: u16,
    coverage: f32,
}

impl<'a> Filler<'a> {
    fn new(element: &'a Element<'a>, outline: Outline, picture: Option<&Mapping>) -> Self {
        let pixel = element.placement.scale().recip();
        // A shape thinner than a pixel is drawn a pixel wide, and fainter.
        let size = outline.rect.size();
        let missing = (pixel - size).max(Vec2::ZERO) / 2.0;
        let rect = Rect { min: outline.rect.min - missing, max: outline.rect.max + missing };
        // Corners must be round also at its largest.
        let radius = outline.radius / pixel * f32::from(element.freedom.doublings).exp2();
        let chords = if radius < 0.5 { 0.0 } else { (FRAC_PI_2 / (2.0 * (1.0 - FLATNESS / radius).acos())).ceil() };
        Self {
            element,
            // A cell keeps to its picture, however far the shape that it is cut from reaches.
            sampled: picture
                .filter(|_| element.primitive.cell().is_none())
                .map_or(Rect::EVERYTHING, |mapping| sampled(&mapping.sprite)),
            outline: Outline { rect, radius: if chords > 0.0 { outline.radius } else { 0.0 } },
            to_uv: picture.map_or(Affine2::ZERO, |mapping| mapping.sprite.texels_to_uv() * mapping.to_texels),
            pixel,
            chords: chords.min(MOST_CHORDS) as u16,
            coverage: (size / pixel).min(Vec2::ONE).element_product(),
        }
    }

    fn fill(mut self, band: Option<f32>, out: &mut Triangles) {
        let thinnest = self.outline.rect.size().min_element();
        let band = band.and_then(|width| self.drawn_band(width, thinnest));
        out.extent = band.unwrap_or(thinnest) / self.pixel;
        let outer = self.edge(0.0, 1.0, out);
        let points = self.points();
        match band {
            Some(width) => {
                let inner = self.edge(width, -1.0, out);
                (0..points).for_each(|point| strip(&mut out.opaque, outer, inner, point, points));
            }
            None => {
                // Back and forth across the shape: a fan's long slivers would cross more tiles.
                let across =
                    |step: u16| outer + if step % 2 == 1 { step.div_ceil(2) } else { (points - step / 2) % points };
                out.opaque.extend((0..points - 2).flat_map(|step| [step, step + 1, step + 2].map(across)));
            }
        }
        if self.coverage < 1.0 {
            out.blended.append(&mut out.opaque);
        }
    }

    /// The width at which a band is drawn, or None if the shape is drawn solid. Each side of a band and the
    /// hole between them need a pixel for their soft edges. What is drawn too wide is drawn fainter.
    fn drawn_band(&mut self, width: f32, thinnest: f32) -> Option<f32> {
        if thinnest < (3.0 - SLACK) * self.pixel {
            self.coverage *= (2.0 * width / thinnest).min(1.0);
            return None;
        }
        self.coverage *= (width / self.pixel).min(1.0);
        let has_hole = thinnest - 2.0 * width >= self.pixel / 2.0;
        has_hole.then(|| width.max(self.pixel).min((thinnest - self.pixel) / 2.0))
    }

    fn points(&self) -> u16 {
        4 * (self.chords + 1)
    }

    /// Adds the edge that lies `inset` from the outline, with the shape on its `inward` side.
    /// Returns the first index of the contour at which coverage is full.
    fn edge(&self, inset: f32, inward: f32, out: &mut Triangles) -> u16 {
        let feather = self.feather(inset) * inward;
        let full = self.contour(inset, feather, self.coverage, out);
        if feather != Vec4::ZERO {
            let (none, points) = (self.contour(inset, -feather, 0.0, out), self.points());
            // With sharp corners, side 1 (the top) runs from point 0.
            let is_soft = |point: &u16| self.chords > 0 || feather[usize::from(point + 1) % 4] != 0.0;
            (0..points).filter(is_soft).for_each(|point| strip(&mut out.blended, full, none, point, points));
        }
        full
    }

    /// Half the width of the soft strip on the left, top, right and bottom.
    fn feather(&self, inset: f32) -> Vec4 {
        let Element { placement, freedom, .. } = self.element;
        if self.chords > 0 || !placement.is_upright() {
            return Vec4::splat(self.pixel / 2.0);
        }
        let rect = self.outline.rect.grown(-inset);
        let side = |corner: Vec2, axis: usize| {
            let axis = if placement.axis.x == 0.0 { 1 - axis } else { axis };
            let at = placement.point(corner)[axis];
            if freedom.slides.test(axis) || (at - at.round()).abs() > SLACK { self.pixel / 2.0 } else { 0.0 }
        };
        Vec4::new(side(rect.min, 0), side(rect.min, 1), side(rect.max, 0), side(rect.max, 1))
    }

    /// Adds points clockwise from the top left corner, and returns the first one's index.
    fn contour(&self, inset: f32, feather: Vec4, coverage: f32, out: &mut Triangles) -> u16 {
        let first = out.next_index();
        let placement = self.element.placement;
        for corner in 0..4u8 {
            for chord in 0..=self.chords {
                let turn = f32::from(corner + 2) + f32::from(chord) / f32::from(self.chords.max(1));
                let direction = if self.chords > 0 { Vec2::from_angle(turn * FRAC_PI_2) } else { Vec2::ZERO };
                let point = self.point(usize::from(corner), direction, inset + feather);
                let on_edge = self.point(usize::from(corner), direction, Vec4::splat(inset));
                out.vertices.push(Vertex {
                    position: placement.point(point),
                    uv: self.to_uv.transform_point2(point).clamp(self.sampled.min, self.sampled.max),
                    from_edge: placement.vector(point - on_edge),
                    coverage,
                });
            }
        }
        first
    }

    fn point(&self, corner: usize, direction: Vec2, insets: Vec4) -> Vec2 {
        let Outline { rect, radius } = self.outline;
        let radius = if self.chords > 0 { (radius - insets.x).max(0.0) } else { 0.0 };
        let reach = insets + radius;
        let centres = Rect { min: rect.min + Vec2::new(reach.x, reach.y), max: rect.max - Vec2::new(reach.z, reach.w) };
        centres.corners()[corner] + direction * radius
    }
}

/// Joins two contours from `point` to the next.
fn strip(indices: &mut Vec<u16>, one: u16, other: u16, point: u16, points: u16) {
    let next = (point + 1) % points;
    indices.extend([one + point, one + next, other + next, one + point, other + next, other + point]);
}
