//! The render thread: its channels, its pacing and its statistics.
//!
//! The main thread sends [`Commit`](crate::batch::Commit)s and never waits for them to be drawn. The render
//! thread takes what has arrived and never waits for more while anything moves. Each screen has its own,
//! which owns a GL context and gives it up however it ends.

mod lateness;
mod pacer;
mod renderer;
mod stats;
mod thread;

pub use renderer::{Destination, Error, Renderer};
pub use stats::{Causes, Latency, Stats};
pub use thread::{Event, Origin, RenderThread};
