//! What devices have to say, in terms that are the same for all of them.

use std::fmt;
use std::sync::Arc;

use super::Identity;
use crate::units::{Time, Vec2};

/// A step in the life of a touch or a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It begins. Exactly one `Up` or `Cancel` follows.
    Down,
    /// It is somewhere else.
    Move,
    /// The visitor let go.
    Up,
    /// It is over, but not by the visitor's choice, so it must not count as a tap.
    Cancel,
}

/// One thing that a visitor did. `Debug` leaves out what was typed or scanned.
#[derive(Clone, PartialEq)]
pub enum Event {
    /// A finger or a pen on a panel, or an absolute pointer with its left button down.
    Contact {
        /// Unique in the process, and never `u64::MAX`.
        id: u64,
        /// What became of it.
        phase: Phase,
        /// In fractions of the device's range, neither calibrated nor clamped.
        at: Vec2,
    },
    /// An absolute pointer moved here with no button down.
    Hover(Vec2),
    /// A mouse moved by this many counts.
    Motion(Vec2),
    /// A mouse's left button.
    Click(Phase),
    /// A wheel turned by this many notches. Positive is to the right, and towards the end of a list.
    Wheel(Vec2),
    /// A key or a button was pressed.
    Key(Key),
    /// A barcode was read.
    Scan(String),
}

impl fmt::Debug for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Contact { id, phase, at } => write!(out, "Contact({id}, {phase:?}, {at})"),
            Self::Hover(at) => write!(out, "Hover({at})"),
            Self::Motion(by) => write!(out, "Motion({by})"),
            Self::Click(phase) => write!(out, "Click({phase:?})"),
            Self::Wheel(by) => write!(out, "Wheel({by})"),
            Self::Key(key) => key.fmt(out),
            Self::Scan(_) => out.write_str("Scan(..)"),
        }
    }
}

/// A press of a key. `Debug` does not say which.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    /// As [`key_name`](super::key_name) gives it.
    pub name: &'static str,
    /// What it types on a US keyboard. Nothing while Control, Alt or Meta is held.
    pub text: Option<char>,
    /// Whether either Control key is down.
    pub is_control_held: bool,
    /// Whether this comes of holding the key down.
    pub is_repeat: bool,
}

impl fmt::Debug for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Key(..)")
    }
}

/// An event, with when and where it happened.
#[derive(Clone, Debug)]
pub struct Report {
    /// On `CLOCK_MONOTONIC`, or from the first event of a recording.
    pub time: Time,
    /// The device that it came from.
    pub device: Arc<Identity>,
    /// What happened.
    pub event: Event,
}
