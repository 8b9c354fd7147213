//! Placed glyphs meet the pixel grid, within a bounded amount of memory.

use std::cmp::Reverse;
use std::mem;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use swash::scale::ScaleContext;

use super::glyph::{Face, GlyphKey, Look, PHASES, Sprite};
use super::place::{Placed, Rule};
use super::{Layer, Mark, TextRequest};
use crate::resource::PixelFormat;
use crate::units::{Color, Rect};

/// Text with an em of fewer pixels leaves no mark worth drawing.
const MIN_EM: f32 = 0.25;
const MAX_EM: f32 = 8192.0;
/// With an em of more pixels, glyphs start on whole ones: nobody sees it, and it saves atlas space fourfold.
const MAX_PHASED_EM: f32 = 128.0;
/// They do so too if the different glyphs of a text have more pixels than this, as a page of Chinese has.
const MAX_PHASED_PIXELS: f32 = 1_000_000.0;
/// The pixels that rounding outwards, a phase and hinting can add to a bitmap's side.
const MARGIN: f32 = 3.0;
/// The most pixels in the different glyphs of one text. Past that it is drawn smaller, for the GPU to enlarge.
const MAX_TEXT_PIXELS: f32 = 16_000_000.0;
/// A softer shadow is drawn smaller too, as it has no detail to lose. This is its standard deviation in pixels.
const MAX_BLUR: f32 = 3.0;
/// Growing a glyph costs far more than drawing it, so an outline is drawn smaller once it has this many pixels in all.
const MAX_GROWN_PIXELS: f32 = 2_000_000.0;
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

/// One drawing of all the glyphs.
struct Coat {
    layer: Layer,
    /// In design units.
    look: Look,
    offset: Vec2,
    color: Option<Color>,
}

/// The pixels on which glyphs stand.
#[derive(Clone, Copy)]
struct Grid {
    /// How many there are to a design unit.
    scale: f32,
    /// Whether a glyph can start between two.
    is_phased: bool,
}

impl Rasteriser {
    pub(super) fn rasterise(&mut self, text: &Placed, request: &TextRequest) -> Vec<Mark> {
        let distinct: FxHashSet<_> = text.glyphs.iter().map(|glyph| (glyph.face, glyph.id)).collect();
        let extents: Vec<_> =
            distinct.into_iter().map(|(face, id)| text.faces[face].extent(&mut self.context, id)).collect();
        let em = text.faces.iter().map(|face| face.size).fold(0.0, f32::max);
        let area = |reach: f32| extents.iter().map(|extent| (*extent + 2.0 * reach).element_product()).sum::<f32>();
        let longest = extents.iter().map(|extent| extent.max_element()).fold(0.0, f32::max);
        // The most pixels to a unit at which each glyph fits in a texture, and all of them in memory.
        let finest = |reach: f32| {
            let side = (request.max_side as f32 - if reach > 0.0 { 3.0 * MARGIN } else { MARGIN }).max(0.0)
                / (longest + 2.0 * reach);
            (MAX_EM / em).min(side).min((MAX_TEXT_PIXELS / area(reach)).sqrt())
        };
        let scale = if request.scale > finest(0.0) { finest(0.0) } else { request.scale };
        let grid =
            Grid { scale, is_phased: em * scale <= MAX_PHASED_EM && area(0.0) * scale * scale <= MAX_PHASED_PIXELS };

        let mut marks = Vec::new();
        if em * scale >= MIN_EM {
            for coat in coats(request) {
                let scale = (scale * request.zoom).min(finest(coat.look.reach())).min(MAX_BLUR / coat.look.blur);
                let scale = if coat.look.spread > 0.0 {
                    scale.min((MAX_GROWN_PIXELS / area(coat.look.reach())).sqrt())
                } else {
                    scale
                };
                self.paint(text, &coat, grid, scale, request.max_side, &mut marks);
            }
            marks.extend(text.rules.iter().map(|rule| grid.rule(rule)));
        }

        // Only between texts, so that within one no glyph is drawn twice.
        if self.young_bytes > GENERATION_BYTES {
            self.old = mem::take(&mut self.young);
            if mem::take(&mut self.young_bytes) > 2 * GENERATION_BYTES {
                self.old.clear();
            }
        }
        marks
    }

    /// Adds a coat with `scale` texels to a design unit.
    fn paint(&mut self, text: &Placed, coat: &Coat, grid: Grid, scale: f32, max_side: u32, marks: &mut Vec<Mark>) {
        let (is_on_grid, look) = (scale == grid.scale, coat.look.scaled(scale));
        let steps = if grid.is_phased { f64::from(PHASES) } else { 1.0 };
        let offset = (coat.offset * grid.scale).round() / grid.scale;
        for glyph in &text.glyphs {
            let x = (glyph.x * f64::from(grid.scale) * steps).round() / steps;
            // Texels that will not lie on pixels gain nothing from a phase or from hinting.
            let left = if is_on_grid { x.floor() } else { x };
            let face = &text.faces[glyph.face];
            let key = face.key(glyph.id, scale, ((x - left) * steps) as u8, is_on_grid, look);
            let sprite = if face.size * scale >= MIN_EM { self.sprite(face, key) } else { None };
            let Some(sprite) = sprite.filter(|sprite| sprite.bitmap.size.max_element() <= max_side) else { continue };
            let across = (left / f64::from(grid.scale) - glyph.middle) as f32;
            let pen = Vec2::new(across, (glyph.y * grid.scale).round() / grid.scale) + offset;
            let is_picture = sprite.bitmap.format != PixelFormat::Alpha;
            marks.push(Mark {
                x: glyph.middle,
                rect: Rect::new(pen + sprite.offset.as_vec2() / scale, sprite.bitmap.size.as_vec2() / scale),
                layer: coat.layer,
                color: if is_picture { Some(Color::WHITE) } else { coat.color.or(glyph.color) },
                glyph: Some((key, sprite.bitmap)),
            });
        }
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

impl Grid {
    fn rule(self, Rule { across, top, thickness, color }: &Rule) -> Mark {
        let (scale, x) = (f64::from(self.scale), across.start.midpoint(across.end));
        let [left, right] = [across.start, across.end].map(|end| ((end * scale).round() / scale - x) as f32);
        let [top, thickness] = [top * self.scale, (thickness * self.scale).max(1.0)].map(|it| it.round() / self.scale);
        let rect = Rect { min: Vec2::new(left, top), max: Vec2::new(right, top + thickness) };
        Mark { x, rect, layer: Layer::Rules, color: *color, glyph: None }
    }
}

fn coats(TextRequest { style, .. }: &TextRequest) -> impl Iterator<Item = Coat> {
    let letters = Coat { layer: Layer::Letters, look: Look::PLAIN, offset: Vec2::ZERO, color: None };
    let outline = style.outline.map(|outline| {
        let look = Look { spread: outline.width, is_hollow: outline.hollow, ..Look::PLAIN };
        Coat { layer: Layer::Outline, look, color: Some(outline.color), ..letters }
    });
    let cast = outline.as_ref().unwrap_or(&letters).look;
    let shadows = style.shadows.iter().enumerate().rev().map(move |(index, shadow)| {
        let look = Look { spread: cast.spread + shadow.spread, blur: shadow.blur / 2.0, is_shadow: true, ..cast };
        Coat { layer: Layer::Shadow(Reverse(index as u8)), look, offset: shadow.offset, color: Some(shadow.color) }
    });
    shadows.chain(outline).chain([letters])
}
