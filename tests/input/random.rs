//! Random devices send random events, and every contact must still have one beginning and one end.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use evdev::{AbsoluteAxisCode as Abs, EventType, KeyCode};
use fastrand::Rng;
use placard::input::{Axis, Decoder, Event, Phase, RawEvent, Snapshot};
use placard::units::{Time, Vec2};

use crate::bench::{ANONYMOUS, KEYBOARD, MOUSE, RESISTIVE, SLOTTED, TABLET, code, describe, event};

const EXTRAS: &str = "X Y ID SLOT ABS_X ABS_Y ABS_PRESSURE ABS_MT_PRESSURE ABS_MT_DISTANCE ABS_MT_TOOL_TYPE \
                      ABS_MT_TOUCH_MAJOR BTN_TOUCH BTN_LEFT BTN_TOOL_PEN REL_X REL_Y REL_WHEEL KEY_A KEY_LEFTSHIFT";

/// Every way in which a device says that nothing is on it.
const LET_GO: &str = "; BTN_TOUCH=0 BTN_LEFT=0 ABS_PRESSURE=0 | ; | ;";

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

fn value(random: &mut Rng) -> i32 {
    match random.u8(..20) {
        0 => random.choice([i32::MIN, i32::MAX]).unwrap(),
        1 => random.i32(..),
        2..8 => random.i32(0..100),
        _ => random.i32(-1..3),
    }
}

fn snapshot(random: &mut Rng) -> Snapshot {
    let held = [KeyCode::BTN_TOUCH, KeyCode::BTN_LEFT].into_iter().filter(|_| random.bool()).collect();
    let values = [Abs::ABS_X, Abs::ABS_PRESSURE, Abs::ABS_MT_SLOT].map(|code| (code, value(random))).into();
    let ids = (0..random.usize(..80)).map(|_| value(random)).collect();
    Snapshot { held, values, slots: vec![(Abs::ABS_MT_TRACKING_ID, ids)] }
}

/// What one random device gives, until it is let go of or unplugged.
fn play(random: &mut Rng) -> Vec<(Time, Event)> {
    let base = random.choice([SLOTTED, ANONYMOUS, RESISTIVE, TABLET, MOUSE, KEYBOARD, ""]).unwrap();
    let extras: Vec<_> = EXTRAS.split_whitespace().filter(|_| random.u8(..8) == 0).collect();
    let mut device = describe(&format!("{base} {}", extras.join(" ")));
    for (_, axis) in &mut device.absolute {
        if random.u8(..5) == 0 {
            *axis = Axis { min: value(random), max: value(random) };
        }
    }
    let Ok(mut decoder) = Decoder::new(&device) else { return Vec::new() };
    // Wholly random events would seldom amount to a touch.
    let own = base.trim_start_matches("DIRECT");
    let words: Vec<_> = own.split_whitespace().chain(EXTRAS.split_whitespace()).chain(["KEY_ENTER", "|"]).collect();
    let mut time = Time::ZERO;
    for _ in 0..random.usize(..150) {
        time = time + Time::from_millis(random.i64(-2..20));
        let phrase = match random.u8(..40) {
            0 => "SYN_DROPPED",
            1..10 => ";",
            10..15 => "X Y |",
            15..20 => own,
            _ => words[random.usize(..words.len())],
        };
        let noise = (random.u8(..50) == 0).then(|| (EventType(random.u16(..6)), random.u16(..)));
        for (kind, code) in phrase.split_whitespace().map(code).chain(noise) {
            let value = if kind == EventType::KEY && random.bool() { 0 } else { value(random) };
            decoder.feed(RawEvent { time, kind, code, value });
        }
        match random.u8(..200) {
            0 => decoder.restore(&snapshot(random)),
            1..10 => decoder.advance(time),
            _ => {}
        }
    }
    if random.bool() {
        decoder.interrupt(time);
    } else {
        let slots: String = (0..64).map(|slot| format!("SLOT={slot} ID=-1 ")).collect();
        (slots + LET_GO).split_whitespace().for_each(|word| decoder.feed(event(word, time)));
    }
    decoder.advance(Time::NEVER);
    assert_eq!(decoder.deadline(), None);
    decoder.take()
}

/// `seen` has the ids of all devices so far.
fn judge(events: &[(Time, Event)], seen: &mut HashSet<u64>) {
    assert!(events.is_sorted_by_key(|(time, _)| *time));
    let (mut down, mut is_clicking) = (HashMap::<u64, Vec2>::new(), false);
    for (_, event) in events {
        match *event {
            Event::Contact { id, phase, at } => {
                assert!(at.is_finite());
                match phase {
                    Phase::Down => assert!(seen.insert(id) && down.insert(id, at).is_none()),
                    Phase::Move => assert!(down.insert(id, at).is_some_and(|was| was != at)),
                    Phase::Up | Phase::Cancel => assert_eq!(down.remove(&id), Some(at)),
                }
            }
            Event::Click(phase) => {
                is_clicking = !is_clicking;
                assert!(phase != Phase::Move && is_clicking == (phase == Phase::Down));
            }
            Event::Hover(at) | Event::Motion(at) | Event::Wheel(at) => assert!(at.is_finite()),
            Event::Key(_) | Event::Scan(_) => {}
        }
    }
    assert!(down.is_empty() && !is_clicking, "something is left down");
}

#[test]
fn no_stream_panics_or_leaves_a_contact_down() {
    let one = setting("PLACARD_SEED");
    let seeds = one.map_or(0..1000 * setting("PLACARD_ROUNDS").unwrap_or(1), |one| one..one + 1);
    let mut seen = HashSet::new();
    let fails =
        |&seed: &u64| catch_unwind(AssertUnwindSafe(|| judge(&play(&mut Rng::with_seed(seed)), &mut seen))).is_err();
    let failed: Vec<u64> = seeds.clone().filter(fails).take(4).collect();
    assert!(failed.is_empty(), "seeds {failed:?} fail; run one alone with PLACARD_SEED");
    assert!(one.is_some() || seen.len() > seeds.count(), "only {} contacts, which proves little", seen.len());
}
