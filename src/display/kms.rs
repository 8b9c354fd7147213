//! An output on a real screen.

use std::ffi::c_void;
use std::sync::Arc;
use std::thread;

use rustix::io::Errno;

use super::flips::Mailbox;
use super::pipeline::Pipeline;
use super::swapchain::Swapchain;
use super::{Error, Flip, Output, Route, Screen, Surface};
use crate::units::{Rect, Time};

/// The kernel gives up on a flip after ten seconds.
const LONGEST_FLIP: Time = Time::from_millis(12_000);

/// Opens the screen at the end of `route`. The picture stays as it is until the first frame, and after the last.
pub fn open_kms(route: Route) -> Result<Box<dyn Output>, Error> {
    let card = Arc::clone(&route.card);
    Ok(Box::new(Kms {
        screen: Screen { size: route.size, period: route.mode.period },
        mailbox: card.mailboxes.add(route.crtc).map_err(card.cannot("wait for flips"))?,
        swapchain: Swapchain::new(&card, route.size)?,
        pipeline: Pipeline::new(route).map_err(card.cannot("set up the screen"))?,
    }))
}

struct Kms {
    screen: Screen,
    mailbox: Arc<Mailbox>,
    swapchain: Swapchain,
    pipeline: Pipeline,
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

    fn present(&mut self, changed: &[Rect], not_before: Time) -> Result<Flip, Error> {
        self.swapchain.context.swap_with_damage(changed)?;
        let queued = self.swapchain.queue();
        let framebuffer = queued.map_err(self.pipeline.route.card.cannot("get a buffer for the screen"))?;
        thread::sleep((not_before - Time::monotonic()).duration());
        let shown = self.pipeline.show(framebuffer, changed);
        let (submitted, Route { card, mode, .. }) = (Time::monotonic(), &self.pipeline.route);
        shown.map_err(|cause| match Errno::from_io_error(&cause) {
            Some(Errno::INVAL | Errno::RANGE) if !self.pipeline.started => Error::Refused(*mode, card.path.clone()),
            _ => card.cannot("show a frame")(cause),
        })?;
        let flip = card.mailboxes.wait(card.as_ref(), &self.mailbox, submitted + LONGEST_FLIP);
        let (time, sequence) = flip.map_err(card.cannot("read a flip"))?.ok_or(Error::Stuck(LONGEST_FLIP))?;
        self.swapchain.flipped();
        Ok(Flip { submitted, time, sequence })
    }
}
