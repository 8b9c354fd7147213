//! Puts frames on a screen: a real one through KMS, or none.
//!
//! In KMS a *plane* reads a *framebuffer*, a *CRTC* mixes its planes and sends them out with the timing of a *mode*,
//! and a *connector* leads to the screen. One atomic commit changes any of these together. Swapping the plane's
//! framebuffer is a *flip*; it happens between two frames, at the *vblank*. Only a card's *master* may commit.

mod card;
pub mod cec;
mod error;
mod headless;
mod kms;
mod mode;
mod pipeline;
mod probe;
mod request;
mod swapchain;

use std::ffi::c_void;
use std::os::fd::BorrowedFd;

use crate::units::{Rect, Time, UVec2};
pub use card::check_available;
pub use error::Error;
pub use headless::open_headless;
pub use kms::open_kms;
pub use mode::{ModeReport, ModeWish};
pub use probe::{CardReport, ConnectorReport, probe};

/// The screen that an output drives.
#[derive(Clone, Debug)]
pub struct Screen {
    /// For logs, such as `HDMI-A-1 on /dev/dri/card1`.
    pub name: String,
    /// In pixels.
    pub size: UVec2,
    /// The time from one vblank to the next.
    pub period: Time,
}

/// Where an output wants its frames drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// The default framebuffer, which has a depth buffer.
    Window,
    /// Framebuffers that the caller makes and uses in turn.
    Offscreen,
}

/// A frame has reached the screen.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    /// When, on the monotonic clock.
    pub time: Time,
    /// The driver's count of vblanks. It stays 0 on drivers that have none.
    pub sequence: u32,
}

/// A screen, with a GLES 2 context that is current on the thread that opened it.
///
/// Dropping it gives the screen back to the console.
pub trait Output {
    /// The screen.
    fn screen(&self) -> &Screen;

    /// Where to draw.
    fn surface(&self) -> Surface;

    /// Looks up a GL function.
    fn gl_function(&self, name: &str) -> *const c_void;

    /// How many frames ago the window's next buffer was drawn, or 0 if its contents are unknown.
    /// Call it once, before a frame's first draw.
    fn buffer_age(&mut self) -> usize;

    /// Promises that this frame draws only inside `rects`, whose origin is the top left.
    fn limit_drawing(&mut self, rects: &[Rect]);

    /// Ends the frame and asks for it to be shown. `changed` is what differs from the frame before.
    /// Do not draw again until [`Output::take_flip`] has answered.
    fn present(&mut self, changed: &[Rect]) -> Result<(), Error>;

    /// Becomes readable when a flip completes. Without one, flips complete at once.
    fn flip_events(&self) -> Option<BorrowedFd<'_>>;

    /// The flip of the last frame presented, if it has completed. Never blocks.
    fn take_flip(&mut self) -> Result<Option<Flip>, Error>;
}
