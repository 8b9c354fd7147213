//! Fingers on a player in this process: what they cost, and that they leave nothing behind.

mod costs;
mod random;

use std::fs;

use placard::input::{Event, Phase, Report};
use placard::player::{Gestures, Output, Replay, Subject};
use placard::runtime::Conditions;
use placard::show::{Device, Purpose, Script};
use placard::units::{Time, UVec2, Vec2};

const SIZE: UVec2 = UVec2::new(400, 300);
const FRAME: Time = Time::from_millis(16);

/// `show` on a panel of [`SIZE`], under a visitor who does that.
fn visited(show: &str, recording: Vec<Report>) -> Replay {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("show.yaml"), format!("size: [{}, {}]\n{show}", SIZE.x, SIZE.y)).unwrap();
    let script = Script::open(folder.path(), Device::default(), Purpose::Render, || {});
    let subject =
        Subject::new(script, &Output::default(), Some(SIZE), "2027-06-01T12:00:00Z".parse().unwrap()).unwrap();
    assert!(subject.show.warnings.is_empty(), "{}", subject.show.warnings);
    let gestures = Gestures { recording: recording.into(), ..Gestures::default() };
    Replay::new(subject, Conditions::default()).unwrap().visited(gestures)
}

fn report(time: Time, event: Event) -> Report {
    Report { time, device: Default::default(), event }
}

fn contact(id: u64, phase: Phase, pixel: Vec2) -> Event {
    Event::Contact { id, phase, at: pixel / SIZE.as_vec2() }
}
