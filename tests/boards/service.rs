//! The real unit, playing on the guest's screen.

use crate::guest::Guest;
use crate::kernel::{Trace, median};
use crate::machine::Kernel;
use crate::picture::{differing_pixels, rendered};
use crate::player::{Player, unit_property};

/// Plays a show from the default folder, with the settings as they are installed.
fn play(guest: &mut Guest, show: &str) -> Player {
    guest.run(&format!("install -Dm644 /srv/shows/{show} /srv/placard/show.yaml"));
    Player::restart(guest)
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
    assert_eq!((trace.flips(0).len(), trace.gpu_commands()), (0, 0), "a still picture must cost nothing");

    guest.run("systemctl kill --signal=KILL placard; cp /srv/shows/arrives.yaml /srv/placard/show.yaml");
    guest.wait_for_picture(&moved);
    assert_eq!(unit_property(&mut guest, "NRestarts"), "1");
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn the_watchdog_leaves_a_still_picture_alone_and_restarts_a_stopped_player() {
    let mut guest = Guest::boot(Kernel::Stable);
    play(&mut guest, "still.yaml").assert_healthy(&mut guest);

    guest.run("systemctl kill --signal=STOP placard; cp /srv/shows/arrives.yaml /srv/placard/show.yaml");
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
    guest.watch_the_square_move(0, &start);

    let trace = Trace::record(&mut guest, 10);
    let intervals: Vec<_> = trace.flips(0).array_windows().map(|[one, next]| next.seconds - one.seconds).collect();
    assert!(!intervals.is_empty() && trace.gpu_commands() > 0, "the trace must see a moving picture");
    println!("{}", guest.run("uname -r; placard probe | grep chosen"));
    println!("{} flips, with a median interval of {:.2} ms", intervals.len() + 1, median(intervals) * 1e3);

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
