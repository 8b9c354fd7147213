//! The little of GStreamer that the helper uses, behind safe types. It is loaded when first needed, so placard runs
//! without it.
//!
//! `api` has the functions and `structs` the layouts. `allocator` and `offer` give decoders shared memory.

#![expect(unsafe_code, reason = "calls into a C library")]

mod allocator;
mod api;
mod factory;
mod offer;
mod pipeline;
mod sample;
mod signals;
mod structs;

use std::ffi::{CStr, CString, c_char};

pub(super) use self::api::load;
pub(super) use self::factory::{Factory, decoders_of};
pub(super) use self::pipeline::{Element, Fault, Pipeline};
pub(super) use self::sample::{Format, Sample};
pub(super) use self::signals::{Choice, Pad, Plugger};

/// Empty if it holds a zero byte, which names nothing.
fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

/// # Safety
///
/// `text` is null or a C string.
unsafe fn string(text: *const c_char) -> String {
    // SAFETY: the caller says so.
    if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned() }
}

/// # Safety
///
/// As for [`string`], and it is the caller's to free.
unsafe fn take_string(text: *mut c_char) -> String {
    // SAFETY: the caller says so.
    unsafe {
        let copy = string(text);
        (api::gst().g_free)(text.cast());
        copy
    }
}
