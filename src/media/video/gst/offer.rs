//! Answers a decoder that asks where to put its frames.

use std::ffi::{c_int, c_uint};
use std::ptr::{null, null_mut};

use super::allocator::ALLOCATOR;
use super::api::{Object, Pointer, gst};
use super::pipeline::Element;
use super::sample::video_info;
use super::structs::{ProbeInfo, Query};
use crate::media::video::error::MAX_SIDE;

const PROBE_DOWNSTREAM_QUERIES: c_int = 1 << 9 | 1 << 12;
const PROBE_OK: c_int = 1;
const PROBE_HANDLED: c_int = 4;
const QUERY_ALLOCATION: c_int = 140 << 8 | 6;
/// What the sink and the helper hold at once. A pool of shared memory grows as needed, but a driver's does not.
const HELD_BUFFERS: c_uint = 3;

impl Element {
    /// Makes this sink offer shared memory to whatever feeds it.
    pub(in crate::media::video) fn offer_shared_memory(&self) {
        let Some(pad) = self.input() else { return };
        // SAFETY: the function has the type of a probe, and needs no data.
        unsafe { (gst().gst_pad_add_probe)(pad.0, PROBE_DOWNSTREAM_QUERIES, answer_query, null_mut(), null_mut()) };
    }
}

unsafe extern "C" fn answer_query(_pad: Pointer, probe: *mut ProbeInfo, _: Pointer) -> c_int {
    let (gst, allocator) = (gst(), ALLOCATOR.0);
    // SAFETY: this probe is given only queries, which it may answer. The query takes its own references.
    unsafe {
        let (query, mut caps) = ((*probe).data, null_mut());
        if (*query.cast::<Query>()).kind != QUERY_ALLOCATION {
            return PROBE_OK;
        }
        (gst.gst_query_parse_allocation)(query, &raw mut caps, null_mut());
        let Some(info) = video_info(caps).filter(|info| info.size.iter().all(|&side| side <= MAX_SIDE)) else {
            return PROBE_OK;
        };
        let pool = Object((gst.gst_video_buffer_pool_new)());
        let config = (gst.gst_buffer_pool_get_config)(pool.0);
        (gst.gst_buffer_pool_config_set_params)(config, caps, info.bytes as c_uint, HELD_BUFFERS, 0);
        (gst.gst_buffer_pool_config_set_allocator)(config, allocator, null());
        (gst.gst_buffer_pool_set_config)(pool.0, config);
        (gst.gst_query_add_allocation_pool)(query, pool.0, info.bytes as c_uint, HELD_BUFFERS, 0);
        (gst.gst_query_add_allocation_param)(query, allocator, null());
        // Without these, a decoder copies each frame to take off its padding.
        (gst.gst_query_add_allocation_meta)(query, (gst.gst_video_meta_api_get_type)(), null_mut());
        (gst.gst_query_add_allocation_meta)(query, (gst.gst_video_crop_meta_api_get_type)(), null_mut());
    }
    PROBE_HANDLED
}
