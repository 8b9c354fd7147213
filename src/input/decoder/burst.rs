//! Tells a scanner from a person by how fast it types.

use super::Out;
use crate::input::{Event, Key};
use crate::units::Time;

/// A pause that ends a burst, and so how long a typed character is held back.
const PAUSE: Time = Time::from_millis(35);
/// Fingers can roll over three keys that fast.
const SHORTEST: usize = 4;
/// The largest QR code has 7,089 digits.
const LONGEST: usize = 8192;

#[derive(Default)]
enum State {
    #[default]
    Quiet,
    Gathering(Vec<(Time, Key, char)>),
    /// A barcode has just ended with Enter or Tab, and more of those may follow.
    Ended,
    /// Part is missing. The rest is dropped too, since half a barcode may be another valid one.
    Spoiled,
}

#[derive(Default)]
pub(super) struct Burst {
    state: State,
    last: Time,
}

impl Burst {
    /// `typed` is what `key` would be in a barcode.
    pub(super) fn press(&mut self, key: Key, typed: Option<char>, out: &mut Out) {
        let is_terminator = matches!(typed, Some('\r' | '\n' | '\t'));
        self.last = out.now;
        match (&mut self.state, typed) {
            (State::Spoiled, Some(_)) => {}
            (State::Ended, _) if is_terminator => {}
            (State::Gathering(held), _) if is_terminator && held.len() >= SHORTEST => {
                self.settle(out);
                self.state = State::Ended;
            }
            (State::Gathering(held), Some(_)) if held.len() >= LONGEST => self.state = State::Spoiled,
            (State::Gathering(held), Some(typed)) if !is_terminator => held.push((out.now, key, typed)),
            (_, Some(typed)) if !typed.is_control() => self.state = State::Gathering(vec![(out.now, key, typed)]),
            _ => {
                self.settle(out);
                out.push(Event::Key(key));
            }
        }
    }

    /// The device is still busy, though it typed nothing.
    pub(super) fn prolong(&mut self, now: Time) {
        self.last = now;
    }

    pub(super) fn spoil(&mut self, now: Time) {
        (self.state, self.last) = (State::Spoiled, now);
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        (!matches!(self.state, State::Quiet)).then(|| self.last + PAUSE)
    }

    /// The burst is over.
    pub(super) fn settle(&mut self, out: &mut Out) {
        let State::Gathering(held) = std::mem::take(&mut self.state) else { return };
        if held.len() >= SHORTEST {
            out.push_at(self.last, Event::Scan(held.iter().map(|&(.., typed)| typed).collect()));
        } else {
            held.into_iter().for_each(|(time, key, _)| out.push_at(time, Event::Key(key)));
        }
    }
}
