//! An output on a real screen.

use std::ffi::c_void;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::rc::Rc;

use drm::control::{Device as _, Event};
use drm::{ClientCapability, Device as _};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::card::{Card, Choice};
use super::pipeline::Pipeline;
use super::swapchain::Swapchain;
use super::{Error, Flip, ModeReport, Output, Screen, Surface};
use crate::units::Rect;

/// How long closing waits for a flip, so that a hung GPU cannot keep the program alive.
const LAST_FLIP_TIMEOUT: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };

/// Opens the first connected screen, in its preferred mode. The picture stays as it is until the first frame.
pub fn open_kms() -> Result<Box<dyn Output>, Error> {
    let Choice { card, connector, mode } = Choice::find()?;
    let card = Rc::new(card);
    card.claim()?;
    card.set_client_capability(ClientCapability::Atomic, true).map_err(card.cannot("use atomic mode setting"))?;
    let ModeReport { size, period, .. } = mode.into();
    Ok(Box::new(Kms {
        pipeline: Pipeline::new(Rc::clone(&card), &connector, mode).map_err(card.cannot("set up the screen"))?,
        swapchain: Swapchain::new(&card, size)?,
        screen: Screen { name: format!("{connector} on {}", card.path.display()), size, period },
        card,
        flip_pending: false,
    }))
}

struct Kms {
    // Dropped first: the console must be back before the buffer on screen goes, or the screen switches off.
    pipeline: Pipeline,
    swapchain: Swapchain,
    card: Rc<Card>,
    screen: Screen,
    flip_pending: bool,
}

impl Output for Kms {
    fn screen(&self) -> &Screen {
        &self.screen
    }

    fn surface(&self) -> Surface {
        Surface::Window
    }

    fn gl_function(&self, name: &str) -> *const c_void {
        self.swapchain.context.gl_function(name)
    }

    fn buffer_age(&mut self) -> usize {
        self.swapchain.context.buffer_age()
    }

    fn limit_drawing(&mut self, rects: &[Rect]) {
        self.swapchain.context.limit_drawing(rects);
    }

    fn present(&mut self, changed: &[Rect]) -> Result<(), Error> {
        self.swapchain.context.swap_with_damage(changed)?;
        let framebuffer = self.swapchain.queue().map_err(self.card.cannot("get a buffer for the screen"))?;
        self.pipeline.show(framebuffer, changed).map_err(self.card.cannot("show a frame"))?;
        self.flip_pending = true;
        Ok(())
    }

    fn flip_events(&self) -> Option<BorrowedFd<'_>> {
        Some(self.card.as_fd())
    }

    fn take_flip(&mut self) -> Result<Option<Flip>, Error> {
        let mut events = match self.card.receive_events() {
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return Ok(None),
            events => events.map_err(self.card.cannot("read a flip"))?,
        };
        let flip = events.find_map(|event| match event {
            Event::PageFlip(flip) => Some(Flip { time: flip.duration.into(), sequence: flip.frame }),
            _ => None,
        });
        if flip.is_some() {
            self.flip_pending = false;
            self.swapchain.flipped();
        }
        Ok(flip)
    }
}

impl Drop for Kms {
    fn drop(&mut self) {
        if self.flip_pending {
            let _ = poll(&mut [PollFd::new(&self.card, PollFlags::IN)], Some(&LAST_FLIP_TIMEOUT));
        }
    }
}
