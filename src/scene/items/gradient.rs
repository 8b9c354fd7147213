//! Gradients, as small pictures stretched over a shape, so that they need no shader of their own.

use glam::{Affine2, Mat2, Vec4};

use crate::graph::Mapping;
use crate::resource::{Bitmap, PixelFormat};
use crate::scene::Painter;
use crate::units::{Color, UVec2, Vec2};

/// With their margins, these fit an atlas.
const LONGEST_RAMP: f32 = 1020.0;
const WIDEST_DISC: f32 = 318.0;

/// A CSS gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    /// How the colours spread.
    pub shape: GradientShape,
    /// At least two places, from 0 to 1 and in order, each with its colour.
    pub stops: Vec<(f32, Color)>,
}

/// How a gradient's colours spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// Along a line, at this many degrees clockwise from upwards.
    Linear(f32),
    /// In ellipses, from the centre to the corners.
    Radial,
}

impl Gradient {
    /// Its picture, laid over the item that is being painted.
    pub(super) fn mapping(&self, painter: &mut Painter<'_>) -> Mapping {
        let (size, scale) = (painter.size().max(Vec2::splat(1e-3)), painter.scale());
        // One picture then serves for every size.
        let scale = if painter.resizing_up_to().is_some() { f32::INFINITY } else { scale };
        // To a square of side 1 about the origin, across which the gradient runs.
        let (to_unit, texels) = match self.shape {
            GradientShape::Linear(degrees) => {
                let direction = Vec2::from_angle((degrees - 90.0).to_radians());
                let length = (size * direction).abs().element_sum();
                let texels = Vec2::new((length * scale).clamp(2.0, LONGEST_RAMP), 1.0);
                (Mat2::from_cols(direction / length, Vec2::ZERO).transpose(), texels.round())
            }
            GradientShape::Radial => (
                Mat2::from_diagonal(size.recip()),
                (size * scale).clamp(Vec2::splat(2.0), Vec2::splat(WIDEST_DISC)).round(),
            ),
        };
        // A soft edge reaches a little past the shape, and needs a texel there.
        let padded = texels + 2.0;
        let is_radial = self.shape == GradientShape::Radial;
        let stops: Vec<_> = self.stops.iter().map(|(at, color)| (at.to_bits(), color.0.map(f32::to_bits))).collect();
        let sprite = painter.generated((is_radial, texels.as_uvec2(), stops), || {
            self.bitmap(padded.as_uvec2(), |texel| {
                let point = (texel - padded / 2.0) / texels;
                if is_radial { point.length() * std::f32::consts::SQRT_2 } else { point.x + 0.5 }
            })
        });
        let to_texels = Affine2::from_mat2_translation(Mat2::from_diagonal(texels) * to_unit, padded / 2.0);
        Mapping { sprite, to_texels: to_texels * Affine2::from_translation(-size / 2.0) }
    }

    fn bitmap(&self, size: UVec2, place: impl Fn(Vec2) -> f32) -> Bitmap {
        let centres = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y).as_vec2() + 0.5));
        let pixels = centres.flat_map(|centre| Color::pack(self.color_at(place(centre)))).collect();
        let opaque = self.stops.iter().all(|(_, color)| color.is_opaque());
        Bitmap { size, format: if opaque { PixelFormat::Opaque } else { PixelFormat::Translucent }, pixels }
    }

    fn color_at(&self, place: f32) -> Vec4 {
        let next = self.stops.partition_point(|&(at, _)| at <= place).clamp(1, self.stops.len() - 1);
        let [(start, from), (end, to)] = [self.stops[next - 1], self.stops[next]];
        let along = if place >= end { 1.0 } else { ((place - start) / (end - start)).max(0.0) };
        from.premultiplied().lerp(to.premultiplied(), along)
    }
}
