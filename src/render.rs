//! The render thread: its channels, its pacing and its statistics.
//!
//! The main thread sends [`Commit`](crate::batch::Commit)s and never waits for them to be drawn. The render
//! thread takes what has arrived and never waits for more while anything moves. It owns the GL context
//! and the display, and gives both up however it ends.

mod pacer;
mod renderer;
mod stats;
mod thread;

pub use renderer::{Destination, Error, Renderer};
pub use stats::Stats;
pub use thread::{Event, RenderThread};
