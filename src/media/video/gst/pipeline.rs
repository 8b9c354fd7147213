//! Pipelines and their elements.

use std::ffi::c_int;
use std::ptr::null_mut;

use super::api::{MiniObject, Object, gst};
use super::sample::{Format, Sample};
use super::structs::{FORMAT_TIME, NO_TIME};
use super::{c_string, string, take_string};
use crate::units::Time;

const PARSE_FATAL_ERRORS: c_int = 1;
const STATE_NULL: c_int = 1;
const STATE_PLAYING: c_int = 4;
const MESSAGE_ERROR: c_int = 2;
const SEEK_TO_KEY_FRAME_BEFORE: c_int = 1 | 1 << 2 | 1 << 5;
const EVENT_TAG: c_int = 80 << 8 | 30;
const RESOURCE_NOT_FOUND: c_int = 3;
const RESOURCE_NOT_AUTHORIZED: c_int = 15;

/// It stops when this is dropped.
pub(in crate::media::video) struct Pipeline {
    bin: Object,
    /// Those that do not follow its state.
    free_sinks: Vec<Element>,
}

/// A part of a [`Pipeline`].
pub(in crate::media::video) struct Element(pub(super) Object);

/// What stopped a pipeline.
pub(in crate::media::video) enum Fault {
    NotFound,
    NotAuthorised,
    /// Of any other kind, in reading.
    Source(String),
    /// In making sense of what was read.
    Content(String),
}

impl Pipeline {
    /// From the language of `gst-launch-1.0`. None if an element is not installed.
    pub(in crate::media::video) fn parse(description: &str) -> Option<Self> {
        let (gst, text) = (gst(), c_string(description));
        // SAFETY: the context and the error may be null. The result is null or a floating reference.
        unsafe {
            let pipeline = (gst.gst_parse_launch_full)(text.as_ptr(), null_mut(), PARSE_FATAL_ERRORS, null_mut());
            (!pipeline.is_null())
                .then(|| Self { bin: Object((gst.gst_object_ref_sink)(pipeline)), free_sinks: Vec::new() })
        }
    }

    pub(in crate::media::video) fn element(&self, name: &str) -> Option<Element> {
        // SAFETY: it gives null or a new reference.
        unsafe { Object::own((gst().gst_bin_get_by_name)(self.bin.0, c_string(name).as_ptr())).map(Element) }
    }

    /// Makes the times of its buffers readings of `CLOCK_MONOTONIC`.
    pub(in crate::media::video) fn use_monotonic_time(&self) {
        let gst = gst();
        // SAFETY: there is always a system clock, and the pipeline takes its own reference to it.
        unsafe {
            let clock = Object((gst.gst_system_clock_obtain)());
            (gst.gst_pipeline_use_clock)(self.bin.0, clock.0);
            (gst.gst_element_set_start_time)(self.bin.0, NO_TIME);
            (gst.gst_element_set_base_time)(self.bin.0, 0);
        }
    }

    /// Starts the `appsink` of this name, if there is one, and leaves it out of the pipeline's changes of state.
    ///
    /// A pipeline finishes starting in another thread. That would wait for a sink that is full, holding a lock that
    /// seeking and stopping need.
    pub(in crate::media::video) fn start_sink(&mut self, name: &str) {
        let Some(sink) = self.element(name) else { return };
        // SAFETY: it is an element.
        unsafe {
            (gst().gst_element_set_locked_state)(sink.0.0, 1);
            (gst().gst_element_set_state)(sink.0.0, STATE_PLAYING);
        }
        self.free_sinks.push(sink);
    }

    /// Whether it has not failed at once. It starts in threads of its own.
    pub(in crate::media::video) fn play(&self) -> bool {
        // SAFETY: a pipeline is an element.
        unsafe { (gst().gst_element_set_state)(self.bin.0, STATE_PLAYING) != 0 }
    }

    /// The first error since the last call. All other messages are thrown away.
    pub(in crate::media::video) fn fault(&self) -> Option<Fault> {
        let (gst, mut error) = (gst(), null_mut());
        // SAFETY: a message of this type always has an error, of which this takes and frees a copy.
        unsafe {
            let bus = Object::own((gst.gst_element_get_bus)(self.bin.0))?;
            let message = MiniObject::own((gst.gst_bus_pop_filtered)(bus.0, MESSAGE_ERROR))?;
            (gst.gst_message_parse_error)(message.0, &raw mut error, null_mut());
            let text = string((*error).message).trim_end_matches('.').to_owned();
            let fault = match (*error).code {
                _ if (*error).domain != (gst.gst_resource_error_quark)() => Fault::Content(text),
                RESOURCE_NOT_FOUND => Fault::NotFound,
                RESOURCE_NOT_AUTHORIZED => Fault::NotAuthorised,
                _ => Fault::Source(text),
            };
            (gst.g_error_free)(error);
            Some(fault)
        }
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        for element in self.free_sinks.iter().map(|sink| &sink.0).chain([&self.bin]) {
            // SAFETY: a pipeline is an element too. This waits for its threads.
            unsafe { (gst().gst_element_set_state)(element.0, STATE_NULL) };
        }
    }
}

impl Element {
    pub(in crate::media::video) fn set(&self, property: &str, value: &str) {
        // SAFETY: it takes any name and any text.
        unsafe { (gst().gst_util_set_object_arg)(self.0.0, c_string(property).as_ptr(), c_string(value).as_ptr()) }
    }

    pub(super) fn input(&self) -> Option<Object> {
        // SAFETY: it gives null or a new reference.
        unsafe { Object::own((gst().gst_element_get_static_pad)(self.0.0, c"sink".as_ptr())) }
    }

    /// Of the video that goes into it.
    pub(in crate::media::video) fn input_format(&self) -> Option<Format> {
        // SAFETY: it gives null or a new reference to caps.
        unsafe { Format::of(MiniObject::own((gst().gst_pad_get_current_caps)(self.input()?.0))?.0) }
    }

    /// A tag that has gone into it, of a kind that holds text.
    pub(in crate::media::video) fn tag(&self, name: &str) -> Option<String> {
        let (gst, pad, name) = (gst(), self.input()?, c_string(name));
        // SAFETY: it gives null or a new reference.
        let event = |index| unsafe { MiniObject::own((gst.gst_pad_get_sticky_event)(pad.0, EVENT_TAG, index)) };
        (0..).map_while(event).find_map(|event| {
            let (mut tags, mut text) = (null_mut(), null_mut());
            // SAFETY: the event keeps its tags, and the text is a copy.
            unsafe {
                (gst.gst_event_parse_tag)(event.0, &raw mut tags);
                ((gst.gst_tag_list_get_string)(tags, name.as_ptr(), &raw mut text) != 0).then(|| take_string(text))
            }
        })
    }

    /// Of the whole file that feeds this sink.
    pub(in crate::media::video) fn duration(&self) -> Option<Time> {
        let mut duration = -1;
        // SAFETY: it writes one number.
        unsafe { (gst().gst_element_query_duration)(self.0.0, FORMAT_TIME, &raw mut duration) };
        (duration > 0).then_some(Time(duration))
    }

    /// Has what feeds this sink go to the last key frame before `time`, and says whether it did.
    pub(in crate::media::video) fn seek(&self, time: Time) -> bool {
        // SAFETY: it takes plain numbers.
        unsafe { (gst().gst_element_seek_simple)(self.0.0, FORMAT_TIME, SEEK_TO_KEY_FRAME_BEFORE, time.0.max(0)) != 0 }
    }

    /// Takes from an `appsink`.
    pub(in crate::media::video) fn pull(&self, patience: Time) -> Option<Sample> {
        // SAFETY: it checks the element's type, and gives null or a new reference to a sample.
        unsafe { Sample::new(MiniObject::own((gst().gst_app_sink_try_pull_sample)(self.0.0, patience.0 as u64))?) }
    }

    /// Whether an `appsink` has given its last, or is not running.
    pub(in crate::media::video) fn has_ended(&self) -> bool {
        // SAFETY: it checks the element's type.
        unsafe { (gst().gst_app_sink_is_eos)(self.0.0) != 0 }
    }

    /// The bytes that wait in an `appsrc`.
    pub(in crate::media::video) fn backlog(&self) -> u64 {
        // SAFETY: it checks the element's type.
        unsafe { (gst().gst_app_src_get_current_level_bytes)(self.0.0) }
    }
}
