//! A plain painter: every primitive in turn, back to front, straight from what the graph says.
//!
//! Each pixel also keeps how far a GPU may honestly lie from it. That doubt is zero under an opaque
//! colour, grows by a rounding with each blend, and is large only where an edge crosses the pixel.

mod shapes;
mod sheet;

use glam::{Affine2, Vec2, Vec4};
use placard::graph::{Ink, Node, NodeId, Outline, Primitive, Shape};
use placard::motion::{Pose, Property};
use placard::resource::Margin;
use placard::units::{Rect, Time, UVec2};

use crate::world::World;
use shapes::{Figure, filtered};
pub(crate) use sheet::Sheet;
use sheet::{LEVEL, Pixel};

/// A GPU's edge is a ramp one pixel wide. Along a side that lies this near to the true coverage.
const SIDE_DOUBT: f32 = 0.1;
/// In a sharp corner it is the lesser of two ramps, and not their product.
const CORNER_DOUBT: f32 = 0.4;
/// How far, in pixels, something that moves may lie from its place.
const MOVING_ERROR: f32 = 0.08;

/// What a node gets from those above it.
#[derive(Clone, Copy)]
struct Setting {
    to_screen: Affine2,
    opacity: f32,
    /// Whether any track acts on it.
    animated: bool,
    moves: bool,
    scales: bool,
}

impl Setting {
    fn is_still_and_upright(&self) -> bool {
        !self.moves && self.to_screen.x_axis.abs().min_element() < 1e-5
    }

    fn bounds(&self, rect: Rect) -> Rect {
        Rect::around(rect.corners().map(|corner| self.to_screen.transform_point2(corner))).grown(2.0)
    }
}

struct Painter<'a> {
    world: &'a World,
    time: Time,
}

pub(crate) fn paint(world: &World, size: UVec2, time: Time) -> Sheet {
    let mut sheet = Sheet::new(size, Vec4::from(world.graph.background().0));
    let setting = Setting { to_screen: Affine2::IDENTITY, opacity: 1.0, animated: false, moves: false, scales: false };
    Painter { world, time }.node(world.graph.root(), setting, &mut sheet);
    sheet
}

impl Painter<'_> {
    fn node(&self, id: NodeId, above: Setting, sheet: &mut Sheet) {
        let node = self.world.graph.node(id);
        let pose = node.motion.at(self.time);
        if self.time < node.window.start || self.time >= node.window.end || pose.scale == 0.0 {
            return;
        }
        let animates = |wanted: &[Property]| node.motion.tracks().iter().any(|track| wanted.contains(&track.property));
        let turn = Affine2::from_scale_angle_translation(
            Vec2::splat(pose.scale),
            pose.rotation.to_radians(),
            pose.offset + node.pivot,
        );
        let here = Setting {
            to_screen: above.to_screen * turn * Affine2::from_translation(-node.pivot),
            opacity: above.opacity * pose.opacity,
            animated: above.animated || !node.motion.tracks().is_empty(),
            moves: above.moves || animates(&[Property::X, Property::Y, Property::Rotation, Property::Scale]),
            scales: above.scales || animates(&[Property::Scale]),
        };
        if !(node.layer || node.additive) {
            return self.contents(id, node, pose, here, sheet);
        }
        let mut layer = sheet.blank();
        self.contents(id, node, pose, Setting { opacity: 1.0, ..here }, &mut layer);
        layer.allow_for_resampling(here.moves);
        sheet.blend_sheet(&layer, node.additive, |_, pixel| pixel.times(here.opacity, 0.0).rounded(here.animated));
    }

    fn contents(&self, id: NodeId, node: &Node, pose: Pose, here: Setting, sheet: &mut Sheet) {
        node.primitives.iter().for_each(|primitive| self.primitive(primitive, pose, here, sheet));
        let children =
            |sheet: &mut Sheet| self.world.graph.children(id).for_each(|child| self.node(child, here, sheet));
        let Some(clip) = node.clip else { return children(sheet) };
        let mut inside = sheet.blank();
        children(&mut inside);
        inside.allow_for_resampling(here.moves);
        let figure = Figure::new(clip, None, here.to_screen);
        sheet.blend_sheet(&inside, false, |center, pixel| clipped(pixel, clip, &figure, center, here));
    }

    fn primitive(&self, primitive: &Primitive, pose: Pose, here: Setting, sheet: &mut Sheet) {
        let ink = here.opacity
            * match primitive.ink {
                Ink::Own => pose.color,
                Ink::Fixed(color) => Vec4::from(color.0).with_w(1.0) * color.0[3],
            };
        let from_screen = here.to_screen.inverse();
        match primitive.shape() {
            Shape::Fill { outline, band, picture } => {
                let figure = Figure::new(*outline, *band, here.to_screen);
                sheet.blend_each(here.bounds(outline.rect), |center| {
                    let (coverage, doubt) = covered(&figure, center, here);
                    if coverage + doubt == 0.0 {
                        return None;
                    }
                    let texel = picture.as_ref().map_or(Pixel::exact(Vec4::ONE), |mapping| {
                        // A soft edge takes its texels from up to half a pixel within, and scales with them.
                        let error = if doubt > 0.0 || here.scales { 0.5 } else { error(here) };
                        let bitmap = self.world.bitmap(&mapping.sprite);
                        filtered(bitmap, Margin::Repeated, mapping.to_texels * from_screen, center, error)
                    });
                    Some(texel.tinted(ink).times(coverage, doubt).rounded(here.animated))
                });
            }
            Shape::Quads(quads) => quads.iter().for_each(|quad| {
                let bitmap = self.world.bitmap(&quad.sprite);
                let to_texels = Affine2::from_scale(bitmap.size.as_vec2() / quad.rect.size())
                    * Affine2::from_translation(-quad.rect.min)
                    * from_screen;
                sheet.blend_each(here.bounds(quad.rect.grown(1.0)), |center| {
                    let texel = filtered(bitmap, Margin::Clear, to_texels, center, error(here));
                    Some(texel.tinted(ink).rounded(here.animated))
                });
            }),
            Shape::Mesh(mesh) => {
                let figure = Figure::new(Outline { rect: mesh.bounds, radius: 0.0 }, None, here.to_screen);
                sheet.blend_each(here.bounds(mesh.bounds), |center| {
                    let depth = figure.depth(center);
                    let unsure = depth.abs() < error(here) + 0.01;
                    let pixel = Pixel::exact(ink * pose.parameter.clamp(0.0, 1.0));
                    (depth > 0.0 || unsure).then(|| pixel.times(1.0, f32::from(unsure)).rounded(here.animated))
                });
            }
        }
    }
}

/// How far, in pixels, a picture may lie from its place.
fn error(here: Setting) -> f32 {
    if here.moves { MOVING_ERROR } else { 1.0 / 128.0 }
}

/// The share of a pixel that `figure` covers, and the doubt about it.
fn covered(figure: &Figure, center: Vec2, here: Setting) -> (f32, f32) {
    let depth = figure.depth(center);
    if let Some(doubt) = figure.fine_detail().filter(|_| depth.abs() < 1.6 + error(here)) {
        return (figure.coverage(center), doubt);
    }
    let reach =
        if here.is_still_and_upright() && figure.is_sharp() { 0.499 } else { figure.ramp_reach() + error(here) };
    if depth.abs() >= reach {
        return (f32::from(depth > 0.0), 0.0);
    }
    let doubt = if figure.is_plain_side(center) { SIDE_DOUBT } else { CORNER_DOUBT };
    (figure.coverage(center), doubt + error(here))
}

fn clipped(pixel: Pixel, clip: Outline, figure: &Figure, center: Vec2, here: Setting) -> Pixel {
    let (coverage, doubt) = covered(figure, center, here);
    match clip.radius == 0.0 {
        _ if doubt == 0.0 => pixel.times(coverage, 0.0),
        // It snaps to whole pixels. What lies wholly inside needs no cutting, and keeps its soft edge.
        true if here.is_still_and_upright() => match figure.depth(center) > 0.001 {
            true => pixel,
            false => pixel.times(0.0, 1.0),
        },
        // It snaps once it has come to rest, and in a layer that moves as a whole.
        true if here.moves => pixel.times(coverage, 0.8),
        // The same goes for the soft edge of what lies wholly inside this one.
        _ => pixel.times(coverage, doubt + 0.25 / pixel.color.w.max(LEVEL)),
    }
}
