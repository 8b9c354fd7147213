//! The kinds of element that are installed.

use std::cmp::Reverse;
use std::ffi::c_int;

use super::api::{MiniObject, Pointer, gst};
use super::{c_string, string, take_string};

const VIDEO_DECODERS: u64 = 1 | 1 << 49;
const RANK_MARGINAL: c_int = 64;

/// A kind of element.
pub(in crate::media::video) struct Factory {
    pub(in crate::media::video) name: String,
    /// Such as `Codec/Decoder/Video/Hardware`.
    class: String,
    rank: u32,
}

impl Factory {
    /// # Safety
    ///
    /// `factory` is a `GstElementFactory`.
    pub(super) unsafe fn read(factory: Pointer) -> Self {
        let gst = gst();
        // SAFETY: the caller says so. The name is a copy, and the class is not.
        unsafe {
            Self {
                name: take_string((gst.gst_object_get_name)(factory)),
                class: string((gst.gst_element_factory_get_metadata)(factory, c"klass".as_ptr())),
                rank: (gst.gst_plugin_feature_get_rank)(factory),
            }
        }
    }

    pub(in crate::media::video) fn is(&self, class: &str) -> bool {
        self.class.contains(class)
    }
}

/// The video decoders that take `caps`, in the order in which they are tried.
pub(in crate::media::video) fn decoders_of(caps: &str) -> Vec<Factory> {
    let (gst, mut found) = (gst(), Vec::new());
    // SAFETY: the list holds factories, and is freed after its last use.
    unsafe {
        let Some(caps) = MiniObject::own((gst.gst_caps_from_string)(c_string(caps).as_ptr())) else { return found };
        let list = (gst.gst_element_factory_list_get_elements)(VIDEO_DECODERS, RANK_MARGINAL);
        for link in std::iter::successors(list.as_ref(), |link| link.next.as_ref()) {
            if (gst.gst_element_factory_can_sink_any_caps)(link.data, caps.0) != 0 {
                found.push(Factory::read(link.data));
            }
        }
        (gst.gst_plugin_feature_list_free)(list);
    }
    found.sort_by_key(|factory| (Reverse(factory.rank), factory.name.clone()));
    found
}
