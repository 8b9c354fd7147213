//! Files and strings become pixels, glyphs and modules. Nothing here knows of GL or the scene.
//!
//! Every function blocks until its work is done, so all but the cheapest belong on a worker thread.

mod picture;
mod qr;
mod text;

pub use crate::resource::{Bitmap, PixelFormat};
pub use picture::{
    Fit, Picture, PictureError, PictureFile, PictureRequest, count_pages, is_picture_name, load_picture, verify_picture,
};
pub use qr::{QrCode, TooLong};
pub use text::{Align, GlyphKey, PlacedGlyph, ShapedText, TextError, TextExtent, TextRequest, TextStyle, Typesetter};
