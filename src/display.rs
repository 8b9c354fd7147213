//! Puts frames on a screen: a real one through KMS, or none.
//!
//! In KMS a *plane* reads a *framebuffer*, a *CRTC* mixes its planes and sends them out with the timing of a *mode*,
//! and a *connector* leads to the screen. One atomic commit changes any of these together. Swapping the plane's
//! framebuffer is a *flip*; it happens between two frames, at the *vblank*. Only a card's *master* may commit.
//!
//! The main thread keeps the [`Cards`], and finds a [`Route`] to each screen. A render thread opens that as an
//! [`Output`]. Outputs come and go; the card stays, and with it the last picture and the console's old state.

mod card;
mod cards;
pub mod cec;
mod console;
mod error;
mod flips;
mod headless;
mod hotplug;
mod kms;
mod mode;
mod pipeline;
mod probe;
mod request;
mod route;
mod socket;
mod swapchain;

use std::ffi::c_void;

use crate::units::{Rect, Time, UVec2};
pub use cards::{Cards, Scan, check_available};
pub use error::Error;
pub use headless::open_headless;
pub use hotplug::Hotplug;
pub use kms::open_kms;
#[cfg(test)]
pub(crate) use mode::tests::modes as test_modes;
pub use mode::{Mode, ModeLimit, ModeWish};
pub use probe::{CardReport, ConnectorReport, probe};
pub use route::Route;
pub use socket::{Plug, Socket};

/// The screen that an output drives.
#[derive(Clone, Debug)]
pub struct Screen {
    /// The pixels that are drawn. The display may scale them up.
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

/// A frame has reached the screen. Times are on the monotonic clock.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    /// When the CPU had done its part.
    pub submitted: Time,
    /// When it was shown.
    pub time: Time,
    /// The driver's count of vblanks. It stays 0 on drivers that have none.
    pub sequence: u32,
}

/// A screen, with a GLES 2 context that is current on the thread that opened it.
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

    /// Ends the frame, and waits until it is shown. `changed` is what differs from the frame before.
    /// The GPU starts at once, but the frame misses any vblank before `not_before`.
    fn present(&mut self, changed: &[Rect], not_before: Time) -> Result<Flip, Error>;
}
