//! Files and strings become pixels, glyphs and modules. Nothing here knows of GL or the scene.

mod picture;
mod qr;
mod text;

pub use picture::Fit;
pub use qr::{QrCode, TooLong};
pub use text::{Align, TextStyle};
