//! A shaped text meets the pixel grid, within a bounded amount of memory.

use std::mem;

use glam::{IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use swash::scale::ScaleContext;

use super::glyph::{Face, GlyphKey, PHASES, Sprite};
use super::shape::Paragraph;
use super::{PlacedGlyph, ShapedText};

/// Text with an em of fewer pixels leaves no mark worth drawing.
const MIN_EM: f32 = 0.25;
const MAX_EM: f32 = 8192.0;
/// With an em of more pixels, glyphs start on whole ones: nobody sees it, and it saves atlas space fourfold.
const MAX_PHASED_EM: f32 = 128.0;
/// The pixels that rounding outwards, a phase and hinting can add to a bitmap's side.
const MARGIN: f32 = 3.0;
/// The most pixels in the different glyphs of one text. Past that it is drawn smaller, for the GPU to enlarge.
const MAX_TEXT_PIXELS: f32 = 16_000_000.0;
/// The bytes in each of the cache's two generations.
const GENERATION_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Rasteriser {
    context: ScaleContext,
    /// Glyphs used since the last turnover, and those used only in the turn before. A blank one is `None`.
    young: FxHashMap<GlyphKey, Option<Sprite>>,
    old: FxHashMap<GlyphKey, Option<Sprite>>,
    young_bytes: usize,
}

impl Rasteriser {
    pub(super) fn rasterise(&mut self, paragraph: &Paragraph, scale: f32, max_side: u32) -> ShapedText {
        let largest_em = self.largest_em(paragraph, max_side);
        let scale = if paragraph.font_size * scale > largest_em { largest_em / paragraph.font_size } else { scale };
        let em = paragraph.font_size * scale;
        let glyphs = if em >= MIN_EM { self.place(paragraph, scale, max_side) } else { Vec::new() };

        // Only between texts, so that within one no glyph is drawn twice.
        if self.young_bytes > GENERATION_BYTES {
            self.old = mem::take(&mut self.young);
            if mem::take(&mut self.young_bytes) > 2 * GENERATION_BYTES {
                self.old.clear();
            }
        }
        ShapedText { size: paragraph.size, scale: if scale.is_normal() && scale > 0.0 { scale } else { 1.0 }, glyphs }
    }

    /// The most pixels to the em at which each glyph fits in `max_side`, and all of them in memory.
    fn largest_em(&mut self, paragraph: &Paragraph, max_side: u32) -> f32 {
        let distinct: FxHashSet<_> = paragraph.glyphs.iter().map(|glyph| (glyph.face, glyph.id)).collect();
        let (longest, area) = distinct.into_iter().fold((0.0_f32, 0.0), |(longest, area), (face, id)| {
            let extent = paragraph.faces[face].extent(&mut self.context, id);
            (longest.max(extent.max_element()), area + extent.element_product())
        });
        MAX_EM.min((max_side as f32 - MARGIN).max(0.0) / longest).min((MAX_TEXT_PIXELS / area).sqrt())
    }

    fn place(&mut self, paragraph: &Paragraph, scale: f32, max_side: u32) -> Vec<PlacedGlyph> {
        let em = paragraph.font_size * scale;
        let steps = if em <= MAX_PHASED_EM { f32::from(PHASES) } else { 1.0 };
        let mut placed = Vec::with_capacity(paragraph.glyphs.len());
        for glyph in &paragraph.glyphs {
            let x = (glyph.pen.x * scale * steps).round() / steps;
            let pen: IVec2 = Vec2::new(x.floor(), (glyph.pen.y * scale).round()).as_ivec2();
            let face = &paragraph.faces[glyph.face];
            let key = face.key(glyph.id, em, ((x - x.floor()) * steps) as u8);
            let sprite = self.sprite(face, key).filter(|sprite| sprite.bitmap.size.max_element() <= max_side);
            if let Some(Sprite { offset, bitmap }) = sprite {
                placed.push(PlacedGlyph { key, position: pen.saturating_add(offset), bitmap });
            }
        }
        placed
    }

    fn sprite(&mut self, face: &Face, key: GlyphKey) -> Option<Sprite> {
        const ENTRY_BYTES: usize = 128;
        let sprite = self.young.entry(key).or_insert_with(|| {
            let sprite = self.old.remove(&key).unwrap_or_else(|| face.draw(&mut self.context, key));
            self.young_bytes += ENTRY_BYTES + sprite.as_ref().map_or(0, |sprite| sprite.bitmap.pixels.len());
            sprite
        });
        sprite.clone()
    }
}
