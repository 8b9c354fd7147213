//! An output with no screen behind it.

use std::ffi::c_void;
use std::mem;
use std::os::fd::BorrowedFd;

use super::{Error, Flip, Output, Screen, Surface};
use crate::egl;
use crate::units::{Rect, Time, UVec2};

const REFRESH_RATE: f64 = 60.0;

/// Opens an imaginary 60 Hz screen of `size` pixels. It needs no display and no GPU.
pub fn open_headless(size: UVec2) -> Result<Box<dyn Output>, Error> {
    let screen = Screen { name: "headless".into(), size, period: Time::from_secs(REFRESH_RATE.recip()) };
    Ok(Box::new(Headless { screen, context: egl::Context::windowless()?, presented: false }))
}

struct Headless {
    screen: Screen,
    context: egl::Context,
    presented: bool,
}

impl Output for Headless {
    fn screen(&self) -> &Screen {
        &self.screen
    }

    fn surface(&self) -> Surface {
        Surface::Offscreen
    }

    fn gl_function(&self, name: &str) -> *const c_void {
        self.context.gl_function(name)
    }

    fn buffer_age(&mut self) -> usize {
        0
    }

    fn limit_drawing(&mut self, _: &[Rect]) {}

    fn present(&mut self, _: &[Rect]) -> Result<(), Error> {
        self.context.swap()?;
        self.presented = true;
        Ok(())
    }

    fn flip_events(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    fn take_flip(&mut self) -> Result<Option<Flip>, Error> {
        Ok(mem::take(&mut self.presented).then(|| Flip { time: Time::monotonic(), sequence: 0 }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_flips_once_also_after_another_thread_has_closed_its_output() {
        let mut output = open_headless(UVec2::new(64, 32)).unwrap();
        std::thread::spawn(|| drop(open_headless(UVec2::ONE).unwrap())).join().unwrap();
        assert!(!output.gl_function("glClear").is_null());
        assert!(output.take_flip().unwrap().is_none());
        output.present(&[]).unwrap();
        assert!(output.take_flip().unwrap().is_some());
        assert!(output.take_flip().unwrap().is_none());
    }
}
