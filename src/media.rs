//! Files and strings become pixels, glyphs and modules. Nothing here knows of GL or the scene.
//!
//! Every function blocks until its work is done, so all but the cheapest belong on a worker thread.

mod picture;
mod qr;
mod text;

pub use crate::resource::{Bitmap, PixelFormat};
pub use picture::{
    DecodeLimits, Decoders, Fit, Picture, PictureError, PictureFile, PictureRequest, Timetable, count_pages,
    export_advice, has_picture_content, is_picture_name, is_video_name, load_picture, measure_picture, picture_formats,
    verify_picture,
};
pub use qr::{QrCode, TooLong};
pub use text::{Align, GlyphKey, PlacedGlyph, ShapedText, TextError, TextExtent, TextRequest, TextStyle, Typesetter};
