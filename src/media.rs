//! Files and strings become pixels, glyphs and modules. Nothing here knows of GL or the scene.
//!
//! Every function blocks until its work is done, so all but the cheapest belong on a worker thread.

mod captions;
mod picture;
mod process;
mod qr;
mod text;
mod video;

pub use crate::resource::{Bitmap, PixelFormat};
pub use captions::{Caption, read_captions};
pub use picture::{
    DecodeLimits, Decoders, Fit, Picture, PictureError, PictureFile, PictureRequest, Timetable, count_pages,
    export_advice, has_picture_content, is_picture_name, is_video_name, load_picture, measure_picture, picture_formats,
    verify_picture,
};
pub use qr::{QrCode, TooLong};
pub use text::{
    Align, Decoration, Direction, Family, Font, FontError, FontFile, GlyphKey, Language, Layer, Lettering, LineHeight,
    MAX_FONT_BYTES, Mark, MissingCharacters, Overflow, ShapedText, Span, TextError, TextExtent, TextOutline,
    TextRequest, TextShadow, TextStyle, Typesetter, Word, is_font_name,
};
pub use video::{ClipInfo, Reel, ReelRequest, ReelState, VideoError, VideoSource, probe_clip, video_decoders};
