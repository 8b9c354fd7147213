//! The coverage of a glyph, from which its outline and shadow are made.

use glam::{IVec2, UVec2, Vec2};
use image::{GrayImage, imageops};
use swash::scale::image::{Content, Image};

pub(super) struct Mask {
    /// From the glyph's origin to the top left.
    pub(super) corner: IVec2,
    pub(super) coverage: GrayImage,
}

impl Mask {
    /// None if it has no pixels.
    pub(super) fn of(image: Image) -> Option<Self> {
        let (corner, size) = (corner(&image), size(&image));
        let alphas = match image.content {
            Content::Mask => image.data,
            _ => image.data.as_chunks().0.iter().map(|&[_, _, _, alpha]| alpha).collect(),
        };
        Some(Self { corner, coverage: GrayImage::from_raw(size.x, size.y, alphas).filter(|it| !it.is_empty())? })
    }

    /// All that lies within `spread` of it, or if that `is_hollow`, only what it does not cover itself.
    ///
    /// Stroking the glyph's path would leave holes wherever that curves more tightly than the stroke is wide.
    pub(super) fn grown(self, spread: f32, is_hollow: bool) -> Self {
        let mut mask = self.padded(spread);
        let (width, count) = (mask.coverage.width() as isize, mask.coverage.len());
        let alphas: &mut [u8] = &mut mask.coverage;
        // A pixel's coverage says how far into it the edge lies.
        let distance = |from: usize, to: usize| {
            let [from_at, to_at] =
                [from, to].map(|it| Vec2::new((it % width as usize) as f32, (it / width as usize) as f32));
            from_at.distance(to_at) - f32::from(alphas[to]) / 255.0
        };
        // Each pixel's distance to the shape and its nearest pixel, learnt from the neighbours above and then below.
        let own = |at: usize| (if alphas[at] > 0 { distance(at, at) } else { f32::INFINITY }, at);
        let mut nearest: Vec<_> = (0..count).map(own).collect();
        for (at, side) in
            (0..count).map(|at| (at, -1)).chain((0..count).rev().map(|at| (at, 1))).cycle().take(4 * count)
        {
            for step in [1, width - 1, width, width + 1] {
                let neighbour =
                    nearest.get(at.wrapping_add_signed(side * step)).filter(|(known, _)| *known < spread + 1.0);
                let offer = neighbour.map(|&(_, source)| (distance(at, source), source));
                nearest[at] = offer.filter(|offer| offer.0 < nearest[at].0).unwrap_or(nearest[at]);
            }
        }
        for (alpha, (distance, _)) in alphas.iter_mut().zip(nearest) {
            let grown = (((spread - distance) * 255.0).round() as u8).max(*alpha);
            *alpha = grown - if is_hollow { *alpha } else { 0 };
        }
        mask
    }

    /// `deviation` is the Gaussian's.
    pub(super) fn blurred(self, deviation: f32) -> Self {
        let Self { corner, coverage } = self.padded(3.0 * deviation);
        // A narrower one changes no pixel.
        Self { corner, coverage: imageops::blur(&coverage, deviation.max(0.1)) }
    }

    fn padded(self, margin: f32) -> Self {
        let margin = margin.ceil() as u32;
        let mut coverage = GrayImage::new(self.coverage.width() + 2 * margin, self.coverage.height() + 2 * margin);
        imageops::replace(&mut coverage, &self.coverage, margin.into(), margin.into());
        Self { corner: self.corner - margin as i32, coverage }
    }
}

pub(super) fn corner(image: &Image) -> IVec2 {
    IVec2::new(image.placement.left, -image.placement.top)
}

pub(super) fn size(image: &Image) -> UVec2 {
    UVec2::new(image.placement.width, image.placement.height)
}
