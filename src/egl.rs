//! A GLES 2 context and its surface. libEGL is loaded at run time, so commands that draw nothing work without it.

#![allow(unsafe_code, reason = "EGL is a C interface")]

mod extensions;

use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use khronos_egl as egl;

use crate::units::{Rect, UVec2};
use extensions::{BUFFER_AGE, Extensions, PLATFORM_GBM, PLATFORM_SURFACELESS};

type Api = egl::DynamicInstance<egl::EGL1_4>;

const DEPTH_BITS: egl::Int = 24;
const INSTALL: &str = "on Debian or Ubuntu, run `apt install libegl1 libgles2 libgl1-mesa-dri`";

/// Why there is no GL context, or it stopped working.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// libEGL is missing or too old.
    #[error("cannot load libEGL ({0}); {INSTALL}")]
    Library(String),
    /// No driver answers for this device.
    #[error("EGL has no driver for this machine; {INSTALL}")]
    NoDriver,
    /// The driver cannot draw what is needed.
    #[error("the GPU's driver has no GLES 2 configuration for {0}; {INSTALL}")]
    NoConfig(&'static str),
    /// An EGL function failed.
    #[error("{0} failed: {1}")]
    Call(&'static str, egl::Error),
}

impl Error {
    /// Whether the driver could not get memory.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self, Self::Call(_, egl::Error::BadAlloc))
    }
}

fn failed(function: &'static str) -> impl Fn(egl::Error) -> Error {
    move |cause| Error::Call(function, cause)
}

/// An initialised EGL display.
struct Connection {
    api: &'static Api,
    display: egl::Display,
    /// The windowless display is shared by the whole process, and ending it would end other threads' contexts.
    shared: bool,
}

impl Connection {
    /// # Safety
    /// `native` must be what `platform` expects, and outlive the result.
    unsafe fn open(platform: extensions::Platform, native: *mut c_void) -> Result<Self, Error> {
        // Never unloaded: Mesa would leak each time that a screen came back.
        static API: LazyLock<Result<Api, String>> = LazyLock::new(|| {
            // SAFETY: the system's libEGL implements the EGL interface.
            unsafe { Api::load_required_from_filename("libEGL.so.1") }.map_err(|cause| cause.to_string())
        });
        let api = API.as_ref().map_err(|cause| Error::Library(cause.clone()))?;
        // SAFETY: the caller vouches for `native`.
        let display = unsafe { platform.display(api, native) }.ok_or(Error::NoDriver)?;
        api.initialize(display).map_err(|_| Error::NoDriver)?;
        Ok(Self { api, display, shared: native.is_null() })
    }

    /// The configurations for a kind of surface, leanest first.
    fn configs(&self, surface_kind: egl::Int, depth_bits: egl::Int) -> Result<Vec<egl::Config>, Error> {
        let wanted = [
            [egl::SURFACE_TYPE, surface_kind],
            [egl::RENDERABLE_TYPE, egl::OPENGL_ES2_BIT],
            [egl::DEPTH_SIZE, depth_bits],
            [egl::NONE; 2],
        ];
        let wanted = wanted.as_flattened();
        let count = self.api.matching_config_count(self.display, wanted).map_err(failed("eglChooseConfig"))?;
        let mut configs = Vec::with_capacity(count);
        self.api.choose_config(self.display, wanted, &mut configs).map_err(failed("eglChooseConfig"))?;
        Ok(configs)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if !self.shared {
            let _ = self.api.terminate(self.display);
        }
    }
}

/// A GLES 2 context, current on the thread that made it.
pub struct Context {
    connection: Connection,
    context: egl::Context,
    surface: egl::Surface,
    extensions: Extensions,
    size: UVec2,
    /// Rectangles as EGL wants them, kept so that a frame allocates nothing.
    scratch: Vec<[egl::Int; 4]>,
}

impl Context {
    /// A context with no window, for drawing into framebuffer objects.
    pub fn windowless() -> Result<Self, Error> {
        // SAFETY: this platform takes the default display, which is no pointer at all.
        let connection = unsafe { Connection::open(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY) }?;
        let config = *connection.configs(egl::PBUFFER_BIT, 0)?.first().ok_or(Error::NoConfig("drawing offscreen"))?;
        let one_pixel = [egl::WIDTH, 1, egl::HEIGHT, 1, egl::NONE];
        let surface = connection.api.create_pbuffer_surface(connection.display, config, &one_pixel);
        Self::new(connection, config, surface.map_err(failed("eglCreatePbufferSurface"))?, UVec2::ONE)
    }

    /// A context that draws, with a depth buffer, into a GBM surface of that `size` and fourcc `format`.
    ///
    /// # Safety
    /// `device` must be a `gbm_device` and `window` one of its `gbm_surface`s. Both must outlive the result.
    pub unsafe fn on_gbm(device: *mut c_void, window: *mut c_void, format: u32, size: UVec2) -> Result<Self, Error> {
        // SAFETY: the caller vouches for `device`.
        let connection = unsafe { Connection::open(PLATFORM_GBM, device) }?;
        let Connection { api, display, .. } = &connection;
        // eglChooseConfig ignores the visual, and a surface of another format cannot be scanned out.
        let has_format = |&config: &egl::Config| {
            api.get_config_attrib(*display, config, egl::NATIVE_VISUAL_ID) == Ok(format.cast_signed())
        };
        let config = connection.configs(egl::WINDOW_BIT, DEPTH_BITS)?.into_iter().find(has_format);
        let config = config.ok_or(Error::NoConfig("the screen's format with 24 bits of depth"))?;
        // SAFETY: the caller vouches for `window`.
        let surface = unsafe { api.create_window_surface(*display, config, window, None) };
        Self::new(connection, config, surface.map_err(failed("eglCreateWindowSurface"))?, size)
    }

    fn new(connection: Connection, config: egl::Config, surface: egl::Surface, size: UVec2) -> Result<Self, Error> {
        let (api, display) = (connection.api, connection.display);
        api.bind_api(egl::OPENGL_ES_API).map_err(failed("eglBindAPI"))?;
        let version = [egl::CONTEXT_CLIENT_VERSION, 2, egl::NONE];
        let context = api.create_context(display, config, None, &version).map_err(failed("eglCreateContext"))?;
        api.make_current(display, Some(surface), Some(surface), Some(context)).map_err(failed("eglMakeCurrent"))?;
        let extensions = Extensions::of(api, display);
        Ok(Self { connection, context, surface, extensions, size, scratch: Vec::new() })
    }

    /// Looks up a GL function. Null if there is none of that name.
    pub fn gl_function(&self, name: &str) -> *const c_void {
        self.connection.api.get_proc_address(name).map_or(ptr::null(), |function| function as *const c_void)
    }

    /// How many frames ago the next buffer was drawn, or 0 if its contents are unknown.
    pub fn buffer_age(&self) -> usize {
        if !self.extensions.buffer_age {
            return 0;
        }
        let age = self.connection.api.query_surface(self.connection.display, self.surface, BUFFER_AGE);
        age.map_or(0, |age| age.try_into().unwrap_or(0))
    }

    /// Tells a tiler that this frame draws only inside `rects`. Call it after [`Context::buffer_age`].
    pub fn limit_drawing(&mut self, rects: &[Rect]) {
        if let Some(set_damage_region) = self.extensions.set_damage_region {
            // A refusal leaves the whole surface drawable, which is slower but still right.
            self.call_with_rects(set_damage_region, rects);
        }
    }

    /// Ends the frame.
    pub fn swap(&self) -> Result<(), Error> {
        self.connection.api.swap_buffers(self.connection.display, self.surface).map_err(failed("eglSwapBuffers"))
    }

    /// Ends a frame that differs from the one before only inside `changed`.
    pub fn swap_with_damage(&mut self, changed: &[Rect]) -> Result<(), Error> {
        let Some(swap) = self.extensions.swap_with_damage else { return self.swap() };
        if self.call_with_rects(swap, changed) {
            return Ok(());
        }
        let cause = self.connection.api.get_error().unwrap_or(egl::Error::BadSurface);
        Err(Error::Call("eglSwapBuffersWithDamage", cause))
    }

    fn call_with_rects(&mut self, function: extensions::TakesRects, rects: &[Rect]) -> bool {
        self.scratch.clear();
        self.scratch.extend(rects.iter().map(|&rect| from_bottom_left(rect, self.size)));
        let (display, surface) = (self.connection.display.as_ptr(), self.surface.as_ptr());
        // SAFETY: the display and surface are alive, and `scratch` holds four integers for each rectangle counted.
        unsafe { function(display, surface, self.scratch.as_ptr().cast(), self.scratch.len() as egl::Int) == egl::TRUE }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let (api, display) = (&self.connection.api, self.connection.display);
        // A newer context may have taken over this thread.
        if api.get_current_context() == Some(self.context) {
            let _ = api.make_current(display, None, None, None);
        }
        let _ = api.destroy_surface(display, self.surface);
        let _ = api.destroy_context(display, self.context);
    }
}

/// The pixels of a surface that `rect` touches, as x, y, width and height with y pointing up.
fn from_bottom_left(rect: Rect, surface: UVec2) -> [egl::Int; 4] {
    let rect = rect.rounded_out().intersection(Rect::sized(surface.as_vec2()));
    if rect.is_empty() {
        return [0; 4];
    }
    [rect.min.x, surface.y as f32 - rect.max.y, rect.size().x, rect.size().y].map(|pixels| pixels as egl::Int)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::Vec2;

    #[test]
    fn damage_is_flipped_rounded_out_and_kept_on_the_surface() {
        let on_surface = |rect| from_bottom_left(rect, UVec2::new(200, 100));
        assert_eq!(on_surface(Rect::new(Vec2::new(10.5, 0.0), Vec2::new(20.0, 30.0))), [10, 70, 21, 30]);
        assert_eq!(on_surface(Rect::EVERYTHING), [0, 0, 200, 100]);
        assert_eq!(on_surface(Rect::new(Vec2::splat(500.0), Vec2::ONE)), [0; 4]);
    }
}
