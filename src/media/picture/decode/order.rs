//! What is wanted of a decoder, and how what it gives becomes a picture.

use glam::{DVec2, UVec2};
use image::metadata::Orientation;

use super::dither::to_sixteen_bits;
use super::framing::Framing;
use super::raster::{Raster, Rows, upright};
use crate::media::picture::error::{MAX_MEGAPIXELS, MAX_SIDE};
use crate::media::{Picture, PictureError, PictureRequest, Timetable};
use crate::resource::{Bitmap, PixelFormat, Textures};

#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub(super) request: &'a PictureRequest,
    /// The bytes that the process may take.
    pub(super) memory: usize,
}

/// How the frames of a picture are made.
pub(super) struct Plan {
    pub(super) framing: Framing,
    natural: DVec2,
    sixteen_bit: bool,
    reduced: bool,
}

impl Order<'_> {
    /// Refuses a size that is over the limits, or that has no room at `bytes_per_pixel`.
    pub(super) fn admit(self, size: UVec2, bytes_per_pixel: usize) -> Result<(), PictureError> {
        let pixels = size.as_u64vec2().element_product();
        if size.max_element() > MAX_SIDE || pixels > MAX_MEGAPIXELS * 1_000_000 {
            Err(PictureError::TooManyPixels(size.x, size.y))
        } else if pixels == 0 {
            Err(PictureError::sizeless())
        } else if pixels * bytes_per_pixel as u64 > self.memory as u64 {
            Err(PictureError::NoRoom)
        } else {
            Ok(())
        }
    }

    /// How many pixels are needed for each that is stored, along a side: at most one.
    pub(super) fn density(self, stored: UVec2, orientation: Orientation) -> f64 {
        self.plan(upright(stored, orientation), 1, true).framing.density()
    }

    /// For a decoder that gives a row at a time.
    pub(super) fn rows(self, stored: UVec2, orientation: Orientation) -> Rows {
        // The result, the raster and the two steps between them may all be held at once.
        Rows::new(stored, orientation, self.density(stored, orientation), self.memory / 4)
    }

    pub(super) fn still(self, raster: Raster) -> Picture {
        let plan = self.plan(raster.upright_size(), 1, raster.format == PixelFormat::Opaque);
        let frame = plan.pack(raster.into_bitmap(&plan.framing));
        plan.picture(vec![frame], None)
    }

    /// For a picture of so many frames, that has pixels of its own.
    pub(super) fn plan(self, natural: UVec2, frames: usize, opaque: bool) -> Plan {
        self.plan_by(Framing::new, natural.as_dvec2(), frames, opaque)
    }

    /// For one that is drawn, at any size.
    pub(super) fn plan_drawing(self, natural: DVec2, opaque: bool) -> Plan {
        self.plan_by(Framing::drawn, natural, 1, opaque)
    }

    fn plan_by(
        self,
        frame: fn(DVec2, &PictureRequest, usize) -> Framing,
        natural: DVec2,
        frames: usize,
        opaque: bool,
    ) -> Plan {
        let Self { request, memory } = self;
        let for_animation = if frames > 1 { request.most_animation_bytes } else { usize::MAX };
        let most_bytes = request.most_bytes.min(for_animation).min(memory / 4) / frames;
        let sharp = frame(natural, request, usize::MAX);
        // An animation gives up colours, of which it has few, before sharpness.
        let is_cramped = frames > 1 && sharp.size.as_u64vec2().element_product() > most_bytes as u64 / 4;
        let sixteen_bit = opaque && (is_cramped || request.sixteen_bit && !Textures::shares(sharp.size));
        let framing = frame(natural, request, (most_bytes / if sixteen_bit { 2 } else { 4 }).min(memory / 16));
        Plan { framing, natural, sixteen_bit, reduced: framing.size != sharp.size }
    }
}

impl Plan {
    pub(super) fn pack(&self, frame: Bitmap) -> Bitmap {
        if self.sixteen_bit { to_sixteen_bits(&frame) } else { frame }
    }

    /// Of premultiplied RGBA that was drawn to its framing.
    pub(super) fn drawing(self, pixels: Vec<u8>) -> Picture {
        let opaque = pixels.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX);
        let format = if opaque { PixelFormat::Opaque } else { PixelFormat::Translucent };
        let frame = self.pack(Bitmap { size: self.framing.size, format, pixels });
        self.picture(vec![frame], None)
    }

    pub(super) fn picture(self, frames: Vec<Bitmap>, timetable: Option<Timetable>) -> Picture {
        let Self { framing: Framing { shown, crop, .. }, natural, reduced, .. } = self;
        Picture { frames, timetable, shown, natural: natural.as_vec2(), crop, reduced }
    }
}
