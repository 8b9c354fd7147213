use std::fmt;
use std::rc::Rc;

use glam::Affine2;

use super::{Cell, Material};
use crate::resource::Sprite;
use crate::units::{Color, Rect, Vec2};

/// The most vertices in one primitive or one draw: indices are 16-bit.
pub const MOST_VERTICES: usize = u16::MAX as usize;

/// A rectangle that may have round corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// Its bounds.
    pub rect: Rect,
    /// The radius of its corners: at most half its shorter side.
    pub radius: f32,
}

impl Outline {
    /// With `radius` cut down to what fits.
    pub fn new(rect: Rect, radius: f32) -> Self {
        Self { rect, radius: radius.clamp(0.0, rect.size().min_element() / 2.0) }
    }

    /// A large rectangle that lies wholly inside it.
    pub fn interior(self) -> Rect {
        self.rect.grown(-self.radius * (1.0 - std::f32::consts::FRAC_1_SQRT_2))
    }

    /// Whether `rect` lies wholly inside it.
    pub fn contains(self, rect: Rect) -> bool {
        rect.is_empty() || rect.corners().into_iter().all(|corner| self.holds(corner))
    }

    /// Whether `point` lies inside it.
    pub fn holds(self, point: Vec2) -> bool {
        let core = self.rect.grown(-self.radius);
        point.distance(point.max(core.min).min(core.max)) <= self.radius + 1e-3
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.rect)?;
        if self.radius > 0.0 { write!(out, " radius {}", self.radius) } else { Ok(()) }
    }
}

/// The colour of a primitive, which multiplies its texture if it has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// The node's colour, which may be animated.
    Own,
    /// This one.
    Fixed(Color),
}

/// A picture laid over a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    /// The picture.
    pub sprite: Sprite,
    /// Takes the node's coordinates to the picture's texels.
    pub to_texels: Affine2,
}

/// A whole picture with a clear margin, such as a glyph.
#[derive(Clone, Debug, PartialEq)]
pub struct Quad {
    /// Where it goes.
    pub rect: Rect,
    /// The picture.
    pub sprite: Sprite,
}

impl Quad {
    /// The rectangle and its texture coordinates, out to where the filter has faded to nothing.
    pub fn with_fringe(&self) -> (Rect, Rect) {
        let grow = |rect: Rect| {
            let half_texel = rect.size() / self.sprite.size.as_vec2() / 2.0;
            Rect { min: rect.min - half_texel, max: rect.max + half_texel }
        };
        (grow(self.rect), grow(self.sprite.uv))
    }
}

/// A vertex of a [`Mesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshVertex {
    /// In the node's coordinates.
    pub position: Vec2,
    /// For the material.
    pub data: [f32; 4],
}

/// Triangles that a material of their own shapes and shades.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// What draws them.
    pub material: &'static Material,
    /// At most [`MOST_VERTICES`].
    pub vertices: Vec<MeshVertex>,
    /// Three to a triangle.
    pub indices: Vec<u16>,
    /// A vector in the node's coordinates, which the material gets in pixels.
    pub axis: Vec2,
    /// Holds the triangles wherever the material puts them.
    pub bounds: Rect,
}

/// Geometry, with what it needs to be drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// The inside of an outline, with antialiased edges.
    Fill {
        /// The shape.
        outline: Outline,
        /// Leaves only a band of this width along the edge.
        band: Option<f32>,
        /// The picture on it.
        picture: Option<Mapping>,
    },
    /// Pictures from one texture.
    Quads(Vec<Quad>),
    /// Anything else.
    Mesh(Rc<Mesh>),
}

/// A shape and its colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Primitive {
    shape: Shape,
    bounds: Rect,
    cell: Option<Box<Cell>>,
    /// Its colour.
    pub ink: Ink,
}

impl Primitive {
    /// Fills `outline` with one colour.
    pub fn fill(outline: Outline, ink: Ink) -> Self {
        Self { shape: Shape::Fill { outline, band: None, picture: None }, bounds: outline.rect, cell: None, ink }
    }

    /// A band of `width` just inside `outline`.
    pub fn band(outline: Outline, width: f32, ink: Ink) -> Self {
        Self { shape: Shape::Fill { outline, band: Some(width), picture: None }, bounds: outline.rect, cell: None, ink }
    }

    /// Fills `outline` with a picture.
    pub fn picture(outline: Outline, mapping: Mapping) -> Self {
        let shape = Shape::Fill { outline, band: None, picture: Some(mapping) };
        Self { shape, bounds: outline.rect, cell: None, ink: Ink::Fixed(Color::WHITE) }
    }

    /// The same as [`Primitive::band`], with a picture on it.
    pub fn picture_band(outline: Outline, width: f32, mapping: Mapping, ink: Ink) -> Self {
        let shape = Shape::Fill { outline, band: Some(width), picture: Some(mapping) };
        Self { shape, bounds: outline.rect, cell: None, ink }
    }

    /// As few primitives as draw `quads` in order.
    pub fn quads(quads: &[Quad], ink: Ink) -> impl Iterator<Item = Self> + '_ {
        // Short runs let the unseen parts of a long text be culled.
        const RUN: usize = 256;
        let by_texture = quads.chunk_by(|a, b| a.sprite.texture == b.sprite.texture);
        by_texture.flat_map(|quads| quads.chunks(RUN)).map(move |run| Self {
            bounds: run.iter().map(|quad| quad.with_fringe().0).fold(Rect::EMPTY, Rect::union),
            shape: Shape::Quads(run.to_vec()),
            cell: None,
            ink,
        })
    }

    /// Draws `mesh`.
    pub fn mesh(mesh: Rc<Mesh>, ink: Ink) -> Self {
        Self { bounds: mesh.bounds, shape: Shape::Mesh(mesh), cell: None, ink }
    }

    /// Only the part of a filled outline that lies in `cell`. Other primitives must draw the other cells.
    pub fn within(self, cell: Cell) -> Self {
        Self { bounds: self.bounds.intersection(cell.bounds()), cell: Some(Box::new(cell)), ..self }
    }

    /// The cell that it keeps to.
    pub fn cell(&self) -> Option<&Cell> {
        self.cell.as_deref()
    }

    /// Its geometry.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Holds it, but for the half pixel that antialiasing adds.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The picture that it shows, or the first of them.
    pub fn sprite(&self) -> Option<&Sprite> {
        match &self.shape {
            Shape::Fill { picture, .. } => picture.as_ref().map(|mapping| &mapping.sprite),
            Shape::Quads(quads) => quads.first().map(|quad| &quad.sprite),
            Shape::Mesh(_) => None,
        }
    }

    /// Whether, in opaque ink, it is opaque everywhere but at its edges.
    pub fn is_solid(&self) -> bool {
        matches!(self.shape, Shape::Fill { .. }) && self.sprite().is_none_or(|sprite| sprite.opaque)
    }

    /// A rectangle that it hides in opaque ink, with the other cells if it is one.
    pub fn cover(&self) -> Rect {
        match &self.shape {
            Shape::Fill { outline, band: None, .. } if self.is_solid() => outline.interior(),
            _ => Rect::EMPTY,
        }
    }
}

impl fmt::Display for Primitive {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shape {
            Shape::Fill { outline, band: Some(width), .. } => write!(out, "band of {width} in {outline}"),
            Shape::Fill { outline, .. } if self.cell.is_some() => write!(out, "tile {} of {outline}", self.bounds),
            Shape::Fill { outline, picture: Some(_), .. } => write!(out, "picture {outline}"),
            Shape::Fill { outline, .. } => write!(out, "fill {outline}"),
            Shape::Quads(quads) => write!(out, "{} quads in {}", quads.len(), self.bounds),
            Shape::Mesh(mesh) => write!(out, "{} mesh of {} vertices", mesh.material.name, mesh.vertices.len()),
        }
    }
}
