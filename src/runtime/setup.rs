//! What a scene is compiled for, and the quality at which to start.

use std::any::Any;

use crate::board::{Board, Quality};
use crate::resource::{TextureFormat, Textures, screen_bytes};
use crate::scene::items::{Entry, Fill, Image, Playlist, Rectangle};
use crate::scene::{Content, Framing, Given, Item, Length, Panel};
use crate::units::{UVec2, Vec2};

/// For an atlas page of glyphs, the vertex buffers, and the padding of textures.
const SUNDRIES: usize = 2 << 20;
/// A picture of 7680 by 4320 still fits.
const LARGEST_PICTURE: usize = 128 << 20;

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

    pub(super) fn panel(&self, content: &Content, max_texture_side: u32) -> Panel {
        let max_texture_side = max_texture_side.min(self.board.max_texture_side);
        // With no step left, the first photo of a playlist must leave room for the second.
        let room = self.board.memory.saturating_sub(screen_bytes(self.size) + SUNDRIES);
        let shares = self.leaner().is_none() && content.items.iter().any(|item| changes_photos(item, false));
        let largest_picture = if shares { LARGEST_PICTURE.min(room / 2) } else { LARGEST_PICTURE };
        Panel { size: self.size, framing: self.framing, max_texture_side, quality: self.quality, largest_picture }
    }

    fn foreseen_bytes(&self, content: &Content) -> usize {
        // Otherwise all pictures are there from the start, and the first plan tells whether they fit.
        if !content.items.iter().any(|item| changes_photos(item, false)) {
            return screen_bytes(self.size);
        }
        let (design, to_screen) = self.framing.fit(self.size, content.size);
        let area = area_at_once(&content.items, design);
        let pixels = area * to_screen.scale().powi(2) * self.framing.share.area();
        let [rgba, rgb565] = [TextureFormat::Rgba, TextureFormat::Rgb565].map(|format| format.bytes() as f32);
        let photos = match self.quality {
            Quality::Full if content.items.iter().any(has_ornament) => pixels * rgba + Textures::PAGE_BYTES as f32,
            Quality::Full => pixels * rgba,
            // Files may be smaller than their boxes, and 720p is too much to give up for a guess.
            _ => pixels.min(2.0 * self.size.as_vec2().element_product()) * rgb565,
        };
        (screen_bytes(self.size) + SUNDRIES).saturating_add(photos as usize)
    }
}

pub(super) fn playlist(item: &Item) -> Option<&Playlist> {
    (&*item.kind as &dyn Any).downcast_ref()
}

/// The entries of a playlist. Other items have none.
fn entries(item: &Item) -> &[Entry] {
    playlist(item).map_or(&[], Playlist::entries)
}

fn is_image(item: &Item) -> bool {
    (&*item.kind as &dyn Any).is::<Image>()
}

/// Whether it has a gradient, or a picture beside its playlists, either of which may need an atlas page.
fn has_ornament(item: &Item) -> bool {
    let has_gradient =
        matches!((&*item.kind as &dyn Any).downcast_ref(), Some(Rectangle { fill: Fill::Gradient(_), .. }));
    let in_entry = |entry: &Entry| !is_image(&entry.item) && has_ornament(&entry.item);
    has_gradient || is_image(item) || entries(item).iter().any(in_entry) || item.contents().iter().any(has_ornament)
}

fn changes_photos(item: &Item, in_playlist: bool) -> bool {
    item.style.visible
        && (in_playlist && is_image(item)
            || entries(item).iter().any(|entry| changes_photos(&entry.item, true))
            || item.contents().iter().any(|child| changes_photos(child, in_playlist)))
}

/// Scheduled items are taken to follow one another, each loading while the one before still shows.
fn area_at_once(items: &[Item], parent: Vec2) -> f32 {
    let passes = |item: &&Item| item.style.when.is_some() || item.style.fallback;
    let mut passing: Vec<f32> = items.iter().filter(passes).map(|item| photo_area(item, parent)).collect();
    passing.sort_by(|a, b| b.total_cmp(a));
    let lasting = items.iter().filter(|item| !passes(item)).map(|item| photo_area(item, parent));
    lasting.chain(passing.into_iter().take(2)).sum()
}

/// The most area, in its parent's units, that the boxes of pictures in `item` take at once.
fn photo_area(item: &Item, parent: Vec2) -> f32 {
    let side = |length: Option<Length>, parent| length.map(|length| length.resolve(parent));
    let given = Given { width: side(item.style.width, parent.x), height: side(item.style.height, parent.y), parent };
    let size = if is_image(item) && given.has_one_side() { given.with_shape(1.0) } else { given.or(parent) };
    let entry_area = |entry: &Entry| photo_area(&entry.item, size) * entry.enlargement().powi(2);
    let largest_entry = entries(item).iter().map(entry_area).fold(0.0, f32::max);
    let own = if is_image(item) { size.element_product() } else { largest_entry * entries(item).len().min(2) as f32 };
    // A layout's children lie side by side, and two of its pages or of their entries may show at once.
    let most_inside = if item.style.layout.is_some() { 2.0 * size.element_product() } else { f32::INFINITY };
    let all = own + area_at_once(item.contents(), size).min(most_inside);
    if item.style.visible { all * item.sharp_scale().powi(2) } else { 0.0 }
}
