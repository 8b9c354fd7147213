//! Random primitives and the pictures on them.

use std::rc::Rc;

use fastrand::Rng;
use glam::Affine2;
use placard::graph::{Ink, Mapping, Material, Mesh, MeshVertex, Outline, Primitive, Quad};
use placard::resource::{Bitmap, Margin, PixelFormat};
use placard::units::{Color, Rect, UVec2, Vec2};

use super::Dice;
use super::scenes::Maker;

/// Fills a mesh's bounds, with hard edges, as strongly as its parameter says.
static DIMMER: Material = Material {
    name: "dimmer",
    vertex: "void shape(inout vec2 position, vec2 axis, vec4 data, float parameter, inout vec4 color) {
        color *= clamp(parameter, 0.0, 1.0);
    }\n",
    fragment: "vec4 shade(vec4 color) { return color; }\n",
};

pub(crate) fn dimmer(bounds: Rect, ink: Ink) -> Primitive {
    let vertices = bounds.corners().map(|position| MeshVertex { position, data: [0.0; 4] }).to_vec();
    let mesh = Mesh { material: &DIMMER, vertices, indices: vec![0, 1, 2, 0, 2, 3], axis: Vec2::X, bounds };
    Primitive::mesh(Rc::new(mesh), ink)
}

/// Noise, in which a texel out of place shows at once. A large one repeats.
pub(crate) fn noise(random: &mut Rng, size: UVec2, format: PixelFormat) -> Bitmap {
    let bytes = format.bytes_per_pixel();
    let texel = |_| Color::pack(random.color(format == PixelFormat::Opaque).premultiplied())[4 - bytes..].to_vec();
    let period: Vec<u8> = (0..1009).flat_map(texel).collect();
    let length = size.element_product() as usize * bytes;
    let mut pixels = period.repeat(length.div_ceil(period.len()));
    pixels.truncate(length);
    Bitmap { size, format, pixels }
}

impl Maker<'_> {
    /// `point`, on the pixel grid if the scene asks for that and often otherwise.
    pub(super) fn settle(&mut self, point: Vec2) -> Vec2 {
        if self.kind.on_grid || self.random.chance(0.4) { point.round() } else { point }
    }

    /// Near the origin.
    pub(super) fn outline(&mut self, largest: f32) -> Outline {
        let mut size = self.random.point(Vec2::splat(4.0), Vec2::splat(largest));
        if self.random.chance(0.08) {
            size[self.random.usize(..2)] = self.random.between(0.2, 3.0);
        }
        let origin = self.random.point(-size, Vec2::splat(largest / 4.0));
        let (origin, size) = (self.settle(origin), self.settle(size));
        let rect = Rect::new(origin, if size.min_element() > 0.0 { size } else { size.max(Vec2::ONE) });
        let is_round = !self.kind.on_grid && self.random.chance(0.4);
        Outline::new(rect, if is_round { self.random.between(0.0, largest / 3.0) } else { 0.0 })
    }

    pub(super) fn is_opaque(&mut self) -> bool {
        !self.kind.translucent || self.random.chance(0.6)
    }

    pub(super) fn primitives(&mut self) -> Vec<Primitive> {
        let (outline, opaque) = (self.outline(self.kind.largest), self.is_opaque());
        let ink = if self.random.bool() { Ink::Own } else { Ink::Fixed(self.random.color(opaque)) };
        match self.random.u8(..20) {
            0..3 => {
                let width = self.random.between(0.2, 6.0);
                vec![Primitive::band(outline, if self.kind.on_grid { width.ceil() } else { width }, ink)]
            }
            3..6 => vec![self.picture(outline, opaque)],
            6..9 if self.kind.translucent => self.quads(outline.rect.min, ink),
            9 if self.kind.translucent => vec![dimmer(outline.rect, ink)],
            _ => vec![Primitive::fill(outline, ink)],
        }
    }

    fn picture(&mut self, outline: Outline, opaque: bool) -> Primitive {
        let density = if self.kind.on_grid { 1.0 } else { self.random.pick(&[1.0, 1.0, 0.2, 0.5, 3.0]) };
        let texels = (outline.rect.size() * density).ceil();
        // Too wide for an atlas. The shape then shows its right end.
        let unseen = Vec2::X * if self.random.chance(0.2) { 1030.0 } else { 0.0 };
        let format = if opaque { PixelFormat::Opaque } else { PixelFormat::Translucent };
        let sprite = self.world.sprite(noise(self.random, (texels + unseen).as_uvec2(), format), Margin::Repeated);
        let to_texels = Affine2::from_translation(unseen)
            * Affine2::from_scale(texels / outline.rect.size())
            * Affine2::from_translation(-outline.rect.min);
        Primitive::picture(outline, Mapping { sprite, to_texels })
    }

    /// A row like a word, in which neighbours may overlap.
    fn quads(&mut self, mut pen: Vec2, ink: Ink) -> Vec<Primitive> {
        let count = self.random.u8(1..5);
        let quad = |_| {
            let size = UVec2::new(self.random.u32(1..9), self.random.u32(1..12));
            let format = self.random.pick(&[PixelFormat::Alpha, PixelFormat::Alpha, PixelFormat::Translucent]);
            let sprite = self.world.sprite(noise(self.random, size, format), Margin::Clear);
            let rect = Rect::new(pen, size.as_vec2());
            pen.x += f32::from(self.random.u8(3..9));
            Quad { rect, sprite }
        };
        let quads: Vec<Quad> = (0..count).map(quad).collect();
        Primitive::quads(&quads, ink).collect()
    }
}
