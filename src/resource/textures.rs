use std::cell::RefCell;
use std::rc::Rc;

use etagere::{AllocId, AtlasAllocator};
use glam::Affine2;

use super::{Bitmap, Changes, PixelFormat, Resource, TextureFormat, TextureId, Transfer, Upload, texture_bytes};
use crate::units::{Rect, UVec2, Vec2};

const PAGE_SIDE: u32 = 1024;
/// Larger pictures get a texture of their own.
const LARGEST_SHARED_AREA: u32 = 320 * 320;

/// What surrounds a picture in its texture, for the filter to blend with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    /// Its edge texels, repeated.
    Repeated,
    /// Nothing, so that the filter antialiases the picture's edge and it needs only one quad.
    Clear,
}

/// A picture in a texture. Its place is given up when the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// The texture that holds it.
    pub texture: TextureId,
    /// What that texture holds.
    pub format: TextureFormat,
    /// Its size in texels.
    pub size: UVec2,
    /// Its place in the texture.
    pub uv: Rect,
    /// What surrounds it.
    pub margin: Margin,
    /// Whether all of it hides what lies under it.
    pub opaque: bool,
    lease: Option<Rc<Lease>>,
}

impl Sprite {
    /// All of a translucent texture that someone else keeps.
    pub fn whole(texture: TextureId, size: UVec2) -> Self {
        let (format, uv) = (TextureFormat::Rgba, Rect::sized(Vec2::ONE));
        Self { texture, format, size, uv, margin: Margin::Repeated, opaque: false, lease: None }
    }

    /// Takes its own texels to texture coordinates.
    pub fn texels_to_uv(&self) -> Affine2 {
        Affine2::from_translation(self.uv.min) * Affine2::from_scale(self.uv.size() / self.size.as_vec2())
    }

    /// What it takes on the GPU: its texture, or its part of one.
    pub fn bytes(&self) -> usize {
        if self.uv == Rect::sized(Vec2::ONE) {
            return texture_bytes(self.size, self.format);
        }
        (self.size + 2).element_product() as usize * self.format.bytes()
    }

    /// Whether any other clone exists.
    pub fn is_shared(&self) -> bool {
        self.lease.as_ref().is_some_and(|lease| Rc::strong_count(lease) > 1)
    }
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        self.texture == other.texture && self.uv == other.uv
    }
}

/// A whole texture, or a slot in an atlas page.
type Place = (TextureId, Option<AllocId>);

#[derive(Debug)]
struct Lease {
    place: Place,
    returned: Rc<RefCell<Vec<Place>>>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.returned.borrow_mut().push(self.place);
    }
}

struct Page {
    id: TextureId,
    format: TextureFormat,
    space: AtlasAllocator,
}

/// Finds pictures a place on the GPU.
#[derive(Default)]
pub struct Textures {
    pages: Vec<Page>,
    uploads: Vec<Upload>,
    returned: Rc<RefCell<Vec<Place>>>,
}

impl Textures {
    /// What an atlas page of colours takes.
    pub const PAGE_BYTES: usize = (PAGE_SIDE * PAGE_SIDE * 4) as usize;

    /// Whether a picture of this size goes into an atlas.
    pub fn shares(size: UVec2) -> bool {
        size.max_element() + 2 <= PAGE_SIDE && size.element_product() <= LARGEST_SHARED_AREA
    }

    /// Places `bitmap`, which with its margin must be within the GPU's limit.
    pub fn add(&mut self, bitmap: Bitmap, margin: Margin) -> Sprite {
        self.place(Self::shares(bitmap.size), bitmap, margin)
    }

    /// Gives `bitmap` a texture of its own, whose edge texels are repeated for ever.
    pub fn add_alone(&mut self, bitmap: Bitmap) -> Sprite {
        self.place(false, bitmap, Margin::Repeated)
    }

    /// A texture for the frames of a video.
    pub fn add_video(&mut self, size: UVec2, transfer: Transfer) -> Sprite {
        let format = TextureFormat::Video(transfer);
        let texture = self.create(size, format);
        let lease = Some(Rc::new(Lease { place: (texture, None), returned: self.returned.clone() }));
        Sprite { format, opaque: true, lease, ..Sprite::whole(texture, size) }
    }

    fn place(&mut self, shared: bool, bitmap: Bitmap, margin: Margin) -> Sprite {
        let (format, opaque) = match bitmap.format {
            PixelFormat::Alpha => (TextureFormat::Alpha, false),
            PixelFormat::Opaque => (TextureFormat::Rgba, true),
            PixelFormat::Translucent => (TextureFormat::Rgba, false),
            PixelFormat::Rgb565 => (TextureFormat::Rgb565, true),
        };
        let size = bitmap.size;
        // Clamping repeats the edge of a whole texture for free.
        let border = u32::from(shared || margin == Margin::Clear);
        let bytes = if border == 0 { bitmap.pixels } else { with_margin(&bitmap, format.bytes(), margin) };
        let outer = size + 2 * border;
        let (place, origin, extent) = if shared {
            let (place, origin) = self.allocate(outer, format);
            (place, origin, UVec2::splat(PAGE_SIDE))
        } else {
            ((self.create(outer, format), None), UVec2::ZERO, outer)
        };
        self.uploads.push(Upload::Texels { id: place.0, origin, size: outer, bytes });
        let uv = Rect::new((origin + border).as_vec2() / extent.as_vec2(), size.as_vec2() / extent.as_vec2());
        let lease = Some(Rc::new(Lease { place, returned: self.returned.clone() }));
        Sprite { texture: place.0, format, size, uv, margin, opaque, lease }
    }

    /// What has changed since the last call, to go with a plan of the graph as it is now.
    ///
    /// Slots are freed only here, so none is filled again while a plan that shows it is on screen.
    pub fn take_changes(&mut self) -> Changes {
        let mut releases = Vec::new();
        for (texture, slot) in self.returned.take() {
            match (self.pages.iter().position(|page| page.id == texture), slot) {
                (Some(index), Some(slot)) => {
                    self.pages[index].space.deallocate(slot);
                    if self.pages[index].space.is_empty() {
                        releases.push(Resource::Texture(self.pages.remove(index).id));
                    }
                }
                _ => releases.push(Resource::Texture(texture)),
            }
        }
        Changes { uploads: std::mem::take(&mut self.uploads), releases }
    }

    fn create(&mut self, size: UVec2, format: TextureFormat) -> TextureId {
        let id = TextureId::fresh();
        self.uploads.push(Upload::Texture { id, size, format });
        id
    }

    fn allocate(&mut self, size: UVec2, format: TextureFormat) -> (Place, UVec2) {
        let wanted = etagere::size2(size.x as i32, size.y as i32);
        loop {
            for page in self.pages.iter_mut().filter(|page| page.format == format) {
                if let Some(slot) = page.space.allocate(wanted) {
                    let origin = slot.rectangle.min.to_u32();
                    return ((page.id, Some(slot.id)), UVec2::new(origin.x, origin.y));
                }
            }
            let id = self.create(UVec2::splat(PAGE_SIDE), format);
            self.pages.push(Page { id, format, space: AtlasAllocator::new(etagere::Size::splat(PAGE_SIDE as i32)) });
        }
    }
}

/// The pixels with one more texel on every side.
fn with_margin(bitmap: &Bitmap, texel: usize, margin: Margin) -> Vec<u8> {
    let inner = bitmap.size.x as usize * texel;
    let outer = inner + 2 * texel;
    let last_row = (bitmap.size.y as usize + 1) * outer;
    let mut bytes = vec![0; last_row + outer];
    for (source, row) in bitmap.pixels.chunks_exact(inner).zip(bytes.chunks_exact_mut(outer).skip(1)) {
        row[texel..][..inner].copy_from_slice(source);
        if margin == Margin::Repeated {
            row.copy_within(texel..2 * texel, 0);
            row.copy_within(inner..inner + texel, inner + texel);
        }
    }
    if margin == Margin::Repeated {
        bytes.copy_within(outer..2 * outer, 0);
        bytes.copy_within(last_row - outer..last_row, last_row);
    }
    bytes
}
