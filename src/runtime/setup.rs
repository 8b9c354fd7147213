//! What a scene is compiled for, and the quality at which to start.

use std::any::Any;

use crate::board::{Board, Quality};
use crate::resource::{TextureFormat, screen_bytes};
use crate::scene::items::{Image, Playlist};
use crate::scene::{Content, Framing, Item, Length, Panel};
use crate::units::{UVec2, Vec2};

/// For an atlas page of glyphs, the vertex buffers, and the padding of textures.
const SUNDRIES: usize = 2 << 20;

/// What a scene is compiled for.
#[derive(Clone, Debug)]
pub(super) struct Setup {
    /// The pixels that are drawn, which at a low quality are fewer than the screen's.
    pub(super) size: UVec2,
    pub(super) framing: Framing,
    /// Its memory is this screen's part of the whole.
    pub(super) board: Board,
    pub(super) quality: Quality,
    /// Whether the quality has to stay as it is.
    pub(super) pinned: bool,
}

impl Setup {
    /// For a screen of that size. Unless `pinned`, its quality is the best at which the screen's buffers and both
    /// photos of a cross-fade fit the board, so that a slideshow need not start over in mid-play.
    pub(super) fn first(
        content: &Content,
        screen: UVec2,
        framing: Framing,
        board: Board,
        pinned: Option<Quality>,
    ) -> Self {
        let quality = pinned.unwrap_or_default();
        let mut setup = Self { size: quality.drawn_size(screen), framing, board, quality, pinned: pinned.is_some() };
        while let Some(leaner) = setup.leaner().filter(|_| setup.foreseen_bytes(content) > setup.board.memory) {
            setup = leaner;
        }
        setup
    }

    /// The next step down, if that is allowed and saves memory.
    pub(super) fn leaner(&self) -> Option<Self> {
        let quality = self.quality.lower().filter(|_| !self.pinned)?;
        let size = quality.drawn_size(self.size);
        (quality == Quality::SixteenBit || size != self.size).then(|| Self { size, quality, ..self.clone() })
    }

    pub(super) fn panel(&self, max_texture_side: u32) -> Panel {
        let max_texture_side = max_texture_side.min(self.board.max_texture_side);
        Panel { size: self.size, framing: self.framing, max_texture_side, quality: self.quality }
    }

    /// What no playlist shows is there from the start, so the first plan tells whether that fits.
    fn foreseen_bytes(&self, content: &Content) -> usize {
        let (design, to_screen) = self.panel(u32::MAX).fit(content.size);
        let area: f32 = content.items.iter().map(|item| photo_area(item, design, false)).sum();
        let pixels = (area * to_screen.scale().powi(2)).min(2.0 * self.size.as_vec2().element_product());
        let texel = if self.quality < Quality::SixteenBit { TextureFormat::Rgba.bytes() } else { 2 };
        screen_bytes(self.size) + if pixels > 0.0 { pixels as usize * texel + SUNDRIES } else { 0 }
    }
}

/// The most area, in design units, that the boxes of playlists' pictures take at once.
fn photo_area(item: &Item, parent: Vec2, in_playlist: bool) -> f32 {
    let side = |length: Option<Length>, parent| length.map_or(parent, |length| length.resolve(parent));
    let size = Vec2::new(side(item.style.width, parent.x), side(item.style.height, parent.y));
    let kind: &dyn Any = &*item.kind;
    let own = match kind.downcast_ref::<Playlist>().map(Playlist::entries) {
        Some(entries) => {
            let largest = entries.iter().map(|entry| photo_area(&entry.item, size, true)).fold(0.0, f32::max);
            largest * entries.len().min(2) as f32
        }
        None if in_playlist && kind.is::<Image>() => size.element_product(),
        None => 0.0,
    };
    let all = item.children.iter().map(|child| photo_area(child, size, in_playlist)).sum::<f32>() + own;
    if item.style.visible { all } else { 0.0 }
}
