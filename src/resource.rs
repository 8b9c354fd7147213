//! Names for what lives on the GPU, and the atlases that small pictures share.
//!
//! Nothing here touches GL: changes are recorded as [`Upload`]s, which the render thread carries out.

mod bitmap;
mod budget;
mod handle;
mod textures;

pub(crate) use bitmap::premultiply;
pub use bitmap::{Bitmap, PixelFormat};
pub use budget::{screen_bytes, texture_bytes};
pub use handle::{BufferId, Changes, Resource, TextureFormat, TextureId, Upload};
pub use textures::{Margin, Sprite, Textures};
