//! A buffer that has come out of a pipeline, and what is known of it.

use std::ffi::c_int;
use std::io;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::Arc;

use super::allocator::lease_of;
use super::api::{MiniObject, Pointer, gst};
use super::pipeline::Element;
use super::string;
use super::structs::{Buffer, Colorimetry, CropMeta, FORMAT_TIME, NO_TIME, Segment, VideoInfo, VideoMeta};
use crate::media::video::block::Lease;
use crate::resource::{Coding, Transfer};
use crate::units::{Time, UVec2};

const COPY_MEMORY: c_int = 1 << 3;
/// Untagged video with more lines than this is taken for high definition.
const STANDARD_LINES: u32 = 576;

/// A frame, a packet or a stretch of sound.
pub(in crate::media::video) struct Sample {
    sample: MiniObject,
    buffer: *mut Buffer,
}

/// How raw video is stored.
pub(in crate::media::video) struct Format {
    /// Such as `I420`.
    pub(in crate::media::video) name: String,
    pub(in crate::media::video) bit_depth: u8,
    /// Of the visible part.
    pub(in crate::media::video) corner: UVec2,
    pub(in crate::media::video) size: UVec2,
    pub(in crate::media::video) offsets: [usize; 4],
    pub(in crate::media::video) strides: [u32; 4],
    pub(in crate::media::video) coding: Coding,
    pub(in crate::media::video) pixel_aspect: f32,
    pub(in crate::media::video) frame_rate: f32,
}

/// # Safety
///
/// `caps` is null or a `GstCaps`.
pub(super) unsafe fn video_info(caps: Pointer) -> Option<VideoInfo> {
    let mut info = MaybeUninit::zeroed();
    // SAFETY: zeroes are a valid `VideoInfo`.
    unsafe {
        (!caps.is_null() && (gst().gst_video_info_from_caps)(info.as_mut_ptr(), caps) != 0).then(|| info.assume_init())
    }
}

impl Format {
    /// # Safety
    ///
    /// `caps` is null or a `GstCaps`.
    pub(super) unsafe fn of(caps: Pointer) -> Option<Self> {
        // SAFETY: the caller says so.
        let info = unsafe { video_info(caps) }?;
        // SAFETY: it points into a constant table.
        let (name, depth) = unsafe { (string((*info.format).name), (*info.format).depths[0]) };
        // That in `info` is all replaced by defaults if any part is missing.
        let (gst, mut tags) = (gst(), Colorimetry::default());
        // SAFETY: caps of video have a structure, and the text may be null.
        unsafe {
            let text = (gst.gst_structure_get_string)((gst.gst_caps_get_structure)(caps, 0), c"colorimetry".as_ptr());
            (gst.gst_video_colorimetry_from_string)(&raw mut tags, text);
        }
        let ratio = |[above, below]: [c_int; 2]| above as f32 / below.max(1) as f32;
        Some(Self {
            name,
            bit_depth: depth as u8,
            corner: UVec2::ZERO,
            size: info.size.into(),
            offsets: info.offsets,
            strides: info.strides,
            coding: coding(&tags, info.size[1]),
            pixel_aspect: ratio(info.pixel_aspect),
            frame_rate: ratio(info.frame_rate),
        })
    }
}

/// The numbers are those of video-color.h.
fn coding(tags: &Colorimetry, lines: u32) -> Coding {
    let (bt601, bt709) = ([0.299, 0.114], [0.2126, 0.0722]);
    let luma_weights = match tags.matrix {
        2 => [0.30, 0.11],
        3 => bt709,
        4 => bt601,
        5 => [0.212, 0.087],
        6 => [0.2627, 0.0593],
        _ if lines > STANDARD_LINES => bt709,
        _ => bt601,
    };
    let transfer = match tags.transfer {
        14 => Transfer::Pq,
        15 => Transfer::Hlg,
        _ => Transfer::Standard,
    };
    Coding { luma_weights, is_full_range: tags.range == 1, transfer }
}

impl Sample {
    /// # Safety
    ///
    /// `sample` is a `GstSample`.
    pub(super) unsafe fn new(sample: MiniObject) -> Option<Self> {
        // SAFETY: the caller says so, and the sample keeps its buffer.
        let buffer = unsafe { (gst().gst_sample_get_buffer)(sample.0) };
        (!buffer.is_null()).then_some(Self { sample, buffer })
    }

    /// When it starts and ends in its file. None if an edit list leaves it out.
    pub(in crate::media::video) fn span_in_file(&self) -> Option<Range<Time>> {
        self.span(gst().gst_segment_to_stream_time)
    }

    /// The same as it is stamped, with no regard to edits.
    pub(in crate::media::video) fn span_as_stamped(&self) -> Option<Range<Time>> {
        extern "C" fn unchanged(_: *const Segment, _: c_int, position: u64) -> u64 {
            position
        }
        self.span(unchanged)
    }

    /// The same on a clock that all tracks of a stream share.
    pub(in crate::media::video) fn span_in_stream(&self) -> Option<Range<Time>> {
        self.span(gst().gst_segment_to_running_time)
    }

    fn span(&self, convert: unsafe extern "C" fn(*const Segment, c_int, u64) -> u64) -> Option<Range<Time>> {
        // SAFETY: the sample keeps both.
        let (buffer, segment) = unsafe { (&*self.buffer, (gst().gst_sample_get_segment)(self.sample.0).as_ref()?) };
        let end = buffer.pts.saturating_add(if buffer.duration == NO_TIME { 0 } else { buffer.duration });
        if buffer.pts >= segment.stop || segment.format != FORMAT_TIME {
            return None;
        }
        // SAFETY: it only calculates.
        let time = |position| i64::try_from(unsafe { convert(segment, FORMAT_TIME, position) }).ok().map(Time);
        Some(time(buffer.pts.max(segment.start))?..time(end.min(segment.stop))?)
    }

    /// Of a frame of raw video.
    pub(in crate::media::video) fn format(&self) -> Option<Format> {
        let gst = gst();
        // SAFETY: the sample keeps its caps and the buffer its notes, each of which has the type that is asked for.
        unsafe {
            let mut format = Format::of((gst.gst_sample_get_caps)(self.sample.0))?;
            let meta = |kind| (gst.gst_buffer_get_meta)(self.buffer, kind);
            if let Some(video) = meta((gst.gst_video_meta_api_get_type)()).cast::<VideoMeta>().as_ref() {
                (format.offsets, format.strides) = (video.offsets, video.strides);
            }
            if let Some(crop) = meta((gst.gst_video_crop_meta_api_get_type)()).cast::<CropMeta>().as_ref() {
                (format.corner, format.size) = (crop.corner.into(), crop.size.into());
            }
            Some(format)
        }
    }

    pub(in crate::media::video) fn bytes(&self) -> usize {
        // SAFETY: the sample keeps its buffer.
        unsafe { (gst().gst_buffer_get_size)(self.buffer) }
    }

    /// The block that holds all of it, and where it starts, if it is in shared memory.
    pub(in crate::media::video) fn lease(&self) -> Option<(Arc<Lease>, usize)> {
        let gst = gst();
        // SAFETY: the sample keeps its buffer, and that its memory.
        unsafe {
            let is_whole = (gst.gst_buffer_n_memory)(self.buffer) == 1;
            is_whole.then(|| lease_of((gst.gst_buffer_peek_memory)(self.buffer, 0)))?
        }
    }

    pub(in crate::media::video) fn copy_to_shared_memory(&self) -> io::Result<Lease> {
        let bytes = self.bytes();
        let lease = Lease::new(bytes)?;
        // SAFETY: the block has that size, and no other user.
        unsafe { (gst().gst_buffer_extract)(self.buffer, 0, lease.start(), bytes) };
        Ok(lease)
    }

    /// Gives some of its bytes to an `appsrc`, with a new time.
    pub(in crate::media::video) fn push_to(&self, source: &Element, bytes: Range<usize>, time: Time) {
        let gst = gst();
        // SAFETY: it checks the range. The new buffer is this thread's alone until the source takes it.
        unsafe {
            let part = (gst.gst_buffer_copy_region)(self.buffer, COPY_MEMORY, bytes.start, bytes.len());
            if !part.is_null() {
                (*part).pts = time.0.max(0) as u64;
                (gst.gst_app_src_push_buffer)(source.0.0, part);
            }
        }
    }
}
