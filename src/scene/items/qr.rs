use std::rc::Rc;
use std::sync::Arc;

use glam::IVec2;

use crate::graph::{Ink, MOST_VERTICES, Mesh, MeshVertex, Outline, Primitive, QR_MODULES};
use crate::media::QrCode;
use crate::scene::{Context, Footprint, Given, ItemKind, Painter, Room, Unready};
use crate::units::{Color, Rect, Vec2};

/// In modules, on each side. Falling modules stay within it.
const QUIET_ZONE: f32 = 4.0;
/// Modules are cut down to whole pixels, unless that would leave less than this of their size.
const LEAST_AFTER_SNAPPING: f32 = 0.85;
/// In design units, in a layout that leaves the size open.
const NATURAL_MODULE: f32 = 8.0;

/// A QR code, dark on white with its quiet zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Qr {
    /// Its modules.
    pub code: Arc<QrCode>,
    /// From 0, no modules, to 1, whole.
    pub reveal: f32,
}

impl Qr {
    /// The four corners of a dark module, as `qr.vert` reads them.
    fn corners(&self, at: IVec2, centre: Vec2) -> [MeshVertex; 4] {
        let sides = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|side| at + side);
        let joined = sides.iter().rev().fold(0u8, |bits, side| bits << 1 | u8::from(self.code.is_dark(side.x, side.y)));
        // The loneliest leave first. Those equally lonely are scattered by a sequence that never clumps.
        let scatter = (at.as_vec2().dot(Vec2::new(0.754_877_7, 0.569_840_3))).fract();
        let turn = (self.code.dark_neighbours(at.x, at.y) as f32 + scatter) / 9.0;
        let corner = |sign: Vec2| MeshVertex { position: centre, data: [sign.x, sign.y, turn, f32::from(joined)] };
        Rect::sized(Vec2::ZERO).grown(1.0).corners().map(corner)
    }
}

impl ItemKind for Qr {
    fn name(&self) -> &'static str {
        "qr"
    }

    fn detail(&self) -> String {
        format!("{0}x{0} modules", self.code.side())
    }

    fn parameter(&self) -> f32 {
        self.reveal
    }

    fn measure(&self, _: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        Ok(if given.has_one_side() { given.with_shape(1.0) } else { given.or(Vec2::splat(given.parent.min_element())) })
    }

    fn content_size(&self, _: &mut Context<'_>, known: [Option<f32>; 2], _: Room) -> Result<Option<Vec2>, Unready> {
        let natural = (self.code.side() as f32 + 2.0 * QUIET_ZONE) * NATURAL_MODULE;
        Ok(Some(Given::picture_size(known, Vec2::splat(natural))))
    }

    fn footprint(&self) -> Footprint {
        Footprint::Picture
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (size, scale, side) = (painter.size(), painter.scale(), self.code.side());
        let length = size.min_element();
        let ground = painter.snap(Rect::new((size - length) / 2.0, Vec2::splat(length)));
        let exact = length * scale / (side as f32 + 2.0 * QUIET_ZONE);
        let whole = (exact + 1e-3).floor();
        let module = if whole >= exact * LEAST_AFTER_SNAPPING { whole } else { exact } / scale;
        let origin = painter.snap_point(ground.center() - module * side as f32 / 2.0);

        let dark = (0..side * side).map(|index| IVec2::new(index % side, index / side));
        let dark = dark.filter(|at| self.code.is_dark(at.x, at.y));
        let corners: Vec<_> = dark.map(|at| self.corners(at, origin + (at.as_vec2() + 0.5) * module)).collect();
        let meshes = corners.chunks(MOST_VERTICES / 4).map(|quads| Mesh {
            material: &QR_MODULES,
            vertices: quads.concat(),
            indices: (0..quads.len() as u16)
                .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|index| 4 * quad + index))
                .collect(),
            axis: Vec2::X * module,
            bounds: ground,
        });
        painter.draw([Primitive::fill(Outline::new(ground, 0.0), Ink::Fixed(Color::WHITE))]);
        painter.draw(meshes.map(|mesh| Primitive::mesh(Rc::new(mesh), Ink::Fixed(Color::BLACK))));
        Ok(())
    }
}
