//! An output with no screen behind it.

use std::ffi::c_void;

use super::{Error, Flip, Output, Screen, Surface};
use crate::egl;
use crate::units::{Rect, Time, UVec2};

const REFRESH_RATE: f64 = 60.0;

/// Opens an imaginary 60 Hz screen of `size` pixels. It needs no display and no GPU.
pub fn open_headless(size: UVec2) -> Result<Box<dyn Output>, Error> {
    let screen = Screen { size, period: Time::from_secs(REFRESH_RATE.recip()) };
    Ok(Box::new(Headless { screen, context: egl::Context::windowless()? }))
}

struct Headless {
    screen: Screen,
    context: egl::Context,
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

    fn present(&mut self, _: &[Rect], _: Time) -> Result<Flip, Error> {
        self.context.swap()?;
        let time = Time::monotonic();
        Ok(Flip { submitted: time, time, sequence: 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_presented_also_after_another_thread_has_closed_its_output() {
        let mut output = open_headless(UVec2::new(64, 32)).unwrap();
        std::thread::spawn(|| drop(open_headless(UVec2::ONE).unwrap())).join().unwrap();
        assert!(!output.gl_function("glClear").is_null());
        output.present(&[], Time::ZERO).unwrap();
    }
}
