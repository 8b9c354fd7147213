//! One glyph of one face becomes a bitmap.

use std::hash::BuildHasher;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use parley::{FontData, Run};
use rustc_hash::FxBuildHasher;
use swash::FontRef;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{Angle, Transform, Vector};

use crate::resource::{Bitmap, PixelFormat, premultiply};

/// The places between two pixels at which a glyph can start.
pub(super) const PHASES: u8 = 4;
/// Hinting makes small text crisper, and only distorts an em of more pixels than this.
const MAX_HINTED_EM: f32 = 24.0;
/// How far a made-up bold grows each edge, in ems.
const EMBOLDENING: f32 = 1.0 / 48.0;
/// The size, in ems, allowed for a glyph that the font stores as pixels. Measuring one would mean decoding it.
const STORED_BITMAP_EXTENT: Vec2 = Vec2::splat(1.5);

/// Identifies the bitmap of a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    face: FaceId,
    glyph: u16,
    em_bits: u32,
    phase: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FaceId {
    file: u64,
    index: u32,
    variation: u64,
    embolden: bool,
    skew_degrees: i8,
}

/// A font, with the weight and slant that it has been given.
pub(super) struct Face {
    id: FaceId,
    font: FontData,
    coordinates: Vec<i16>,
}

/// A glyph's bitmap.
#[derive(Clone)]
pub(super) struct Sprite {
    /// From the glyph's origin to the bitmap's top left.
    pub(super) offset: IVec2,
    pub(super) bitmap: Arc<Bitmap>,
}

impl Face {
    pub(super) fn of(run: &Run<'_, ()>) -> Self {
        let (font, synthesis) = (run.font().clone(), run.synthesis());
        let coordinates: Vec<_> = run.normalized_coords().iter().map(|coordinate| coordinate.to_bits()).collect();
        let id = FaceId {
            file: font.data.id(),
            index: font.index,
            variation: FxBuildHasher.hash_one(&coordinates),
            embolden: synthesis.embolden(),
            skew_degrees: synthesis.skew().unwrap_or(0.0) as i8,
        };
        Self { id, font, coordinates }
    }

    pub(super) fn id(&self) -> FaceId {
        self.id
    }

    /// Names a glyph with an em of `em` pixels, moved right by `phase` of the [`PHASES`].
    pub(super) fn key(&self, glyph: u16, em: f32, phase: u8) -> GlyphKey {
        GlyphKey { face: self.id, glyph, em_bits: em.to_bits(), phase }
    }

    /// A size, in ems, that the glyph stays within.
    pub(super) fn extent(&self, context: &mut ScaleContext, glyph: u16) -> Vec2 {
        const EM: f32 = 1024.0;
        let Some(mut scaler) = self.scaler(context, EM) else { return Vec2::ZERO };
        let stored =
            if scaler.has_color_bitmaps() || !scaler.has_outlines() { STORED_BITMAP_EXTENT } else { Vec2::ZERO };
        let outline = scaler.scale_color_outline(glyph).or_else(|| scaler.scale_outline(glyph));
        let Some(mut outline) = outline else { return stored };
        outline.embolden(self.emboldening(EM), self.emboldening(EM));
        outline.transform(&self.slant());
        let bounds = outline.bounds();
        stored.max(Vec2::new(bounds.width(), bounds.height()) / EM)
    }

    /// Gives nothing for a glyph that leaves no mark.
    pub(super) fn draw(&self, context: &mut ScaleContext, key: GlyphKey) -> Option<Sprite> {
        const SOURCES: [Source; 4] = [
            Source::ColorOutline(0),
            Source::ColorBitmap(StrikeWith::BestFit),
            Source::Outline,
            Source::Bitmap(StrikeWith::BestFit),
        ];
        let em = f32::from_bits(key.em_bits);
        let mut image = Render::new(&SOURCES)
            .offset(Vector::new(f32::from(key.phase) / f32::from(PHASES), 0.0))
            .embolden(self.emboldening(em))
            .transform(Some(self.slant()))
            .render(&mut self.scaler(context, em)?, key.glyph)?;

        // Layers of outlines are blended onto nothing, which leaves them premultiplied. Stored pixels are not.
        if matches!(image.source, Source::ColorBitmap(_)) && image.content == Content::Color {
            premultiply(&mut image.data);
        }
        if image.data.iter().all(|&byte| byte == 0) {
            return None;
        }
        let format = if image.content == Content::Mask { PixelFormat::Alpha } else { PixelFormat::Translucent };
        let place = image.placement;
        let bitmap = Bitmap { size: UVec2::new(place.width, place.height), format, pixels: image.data };
        Some(Sprite { offset: IVec2::new(place.left, -place.top), bitmap: Arc::new(bitmap) })
    }

    fn scaler<'a>(&'a self, context: &'a mut ScaleContext, em: f32) -> Option<Scaler<'a>> {
        let font = FontRef::from_index(self.font.data.data(), self.font.index as usize)?;
        let builder = context.builder_with_id(font, [self.id.file, self.id.index.into()]);
        Some(builder.size(em).hint(em <= MAX_HINTED_EM).normalized_coords(&self.coordinates).build())
    }

    fn emboldening(&self, em: f32) -> f32 {
        if self.id.embolden { em * EMBOLDENING } else { 0.0 }
    }

    fn slant(&self) -> Transform {
        Transform::skew(Angle::from_degrees(self.id.skew_degrees.into()), Angle::ZERO)
    }
}
