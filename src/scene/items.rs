//! The built-in item kinds. They use nothing that a program's own kind cannot.

mod absent;
mod clock;
mod gradient;
mod group;
mod image;
mod playlist;
mod qr;
mod rectangle;
mod text;
mod ticker;

pub use absent::Absent;
pub use clock::Clock;
pub use gradient::{Gradient, GradientShape};
pub use group::{Group, Mount};
pub use image::Image;
pub(super) use playlist::cues;
pub use playlist::{Effect, Entry, Playlist, Programme, Transition};
pub use qr::Qr;
pub use rectangle::{Border, Fill, Rectangle};
pub use text::Text;
pub use ticker::Ticker;
