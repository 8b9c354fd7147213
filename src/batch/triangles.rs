//! One element's triangles, before they are packed for a shader.

use crate::units::Vec2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    /// In pixels.
    pub(super) position: Vec2,
    pub(super) uv: Vec2,
    /// How far antialiasing has moved it from the true edge, in pixels.
    pub(super) from_edge: Vec2,
    pub(super) coverage: f32,
}

impl Vertex {
    pub(super) const FULL: Self = Self { position: Vec2::ZERO, uv: Vec2::ZERO, from_edge: Vec2::ZERO, coverage: 1.0 };

    pub(super) fn lerp(self, other: Self, along: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, along),
            uv: self.uv.lerp(other.uv, along),
            from_edge: self.from_edge.lerp(other.from_edge, along),
            coverage: self.coverage + (other.coverage - self.coverage) * along,
        }
    }
}

/// Which of an element's triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Opaque,
    Blended,
}

/// Scratch space, used again for each element.
#[derive(Default)]
pub(super) struct Triangles {
    pub(super) vertices: Vec<Vertex>,
    pub(super) opaque: Vec<u16>,
    pub(super) blended: Vec<u16>,
    /// The shape's least thickness in pixels. When scaled below one, its soft edges shrink with it.
    pub(super) extent: f32,
}

impl Triangles {
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.opaque.clear();
        self.blended.clear();
    }

    pub(super) fn next_index(&self) -> u16 {
        self.vertices.len() as u16
    }

    pub(super) fn indices(&self, part: Part) -> &[u16] {
        match part {
            Part::Opaque => &self.opaque,
            Part::Blended => &self.blended,
        }
    }

    /// The vertices that a part needs are the first this many.
    pub(super) fn vertex_count(&self, part: Part) -> usize {
        self.indices(part).iter().max().map_or(0, |&last| usize::from(last) + 1)
    }
}
