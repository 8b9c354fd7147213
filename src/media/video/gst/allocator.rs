//! Has decoders write their frames straight into memory that the player can map.
//!
//! A decoder keeps a finished frame mapped, to predict others from it, and GStreamer passes on only a copy of mapped
//! memory. So here a copy is a second name for the same block, and whichever is next written to moves to another.

use std::ffi::{c_int, c_uint};
use std::mem::MaybeUninit;
use std::ptr::{self, null_mut};
use std::sync::{Arc, LazyLock, Mutex};

use super::api::{Object, Pointer, gst};
use super::structs::{AllocationParams, Allocator, AllocatorClass, Memory, TypeQuery};
use crate::media::video::block::Lease;
use crate::sync::lock;

const MAP_WRITE: c_int = 2;

#[repr(C)]
struct SharedMemory {
    head: MaybeUninit<Memory>,
    /// Any other is a pool's, and is written afresh each time.
    is_copy: bool,
    state: Mutex<State>,
}

struct State {
    /// None until it is first mapped.
    lease: Option<Arc<Lease>>,
    mappings: usize,
}

pub(super) static ALLOCATOR: LazyLock<Object> = LazyLock::new(|| {
    unsafe extern "C" fn set_up_class(class: Pointer, _: Pointer) {
        // SAFETY: the class derives from `GstAllocatorClass`.
        let class = unsafe { &mut *class.cast::<AllocatorClass>() };
        class.alloc = Some(allocate);
        class.free = Some(free);
    }
    let (gst, mut sizes) = (gst(), TypeQuery::default());
    // SAFETY: the new type has the sizes of its parent, and no other thread has the new object yet.
    unsafe {
        let (parent, name) = ((gst.gst_allocator_get_type)(), c"PlacardAllocator".as_ptr());
        (gst.g_type_query)(parent, &raw mut sizes);
        let [class, instance]: [c_uint; 2] = [sizes.class_size, sizes.instance_size];
        let own = (gst.g_type_register_static_simple)(parent, name, class, Some(set_up_class), instance, None, 0);
        let object = (gst.gst_object_ref_sink)((gst.g_object_new_with_properties)(own, 0, null_mut(), null_mut()));
        let allocator = &mut *object.cast::<Allocator>();
        allocator.memory_type = name;
        allocator.map = Some(map);
        allocator.unmap = Some(unmap);
        allocator.copy = Some(copy);
        allocator.share = Some(copy);
        Object(object)
    }
});

/// It is `size` bytes, at `offset` in a block of `whole`.
fn new_memory(lease: Option<Arc<Lease>>, whole: usize, offset: usize, size: usize) -> *mut Memory {
    let (is_copy, state) = (lease.is_some(), Mutex::new(State { lease, mappings: 0 }));
    let memory = Box::into_raw(Box::new(SharedMemory { head: MaybeUninit::zeroed(), is_copy, state })).cast();
    // SAFETY: it starts with room for a `GstMemory`, and comes back to `free`.
    unsafe { (gst().gst_memory_init)(memory, 0, ALLOCATOR.0, null_mut(), whole, 0, offset, size) };
    memory
}

/// # Safety
///
/// `memory` came from [`new_memory`], and lasts for `'a`.
unsafe fn state_of<'a>(memory: *mut Memory) -> &'a Mutex<State> {
    // SAFETY: the caller says so.
    unsafe { &(*memory.cast::<SharedMemory>()).state }
}

unsafe extern "C" fn allocate(_: Pointer, size: usize, params: *const AllocationParams) -> *mut Memory {
    // SAFETY: GStreamer always passes parameters. Their alignment is met by that of a page.
    let (prefix, padding) = unsafe { ((*params).prefix, (*params).padding) };
    new_memory(None, size.saturating_add(prefix).saturating_add(padding), prefix, size)
}

unsafe extern "C" fn free(_: Pointer, memory: *mut Memory) {
    // SAFETY: an allocator is given only its own memory, here for the last time.
    drop(unsafe { Box::from_raw(memory.cast::<SharedMemory>()) });
}

unsafe extern "C" fn map(memory: *mut Memory, _: usize, flags: c_int) -> *mut u8 {
    // SAFETY: an allocator is given only its own memory.
    let (mut state, whole, is_copy) =
        unsafe { (lock(state_of(memory)), (*memory).whole, (*memory.cast::<SharedMemory>()).is_copy) };
    let would_spoil = |lease: &Arc<Lease>| flags & MAP_WRITE != 0 && Arc::strong_count(lease) > 1;
    if state.mappings == 0 && state.lease.as_ref().is_none_or(would_spoil) {
        let Ok(new) = Lease::new(whole) else { return null_mut() };
        if let Some(old) = state.lease.as_ref().filter(|_| is_copy) {
            // SAFETY: they are different blocks, both of this size.
            unsafe { ptr::copy_nonoverlapping(old.start(), new.start(), whole) };
        }
        state.lease = Some(Arc::new(new));
    }
    state.mappings += 1;
    state.lease.as_ref().map_or(null_mut(), |lease| lease.start())
}

unsafe extern "C" fn unmap(memory: *mut Memory) {
    // SAFETY: an allocator is given only its own memory.
    lock(unsafe { state_of(memory) }).mappings -= 1;
}

/// A `size` of -1 is all the rest.
unsafe extern "C" fn copy(memory: *mut Memory, offset: isize, size: isize) -> *mut Memory {
    // SAFETY: an allocator is given only its own memory.
    let (lease, whole, start, all) =
        unsafe { (lock(state_of(memory)).lease.clone(), (*memory).whole, (*memory).offset, (*memory).size) };
    let size = usize::try_from(size).unwrap_or(all.saturating_add_signed(-offset));
    new_memory(lease, whole, start.saturating_add_signed(offset), size)
}

/// The block that `memory` lies in, and where, if it came from here. Nothing writes to that while it is held.
///
/// # Safety
///
/// `memory` is a `GstMemory`.
pub(super) unsafe fn lease_of(memory: *mut Memory) -> Option<(Arc<Lease>, usize)> {
    // SAFETY: the caller says so, and its allocator tells what kind it is.
    unsafe {
        let lease = ((*memory).allocator == ALLOCATOR.0).then(|| lock(state_of(memory)).lease.clone())??;
        Some((lease, (*memory).offset))
    }
}
