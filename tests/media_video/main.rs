//! Decoding video: files, loops, faults, sound and streams.

mod clips;
mod faults;
mod files;
mod loops;
mod sound;
mod streams;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use placard::media::{ClipInfo, Reel, ReelRequest, ReelState, VideoError, VideoSource};
use placard::resource::Frame;
use placard::units::Time;

const FRAME: Time = Time::from_millis(40);

fn request(path: &Path) -> ReelRequest {
    ReelRequest { source: VideoSource::File(path.into()), loops: false, from: Time::ZERO, has_sound: false }
}

#[track_caller]
fn ready(request: ReelRequest) -> (Reel, ClipInfo) {
    let reel = Reel::open(request.clone(), || ());
    match reel.wait() {
        ReelState::Ready(info) => (reel, info),
        other => panic!("{request:?}: {other:?}"),
    }
}

#[track_caller]
fn failure(request: ReelRequest) -> VideoError {
    match Reel::open(request.clone(), || ()).wait() {
        ReelState::Failed(error) => error,
        other => panic!("{request:?}: {other:?}"),
    }
}

/// Each frame in turn, from the one that is first in the feed.
fn frames(reel: &Reel) -> impl Iterator<Item = Arc<Frame>> {
    let (feed, mut latest) = (reel.feed(), None);
    std::iter::from_fn(move || {
        let mut time = Time(-1);
        if let Some(latest) = latest {
            feed.wait_for(latest);
            time = feed.next_time().filter(|&due| due < Time::NEVER)?;
        }
        feed.frame_at(time).inspect(|frame| latest = Some(frame.time))
    })
}

fn byte(frame: &Frame, plane: usize, x: u32, y: u32) -> u8 {
    let plane = frame.planes[plane];
    (*frame.memory).as_ref()[plane.offset + y as usize * plane.stride + x as usize]
}

fn number(frame: &Frame) -> u32 {
    clips::read_number(frame.size.into(), |x, y| byte(frame, 0, x, y))
}

fn timed_numbers(reel: &Reel, most: usize) -> Vec<(Time, u32)> {
    frames(reel).take(most).map(|frame| (frame.time, number(&frame))).collect()
}

/// What a clip of `length` frames at 25 a second gives for these frames of its looped playing.
fn expected(frames: std::ops::Range<i64>, length: i64) -> Vec<(Time, u32)> {
    frames.map(|index| (FRAME * index, (index % length) as u32)).collect()
}

#[track_caller]
fn eventually(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came about");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Runs this test again in a process of its own, so that it has its own helpers and `environment`. `test` runs there.
/// `{}` in a value stands for the folder that it is given.
fn alone(environment: &[(&str, &str)], test: impl FnOnce(&Path)) {
    if let Some(folder) = env::var_os("TEST_FOLDER") {
        return test(Path::new(&folder));
    }
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env("TEST_FOLDER", folder.path());
    command.envs(environment.iter().map(|(name, value)| (name, value.replace("{}", folder.path().to_str().unwrap()))));
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && text.contains("1 passed"), "{text}");
}

/// The video helpers that are children of this process.
fn helpers() -> Vec<i32> {
    let parent = format!("PPid:\t{}\n", std::process::id());
    let is_helper = |id: &i32| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
        status.contains("Name:\tplacard-video\n") && status.contains(&parent)
    };
    let ids = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.filter(is_helper).collect()
}
