//! GStreamer's public structures. Most are only the start of one, and are never made here.

use std::ffi::{c_int, c_uint, c_ulong};

use super::api::{Pointer, Text, Type};

pub(super) const FORMAT_TIME: c_int = 3;
pub(super) const NO_TIME: u64 = u64::MAX;

#[repr(C)]
pub(super) struct Error {
    pub(super) domain: u32,
    pub(super) code: c_int,
    pub(super) message: Text,
}

#[repr(C)]
pub(super) struct List {
    pub(super) data: Pointer,
    pub(super) next: *mut List,
}

/// All of `GTypeQuery`.
#[repr(C)]
#[derive(Default)]
pub(super) struct TypeQuery {
    _type_and_name: [usize; 2],
    pub(super) class_size: c_uint,
    pub(super) instance_size: c_uint,
}

#[repr(C)]
struct ObjectHead {
    _object: [Pointer; 3],
    _lock: [c_uint; 2],
    _name_to_bindings: [Pointer; 4],
    _control_times: [u64; 2],
    _reserved: Pointer,
}

#[repr(C)]
pub(super) struct Allocator {
    _head: ObjectHead,
    pub(super) memory_type: Text,
    pub(super) map: Option<unsafe extern "C" fn(*mut Memory, usize, c_int) -> *mut u8>,
    pub(super) unmap: Option<unsafe extern "C" fn(*mut Memory)>,
    pub(super) copy: Option<unsafe extern "C" fn(*mut Memory, isize, isize) -> *mut Memory>,
    pub(super) share: Option<unsafe extern "C" fn(*mut Memory, isize, isize) -> *mut Memory>,
}

#[repr(C)]
pub(super) struct AllocatorClass {
    _object_class: [Pointer; 23],
    pub(super) alloc: Option<unsafe extern "C" fn(Pointer, usize, *const AllocationParams) -> *mut Memory>,
    pub(super) free: Option<unsafe extern "C" fn(Pointer, *mut Memory)>,
}

#[repr(C)]
pub(super) struct AllocationParams {
    _flags: c_int,
    _align: usize,
    pub(super) prefix: usize,
    pub(super) padding: usize,
}

#[repr(C)]
struct MiniObjectHead {
    _type: Type,
    _counts_and_flags: [c_int; 3],
    _functions: [Pointer; 3],
    _private: c_uint,
    _private_pointer: Pointer,
}

#[repr(C)]
pub(super) struct Query {
    _head: MiniObjectHead,
    pub(super) kind: c_int,
}

#[repr(C)]
pub(super) struct Buffer {
    _head: MiniObjectHead,
    _pool: Pointer,
    pub(super) pts: u64,
    _dts: u64,
    pub(super) duration: u64,
}

/// All of `GstMemory`.
#[repr(C)]
pub(super) struct Memory {
    _head: MiniObjectHead,
    pub(super) allocator: Pointer,
    _parent: Pointer,
    pub(super) whole: usize,
    _align: usize,
    pub(super) offset: usize,
    pub(super) size: usize,
}

#[repr(C)]
pub(super) struct Segment {
    _flags: c_int,
    _rates: [f64; 2],
    pub(super) format: c_int,
    _base_and_offset: [u64; 2],
    pub(super) start: u64,
    pub(super) stop: u64,
}

#[repr(C)]
pub(super) struct ProbeInfo {
    _type: c_int,
    _id: c_ulong,
    pub(super) data: Pointer,
}

#[repr(C)]
pub(super) struct VideoFormatInfo {
    _format: c_int,
    pub(super) name: Text,
    _description: Text,
    _flags_to_shifts: [c_uint; 7],
    pub(super) depths: [c_uint; 4],
}

/// All of `GstVideoColorimetry`. Zero is unknown.
#[repr(C)]
#[derive(Default)]
pub(super) struct Colorimetry {
    pub(super) range: c_int,
    pub(super) matrix: c_int,
    pub(super) transfer: c_int,
    _primaries: c_int,
}

/// All of `GstVideoInfo`.
#[repr(C)]
pub(super) struct VideoInfo {
    pub(super) format: *const VideoFormatInfo,
    _interlacing_and_flags: [c_int; 2],
    pub(super) size: [c_uint; 2],
    pub(super) bytes: usize,
    _views_and_siting: [c_int; 2],
    _colorimetry: Colorimetry,
    pub(super) pixel_aspect: [c_int; 2],
    pub(super) frame_rate: [c_int; 2],
    pub(super) offsets: [usize; 4],
    pub(super) strides: [c_uint; 4],
    _reserved: [Pointer; 4],
}

#[repr(C)]
pub(super) struct VideoMeta {
    _meta_and_buffer: [Pointer; 3],
    _flags_to_planes: [c_int; 6],
    pub(super) offsets: [usize; 4],
    pub(super) strides: [c_uint; 4],
}

#[repr(C)]
pub(super) struct CropMeta {
    _meta: [Pointer; 2],
    pub(super) corner: [c_uint; 2],
    pub(super) size: [c_uint; 2],
}
