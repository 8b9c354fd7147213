//! Time, rectangles, transforms and colours: the values that every other module speaks in.

mod color;
mod rect;
mod region;
mod time;
mod transform;

pub use color::Color;
pub use glam::{UVec2, Vec2};
pub use rect::Rect;
pub use region::Region;
pub use time::Time;
pub use transform::Transform;
