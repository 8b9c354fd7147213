//! Pictures that have their place on the GPU, and no copy on the CPU.

use glam::Affine2;

use super::sprites::Sprites;
use super::workers::CutPicture;
use crate::graph::{Cell, Ink, Mapping, Outline, Primitive, Quad};
use crate::media::Timetable;
use crate::resource::{Bitmap, Margin, PixelFormat, Sprite, TextureId, Textures, Tile, Tiles};
use crate::units::{Color, Rect, UVec2, Vec2};

/// A picture from a file.
#[derive(Debug)]
pub struct LoadedPicture {
    frames: Vec<Tiles<Sprite>>,
    pub(super) timetable: Option<Timetable>,
    /// The part of its texels to show.
    crop: Rect,
    /// The size in pixels at which to show that part.
    pub shown: UVec2,
    /// The size of the picture in the file.
    pub natural: Vec2,
}

impl LoadedPicture {
    pub(super) fn new(
        CutPicture { frames, timetable, natural, crop, shown, .. }: CutPicture,
        sprites: &mut Sprites,
    ) -> Self {
        let frames = frames.into_iter().map(|frame| upload(frame, crop, shown, sprites)).collect();
        Self { frames, timetable, crop, shown, natural }
    }

    /// A frame stretched over `rect`, as far as that lies in `outline`.
    pub(super) fn frame(&self, index: usize, outline: Outline, rect: Rect) -> Vec<Primitive> {
        let Tiles { tiles, borders, .. } = &self.frames[index];
        if tiles[0].texels.margin == Margin::Clear && outline == Outline::new(rect, 0.0) {
            let quad = Quad { rect, sprite: tiles[0].texels.clone() };
            return Primitive::quads(&[quad], Ink::Fixed(Color::WHITE)).collect();
        }
        let density = self.crop.size() / rect.size();
        let borders = [0, 1].map(|axis| -> Vec<f32> {
            let place = |&texel: &u32| rect.min[axis] + (texel as f32 - self.crop.min[axis]) / density[axis];
            borders[axis].iter().map(place).collect()
        });
        let primitives = tiles.iter().map(|tile| {
            let to_texels = Affine2::from_scale_angle_translation(density, 0.0, self.crop.min - tile.origin.as_vec2())
                * Affine2::from_translation(-rect.min);
            let whole = Primitive::picture(outline, Mapping { sprite: tile.texels.clone(), to_texels });
            if tiles.len() == 1 { whole } else { whole.within(Cell { borders: borders.clone(), place: tile.place }) }
        });
        primitives.collect()
    }

    pub(super) fn textures(&self) -> impl Iterator<Item = TextureId> {
        self.sprites().map(|sprite| sprite.texture)
    }

    /// What it takes on the GPU.
    pub(super) fn bytes(&self) -> usize {
        self.sprites().map(Sprite::bytes).sum()
    }

    /// What it was decoded to, before the parts that cannot be seen were dropped.
    pub(super) fn decoded_bytes(&self) -> usize {
        let bytes =
            |frame: &Tiles<Sprite>| frame.size.element_product() as usize * frame.tiles[0].texels.format.bytes();
        self.frames.iter().map(bytes).sum()
    }

    fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.frames.iter().flat_map(|frame| &frame.tiles).map(|tile| &tile.texels)
    }
}

fn upload(
    Tiles { tiles, borders, size }: Tiles<Bitmap>,
    crop: Rect,
    shown: UVec2,
    sprites: &mut Sprites,
) -> Tiles<Sprite> {
    // A clear margin is a texel wide, so it makes a good edge only where a texel is a pixel.
    let is_sprite = size == shown && Textures::shares(shown) && crop == Rect::sized(shown.as_vec2());
    let tiles = tiles.into_iter().map(|Tile { texels: bitmap, origin, place }| {
        let texels = match bitmap.format {
            _ if bitmap.size != size => sprites.textures.add_alone(bitmap),
            PixelFormat::Translucent if is_sprite => sprites.textures.add(bitmap, Margin::Clear),
            _ => sprites.textures.add(bitmap, Margin::Repeated),
        };
        Tile { texels, origin, place }
    });
    Tiles { tiles: tiles.collect(), borders, size }
}
