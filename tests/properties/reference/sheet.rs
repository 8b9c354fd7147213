//! Pixels that know how far a GPU may lie from them.

use glam::{Vec2, Vec4};
use placard::resource::{Bitmap, PixelFormat};
use placard::units::{Rect, UVec2};

pub(super) const LEVEL: f32 = 1.0 / 255.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pixel {
    /// Premultiplied.
    pub(super) color: Vec4,
    /// How far any channel may differ.
    pub(super) doubt: f32,
}

impl Pixel {
    pub(super) fn exact(color: Vec4) -> Self {
        Self { color, doubt: 0.0 }
    }

    pub(super) fn tinted(self, ink: Vec4) -> Self {
        Self { color: self.color * ink, doubt: self.doubt * ink.max_element() }
    }

    /// Multiplied by a factor that is itself in doubt.
    pub(super) fn times(self, factor: f32, doubt: f32) -> Self {
        let doubt = self.doubt * (factor + doubt).min(1.0) + doubt * self.color.max_element();
        Self { color: self.color * factor, doubt }
    }

    /// Allows for eight bits a channel in vertices and targets. A still, opaque colour passes them unharmed.
    pub(super) fn rounded(self, animated: bool) -> Self {
        let is_exact = self == Self::default() || self.color.w >= 1.0 && !animated;
        Self { doubt: self.doubt + if is_exact { 0.0 } else { 2.0 * LEVEL }, ..self }
    }

    fn blend(&mut self, source: Self, adds: bool) {
        let through = if adds { 1.0 } else { 1.0 - source.color.w };
        self.doubt = source.doubt + self.doubt * (through + source.doubt).min(1.0);
        self.color = (source.color + self.color * through).min(Vec4::ONE);
    }
}

/// The screen or a layer.
pub(crate) struct Sheet {
    size: UVec2,
    /// With a border, since a layer that moves takes some of its colour from beyond the screen.
    pixels: Vec<Pixel>,
    painted: Rect,
}

const BORDER: i32 = 6;

impl Sheet {
    pub(super) fn new(size: UVec2, color: Vec4) -> Self {
        let count = (size + 2 * BORDER as u32).element_product() as usize;
        Self { size, pixels: vec![Pixel::exact(color); count], painted: Rect::EMPTY }
    }

    pub(super) fn blank(&self) -> Self {
        Self::new(self.size, Vec4::ZERO)
    }

    /// The index and centre of each pixel in `area`.
    fn places(&self, area: Rect) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let area = area.rounded_out().intersection(Rect::sized(self.size.as_vec2()).grown(BORDER as f32));
        let (min, max, row) = (area.min.as_ivec2(), area.max.as_ivec2(), self.size.x as i32 + 2 * BORDER);
        let place = move |x, y| (((y + BORDER) * row + x + BORDER) as usize, Vec2::new(x as f32, y as f32) + 0.5);
        (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| place(x, y)))
    }

    pub(super) fn blend_each(&mut self, area: Rect, source: impl Fn(Vec2) -> Option<Pixel>) {
        self.painted = self.painted.union(area);
        for (index, center) in self.places(area) {
            if let Some(pixel) = source(center) {
                self.pixels[index].blend(pixel, false);
            }
        }
    }

    pub(super) fn blend_sheet(&mut self, other: &Self, adds: bool, change: impl Fn(Vec2, Pixel) -> Pixel) {
        self.painted = self.painted.union(other.painted);
        for (index, center) in self.places(other.painted).filter(|&(index, _)| other.pixels[index] != Pixel::default())
        {
            self.pixels[index].blend(change(center, other.pixels[index]), adds);
        }
    }

    /// A layer that `moves` is drawn once and then filtered, which mixes each pixel with its neighbours.
    pub(crate) fn allow_for_resampling(&mut self, moves: bool) {
        const REACH: f32 = 2.0;
        if !moves || self.painted.is_empty() {
            return;
        }
        self.painted = self.painted.grown(REACH);
        let before = self.pixels.clone();
        for (index, center) in self.places(self.painted) {
            let apart = |other: Pixel| (other.color - before[index].color).abs().max_element() + other.doubt;
            let around = self.places(Rect::new(center, Vec2::ZERO).grown(REACH));
            let most = around.map(|(other, _)| apart(before[other])).fold(0.0, f32::max);
            self.pixels[index].doubt = most + if most > 0.0 { LEVEL } else { 0.0 };
        }
    }

    fn on_screen(&self) -> impl Iterator<Item = (Vec2, Pixel)> {
        self.places(Rect::sized(self.size.as_vec2())).map(|(index, center)| (center, self.pixels[index]))
    }

    pub(crate) fn bitmap(&self) -> Bitmap {
        let bytes = |(_, pixel): (Vec2, Pixel)| (pixel.color * 255.0).round().to_array().map(|level| level as u8);
        Bitmap { size: self.size, format: PixelFormat::Opaque, pixels: self.on_screen().flat_map(bytes).collect() }
    }

    /// The greatest doubt about any pixel, in levels.
    pub(crate) fn most_doubt(&self) -> f32 {
        self.on_screen().map(|(_, pixel)| pixel.doubt / LEVEL).fold(0.0, f32::max)
    }

    /// The number of pixels that are known to within eight levels.
    pub(crate) fn sure_pixels(&self) -> usize {
        self.on_screen().filter(|(_, pixel)| pixel.doubt <= 8.0 * LEVEL).count()
    }

    /// The worst pixel of `drawn`, if any lies beyond doubt.
    pub(crate) fn objection(&self, drawn: &Bitmap) -> Option<String> {
        let pairs = self.on_screen().zip(drawn.pixels.as_chunks::<4>().0);
        let misses = pairs.filter_map(|((center, pixel), got)| {
            let apart = (Vec4::from(got.map(f32::from)) - pixel.color / LEVEL).truncate().abs().max_element();
            let excess = apart - pixel.doubt / LEVEL;
            (excess > 0.51).then_some((excess, center.floor(), pixel, got))
        });
        let misses: Vec<_> = misses.collect();
        let (_, at, pixel, got) = misses.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let (wanted, doubt) = ((pixel.color / LEVEL).round(), pixel.doubt / LEVEL);
        Some(format!("{} pixels are wrong: {at} is {got:?}, not within {doubt:.1} of {wanted}", misses.len()))
    }
}
