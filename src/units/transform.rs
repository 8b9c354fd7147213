use std::hash::{Hash, Hasher};
use std::ops::Mul;

use glam::{Affine2, Vec2, Vec4};

use super::Rect;

/// A turn, an even scale and a shift. It keeps angles, so it fits one `vec4` and never skews an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where the unit x vector goes.
    pub axis: Vec2,
    /// Where the origin goes.
    pub offset: Vec2,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { axis: Vec2::X, offset: Vec2::ZERO };

    /// Only moves.
    pub fn shift(offset: Vec2) -> Self {
        Self { axis: Vec2::X, offset }
    }

    /// Turns clockwise by `degrees` and scales, both about `pivot`. Quarter turns are exact.
    pub fn about(pivot: Vec2, degrees: f32, scale: f32) -> Self {
        let degrees = degrees.rem_euclid(360.0);
        let direction = Vec2::from_angle(degrees.to_radians());
        let axis = scale * if degrees % 90.0 == 0.0 { direction.round() } else { direction };
        Self { axis, offset: pivot - axis.rotate(pivot) }
    }

    /// Where `point` goes.
    pub fn point(self, point: Vec2) -> Vec2 {
        self.axis.rotate(point) + self.offset
    }

    /// Where a direction and length go.
    pub fn vector(self, vector: Vec2) -> Vec2 {
        self.axis.rotate(vector)
    }

    /// The upright rectangle around where `rect` goes.
    pub fn bounds(self, rect: Rect) -> Rect {
        if rect.is_empty() {
            return Rect::EMPTY;
        }
        Rect::around(rect.corners().map(|corner| self.point(corner)))
    }

    /// How much longer it makes things.
    pub fn scale(self) -> f32 {
        self.axis.length()
    }

    /// Whether upright rectangles stay upright.
    pub fn is_upright(self) -> bool {
        self.axis.x == 0.0 || self.axis.y == 0.0
    }

    /// The way back. The scale must not be zero.
    pub fn inverse(self) -> Self {
        let axis = Vec2::new(self.axis.x, -self.axis.y) / self.axis.length_squared();
        Self { axis, offset: -axis.rotate(self.offset) }
    }

    /// As a general matrix.
    pub fn to_affine(self) -> Affine2 {
        Affine2::from_cols(self.axis, self.axis.perp(), self.offset)
    }

    /// The axis, then the offset.
    pub fn to_vec4(self) -> Vec4 {
        Vec4::from((self.axis, self.offset))
    }
}

impl Mul for Transform {
    type Output = Self;

    /// Applies `inner` first.
    fn mul(self, inner: Self) -> Self {
        Self { axis: self.vector(inner.axis), offset: self.point(inner.offset) }
    }
}

impl Hash for Transform {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_vec4().to_array().map(f32::to_bits).hash(state);
    }
}
