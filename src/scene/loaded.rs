//! Pictures and text that have their place on the GPU, and no copy on the CPU.

use super::sprites::{Key, Sprites};
use crate::graph::{Ink, Primitive, Quad};
use crate::media::{Picture, ShapedText};
use crate::resource::{Bitmap, Margin, PixelFormat, Sprite, TextureFormat, Textures};
use crate::units::{Color, Rect, UVec2, Vec2};

/// A picture from a file.
#[derive(Debug)]
pub struct LoadedPicture {
    /// Its texels.
    pub sprite: Sprite,
    /// The part of them to show.
    pub crop: Rect,
    /// The size in pixels at which to show that part.
    pub shown: UVec2,
    /// The size of the picture in the file.
    pub natural: UVec2,
}

impl LoadedPicture {
    pub(super) fn new(Picture { bitmap, natural, crop, shown }: Picture, sprites: &mut Sprites) -> Self {
        // A clear margin is a texel wide, so it makes a good edge only where a texel is a pixel.
        let is_sprite = bitmap.format == PixelFormat::Translucent && bitmap.size == shown && Textures::shares(shown);
        let margin = if is_sprite && crop == Rect::sized(shown.as_vec2()) { Margin::Clear } else { Margin::Repeated };
        Self { sprite: sprites.textures.add(bitmap, margin), crop, shown, natural }
    }

    pub(super) fn bytes(&self) -> usize {
        self.sprite.size.element_product() as usize * self.sprite.format.bytes()
    }
}

/// Text that has been set.
#[derive(Debug)]
pub struct LoadedText {
    /// In design units.
    pub size: Vec2,
    quads: Vec<Quad>,
}

impl LoadedText {
    pub(super) fn new(text: &ShapedText, sprites: &mut Sprites) -> Self {
        let quads = text.glyphs.iter().map(|glyph| Quad {
            rect: Rect::new(glyph.position.as_vec2() / text.scale, glyph.bitmap.size.as_vec2() / text.scale),
            sprite: sprites.get(Key::Glyph(glyph.key), Margin::Clear, || Bitmap::clone(&glyph.bitmap)),
        });
        Self { size: text.size, quads: quads.collect() }
    }

    /// The text with its top left at each of `origins`, less the glyphs that lie beyond `right`.
    pub fn primitives(&self, origins: impl IntoIterator<Item = Vec2>, right: f32) -> Vec<Primitive> {
        let copy = |origin| self.quads.iter().map(move |quad| Quad { rect: quad.rect.shifted(origin), ..quad.clone() });
        let mut quads: Vec<Quad> = origins.into_iter().flat_map(copy).filter(|quad| quad.rect.min.x < right).collect();
        // Glyphs of one colour give the same picture in any order.
        quads.sort_by_key(|quad| (quad.sprite.format == TextureFormat::Rgba, quad.sprite.texture.0));
        let (plain, emoji) = quads.split_at(quads.partition_point(|quad| quad.sprite.format == TextureFormat::Alpha));
        Primitive::quads(plain, Ink::Own).chain(Primitive::quads(emoji, Ink::Fixed(Color::WHITE))).collect()
    }
}
