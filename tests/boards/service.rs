//! The real unit, playing on the guest's screen.

use std::collections::BTreeSet;

use image::Rgb;

use crate::eventually;
use crate::guest::Guest;
use crate::machine::Kernel;
use crate::picture::{differing_pixels, rendered};

/// The square that moves in the test shows. Nothing else has its colour.
const SQUARE: Rgb<u8> = Rgb([255, 0, 255]);
/// With the blended pixels around it.
const SQUARE_PIXELS: usize = 62 * 62;

/// Returns once systemd has been told that the service is ready.
fn play(guest: &mut Guest, show: &str) {
    guest.run(&format!("install -Dm644 /srv/shows/{show} /srv/placard/show.yaml; systemctl restart placard"));
}

fn unit_property(guest: &mut Guest, name: &str) -> String {
    guest.run(&format!("systemctl show placard --value -p {name}"))
}

/// What the kernel saw the display do.
struct Trace {
    /// When each flip completed, in seconds.
    flips: Vec<f64>,
    gpu_commands: usize,
}

impl Trace {
    fn record(guest: &mut Guest, seconds: u32) -> Self {
        let trace = guest.run(&format!(
            "cd /sys/kernel/tracing
             echo mono >trace_clock
             echo drm_vblank_event_delivered virtio_gpu_cmd_queue >set_event
             sleep {seconds}
             echo >set_event
             cat trace"
        ));
        let times_of = |event| trace.lines().filter_map(move |line| line.split_once(event)?.0.rsplit(' ').next());
        Self {
            flips: times_of(": drm_vblank_event_delivered:").map(|time| time.parse().unwrap()).collect(),
            gpu_commands: times_of(": virtio_gpu_cmd_queue:").count(),
        }
    }

    fn median_interval(&self) -> f64 {
        let mut intervals: Vec<_> = self.flips.windows(2).map(|pair| pair[1] - pair[0]).collect();
        intervals.sort_by(f64::total_cmp);
        intervals[intervals.len() / 2]
    }
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn shows_what_render_draws_then_rests_and_survives_a_kill() {
    let mut guest = Guest::boot(Kernel::Stable);
    let expected = rendered("still.yaml", "0s");
    assert!(differing_pixels(&guest.capture(), &expected) > 0, "the console must not pass for the show");

    play(&mut guest, "still.yaml");
    guest.wait_for_picture(&expected);
    let moved = rendered("arrives.yaml", "1h");
    assert!(differing_pixels(&guest.capture(), &moved) > 0, "a misplaced square must not pass either");

    assert_eq!(unit_property(&mut guest, "Type"), "notify");
    let process = unit_property(&mut guest, "MainPID");
    assert_ne!(guest.run(&format!("stat -c %u /proc/{process}")), "0");
    guest.run(&format!("grep -x 'CapEff:.0*' /proc/{process}/status; grep -x 'Seccomp:.2' /proc/{process}/status"));
    guest.run("journalctl --sync; journalctl -u placard | grep virgl");

    let trace = Trace::record(&mut guest, 3);
    assert_eq!((trace.flips.len(), trace.gpu_commands), (0, 0), "a still picture must cost nothing");

    guest.run("cp /srv/shows/arrives.yaml /srv/placard/show.yaml; systemctl kill --signal=KILL placard");
    guest.wait_for_picture(&moved);
    assert_eq!(unit_property(&mut guest, "NRestarts"), "1");
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn the_watchdog_leaves_a_still_picture_alone_and_restarts_a_stopped_player() {
    let mut guest = Guest::boot(Kernel::Stable);
    play(&mut guest, "still.yaml");
    let mut feedings = BTreeSet::new();
    eventually(|| {
        feedings.insert(unit_property(&mut guest, "WatchdogTimestampMonotonic"));
        if feedings.len() >= 3 { Ok(()) } else { Err(format!("fed only at {feedings:?}")) }
    });
    assert_eq!(unit_property(&mut guest, "NRestarts"), "0");

    guest.run("cp /srv/shows/arrives.yaml /srv/placard/show.yaml; systemctl kill --signal=STOP placard");
    guest.wait_for_picture(&rendered("arrives.yaml", "1h"));
    guest.run("journalctl --sync; journalctl -u placard | grep 'Watchdog timeout'");
    let rating = guest.run("systemd-analyze security --threshold=25 placard");
    println!("{}", rating.lines().last().unwrap());
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn a_folder_of_pictures_plays_each_in_turn() {
    let mut guest = Guest::boot(Kernel::Backports);
    let pictures = [rendered("still.yaml", "0s"), rendered("arrives.yaml", "1h")];
    assert!(differing_pixels(&pictures[0], &pictures[1]) > 0);
    let (width, height) = pictures[0].dimensions();
    guest.run(&format!(
        "mkdir -p /srv/placard
         placard render /srv/shows/still.yaml --size {width}x{height} -o /srv/placard/1.png
         placard render /srv/shows/arrives.yaml --size {width}x{height} --at 1h -o /srv/placard/2.png
         systemctl restart placard"
    ));
    for picture in [0, 1, 0] {
        guest.wait_for_picture(&pictures[picture]);
    }
}

fn animates_without_trails(kernel: Kernel) {
    let mut guest = Guest::boot(kernel);
    let start = rendered("shuttles.yaml", "0s");
    play(&mut guest, "shuttles.yaml");
    let mut places = BTreeSet::new();
    eventually(|| {
        let screen = guest.capture();
        if let Some(place) = screen.pixels().position(|&pixel| pixel == SQUARE) {
            places.insert(place);
            let changed = differing_pixels(&screen, &start);
            assert!(changed <= 2 * SQUARE_PIXELS, "{changed} pixels changed: more than the square left and took");
        }
        if places.len() >= 20 { Ok(()) } else { Err(format!("the square was seen in only {} places", places.len())) }
    });

    let trace = Trace::record(&mut guest, 10);
    assert!(trace.flips.len() > 1 && trace.gpu_commands > 0, "the trace must see a moving picture");
    println!("{}", guest.run("uname -r; placard probe | grep chosen"));
    println!("{} flips, with a median interval of {:.2} ms", trace.flips.len(), trace.median_interval() * 1e3);

    play(&mut guest, "arrives.yaml");
    guest.wait_for_picture(&rendered("arrives.yaml", "1h"));
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn animates_where_flips_complete_at_once() {
    animates_without_trails(Kernel::Stable);
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn animates_where_flips_wait_for_the_vblank() {
    animates_without_trails(Kernel::Backports);
}
