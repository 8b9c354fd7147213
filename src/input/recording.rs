//! Plays a file from `evemu-record` through the same decoder as a live device.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::SplitWhitespace;
use std::sync::Arc;

use evdev::{AbsoluteAxisCode, EventType, KeyCode, PropType, RelativeAxisCode};

use super::{Axis, Decoder, Description, Identity, RawEvent, Report, Unused};
use crate::units::Time;

/// The size of the largest recording that is read: about 400,000 events with evemu's comments.
pub const MAX_RECORDING_BYTES: usize = 32 << 20;

/// The most bytes of one bit mask that mean anything. The kernel's longest has 96.
const MAX_MASK_BYTES: usize = 128;

/// Why a recording cannot be played. No message names the file, or quotes it.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    /// The file cannot be read.
    #[error("cannot read the recording: {0}")]
    Unreadable(#[from] io::Error),
    /// It is beyond [`MAX_RECORDING_BYTES`].
    #[error("the recording is larger than {} MiB", MAX_RECORDING_BYTES >> 20)]
    TooLarge,
    /// The line with this number, from 1, is wrong in this way.
    #[error("line {0}: {1}")]
    Line(usize, &'static str),
    /// A live device of this kind would be left alone.
    #[error("the recorded device is not one that a show can use: {0}")]
    Unused(#[from] Unused),
    /// It has at most a description.
    #[error("the recording has no events (lines that start with `E:`)")]
    Empty,
}

/// [`parse_recording`] of a file.
pub fn read_recording(path: &Path) -> Result<Vec<Report>, RecordingError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_RECORDING_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    parse_recording(&String::from_utf8_lossy(&bytes))
}

/// What a device's description, followed by its events, amounts to.
///
/// Times count from the first event. A finger that is down at the end stays down.
pub fn parse_recording(text: &str) -> Result<Vec<Report>, RecordingError> {
    if text.len() > MAX_RECORDING_BYTES {
        return Err(RecordingError::TooLarge);
    }
    let mut recording = Recording::default();
    for (index, line) in text.lines().enumerate() {
        // Joined files may each have had a byte-order mark.
        let line = line.trim_start_matches('\u{feff}').trim();
        recording.read(line).map_err(|cause| RecordingError::Line(index + 1, cause))?;
    }
    let mut before = recording.events.first().ok_or(RecordingError::Empty)?.time;
    let mut decoder = Decoder::new(&recording.description())?;
    let mut time = Time::ZERO;
    for event in recording.events {
        // Old recordings are on the wall clock, which may be set back.
        time = time + (event.time - before).max(Time::ZERO);
        before = event.time;
        decoder.feed(RawEvent { time, ..event });
    }
    decoder.advance(Time::NEVER);
    let device = Arc::new(Identity { name: recording.name, ..Identity::default() });
    Ok(decoder.take().into_iter().map(|(time, event)| Report { time, device: device.clone(), event }).collect())
}

#[derive(Default)]
struct Recording {
    name: String,
    is_described: bool,
    properties: Vec<u8>,
    keys: Vec<u8>,
    relative: Vec<u8>,
    absolute: Vec<(AbsoluteAxisCode, Axis)>,
    events: Vec<RawEvent>,
}

impl Recording {
    fn read(&mut self, line: &str) -> Result<(), &'static str> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        let (tag, rest) = line.split_once(':').unwrap_or_default();
        let mut words = rest.split('#').next().unwrap_or_default().split_whitespace();
        match tag {
            "E" if !self.is_described => {
                return Err("there are events, but no description of their device before them. Put the description \
                            first, as in `cat panel.desc panel.events`");
            }
            "E" => self.events.push(event(words).ok_or("an event must be like `E: 0.250000 0003 0035 512`")?),
            "N" | "P" | "B" | "A" if !self.events.is_empty() => {
                return Err("a description follows events. A recording is of one device, and describes it first");
            }
            // A description may have been put before a recording that has its own.
            "N" => *self = Self { name: rest.trim().to_owned(), ..Self::default() },
            "P" => extend(&mut self.properties, words).ok_or("properties must be bytes in hexadecimal")?,
            "B" => self.read_mask(words).ok_or("capabilities must be a type and bytes, in hexadecimal")?,
            "A" => self.read_axis(&mut words).ok_or("an axis must be like `A: 35 0 4095 0 0`")?,
            // The device's numbers, lights and switches.
            "I" | "L" | "S" => {}
            _ => return Err("this is not a line of an evemu recording. Make one with `evemu-record`"),
        }
        self.is_described |= matches!(tag, "B" | "A");
        Ok(())
    }

    fn read_mask(&mut self, mut words: SplitWhitespace) -> Option<()> {
        match EventType(hexadecimal(&mut words)?) {
            EventType::KEY => extend(&mut self.keys, words),
            EventType::RELATIVE => extend(&mut self.relative, words),
            _ => extend(&mut Vec::new(), words),
        }
    }

    fn read_axis(&mut self, words: &mut SplitWhitespace) -> Option<()> {
        let code = AbsoluteAxisCode(hexadecimal(words).filter(|&code| code <= 0xff)?);
        let axis = Axis { min: decimal(words)?, max: decimal(words)? };
        self.absolute.retain(|(other, _)| *other != code);
        self.absolute.push((code, axis));
        // Fuzz, flat and, in newer files, resolution. Anything else is the next file, joined on with no line break.
        words.all(|word| word.parse::<i32>().is_ok()).then_some(())
    }

    fn description(&self) -> Description {
        Description {
            properties: bits(&self.properties).map(PropType).collect(),
            keys: bits(&self.keys).map(KeyCode).collect(),
            relative: bits(&self.relative).map(RelativeAxisCode).collect(),
            absolute: self.absolute.clone(),
        }
    }
}

/// A mask runs on over as many lines as it needs.
fn extend(mask: &mut Vec<u8>, words: SplitWhitespace) -> Option<()> {
    mask.extend(words.map(|word| u8::from_str_radix(word, 16).ok()).collect::<Option<Vec<_>>>()?);
    mask.truncate(MAX_MASK_BYTES);
    Some(())
}

fn bits(mask: &[u8]) -> impl Iterator<Item = u16> {
    let all = mask.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
    (0..).zip(all).filter_map(|(code, is_set)| is_set.then_some(code))
}

fn event(mut words: SplitWhitespace) -> Option<RawEvent> {
    // In microseconds an `f64` is exact enough for dates too.
    let seconds: f64 = words.next()?.parse().ok().filter(|seconds| (0.0..9e9).contains(seconds))?;
    let time = Time((seconds * 1e6).round() as i64 * 1000);
    let (kind, code, value) = (EventType(hexadecimal(&mut words)?), hexadecimal(&mut words)?, decimal(&mut words)?);
    words.next().is_none().then_some(RawEvent { time, kind, code, value })
}

fn hexadecimal(words: &mut SplitWhitespace) -> Option<u16> {
    u16::from_str_radix(words.next()?, 16).ok()
}

fn decimal(words: &mut SplitWhitespace) -> Option<i32> {
    words.next()?.parse().ok()
}
