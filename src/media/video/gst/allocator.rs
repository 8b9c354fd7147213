//! Has decoders write their frames straight into memory that the player can map.

use std::ffi::{c_int, c_uint};
use std::os::fd::AsRawFd;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use super::api::{Object, Pointer, gst};
use super::pipeline::Element;
use super::sample::video_info;
use super::structs::{AllocationParams, AllocatorClass, Memory, ObjectHead, ProbeInfo, Query, TypeQuery};
use crate::media::video::block::Block;
use crate::media::video::error::MAX_SIDE;

const FLAG_CUSTOM_ALLOC: u32 = 1 << 4;
const KEEP_MAPPED_AND_OPEN: c_int = 1 | 4;
const MAP_READ_WRITE: c_int = 3;
const PROBE_DOWNSTREAM_QUERIES: c_int = 1 << 9 | 1 << 12;
const PROBE_OK: c_int = 1;
const PROBE_HANDLED: c_int = 4;
const QUERY_ALLOCATION: c_int = 140 << 8 | 6;
/// What the sink and the helper hold at once. A pool of shared memory grows as needed, but a driver's does not.
const HELD_BUFFERS: c_uint = 3;

// SAFETY: the string lasts for ever.
static BLOCK: LazyLock<u32> = LazyLock::new(|| unsafe { (gst().g_quark_from_static_string)(c"placard".as_ptr()) });

/// A `GstFdAllocator` that makes its own descriptors.
static ALLOCATOR: LazyLock<Object> = LazyLock::new(|| {
    unsafe extern "C" fn set_up_class(class: Pointer, _: Pointer) {
        // SAFETY: the class derives from `GstAllocatorClass`.
        unsafe { (*class.cast::<AllocatorClass>()).alloc = allocate };
    }
    let (gst, mut sizes) = (gst(), TypeQuery::default());
    // SAFETY: the new type has the sizes of its parent, and no other thread has the new object yet.
    unsafe {
        let (parent, name) = ((gst.gst_fd_allocator_get_type)(), c"PlacardAllocator".as_ptr());
        (gst.g_type_query)(parent, &raw mut sizes);
        let TypeQuery { class_size, instance_size, .. } = sizes;
        let own = (gst.g_type_register_static_simple)(parent, name, class_size, Some(set_up_class), instance_size, None, 0);
        let allocator = (gst.gst_object_ref_sink)((gst.g_object_new_with_properties)(own, 0, null_mut(), null_mut()));
        // With this flag, which the parent sets, decoders would not ask it for memory.
        (*allocator.cast::<ObjectHead>()).flags &= !FLAG_CUSTOM_ALLOC;
        Object(allocator)
    }
});

unsafe extern "C" fn allocate(allocator: Pointer, size: usize, params: *const AllocationParams) -> *mut Memory {
    unsafe extern "C" fn free(block: Pointer) {
        // SAFETY: it was boxed below, and this is called once, as its memory goes.
        drop(unsafe { Box::from_raw(block.cast::<Block>()) });
    }
    let gst = gst();
    // SAFETY: GStreamer always passes parameters. Their alignment is met by that of a page.
    let (prefix, padding) = unsafe { ((*params).prefix, (*params).padding) };
    let whole = size.saturating_add(prefix).saturating_add(padding);
    let Ok(block) = Block::new(whole) else { return null_mut() };
    // SAFETY: the memory owns the block, and so outlasts no descriptor. `mapping` is larger than a `GstMapInfo`.
    unsafe {
        let memory = (gst.gst_fd_allocator_alloc)(allocator, block.file.as_raw_fd(), whole, KEEP_MAPPED_AND_OPEN);
        if !memory.is_null() {
            (gst.gst_mini_object_set_qdata)(memory.cast(), *BLOCK, Box::into_raw(Box::new(block)).cast(), free);
            // The first mapping is the one that is kept, so it has to allow everything.
            let mut mapping = [0_usize; 16];
            if (gst.gst_memory_map)(memory, mapping.as_mut_ptr().cast(), MAP_READ_WRITE) != 0 {
                (gst.gst_memory_unmap)(memory, mapping.as_mut_ptr().cast());
            }
            (gst.gst_memory_resize)(memory, prefix as isize, size);
        }
        memory
    }
}

/// The block that `memory` lies in, and where, if it came from here.
///
/// # Safety
///
/// `memory` is valid for `'a`.
pub(super) unsafe fn block_of<'a>(memory: *mut Memory) -> Option<(&'a Block, usize)> {
    // SAFETY: a memory keeps its parent, and only blocks are stored under this key.
    unsafe {
        let whole = if (*memory).parent.is_null() { memory } else { (*memory).parent };
        let block = (gst().gst_mini_object_get_qdata)(whole.cast(), *BLOCK).cast::<Block>().as_ref()?;
        Some((block, (*memory).offset))
    }
}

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
