//! How soon a show answers a touch, for `placard bench`.

use std::collections::VecDeque;

use placard::input::{Event, Phase, Report};
use placard::player::{self, Start};
use placard::render::Latency;
use placard::units::{Time, UVec2, Vec2};

use super::Failure;
use super::arguments::Bench;

/// Between two steps of the made-up finger. It is long enough for a still screen to go idle, and no multiple of a
/// frame, so that they fall on every part of one.
const PAUSE: Time = Time(103_700_000);
/// In fractions of the panel. It moves only to drag what takes no press.
const STRIDE: f32 = 0.03;

/// A key for JSON, a label and a value.
pub(super) type Figure = (&'static str, &'static str, f64);

/// Plays the recording, or else touches `spot` again and again and never so that an action runs.
pub(super) fn figures(arguments: &Bench, size: UVec2, spot: Option<Vec2>) -> Result<Vec<Figure>, Failure> {
    let mut recording = arguments.input.read()?;
    if let Some(spot) = spot.filter(|_| recording.is_empty()) {
        let strokes =
            [(Phase::Down, 0.0), (Phase::Move, 0.1), (Phase::Move, 1.0), (Phase::Move, 1.5), (Phase::Cancel, 1.5)];
        let moments = (1..).map(|step| PAUSE * step).take_while(|&time| time < arguments.length);
        let report = |(time, (phase, strides)): (Time, (Phase, f32))| {
            let way = if time.0 / PAUSE.0 % 10 < 5 { Vec2::NEG_Y } else { Vec2::NEG_X };
            Report {
                time,
                device: Default::default(),
                event: Event::Contact { id: 0, phase, at: spot + way * strides * STRIDE },
            }
        };
        recording = moments.zip(strokes.into_iter().cycle()).map(report).collect();
    }
    if recording.is_empty() {
        return Ok(Vec::new());
    }
    let start = Start { headless: true, size: Some(size), length: arguments.length, recording, ..Start::default() };
    let stats = player::play(&arguments.source.read_settings().0, start)?;
    let touches = [
        ("touches", "touches that pressed or moved something"),
        ("touch_ms", "ms from such a touch to its vblank, median"),
        ("touch_worst_ms", "ms at worst"),
        ("touch_by_second_vblank_percent", "% on screen by the second vblank"),
    ];
    let actions = [
        ("actions", "touches whose actions changed the show"),
        ("action_ms", "ms from such a touch to its vblank, median"),
        ("action_worst_ms", "ms at worst"),
        ("action_by_second_vblank_percent", "% on screen by the second vblank"),
    ];
    let cost = (
        "touched_cpu_ms_per_frame",
        "CPU ms a frame while touched, all threads",
        stats.process_cpu.secs() * 1e3 / stats.frames.max(1) as f64,
    );
    Ok(summary(stats.touches, touches).chain(summary(stats.actions, actions)).chain([cost]).collect())
}

/// Nothing if there are no `latencies`.
fn summary(latencies: VecDeque<Latency>, names: [(&'static str, &'static str); 4]) -> impl Iterator<Item = Figure> {
    let mut sorted = Vec::from(latencies);
    sorted.sort_unstable();
    let values = sorted.last().map(|worst| {
        let (count, prompt) = (sorted.len() as f64, sorted.iter().filter(|latency| latency.vblank <= 2).count());
        [count, sorted[sorted.len() / 2].time.secs() * 1e3, worst.time.secs() * 1e3, 100.0 * prompt as f64 / count]
    });
    names.into_iter().zip(values.into_iter().flatten()).map(|((key, label), value)| (key, label, value))
}
