//! One glyph of one face becomes a bitmap.

use std::hash::BuildHasher;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use parley::{FontData, Run};
use rustc_hash::FxBuildHasher;
use swash::FontRef;
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{Angle, Transform, Vector};

use super::lines::Brush;
use super::mask::{Mask, corner, size};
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
    /// The em, the spread and the blur in pixels.
    length_bits: [u32; 3],
    phase: u8,
    is_hinted: bool,
    is_hollow: bool,
    is_shadow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct FaceId {
    file: u64,
    index: u32,
    variation: u64,
    embolden: bool,
    skew_degrees: i8,
}

/// What is made of a glyph's shape.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// How far it grows on every side.
    pub(super) spread: f32,
    /// Whether only what it has grown by is drawn.
    pub(super) is_hollow: bool,
    /// The standard deviation by which it is blurred.
    pub(super) blur: f32,
    /// Whether an emoji gives only its shape.
    pub(super) is_shadow: bool,
}

impl Look {
    pub(super) const PLAIN: Self = Self { spread: 0.0, is_hollow: false, blur: 0.0, is_shadow: false };

    pub(super) fn scaled(self, scale: f32) -> Self {
        Self { spread: self.spread * scale, blur: self.blur * scale, ..self }
    }

    /// How far beyond the glyph it leaves a mark.
    pub(super) fn reach(self) -> f32 {
        self.spread + 3.0 * self.blur
    }
}

/// A font, with the size, weight and slant that it has been given.
pub(super) struct Face {
    id: FaceId,
    /// Of an em, in design units.
    pub(super) size: f32,
    font: FontData,
    coordinates: Vec<i16>,
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.size) == (other.id, other.size)
    }
}

/// A glyph's bitmap.
#[derive(Clone)]
pub(super) struct Sprite {
    /// From the glyph's origin to the bitmap's top left.
    pub(super) offset: IVec2,
    pub(super) bitmap: Arc<Bitmap>,
}

impl Face {
    pub(super) fn of(run: &Run<'_, Brush>, shrinkage: f32) -> Self {
        let (font, synthesis) = (run.font().clone(), run.synthesis());
        let coordinates: Vec<_> = run.normalized_coords().iter().map(|coordinate| coordinate.to_bits()).collect();
        let id = FaceId {
            file: font.data.id(),
            index: font.index,
            variation: FxBuildHasher.hash_one(&coordinates),
            embolden: synthesis.embolden(),
            skew_degrees: synthesis.skew().unwrap_or(0.0) as i8,
        };
        Self { id, size: run.font_size() * shrinkage, font, coordinates }
    }

    /// Names a glyph with `scale` pixels to a unit, moved right by `phase` of the [`PHASES`]. `look` is in pixels.
    pub(super) fn key(&self, glyph: u16, scale: f32, phase: u8, may_hint: bool, look: Look) -> GlyphKey {
        let (em, Look { spread, is_hollow, blur, is_shadow }) = (self.size * scale, look);
        let (length_bits, is_hinted) = ([em, spread, blur].map(f32::to_bits), may_hint && em <= MAX_HINTED_EM);
        GlyphKey { face: self.id, glyph, length_bits, phase, is_hinted, is_hollow, is_shadow }
    }

    /// A size, in design units, that the glyph stays within.
    pub(super) fn extent(&self, context: &mut ScaleContext, glyph: u16) -> Vec2 {
        const EM: f32 = 1024.0;
        let Some(mut scaler) = self.scaler(context, EM, false) else { return Vec2::ZERO };
        let is_stored = scaler.has_color_bitmaps() || !scaler.has_outlines();
        let stored = if is_stored { STORED_BITMAP_EXTENT * self.size } else { Vec2::ZERO };
        let outline = scaler.scale_color_outline(glyph).or_else(|| scaler.scale_outline(glyph));
        let Some(mut outline) = outline else { return stored };
        outline.embolden(self.emboldening(EM), self.emboldening(EM));
        outline.transform(&self.slant());
        let bounds = outline.bounds();
        stored.max(Vec2::new(bounds.width(), bounds.height()) / EM * self.size)
    }

    /// Gives nothing for a glyph that leaves no mark.
    pub(super) fn draw(&self, context: &mut ScaleContext, key: GlyphKey) -> Option<Sprite> {
        let [_, spread, blur] = key.length_bits.map(f32::from_bits);
        let mut image = self.render(context, key)?;
        let is_picture = image.content != Content::Mask;
        if is_picture && !key.is_shadow {
            // Layers of outlines are blended onto nothing, which leaves them premultiplied. Stored pixels are not.
            if matches!(image.source, Source::ColorBitmap(_)) {
                premultiply(&mut image.data);
            }
            // A picture has no outline.
            return sprite(corner(&image), size(&image), PixelFormat::Translucent, image.data)
                .filter(|_| spread == 0.0);
        }
        let mut shape = Mask::of(image)?;
        if spread > 0.0 {
            shape = shape.grown(spread, key.is_hollow);
        }
        let Mask { corner, coverage } = if blur > 0.0 { shape.blurred(blur) } else { shape };
        sprite(corner, coverage.dimensions().into(), PixelFormat::Alpha, coverage.into_raw())
    }

    fn render(&self, context: &mut ScaleContext, key: GlyphKey) -> Option<Image> {
        const SOURCES: [Source; 4] = [
            Source::ColorOutline(0),
            Source::ColorBitmap(StrikeWith::BestFit),
            Source::Outline,
            Source::Bitmap(StrikeWith::BestFit),
        ];
        let em = f32::from_bits(key.length_bits[0]);
        Render::new(&SOURCES)
            .offset(Vector::new(f32::from(key.phase) / f32::from(PHASES), 0.0))
            .embolden(self.emboldening(em))
            .transform(Some(self.slant()))
            .render(&mut self.scaler(context, em, key.is_hinted)?, key.glyph)
    }

    fn scaler<'a>(&'a self, context: &'a mut ScaleContext, em: f32, is_hinted: bool) -> Option<Scaler<'a>> {
        let font = FontRef::from_index(self.font.data.data(), self.font.index as usize)?;
        let builder = context.builder_with_id(font, [self.id.file, self.id.index.into()]);
        Some(builder.size(em).hint(is_hinted).normalized_coords(&self.coordinates).build())
    }

    fn emboldening(&self, em: f32) -> f32 {
        if self.id.embolden { em * EMBOLDENING } else { 0.0 }
    }

    fn slant(&self) -> Transform {
        Transform::skew(Angle::from_degrees(self.id.skew_degrees.into()), Angle::ZERO)
    }
}

fn sprite(offset: IVec2, size: UVec2, format: PixelFormat, pixels: Vec<u8>) -> Option<Sprite> {
    pixels.iter().any(|&byte| byte != 0).then(|| Sprite { offset, bitmap: Arc::new(Bitmap { size, format, pixels }) })
}
