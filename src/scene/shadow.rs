//! CSS's `box-shadow`. One blurred corner is a small picture, which is mirrored and stretched around the box.

use glam::{Affine2, Mat2};

use super::Painter;
use crate::graph::{Cell, Ink, Mapping, Outline, Primitive};
use crate::resource::{Bitmap, PixelFormat};
use crate::units::{Color, Rect, UVec2, Vec2};

/// In standard deviations. Further out, a blur rounds to nothing.
const REACH: f32 = 3.0;
/// With this many texels to a standard deviation, the filter between them is off by about one level.
const TEXELS_PER_DEVIATION: f32 = 2.5;
/// In texels. Even a shadow without blur needs a soft edge.
const LEAST_DEVIATION: f32 = 0.2;
const LONGEST_SIDE: f32 = 160.0;
const SLICES: u8 = 12;

/// A blurred copy of an item's shape, seen only outside that shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxShadow {
    /// To the right and downwards.
    pub offset: Vec2,
    /// Twice the Gaussian's standard deviation.
    pub blur: f32,
    /// How much larger than the item it is on every side.
    pub spread: f32,
    /// Its colour.
    pub color: Color,
}

impl BoxShadow {
    pub(super) fn paint(&self, painter: &mut Painter<'_>) {
        let (outline, pixel) = (painter.outline(), painter.scale().recip());
        let shape = Outline::new(outline.rect.shifted(self.offset).grown(self.spread), self.radius(outline.radius));
        if shape.rect.is_empty() || outline.rect.is_empty() {
            return;
        }
        let deviation = self.blur / 2.0;
        let texel =
            pixel.max(deviation / TEXELS_PER_DEVIATION).max((shape.radius + 2.0 * REACH * deviation) / LONGEST_SIDE);
        let corner = Corner::new(shape, deviation, texel);
        let sprite = painter.generated(("shadow", corner), || corner.bitmap());

        let outer = shape.rect.grown(corner.margin() * texel);
        let depth = ((corner.half() + corner.margin()) * texel).min(outer.size() / 2.0);
        let lines = |axis: usize| {
            let (low, high) = (outer.min[axis], outer.max[axis]);
            vec![low, low + depth[axis], (high - depth[axis]).max(low + depth[axis]), high]
        };
        let borders = [lines(0), lines(1)];
        // A band around the box, wide enough that only the cells end it, leaves the box itself unshaded.
        let beyond = (outline.rect.min - outer.min).max(outer.max - outline.rect.max).max(Vec2::ZERO);
        let width = (beyond + outline.radius).length() - outline.radius + 2.0 * pixel;
        let ring = Outline {
            rect: outline.rect.grown(width),
            radius: outline.radius + if outline.radius > 0.0 { width } else { 0.0 },
        };
        // The picture has a spare texel on each side.
        let map = |axis: usize, part: usize| match part {
            1 => (texel.recip(), 1.0 - outer.min[axis] / texel),
            2 => (0.0, 1.0 + depth[axis] / texel),
            _ => (-texel.recip(), 1.0 + outer.max[axis] / texel),
        };
        let cells = (1..4).flat_map(|row| (1..4).map(move |column| [column, row])).filter_map(|place| {
            let ((across, left), (down, top)) = (map(0, place[0]), map(1, place[1]));
            let scale = Mat2::from_diagonal(Vec2::new(across, down));
            let mapping = Mapping {
                sprite: sprite.clone(),
                to_texels: Affine2::from_mat2_translation(scale, Vec2::new(left, top)),
            };
            let cell = Cell { borders: borders.clone(), place };
            let bounds: Rect = cell.bounds();
            (!outline.contains(bounds))
                .then(|| Primitive::picture_band(ring, width, mapping, Ink::Fixed(self.color)).within(cell))
        });
        painter.draw(cells);
    }

    /// As CSS has it: a corner that is nearly square stays so when it spreads.
    fn radius(&self, radius: f32) -> f32 {
        let share = if radius < self.spread { 1.0 + (radius / self.spread - 1.0).powi(3) } else { 1.0 };
        (radius + self.spread * share).max(0.0)
    }
}

/// The top left of a blurred shape, in sixteenths of a texel so that like shadows share one picture.
#[derive(Clone, Copy, Hash)]
struct Corner {
    /// Half the shape's size, or as much of that as makes a difference.
    half: UVec2,
    radius: u32,
    deviation: u32,
}

impl Corner {
    fn new(shape: Outline, deviation: f32, texel: f32) -> Self {
        let (radius, deviation) = (shape.radius / texel, (deviation / texel).max(LEAST_DEVIATION));
        let half = (shape.rect.size() / 2.0 / texel).min(Vec2::splat((radius + REACH * deviation).ceil() + 1.0));
        let fixed = |texels: f32| (texels * 16.0).round() as u32;
        Self { half: half.to_array().map(fixed).into(), radius: fixed(radius), deviation: fixed(deviation) }
    }

    fn half(self) -> Vec2 {
        self.half.as_vec2() / 16.0
    }

    fn deviation(self) -> f32 {
        self.deviation as f32 / 16.0
    }

    /// The whole texels by which the blur reaches past the shape.
    fn margin(self) -> f32 {
        (REACH * self.deviation()).ceil()
    }

    fn bitmap(self) -> Bitmap {
        let centre = self.half() + self.margin() + 1.0;
        let size = centre.ceil().as_uvec2() + 1;
        let texels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y).as_vec2() + 0.5));
        let pixels = texels.map(|texel| (self.coverage(texel - centre) * 255.0).round() as u8).collect();
        Bitmap { size, format: PixelFormat::Alpha, pixels }
    }

    /// At `point` from the shape's centre. The blur of a horizontal slice has a formula, and the slices are summed.
    fn coverage(self, point: Vec2) -> f32 {
        let (half, deviation) = (self.half(), self.deviation());
        let radius = (self.radius as f32 / 16.0).min(half.min_element());
        let between = |low: f32, high: f32, at: f32| normal((high - at) / deviation) - normal((low - at) / deviation);
        let [top, bottom] = [-1.0, 1.0].map(|side| (point.y + side * (REACH + 1.0) * deviation).clamp(-half.y, half.y));
        let step = (bottom - top) / f32::from(SLICES);
        let slices = (0..SLICES).map(|slice| top + step * f32::from(slice)).map(|y| {
            let into_corner = ((y + step / 2.0).abs() - (half.y - radius)).clamp(0.0, radius);
            let reach = half.x - radius + (radius * radius - into_corner * into_corner).sqrt();
            between(-reach, reach, point.x) * between(y, y + step, point.y)
        });
        slices.sum()
    }
}

/// The share of a Gaussian that lies below `deviations`, to within 0.0002.
fn normal(deviations: f32) -> f32 {
    0.5 + 0.5 * (0.797_884_6 * (deviations + 0.044_715 * deviations.powi(3))).tanh()
}
