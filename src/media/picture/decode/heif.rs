//! HEIC and AVIF, through the system's libheif. It is loaded when first needed, so placard runs without it.

#![expect(unsafe_code, reason = "calls into a C library")]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::marker::PhantomData;
use std::sync::LazyLock;
use std::{ptr, slice};

use glam::UVec2;
use image::metadata::Orientation;
use libloading::Library;
use moxcms::ColorProfile;

use super::color::ToSrgb;
use super::order::Order;
use super::raster::Raster;
use crate::media::PictureError;

const LIBRARY: &str = "libheif, from the package libheif1";
const CODEC: &str = "a decoder for libheif, from the package libheif-plugin-libde265 or libheif-plugin-dav1d";

// From libheif's heif.h.
const COLORSPACE_RGB: c_int = 1;
const CHROMA_RGB: c_int = 10;
const CHROMA_RGBA: c_int = 11;
const CHANNEL_INTERLEAVED: c_int = 10;
const COMPRESSION_HEVC: c_int = 1;
const ERROR_MEMORY: c_int = 6;
const ERROR_PLUGIN: c_int = 11;
const SUBERROR_END_OF_DATA: c_int = 100;
const SUBERROR_CODEC: c_int = 3000;
const PRIMARIES_DISPLAY_P3: c_int = 12;

type Pointer = *mut c_void;

#[repr(C)]
struct Status {
    code: c_int,
    subcode: c_int,
    message: *const c_char,
}

/// The start of `heif_color_profile_nclx`.
#[repr(C)]
struct Nclx {
    version: u8,
    primaries: c_int,
}

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        struct Heif {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Heif {
            fn load() -> Result<Self, libloading::Error> {
                // SAFETY: the types are those of heif.h, which has not changed them under this name of the library.
                unsafe {
                    let library = Library::new("libheif.so.1")?;
                    Ok(Self { $($name: *library.get(stringify!($name).as_bytes())?,)* _library: library })
                }
            }
        }
    };
}

functions! {
    heif_init(Pointer) -> Status;
    heif_have_decoder_for_format(c_int) -> c_int;
    heif_context_alloc() -> Pointer;
    heif_context_free(Pointer);
    heif_context_set_max_decoding_threads(Pointer, c_int);
    heif_context_read_from_memory_without_copy(Pointer, *const u8, usize, Pointer) -> Status;
    heif_context_get_primary_image_handle(Pointer, *mut Pointer) -> Status;
    heif_image_handle_release(Pointer);
    heif_image_handle_get_width(Pointer) -> c_int;
    heif_image_handle_get_height(Pointer) -> c_int;
    heif_image_handle_has_alpha_channel(Pointer) -> c_int;
    heif_image_handle_get_raw_color_profile_size(Pointer) -> usize;
    heif_image_handle_get_raw_color_profile(Pointer, *mut u8) -> Status;
    heif_image_handle_get_nclx_color_profile(Pointer, *mut Pointer) -> Status;
    heif_nclx_color_profile_free(Pointer);
    heif_decode_image(Pointer, *mut Pointer, c_int, c_int, Pointer) -> Status;
    heif_image_release(Pointer);
    heif_image_get_width(Pointer, c_int) -> c_int;
    heif_image_get_height(Pointer, c_int) -> c_int;
    heif_image_get_plane_readonly(Pointer, c_int, *mut c_int) -> *const u8;
}

/// One of the library's objects, with the function that frees it.
struct Owned(Pointer, unsafe extern "C" fn(Pointer));

impl Drop for Owned {
    fn drop(&mut self) {
        if !self.0.is_null() {
            // SAFETY: the library made it, and nothing else frees it.
            unsafe { self.1(self.0) };
        }
    }
}

fn library() -> Result<&'static Heif, PictureError> {
    static HEIF: LazyLock<Option<Heif>> = LazyLock::new(|| {
        // SAFETY: null asks for the defaults. A plugin that fails to load is missed later, if it is needed.
        Heif::load().ok().inspect(|heif| _ = unsafe { (heif.heif_init)(ptr::null_mut()) })
    });
    HEIF.as_ref().ok_or_else(|| PictureError::NotInstalled(LIBRARY.into()))
}

pub(super) fn find_hevc_decoder() -> Result<(), PictureError> {
    // SAFETY: it takes a plain number.
    let found = unsafe { (library()?.heif_have_decoder_for_format)(COMPRESSION_HEVC) } != 0;
    if found { Ok(()) } else { Err(PictureError::NotInstalled(CODEC.into())) }
}

impl Status {
    /// The object that gave it must still be alive, as it holds the message.
    unsafe fn check(self) -> Result<(), PictureError> {
        match (self.code, self.subcode) {
            (0, _) => Ok(()),
            (ERROR_MEMORY, _) => Err(PictureError::NoRoom),
            (ERROR_PLUGIN, _) | (_, SUBERROR_CODEC) => Err(PictureError::NotInstalled(CODEC.into())),
            (_, SUBERROR_END_OF_DATA) => Err(PictureError::Truncated),
            // SAFETY: the message is never null.
            _ => Err(PictureError::damaged(unsafe { CStr::from_ptr(self.message) }.to_string_lossy())),
        }
    }
}

/// A file's main picture. The library turns it upright by the file's own instructions, which its Exif data only repeat.
pub(super) struct Photo<'a> {
    heif: &'static Heif,
    // Fields are dropped in this order.
    handle: Owned,
    _context: Owned,
    _bytes: PhantomData<&'a [u8]>,
}

impl<'a> Photo<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, PictureError> {
        let (heif, null) = (library()?, ptr::null_mut());
        // SAFETY: each object is used only once it has been made, and neither outlives `bytes`.
        unsafe {
            let context = Owned((heif.heif_context_alloc)(), heif.heif_context_free);
            (heif.heif_context_set_max_decoding_threads)(context.0, 0);
            (heif.heif_context_read_from_memory_without_copy)(context.0, bytes.as_ptr(), bytes.len(), null).check()?;
            let mut handle = Owned(null, heif.heif_image_handle_release);
            (heif.heif_context_get_primary_image_handle)(context.0, &raw mut handle.0).check()?;
            Ok(Self { heif, handle, _context: context, _bytes: PhantomData })
        }
    }

    pub(super) fn size(&self) -> UVec2 {
        let sides = [self.heif.heif_image_handle_get_width, self.heif.heif_image_handle_get_height];
        // SAFETY: the handle is alive.
        sides.map(|side| unsafe { side(self.handle.0) }.max(0) as u32).into()
    }

    pub(super) fn decode(&self, order: Order) -> Result<Raster, PictureError> {
        let (Self { heif, handle, .. }, null) = (self, ptr::null_mut());
        // SAFETY: the handle is alive, and the image is used only once it has been made. Its plane has the rows that
        // the library says, `stride` apart, of the pixels that were asked for.
        unsafe {
            let has_alpha = (heif.heif_image_handle_has_alpha_channel)(handle.0) != 0;
            let (chroma, channels) = if has_alpha { (CHROMA_RGBA, 4) } else { (CHROMA_RGB, 3) };
            order.admit(self.size(), channels)?;
            let mut image = Owned(null, heif.heif_image_release);
            (heif.heif_decode_image)(handle.0, &raw mut image.0, COLORSPACE_RGB, chroma, null).check()?;
            let sides = [heif.heif_image_get_width, heif.heif_image_get_height];
            let size = UVec2::from(sides.map(|side| side(image.0, CHANNEL_INTERLEAVED).max(0) as u32));
            order.admit(size, 0)?;

            let (colors, mut stride) = (self.colors(), 0);
            let plane = (heif.heif_image_get_plane_readonly)(image.0, CHANNEL_INTERLEAVED, &raw mut stride);
            let (mut rows, mut rgba) = (order.rows(size, Orientation::NoTransforms), vec![[0; 4]; size.x as usize]);
            for y in 0..size.y as usize {
                let row = slice::from_raw_parts(plane.add(y * stride as usize), rgba.len() * channels);
                for (to, from) in rgba.iter_mut().zip(row.chunks_exact(channels)) {
                    *to = [from[0], from[1], from[2], from.get(3).copied().unwrap_or(u8::MAX)];
                }
                colors.apply(rgba.as_flattened_mut());
                rows.push(rgba.as_flattened_mut());
            }
            Ok(rows.finish())
        }
    }

    /// A file has an ICC profile, or else names its primaries.
    fn colors(&self) -> ToSrgb {
        let Self { heif, handle, .. } = self;
        // SAFETY: the handle is alive, the buffer has the size that the library asks for, and `named` is read only if made.
        unsafe {
            let mut icc = vec![0; (heif.heif_image_handle_get_raw_color_profile_size)(handle.0)];
            if !icc.is_empty() && (heif.heif_image_handle_get_raw_color_profile)(handle.0, icc.as_mut_ptr()).code == 0 {
                return ToSrgb::new(Some(&icc), false);
            }
            let mut named = Owned(ptr::null_mut(), heif.heif_nclx_color_profile_free);
            let is_named = (heif.heif_image_handle_get_nclx_color_profile)(handle.0, &raw mut named.0).code == 0;
            let is_p3 = is_named && (*named.0.cast::<Nclx>()).primaries == PRIMARIES_DISPLAY_P3;
            if is_p3 { ToSrgb::rgb(&ColorProfile::new_display_p3()) } else { ToSrgb::Already }
        }
    }
}
