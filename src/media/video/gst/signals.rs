//! The questions that a `uridecodebin` asks as it builds itself.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::null_mut;
use std::sync::Arc;

use super::api::{MiniObject, Pointer, gst};
use super::factory::Factory;
use super::pipeline::Element;
use super::{string, take_string};

/// What to do with an element that could take a track further.
#[repr(C)]
pub(in crate::media::video) enum Choice {
    Try,
    /// Leave the track as it is.
    Expose,
    Skip,
}

/// Where a track comes out. It is only ever lent, during a call.
pub(in crate::media::video) struct Pad {
    pointer: Pointer,
    /// Such as `video/x-h264`.
    pub(in crate::media::video) media_type: String,
}

/// Its methods are called in GStreamer's threads.
pub(in crate::media::video) trait Plugger: Send + Sync {
    fn choose(&self, pad: &Pad, factory: &Factory) -> Choice;
    /// No element takes the track.
    fn give_up(&self, pad: &Pad);
    /// The track goes no further by itself.
    fn connect(&self, pad: &Pad);
    /// There are no more tracks.
    fn finish(&self);
}

impl Pad {
    /// # Safety
    ///
    /// Both are what their names say, and the pad outlasts the result.
    unsafe fn new(pad: Pointer, caps: Pointer) -> Self {
        let gst = gst();
        // SAFETY: the caller says so, and the structure is there.
        let name = || unsafe { string((gst.gst_structure_get_name)((gst.gst_caps_get_structure)(caps, 0))) };
        // SAFETY: the caller says so.
        let is_empty = unsafe { (gst.gst_caps_get_size)(caps) } == 0;
        Self { pointer: pad, media_type: if is_empty { String::new() } else { name() } }
    }

    /// It is the same at each step of one track, or empty.
    pub(in crate::media::video) fn track(&self) -> String {
        // SAFETY: it gives null or a copy.
        unsafe { take_string((gst().gst_pad_get_stream_id)(self.pointer)) }
    }

    pub(in crate::media::video) fn link(&self, element: &Element) -> bool {
        // SAFETY: both are pads.
        element.input().is_some_and(|input| unsafe { (gst().gst_pad_link)(self.pointer, input.0) } == 0)
    }
}

impl Element {
    /// Has `plugger` steer this `uridecodebin`.
    pub(in crate::media::video) fn steer_by<P: Plugger + 'static>(&self, plugger: &Arc<P>) {
        let handlers: [(&CStr, *const c_void); 4] = [
            (c"autoplug-select", choose::<P> as _),
            (c"unknown-type", give_up::<P> as _),
            (c"pad-added", connect::<P> as _),
            (c"no-more-pads", finish::<P> as _),
        ];
        for (signal, handler) in handlers {
            let data = Arc::into_raw(plugger.clone()).cast_mut().cast();
            // SAFETY: each handler has the type of its signal, and a reference that lasts until `release`.
            unsafe { (gst().g_signal_connect_data)(self.0.0, signal.as_ptr(), handler, data, Some(release::<P>), 0) };
        }
    }
}

unsafe extern "C" fn choose<P: Plugger>(_: Pointer, pad: Pointer, caps: Pointer, kind: Pointer, data: &P) -> c_int {
    // SAFETY: these are the signal's arguments.
    unsafe { data.choose(&Pad::new(pad, caps), &Factory::read(kind)) as c_int }
}

unsafe extern "C" fn give_up<P: Plugger>(_: Pointer, pad: Pointer, caps: Pointer, data: &P) {
    // SAFETY: these are the signal's arguments.
    data.give_up(&unsafe { Pad::new(pad, caps) });
}

unsafe extern "C" fn connect<P: Plugger>(_: Pointer, pad: Pointer, data: &P) {
    let gst = gst();
    // SAFETY: this is the signal's argument, and both calls give null or a new reference.
    unsafe {
        let possible = || MiniObject::own((gst.gst_pad_query_caps)(pad, null_mut()));
        if let Some(caps) = MiniObject::own((gst.gst_pad_get_current_caps)(pad)).or_else(possible) {
            data.connect(&Pad::new(pad, caps.0));
        }
    }
}

extern "C" fn finish<P: Plugger>(_: Pointer, data: &P) {
    data.finish();
}

unsafe extern "C" fn release<P>(data: Pointer, _: Pointer) {
    // SAFETY: it came from `Arc::into_raw`, and its handler will not be called again.
    drop(unsafe { Arc::from_raw(data.cast::<P>()) });
}
