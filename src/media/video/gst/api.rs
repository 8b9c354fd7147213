//! The functions of GStreamer and GLib, found at run time.

use std::ffi::{c_char, c_int, c_uint, c_ulong, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

use libloading::Library;

use super::structs::{
    AllocationParams, Buffer, Colorimetry, Error, List, Memory, ProbeInfo, Segment, TypeQuery, VideoInfo,
};

pub(super) type Pointer = *mut c_void;
pub(super) type Text = *const c_char;
/// A `GType`.
pub(super) type Type = usize;
type Bool = c_int;
type Initialiser = unsafe extern "C" fn(Pointer, Pointer);

/// The core library and GLib come with them.
const LIBRARIES: [&str; 2] = ["libgstvideo-1.0.so.0", "libgstapp-1.0.so.0"];

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub(super) struct Api {
            $(pub(super) $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _libraries: Vec<Library>,
        }

        impl Api {
            fn find() -> Option<Self> {
                // SAFETY: the types are those of the headers, which do not change under these names of the libraries.
                unsafe {
                    let all: Vec<_> = LIBRARIES.iter().map(|name| Library::new(name).ok()).collect::<Option<_>>()?;
                    Some(Self {
                        $($name: *all.iter().find_map(|library| library.get(stringify!($name).as_bytes()).ok())?,)*
                        _libraries: all,
                    })
                }
            }
        }
    };
}

functions! {
    g_error_free(*mut Error);
    g_free(Pointer);
    g_object_new_with_properties(Type, c_uint, Pointer, Pointer) -> Pointer;
    g_signal_connect_data(Pointer, Text, *const c_void, Pointer, Option<Initialiser>, c_int) -> c_ulong;
    g_type_query(Type, *mut TypeQuery);
    g_type_register_static_simple(Type, Text, c_uint, Option<Initialiser>, c_uint, Option<Initialiser>, c_int) -> Type;
    gst_allocator_get_type() -> Type;
    gst_app_sink_is_eos(Pointer) -> Bool;
    gst_app_sink_try_pull_sample(Pointer, u64) -> Pointer;
    gst_app_src_get_current_level_bytes(Pointer) -> u64;
    gst_app_src_push_buffer(Pointer, *mut Buffer) -> c_int;
    gst_bin_get_by_name(Pointer, Text) -> Pointer;
    gst_buffer_copy_region(*mut Buffer, c_int, usize, usize) -> *mut Buffer;
    gst_buffer_extract(*mut Buffer, usize, *mut u8, usize) -> usize;
    gst_buffer_get_meta(*mut Buffer, Type) -> Pointer;
    gst_buffer_get_size(*mut Buffer) -> usize;
    gst_buffer_n_memory(*mut Buffer) -> c_uint;
    gst_buffer_peek_memory(*mut Buffer, c_uint) -> *mut Memory;
    gst_buffer_pool_config_set_allocator(Pointer, Pointer, *const AllocationParams);
    gst_buffer_pool_config_set_params(Pointer, Pointer, c_uint, c_uint, c_uint);
    gst_buffer_pool_get_config(Pointer) -> Pointer;
    gst_buffer_pool_set_config(Pointer, Pointer) -> Bool;
    gst_bus_pop_filtered(Pointer, c_int) -> Pointer;
    gst_caps_from_string(Text) -> Pointer;
    gst_caps_get_size(Pointer) -> c_uint;
    gst_caps_get_structure(Pointer, c_uint) -> Pointer;
    gst_element_factory_can_sink_any_caps(Pointer, Pointer) -> Bool;
    gst_element_factory_get_metadata(Pointer, Text) -> Text;
    gst_element_factory_list_get_elements(u64, c_int) -> *mut List;
    gst_element_get_bus(Pointer) -> Pointer;
    gst_element_get_static_pad(Pointer, Text) -> Pointer;
    gst_element_query_duration(Pointer, c_int, *mut i64) -> Bool;
    gst_element_seek_simple(Pointer, c_int, c_int, i64) -> Bool;
    gst_element_set_base_time(Pointer, u64);
    gst_element_set_locked_state(Pointer, Bool) -> Bool;
    gst_element_set_start_time(Pointer, u64);
    gst_element_set_state(Pointer, c_int) -> c_int;
    gst_event_parse_tag(Pointer, *mut Pointer);
    gst_init_check(Pointer, Pointer, Pointer) -> Bool;
    gst_memory_init(*mut Memory, c_int, Pointer, *mut Memory, usize, usize, usize, usize);
    gst_message_parse_error(Pointer, *mut *mut Error, Pointer);
    gst_mini_object_unref(Pointer);
    gst_object_get_name(Pointer) -> *mut c_char;
    gst_object_ref_sink(Pointer) -> Pointer;
    gst_object_unref(Pointer);
    gst_pad_add_probe(Pointer, c_int, unsafe extern "C" fn(Pointer, *mut ProbeInfo, Pointer) -> c_int, Pointer, Pointer) -> c_ulong;
    gst_pad_get_current_caps(Pointer) -> Pointer;
    gst_pad_get_sticky_event(Pointer, c_int, c_uint) -> Pointer;
    gst_pad_get_stream_id(Pointer) -> *mut c_char;
    gst_pad_link(Pointer, Pointer) -> c_int;
    gst_pad_query_caps(Pointer, Pointer) -> Pointer;
    gst_parse_launch_full(Text, Pointer, c_int, Pointer) -> Pointer;
    gst_pipeline_use_clock(Pointer, Pointer);
    gst_plugin_feature_get_rank(Pointer) -> c_uint;
    gst_plugin_feature_list_free(*mut List);
    gst_query_add_allocation_meta(Pointer, Type, Pointer);
    gst_query_add_allocation_param(Pointer, Pointer, *const AllocationParams);
    gst_query_add_allocation_pool(Pointer, Pointer, c_uint, c_uint, c_uint);
    gst_query_parse_allocation(Pointer, *mut Pointer, *mut Bool);
    gst_resource_error_quark() -> u32;
    gst_sample_get_buffer(Pointer) -> *mut Buffer;
    gst_sample_get_caps(Pointer) -> Pointer;
    gst_sample_get_segment(Pointer) -> *const Segment;
    gst_segment_to_running_time(*const Segment, c_int, u64) -> u64;
    gst_segment_to_stream_time(*const Segment, c_int, u64) -> u64;
    gst_structure_get_name(Pointer) -> Text;
    gst_structure_get_string(Pointer, Text) -> Text;
    gst_system_clock_obtain() -> Pointer;
    gst_tag_list_get_string(Pointer, Text, *mut *mut c_char) -> Bool;
    gst_util_set_object_arg(Pointer, Text, Text);
    gst_video_buffer_pool_new() -> Pointer;
    gst_video_colorimetry_from_string(*mut Colorimetry, Text) -> Bool;
    gst_video_crop_meta_api_get_type() -> Type;
    gst_video_info_from_caps(*mut VideoInfo, Pointer) -> Bool;
    gst_video_meta_api_get_type() -> Type;
}

static API: OnceLock<Option<Api>> = OnceLock::new();

/// Whether GStreamer is there. The first time on a machine this lists its plugins, which is slow.
pub(in crate::media::video) fn load() -> bool {
    // SAFETY: all three arguments may be null.
    let start = |api: &Api| unsafe { (api.gst_init_check)(null_mut(), null_mut(), null_mut()) } != 0;
    API.get_or_init(|| Api::find().filter(start)).is_some()
}

pub(super) fn gst() -> &'static Api {
    API.get().and_then(Option::as_ref).expect("the helper takes no job without GStreamer")
}

/// One reference to a `GstObject`.
pub(super) struct Object(pub(super) Pointer);
/// One reference to a `GstMiniObject`.
pub(super) struct MiniObject(pub(super) Pointer);

// SAFETY: GStreamer's objects lock themselves, and count their references atomically.
unsafe impl Send for Object {}
// SAFETY: as above.
unsafe impl Sync for Object {}

impl Object {
    /// # Safety
    ///
    /// `pointer` is null or a reference that the caller owns.
    pub(super) unsafe fn own(pointer: Pointer) -> Option<Self> {
        (!pointer.is_null()).then(|| Self(pointer))
    }
}

impl MiniObject {
    /// # Safety
    ///
    /// `pointer` is null or a reference that the caller owns.
    pub(super) unsafe fn own(pointer: Pointer) -> Option<Self> {
        (!pointer.is_null()).then(|| Self(pointer))
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: it owns this reference.
        unsafe { (gst().gst_object_unref)(self.0) }
    }
}

impl Drop for MiniObject {
    fn drop(&mut self) {
        // SAFETY: it owns this reference.
        unsafe { (gst().gst_mini_object_unref)(self.0) }
    }
}
