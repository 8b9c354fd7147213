//! The arm64 program on Mesa's real drivers for the boards' GPUs, over a fake kernel.
//!
//! They compile shaders and build jobs as on a board, but make no pixels. Every run is held to `rules`.

mod bad_shaders;
mod driver;
#[path = "../gl/examples.rs"]
mod examples;
mod memory;
mod recording;
mod rules;
#[path = "../gl/shaders.rs"]
mod shaders;

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, thread};

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use driver::Driver;
pub(crate) use driver::{G52, LIMA, T720, V3D, VC4};
use examples::{examples, whole_length};
use recording::{Area, Event, Recording};

use crate::in_checkout;

macro_rules! on_each_gpu {
    ($($test:ident),*) => {
        on_each_gpu!([$($test),*] lima LIMA);
        on_each_gpu!([$($test),*] vc4 VC4);
        on_each_gpu!([$($test),*] v3d V3D);
        on_each_gpu!([$($test),*] panfrost_t720 T720);
        on_each_gpu!([$($test),*] panfrost_g52 G52);
    };
    ([$($test:ident),*] $gpu:ident $driver:ident) => {
        mod $gpu {$(
            #[test]
            #[ignore = "run by scripts/test-boards"]
            fn $test() {
                super::$test(&super::$driver);
            }
        )*}
    };
}

use bad_shaders::bad_shaders_are_caught;
on_each_gpu!(
    every_shader_is_within_budget,
    every_example_plays_through,
    new_slides_stall_nothing,
    a_partial_frame_draws_only_its_tiles,
    bad_shaders_are_caught
);

/// Draws the show up to that time, in steps much shorter than a transition.
fn step_through(driver: &Driver, show: &Path, seconds: f64, options: &[&str]) -> Recording {
    let (show, at) = (show.to_str().unwrap(), format!("{seconds:.3}"));
    // The first seconds hold a change of the minute, of the hour and of the date.
    let render = ["render", show, "--at", &at, "--step", "200ms", "--now", "2027-03-31T23:59:57Z", "-o", "/dev/null"];
    driver.run(&[&render, options].concat())
}

fn every_shader_is_within_budget(driver: &Driver) {
    let recording = driver.run(&["probe", "--shaders"]);
    let mut lengths = BTreeMap::<_, Vec<_>>::new();
    recording.shaders().for_each(|(stage, instructions)| lengths.entry(stage).or_default().push(instructions));
    for (stage, lengths) in &lengths {
        println!("{stage}: {} to {} instructions", lengths.iter().min().unwrap(), lengths.iter().max().unwrap());
    }
    let vertex_shaders = lengths.get("vertex").or(lengths.get("position"));
    assert!(vertex_shaders.unwrap().len() >= placard::batch::variants().len(), "the driver did not count them all");
    assert!(lengths.contains_key("fragment"));
    // The shortest is that of SDR, and a video has half as many frames as the screen.
    assert!(lengths[recording::VIDEO].iter().any(|&length| length <= 2 * driver.budget.fragment));
}

fn every_example_plays_through(driver: &Driver) {
    // Two at a time, since a run keeps one core busy.
    for pair in examples().chunks(2) {
        thread::scope(|scope| {
            for example in pair {
                scope.spawn(|| assert!(!step_through(driver, example, whole_length(example), &[]).frames().is_empty()));
            }
        });
    }
}

/// `shows/slides.yaml` with its two photos.
fn slides() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(in_checkout("tests/boards/shows/slides.yaml"), folder.path().join("show.yaml")).unwrap();
    for (name, blue) in [("one.jpg", 0), ("two.jpg", 255)] {
        RgbImage::from_fn(1920, 1080, |x, y| Rgb([x as u8, y as u8, blue])).save(folder.path().join(name)).unwrap();
    }
    folder
}

/// For each program that was linked while playing, the number of frames before that.
fn late_links(recording: &Recording) -> Vec<usize> {
    let mut frames = 0;
    let links = recording.events.iter().filter_map(|event| {
        frames += usize::from(matches!(event, Event::Call(name, _) if name == "eglSwapBuffers"));
        (frames > 0 && matches!(event, Event::Linked { .. })).then_some(frames)
    });
    links.collect()
}

fn new_slides_stall_nothing(driver: &Driver) {
    let folder = slides();
    let length = whole_length(folder.path());
    let twice = step_through(driver, folder.path(), 2.0 * length, &["--board", "pi3"]);
    let makes_16_bit_photo = |event: &Event| matches!(event, Event::Call(name, [_, _, format, (2..)]) if name == "glTexImage2D" && *format == glow::RGB as i32);
    assert!(twice.events.iter().any(makes_16_bit_photo));
    let links = late_links(&twice);
    assert!(!links.is_empty(), "no slide has tracks in its vertices");
    assert!(links.iter().all(|&frames| frames < twice.frames().len() / 2), "the second pass links: {links:?}");

    // On a still screen too, the next slide's shader is drawn with before its fade starts.
    let waiting = step_through(driver, &in_checkout("tests/boards/shows/riders-wait.yaml"), 2.8, &[]);
    assert!(!late_links(&waiting).is_empty());
}

/// The real render thread spreads its uploads over frames. The last slide is the one that links.
#[test]
#[ignore = "run by scripts/test-boards"]
fn lima_and_vc4_stall_on_no_slide_when_live() {
    let folder = slides();
    for driver in [LIMA, VC4] {
        driver.run_until(&["play", folder.path().to_str().unwrap(), "--headless"], |recording| {
            late_links(recording).last().is_some_and(|&frames| recording.frames().len() > frames + 60)
        });
    }
}

fn a_partial_frame_draws_only_its_tiles(driver: &Driver) {
    // Where the show's three things move, as left, top, right and bottom, with a margin for their soft edges.
    let places = [[100, 100, 340, 140], [1700, 500, 1760, 560], [400, 1000, 1400, 1060]];
    let places = places.map(|[left, top, right, bottom]| [left - 20, 1060 - bottom, right + 20, 1100 - top]);
    let assert_one_in_each = |areas: &[Area], grid: i32| {
        let fits = |area: &Area, place: &Area| {
            (0..2).all(|axis| area[axis] > place[axis] - grid && area[axis + 2] < place[axis + 2] + grid)
        };
        let each_has_one = places.iter().all(|place| areas.iter().any(|area| fits(area, place)));
        assert!(each_has_one && areas.len() == places.len(), "{areas:?} are not within {places:?}");
    };
    let frames = step_through(driver, &in_checkout("tests/boards/shows/three-places.yaml"), 3.0, &[]).frames();
    assert_eq!(frames.len(), 16);
    // The first frame in each of the two buffers is whole.
    for frame in &frames[2..] {
        assert_one_in_each(&frame.flushed, 1);
        driver.tile.into_iter().for_each(|tile| assert_one_in_each(&frame.jobs, tile));
    }
}
