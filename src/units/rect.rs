use std::fmt;
use std::hash::{Hash, Hasher};

use glam::Vec2;

/// An upright rectangle. The y axis points down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Holds no point, and changes no union.
    pub const EMPTY: Self = Self { min: Vec2::MAX, max: Vec2::MIN };
    /// Holds every point.
    pub const EVERYTHING: Self = Self { min: Vec2::MIN, max: Vec2::MAX };

    /// From the top left corner and the size.
    pub fn new(origin: Vec2, size: Vec2) -> Self {
        Self { min: origin, max: origin + size }
    }

    /// With its top left corner at the origin.
    pub fn sized(size: Vec2) -> Self {
        Self::new(Vec2::ZERO, size)
    }

    /// The smallest that holds all of `points`.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| Self { min: rect.min.min(point), max: rect.max.max(point) })
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Width times height.
    pub fn area(self) -> f32 {
        self.size().element_product()
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both hold.
    pub fn intersection(self, other: Self) -> Self {
        let common = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if common.is_empty() { Self::EMPTY } else { common }
    }

    /// Whether they share any area.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.max(other.min).cmplt(self.max.min(other.max)).all()
    }

    /// Whether it holds all of `other`.
    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Moved by `offset`.
    pub fn shifted(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Each edge on the nearest pixel boundary.
    pub fn rounded(self) -> Self {
        Self { min: self.min.round(), max: self.max.round() }
    }

    /// Every pixel that it touches.
    pub fn rounded_out(self) -> Self {
        Self { min: self.min.floor(), max: self.max.ceil() }
    }

    /// Only the pixels that it covers wholly.
    pub fn rounded_in(self) -> Self {
        Self { min: self.min.ceil(), max: self.max.floor() }
    }

    /// Holds it when turned and scaled about `pivot`, by any angle and factor in those ranges.
    pub fn swept_about(self, pivot: Vec2, degrees: (f32, f32), (smallest, largest): (f32, f32)) -> Self {
        let mut turned = self.shifted(-pivot);
        if degrees != (0.0, 0.0) {
            let arcs = turned.corners().map(|corner| Self::around_arc(corner, degrees));
            turned = arcs.into_iter().fold(Self::EMPTY, Self::union);
        }
        let (near, far) = (turned.min, turned.max);
        Self::around([near * smallest, far * smallest, near * largest, far * largest]).shifted(pivot)
    }

    /// Holds the arc that `point` draws about the origin: its ends, and wherever it crosses an axis.
    fn around_arc(point: Vec2, (first, last): (f32, f32)) -> Self {
        let start = point.to_angle().to_degrees() + first.rem_euclid(360.0);
        let end = start + (last - first).min(360.0);
        let crossings = ((start / 90.0).ceil() as i32..=(end / 90.0).floor() as i32).map(|axis| axis as f32 * 90.0);
        Self::around(crossings.chain([start, end]).map(|angle| Vec2::from_angle(angle.to_radians()) * point.length()))
    }

    /// Holds it when moved by any offset in `path`.
    pub fn swept_along(self, path: Self) -> Self {
        Self { min: self.min + path.min, max: self.max + path.max }
    }
}

impl Hash for Rect {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.min.x, self.min.y, self.max.x, self.max.y].map(f32::to_bits).hash(state);
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return write!(out, "empty");
        }
        let short = |point: Vec2| (point * 100.0).round() / 100.0 + 0.0;
        let (size, at) = (short(self.size()), short(self.min));
        write!(out, "{}x{} at {},{}", size.x, size.y, at.x, at.y)
    }
}
