//! What lies inside a shape, and what a picture shows at a point.

use glam::{Affine2, IVec2, Vec2, Vec4};
use placard::graph::Outline;
use placard::resource::{Bitmap, Margin, PixelFormat};

use super::sheet::{LEVEL, Pixel};

/// An outline or a band, as it lies on the screen. Its lengths are in pixels.
pub(super) struct Figure {
    /// To upright pixels around its centre.
    from_screen: Affine2,
    half: Vec2,
    radius: f32,
    band: f32,
}

impl Figure {
    pub(super) fn new(outline: Outline, band: Option<f32>, to_screen: Affine2) -> Self {
        let (scale, rect) = (to_screen.x_axis.length(), outline.rect);
        let centred = Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-(rect.min + rect.max) / 2.0);
        let half = (rect.max - rect.min) * scale / 2.0;
        let band = band.map(|width| width * scale).filter(|&width| width < half.min_element());
        Self {
            from_screen: centred * to_screen.inverse(),
            half,
            radius: outline.radius * scale,
            band: band.unwrap_or(f32::INFINITY),
        }
    }

    pub(super) fn is_sharp(&self) -> bool {
        self.radius == 0.0
    }

    /// How far from the edge a pixel's centre may be soft. A radius under half a pixel may be drawn sharp.
    pub(super) fn ramp_reach(&self) -> f32 {
        0.75 + if self.radius < 0.5 { self.radius * (std::f32::consts::SQRT_2 - 1.0) } else { 0.0 }
    }

    /// How far within each pair of sides a point lies.
    fn within(&self, point: Vec2) -> Vec2 {
        self.half - self.from_screen.transform_point2(point).abs()
    }

    /// How far inside a point lies. Negative outside.
    pub(super) fn depth(&self, point: Vec2) -> f32 {
        let within = self.within(point);
        let in_corner = self.radius > 0.0 && within.max_element() < self.radius;
        let depth = if in_corner { self.radius - (self.radius - within).length() } else { within.min_element() };
        depth.min(self.band - depth)
    }

    /// If a line or a hole in it is thinner than a pixel, how much coverage that can be wrong by.
    /// Such a line is drawn a pixel wide and fainter, and such a hole a pixel wide or not at all.
    pub(super) fn fine_detail(&self) -> Option<f32> {
        let thickness = 2.0 * self.half.min_element();
        let (line, hole) = (self.band.min(thickness), (thickness - 2.0 * self.band).abs());
        (line.min(hole) < 0.999).then_some((2.0 * line).min(0.6))
    }

    /// Whether only one edge is near, and runs straight or in a wide curve.
    pub(super) fn is_plain_side(&self, point: Vec2) -> bool {
        let within = self.within(point);
        let inner = within.min_element() > self.band / 2.0;
        let radius = self.radius - if inner { self.band } else { 0.0 };
        let hole = 2.0 * (self.half.min_element() - self.band);
        let is_thick = self.band.min(2.0 * self.half.min_element()).min(hole.abs()) > 2.0;
        is_thick && (radius > 3.0 || within.max_element() - within.min_element() > 3.0)
    }

    /// The share of a pixel's area that lies inside, from a Fibonacci lattice of points.
    pub(super) fn coverage(&self, center: Vec2) -> f32 {
        const POINTS: u16 = 144;
        let point = |index: u16| (Vec2::new(index.into(), (index * 89 % POINTS).into()) + 0.5) / f32::from(POINTS);
        (0..POINTS).filter(|&index| self.depth(center - 0.5 + point(index)) > 0.0).count() as f32 / f32::from(POINTS)
    }
}

fn texel(bitmap: &Bitmap, margin: Margin, at: IVec2) -> Vec4 {
    let inside = at.clamp(IVec2::ZERO, bitmap.size.as_ivec2() - 1);
    let index = (inside.y * bitmap.size.x as i32 + inside.x) as usize;
    match bitmap.format {
        _ if inside != at && margin == Margin::Clear => Vec4::ZERO,
        PixelFormat::Alpha => Vec4::splat(bitmap.pixels[index].into()) / 255.0,
        _ => Vec4::from(bitmap.pixels.as_chunks::<4>().0[index].map(f32::from)) / 255.0,
    }
}

fn bilinear(bitmap: &Bitmap, margin: Margin, point: Vec2) -> Vec4 {
    let (corner, along) = ((point - 0.5).floor().as_ivec2(), (point - 0.5).fract_gl());
    let row = |start: IVec2| texel(bitmap, margin, start).lerp(texel(bitmap, margin, start + IVec2::X), along.x);
    row(corner).lerp(row(corner + IVec2::Y), along.y)
}

/// The picture at a pixel's centre, allowing for it to lie `error` pixels from its place.
pub(super) fn filtered(bitmap: &Bitmap, margin: Margin, to_texels: Affine2, center: Vec2, error: f32) -> Pixel {
    let point = to_texels.transform_point2(center);
    let reach = error * (to_texels.x_axis.abs() + to_texels.y_axis.abs());
    if reach.max_element() < 0.01 && (point.fract_gl() - 0.5).abs().max_element() < 1e-3 {
        return Pixel::exact(texel(bitmap, margin, point.floor().as_ivec2()));
    }
    let color = bilinear(bitmap, margin, point);
    // A filtered picture has its extremes at the ends of a stretch and at the centres of texels.
    let stops = |axis: usize| {
        let (low, high) = (point[axis] - reach[axis], point[axis] + reach[axis]);
        ((low + 0.5).floor() as i32 - 1..=(high + 0.5).floor() as i32).map(move |at| (at as f32 + 0.5).clamp(low, high))
    };
    let near = stops(0).flat_map(|x| stops(1).map(move |y| bilinear(bitmap, margin, Vec2::new(x, y))));
    let doubt = near.map(|other| (other - color).abs().max_element()).fold(0.0, f32::max);
    Pixel { color, doubt: if doubt == 0.0 && color == Vec4::ZERO { 0.0 } else { doubt + 3.0 * LEVEL } }
}
