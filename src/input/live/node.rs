//! The kernel's interface to one `/dev/input/event*`.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::UNIX_EPOCH;

use evdev::AbsoluteAxisCode as Abs;
use evdev::raw_stream::RawDevice;
use rustix::ioctl::{Opcode, Setter, Updater, ioctl, opcode};

use crate::input::raw::MAX_TOUCHES;
use crate::input::{Axis, Description, RawEvent, Snapshot};

/// The code of an axis, then its value in each slot.
type SlotValues = [i32; 1 + MAX_TOUCHES];

const EVIOCGMTSLOTS: Opcode = opcode::read::<SlotValues>(b'E', 0x0a);
const EVIOCSCLOCKID: Opcode = opcode::write::<libc::c_int>(b'E', 0xa0);

pub(super) struct Node(RawDevice);

impl Node {
    /// Its reads do not wait, and its times are on `CLOCK_MONOTONIC`.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
        let node = Self(RawDevice::from_fd(file.into())?);
        node.use_monotonic_clock()?;
        Ok(node)
    }

    pub(super) fn name(&self) -> &str {
        self.0.name().unwrap_or_default().trim()
    }

    pub(super) fn description(&self) -> io::Result<Description> {
        let axes = self.0.get_absinfo()?.map(|(code, axis)| (code, Axis { min: axis.minimum(), max: axis.maximum() }));
        Ok(Description {
            properties: self.0.properties().iter().collect(),
            keys: self.0.supported_keys().into_iter().flatten().collect(),
            relative: self.0.supported_relative_axes().into_iter().flatten().collect(),
            absolute: axes.collect(),
        })
    }

    pub(super) fn snapshot(&self) -> io::Result<Snapshot> {
        let values: Vec<_> = self.0.get_absinfo()?.map(|(code, axis)| (code, axis.value())).collect();
        // A device that has no slots refuses, even if it has an axis with that code.
        let by_slot = values.iter().filter(|(code, _)| code.0 > Abs::ABS_MT_SLOT.0);
        let slots = by_slot.filter_map(|&(code, _)| Some((code, self.slot_values(code).ok()?))).collect();
        Ok(Snapshot { held: self.0.get_key_state()?.iter().collect(), values, slots })
    }

    /// Empties the kernel's queue. Fails once the device has gone, after adding all that it sent.
    pub(super) fn read(&mut self, events: &mut Vec<RawEvent>) -> io::Result<()> {
        loop {
            let before = events.len();
            match self.0.fetch_events() {
                Ok(batch) => events.extend(batch.map(|event| RawEvent {
                    // The library takes every clock for the wall clock.
                    time: event.timestamp().duration_since(UNIX_EPOCH).unwrap_or_default().into(),
                    kind: event.event_type(),
                    code: event.code(),
                    value: event.value(),
                })),
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                Err(error) => return Err(error),
            }
            if events.len() == before {
                return Ok(());
            }
        }
    }

    /// Keeps its events from the console and from other programs, until it is closed.
    pub(super) fn grab(&mut self) -> io::Result<()> {
        self.0.grab()
    }

    #[allow(unsafe_code, reason = "the evdev crate lacks this ioctl")]
    fn use_monotonic_clock(&self) -> io::Result<()> {
        // SAFETY: the file answered evdev's other ioctls, and this one only reads an int.
        Ok(unsafe { ioctl(self, Setter::<EVIOCSCLOCKID, libc::c_int>::new(libc::CLOCK_MONOTONIC)) }?)
    }

    #[allow(unsafe_code, reason = "the evdev crate lacks this ioctl")]
    fn slot_values(&self, code: Abs) -> io::Result<Vec<i32>> {
        // Slots that the device lacks are left as they are, which for a tracking id means empty.
        let mut values: SlotValues = [-1; _];
        values[0] = code.0.into();
        // SAFETY: the kernel reads the code, and writes only within the size that the opcode has from this same type.
        unsafe { ioctl(self, Updater::<EVIOCGMTSLOTS, SlotValues>::new(&mut values)) }?;
        Ok(values[1..].to_vec())
    }
}

impl AsFd for Node {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
