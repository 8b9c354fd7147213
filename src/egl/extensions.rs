//! The EGL extensions in use, which khronos-egl does not wrap.

use std::ffi::c_void;
use std::{mem, ptr};

use khronos_egl as egl;

use super::Api;

pub(super) const BUFFER_AGE: egl::Int = 0x313D;
pub(super) const PLATFORM_GBM: Platform = Platform { extension: "EGL_KHR_platform_gbm", code: 0x31D7 };
pub(super) const PLATFORM_SURFACELESS: Platform = Platform { extension: "EGL_MESA_platform_surfaceless", code: 0x31DD };

type GetPlatformDisplay = unsafe extern "system" fn(egl::Enum, *mut c_void, *const egl::Int) -> egl::EGLDisplay;
/// The signature that `eglSetDamageRegionKHR` and `eglSwapBuffersWithDamage` share.
pub(super) type TakesRects =
    unsafe extern "system" fn(egl::EGLDisplay, egl::EGLSurface, *const egl::Int, egl::Int) -> egl::Boolean;

/// Whether a display, or else the library itself, has an extension.
fn has(api: &Api, display: Option<egl::Display>, extension: &str) -> bool {
    let names = api.query_string(display, egl::EXTENSIONS).unwrap_or_default();
    names.to_string_lossy().split(' ').any(|name| name == extension)
}

/// A kind of native display.
pub(super) struct Platform {
    extension: &'static str,
    code: egl::Enum,
}

impl Platform {
    /// # Safety
    /// `native` must be what this platform expects.
    pub(super) unsafe fn display(&self, api: &Api, native: *mut c_void) -> Option<egl::Display> {
        if !has(api, None, self.extension) {
            // SAFETY: the caller vouches for `native`. A vendor's EGL with one platform takes it directly.
            return unsafe { api.get_display(native) };
        }
        let function = api.get_proc_address("eglGetPlatformDisplayEXT")?;
        // SAFETY: the signature is EGL_EXT_platform_base's, and the caller vouches for `native`.
        unsafe {
            let function = mem::transmute::<extern "system" fn(), GetPlatformDisplay>(function);
            let display = function(self.code, native, ptr::null());
            (display != egl::NO_DISPLAY).then(|| egl::Display::from_ptr(display))
        }
    }
}

/// What a display offers for drawing only what changed.
pub(super) struct Extensions {
    pub(super) buffer_age: bool,
    pub(super) set_damage_region: Option<TakesRects>,
    pub(super) swap_with_damage: Option<TakesRects>,
}

impl Extensions {
    pub(super) fn of(api: &Api, display: egl::Display) -> Self {
        let takes_rects = |extension, name| {
            let function = api.get_proc_address(name).filter(|_| has(api, Some(display), extension))?;
            // SAFETY: each function named below has this signature.
            Some(unsafe { mem::transmute::<extern "system" fn(), TakesRects>(function) })
        };
        let set_damage_region = takes_rects("EGL_KHR_partial_update", "eglSetDamageRegionKHR");
        Self {
            buffer_age: set_damage_region.is_some() || has(api, Some(display), "EGL_EXT_buffer_age"),
            set_damage_region,
            swap_with_damage: takes_rects("EGL_KHR_swap_buffers_with_damage", "eglSwapBuffersWithDamageKHR")
                .or_else(|| takes_rects("EGL_EXT_swap_buffers_with_damage", "eglSwapBuffersWithDamageEXT")),
        }
    }
}
