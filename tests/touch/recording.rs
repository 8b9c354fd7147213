//! Recordings in evemu's format.

use std::fmt::{self, Display};

const KEY: u16 = 1;
const REL: u16 = 2;
const ABS: u16 = 3;
const SLOT: u16 = 0x2f;
const X: u16 = 0x35;
const Y: u16 = 0x36;
const ID: u16 = 0x39;
const SHIFT: u16 = 42;
const BUTTON: u16 = 0x110;
pub(crate) const F1: u16 = 59;

/// A millisecond, and the x and y of a finger then.
pub(crate) type Point = [i32; 3];
/// A type, a code and a value.
type Event = (u16, u16, i32);

#[derive(Clone)]
pub(crate) struct Recording {
    description: String,
    reports: Vec<(i32, Vec<Event>)>,
    fingers: i32,
}

fn mask(kind: u16, codes: impl IntoIterator<Item = u16>) -> String {
    let mut bytes = vec![0u8; if kind == KEY { 96 } else { 8 }];
    for code in codes {
        bytes[usize::from(code / 8)] |= 1 << (code % 8);
    }
    let spell = |line: &[u8]| line.iter().map(|byte| format!(" {byte:02x}")).collect::<String>();
    bytes.chunks(8).map(|line| format!("B: {kind:02x}{}\n", spell(line))).collect()
}

/// A multitouch panel with an axis value for each of 400 by 300 pixels.
pub(crate) fn panel() -> Recording {
    panel_of([400, 300])
}

pub(crate) fn panel_of([width, height]: [i32; 2]) -> Recording {
    let axes = [(SLOT, 9), (X, width - 1), (Y, height - 1), (ID, 65535)];
    let ranges: String = axes.iter().map(|(code, max)| format!("A: {code:02x} 0 {max} 0 0 0\n")).collect();
    Recording::new(2, mask(0, [0, ABS]) + &mask(ABS, axes.map(|axis| axis.0)) + &ranges)
}

pub(crate) fn keyboard() -> Recording {
    Recording::new(0, mask(0, [0, KEY]) + &mask(KEY, 1..120))
}

pub(crate) fn mouse() -> Recording {
    Recording::new(0, mask(0, [0, KEY, REL]) + &mask(KEY, [BUTTON]) + &mask(REL, [0, 1, 6, 8]))
}

/// One finger, which lifts at its last point.
pub(crate) fn stroke(points: &[Point]) -> Recording {
    panel().stroke(points)
}

impl Recording {
    fn new(properties: u8, capabilities: String) -> Self {
        let head = format!("N: Made up\nI: 0003 0001 0001 0001\nP: {properties:02x} 00 00 00 00 00 00 00\n");
        // Time counts from the first event.
        Self { description: head + &capabilities, reports: vec![(0, Vec::new())], fingers: 0 }
    }

    fn report(mut self, time: i32, events: &[Event]) -> Self {
        self.reports.push((time, events.into()));
        self
    }

    /// It goes straight from point to point, with a report every 10 ms while it moves.
    pub(crate) fn stroke(mut self, points: &[Point]) -> Self {
        let (slot, [start, x, y]) = ((ABS, SLOT, self.fingers % 10), points[0]);
        self.fingers += 1;
        let id = (ABS, ID, self.fingers);
        self = self.report(start, &[slot, id, (ABS, X, x), (ABS, Y, y)]);
        for (from, to) in points.iter().zip(&points[1..]).filter(|(from, to)| from[1..] != to[1..]) {
            for time in (from[0] + 10..=to[0]).step_by(10) {
                let at = |axis: usize| from[axis] + (to[axis] - from[axis]) * (time - from[0]) / (to[0] - from[0]);
                self = self.report(time, &[slot, (ABS, X, at(1)), (ABS, Y, at(2))]);
            }
        }
        self.report(points[points.len() - 1][0], &[slot, (ABS, ID, -1)])
    }

    pub(crate) fn hold(self, [from, to]: [i32; 2], [x, y]: [i32; 2]) -> Self {
        self.stroke(&[[from, x, y], [to, x, y]])
    }

    pub(crate) fn tap(self, time: i32, at: [i32; 2]) -> Self {
        self.hold([time, time + 40], at)
    }

    /// `SYN_DROPPED`.
    pub(crate) fn overflow(self, time: i32) -> Self {
        self.report(time, &[(0, 3, 0)])
    }

    pub(crate) fn key(self, time: i32, code: u16) -> Self {
        self.report(time, &[(KEY, code, 1)]).report(time + 2, &[(KEY, code, 0)])
    }

    /// A character every `gap` milliseconds. `\x08` is Backspace.
    pub(crate) fn text(mut self, start: i32, gap: usize, text: &str) -> Self {
        const BY_CODE: &str = "\0\x1b1234567890-=\x08\tqwertyuiop[]\n\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ";
        for (time, letter) in (start..).step_by(gap).zip(text.chars()) {
            let code = BY_CODE.find(letter.to_ascii_lowercase()).unwrap() as u16;
            self = if letter.is_ascii_uppercase() {
                self.report(time, &[(KEY, SHIFT, 1)]).key(time, code).report(time + 2, &[(KEY, SHIFT, 0)])
            } else {
                self.key(time, code)
            };
        }
        self
    }

    pub(crate) fn motion(self, time: i32, [x, y]: [i32; 2]) -> Self {
        self.report(time, &[(REL, 0, x), (REL, 1, y)])
    }

    pub(crate) fn click(self, time: i32) -> Self {
        self.key(time, BUTTON)
    }

    /// Positive is away from the user.
    pub(crate) fn wheel(self, time: i32, notches: i32) -> Self {
        self.report(time, &[(REL, 8, notches)])
    }
}

impl Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut reports: Vec<_> = self.reports.iter().collect();
        reports.sort_by_key(|report| report.0);
        out.write_str(&self.description)?;
        // What happens in one millisecond is one report, as from a real panel.
        for together in reports.chunk_by(|a, b| a.0 == b.0 && !b.1.contains(&(ABS, ID, -1))) {
            let time = together[0].0;
            for (kind, code, value) in together.iter().flat_map(|report| &report.1).chain(&[(0, 0, 0)]) {
                writeln!(out, "E: {}.{:03}000 {kind:04x} {code:04x} {value}", 1 + time / 1000, time % 1000)?;
            }
        }
        Ok(())
    }
}
