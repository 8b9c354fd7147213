//! The built-in item kinds. They use nothing that a program's own kind cannot.

mod absent;
mod clock;
mod field;
mod gradient;
mod group;
mod image;
mod pager;
mod playlist;
mod qr;
mod rectangle;
mod scroll;
mod slide;
mod slider;
mod text;
mod ticker;
mod video;
mod zoom;

pub use absent::Absent;
pub use clock::Clock;
pub use field::TextField;
pub use gradient::{Gradient, GradientShape};
pub use group::{Group, Mount};
pub use image::Image;
pub use pager::Pager;
pub(super) use playlist::cues;
pub use playlist::{Effect, Entry, Playlist, Programme, Transition};
pub use qr::Qr;
pub use rectangle::{Border, Fill, Rectangle};
pub use scroll::{Manner, Rows, Scroll};
pub use slider::Slider;
pub use text::Text;
pub use ticker::Ticker;
pub use video::{Subtitles, Video};
pub use zoom::Zoom;
