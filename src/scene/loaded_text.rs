//! Text whose glyphs have their places on the GPU.

use std::ops::Range;

use glam::DVec2;

use super::sprites::{Key, Sprites};
use crate::graph::{Ink, Outline, Primitive, Quad};
use crate::media::{Layer, Mark, ShapedText, Word};
use crate::resource::{Bitmap, Margin, Sprite};
use crate::units::{Rect, Vec2};

/// Text that has been set.
#[derive(Debug)]
pub struct LoadedText {
    /// In design units.
    pub size: Vec2,
    /// Whether it is read from the right.
    pub is_right_to_left: bool,
    /// Those of a text of one line.
    pub words: Vec<Word>,
    stamps: Vec<Stamp>,
}

/// A [`Mark`] on the GPU.
#[derive(Clone, Debug)]
struct Stamp {
    x: f64,
    rect: Rect,
    layer: Layer,
    ink: Ink,
    sprite: Option<Sprite>,
}

/// The characters of a text whose middles lie in a range, and a place for them.
pub struct Excerpt<'a> {
    /// The whole.
    pub text: &'a LoadedText,
    /// From its left edge.
    pub across: Range<f64>,
    /// Where its top left lies.
    pub origin: DVec2,
}

impl LoadedText {
    pub(super) fn new(text: ShapedText, sprites: &mut Sprites) -> Self {
        let stamps = text.marks.into_iter().map(|Mark { x, rect, layer, color, glyph }| {
            let sprite =
                glyph.map(|(key, bitmap)| sprites.get(Key::Glyph(key), Margin::Clear, || Bitmap::clone(&bitmap)));
            Stamp { x, rect, layer, ink: color.map_or(Ink::Own, Ink::Fixed), sprite }
        });
        Self { size: text.size, is_right_to_left: text.is_right_to_left, words: text.words, stamps: stamps.collect() }
    }

    /// Whether it draws nothing.
    pub fn is_blank(&self) -> bool {
        self.stamps.is_empty()
    }

    /// All of it, with its top left at `origin`.
    pub fn primitives(&self, origin: Vec2) -> Vec<Primitive> {
        Excerpt::primitives([Excerpt { text: self, across: f64::MIN..f64::MAX, origin: origin.as_dvec2() }])
    }
}

impl Excerpt<'_> {
    /// Some excerpts, with no shadow or outline over a letter.
    pub fn primitives(excerpts: impl IntoIterator<Item = Self>) -> Vec<Primitive> {
        let mut stamps = Vec::new();
        for Excerpt { text, across, origin } in excerpts {
            let placed =
                |it: &Stamp| Stamp { rect: it.rect.shifted((origin + DVec2::X * it.x).as_vec2()), ..it.clone() };
            stamps.extend(text.stamps.iter().filter(|stamp| across.contains(&stamp.x)).map(placed));
        }
        // Within a layer the order hardly shows, and each change of texture takes a draw.
        stamps.sort_by_key(|stamp| (stamp.layer, stamp.sprite.as_ref().map(|sprite| sprite.texture.0)));

        // Two fills that met would show a seam as they moved.
        let joins = |a: Rect, b: Rect| (a.min.y, a.max.y) == (b.min.y, b.max.y) && (a.max.x - b.min.x).abs() < 0.01;
        let alike = |a: &Stamp, b: &Stamp| {
            (a.layer, a.ink) == (b.layer, b.ink) && (a.layer != Layer::Rules || joins(a.rect, b.rect))
        };
        let mut primitives = Vec::new();
        for run in stamps.chunk_by(alike) {
            if run[0].layer == Layer::Rules {
                let rect = run[0].rect.union(run[run.len() - 1].rect);
                primitives.extend((!rect.is_empty()).then(|| Primitive::fill(Outline::new(rect, 0.0), run[0].ink)));
            } else {
                let quads = run.iter().filter_map(|it| Some(Quad { rect: it.rect, sprite: it.sprite.clone()? }));
                primitives.extend(Primitive::quads(&quads.collect::<Vec<_>>(), run[0].ink));
            }
        }
        primitives
    }
}
