//! Which part of a picture is seen, and how many pixels that deserves.

use glam::{DVec2, UVec2, Vec2Swizzles};

use crate::media::{Fit, PictureRequest};
use crate::units::Rect;

/// The rasterisers count pixels in 16 bits.
const LONGEST_DRAWN: f64 = 32_000.0;

/// How a bitmap is made from a picture.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    /// The top left of the part of the picture that is used, in its pixels.
    pub(super) origin: DVec2,
    /// The size of that part.
    pub(super) extent: DVec2,
    /// The size of the bitmap.
    pub(super) size: UVec2,
    /// The size at which it is shown.
    pub(super) shown: UVec2,
    /// The part of the bitmap to show.
    pub(super) crop: Rect,
}

impl Framing {
    /// For a picture with pixels of its own, which is never enlarged.
    pub(super) fn new(natural: DVec2, request: &PictureRequest, most_pixels: usize) -> Self {
        let (extent, shown) = seen_and_shown(natural, request);
        let origin = (natural - extent) / 2.0;

        if shown.cmpge(extent).all() {
            // Pixel for pixel, being half of one off centre is better than the blur of straddling them.
            let origin = if shown == extent { origin.floor() } else { origin };
            let (first, last) = (origin.floor(), (origin + extent).ceil().min(natural));
            if (last - first).element_product() <= most_pixels as f64 {
                let crop = Rect::new((origin - first).as_vec2(), extent.as_vec2());
                return Self {
                    origin: first,
                    extent: last - first,
                    size: (last - first).as_uvec2(),
                    shown: shown.as_uvec2(),
                    crop,
                };
            }
        }

        let size = within(whole(shown.min(extent)), most_pixels);
        Self { origin, extent, size, shown: shown.as_uvec2(), crop: Rect::sized(size.as_vec2()) }
    }

    /// For a picture that is drawn, with a pixel for each that is shown.
    pub(super) fn drawn(natural: DVec2, request: &PictureRequest, most_pixels: usize) -> Self {
        let (extent, shown) = seen_and_shown(natural, request);
        let (origin, size) = ((natural - extent) / 2.0, within(shown.min(DVec2::splat(LONGEST_DRAWN)), most_pixels));
        Self { origin, extent, size, shown: shown.as_uvec2(), crop: Rect::sized(size.as_vec2()) }
    }

    /// The bitmap's pixels for each of the picture's, along each side.
    pub(super) fn scale(&self) -> DVec2 {
        self.size.as_dvec2() / self.extent
    }

    /// The greater of those.
    pub(super) fn density(&self) -> f64 {
        self.scale().max_element()
    }

    /// The same for a picture that lies on its side. Mirroring changes nothing, as the part used is centred.
    pub(super) fn transposed(self) -> Self {
        let crop = Rect { min: self.crop.min.yx(), max: self.crop.max.yx() };
        Self { origin: self.origin.yx(), extent: self.extent.yx(), size: self.size.yx(), shown: self.shown.yx(), crop }
    }
}

/// The size of the part that is seen, in the picture's pixels and in the screen's.
fn seen_and_shown(natural: DVec2, request: &PictureRequest) -> (DVec2, DVec2) {
    let side = |pixels: Option<u32>| pixels.map(|pixels| f64::from(pixels.max(1)));
    match (side(request.width), side(request.height)) {
        (None, None) => (natural, whole(natural)),
        (Some(width), None) => (natural, whole(natural * width / natural.x)),
        (None, Some(height)) => (natural, whole(natural * height / natural.y)),
        (Some(width), Some(height)) => {
            let frame = DVec2::new(width, height);
            match request.fit {
                Fit::Contain => (natural, whole(fitted(natural, frame))),
                Fit::Cover => (fitted(frame, natural), frame),
                Fit::Fill => (natural, frame),
            }
        }
    }
}

/// The largest size like `shape` within `room`. Multiplying first keeps a whole answer exact.
fn fitted(shape: DVec2, room: DVec2) -> DVec2 {
    (shape * room.yx() / shape.yx()).min(room)
}

/// `size`, shrunk if need be to `most_pixels`.
fn within(size: DVec2, most_pixels: usize) -> UVec2 {
    whole((size * (most_pixels as f64 / size.element_product()).min(1.0).sqrt()).floor()).as_uvec2()
}

fn whole(size: DVec2) -> DVec2 {
    size.round().max(DVec2::ONE)
}
