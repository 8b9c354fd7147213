//! Names for what lives on the GPU, the atlases that small pictures share, and the tally of it all.
//!
//! Nothing here touches GL: changes are recorded as [`Upload`]s, which the render thread carries out.

mod bitmap;
mod budget;
mod feed;
mod handle;
mod textures;
mod tiles;

pub(crate) use bitmap::premultiply;
pub use bitmap::{Bitmap, PixelFormat};
pub use budget::{Tally, screen_bytes, texture_bytes};
pub use feed::{Coding, Feed, Film, Frame, Plane, Transfer};
pub use handle::{BufferId, Changes, Resource, TextureFormat, TextureId, Upload};
pub use textures::{Margin, Sprite, Textures};
pub use tiles::{Tile, Tiles};
