//! Touch panels, pointers, keys and scanners, through evdev.
//!
//! A [`Decoder`] turns one device's raw events into [`Event`]s, with no I/O and no clock. [`Devices`] feeds one for each
//! device of the machine, and [`read_recording`] feeds one from a file.

mod calibration;
mod decoder;
mod event;
mod identity;
mod live;
mod names;
mod raw;
mod recording;
mod role;

pub use calibration::Calibration;
pub use decoder::Decoder;
pub use event::{Event, Key, Phase, Report};
pub use identity::Identity;
pub use live::{Devices, list_devices};
pub use names::{key_name, key_names};
pub use raw::{Axis, Description, RawEvent, Snapshot};
pub use recording::{MAX_RECORDING_BYTES, RecordingError, parse_recording, read_recording};
pub use role::{Role, Unused};
