//! Faults that strike while it plays. The programs in `faults` bring them about.

use std::process::Command;

use rustix::io::Errno;
use tempfile::TempDir;

use crate::checks::Checks;
use crate::guest::Guest;
use crate::kernel::signal;
use crate::machine::{Kernel, Machine};
use crate::picture::{rendered, rendered_with};
use crate::player::{Player, unit_property};
use crate::screen::{HEIGHT, WIDTH};
use crate::{eventually, in_checkout};

#[test]
#[ignore = "run by scripts/test-boards"]
fn recovers_from_faults() {
    let folder = TempDir::new().unwrap();
    let library = folder.path().join("lose-context.so");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Cstrip=symbols", "-o"]).arg(&library);
    assert!(rustc.arg(in_checkout("tests/boards/faults/lose_context.rs")).status().unwrap().success());

    Checks::on(Machine { files: vec![library], ..Kernel::Backports.into() })
        .run(waits_for_a_display_that_is_held_at_the_start)
        .run(takes_the_display_back_from_another_program)
        .run(shows_a_frame_whose_commit_failed)
        .run(rebuilds_a_lost_context)
        .run(the_watchdog_restarts_it_when_only_the_render_thread_hangs)
        .finish();
}

fn waits_for_a_display_that_is_held_at_the_start(guest: &mut Guest) {
    guest.run("systemd-run --unit=holder --service-type=notify placard play /srv/shows/still.yaml");
    let player = Player::start(guest, "arrives.yaml", "");
    player.wait_for_log(guest, "another program holds the display");
    player.assert_healthy(guest);
    guest.wait_for_picture(&rendered("still.yaml", "0s"));

    guest.run("systemctl stop holder");
    guest.wait_for_picture(&rendered("arrives.yaml", "1h"));
    player.assert_never_restarted(guest);
}

/// Returns once another program's black is on the screen.
fn take_display(guest: &mut Guest, player: &Player) {
    let crtc = signal(guest, 0).unwrap().crtc;
    guest.run(&format!("systemd-run --unit=taker /host/take-display {} {crtc}", player.process));
    guest.wait_for_picture(&image::RgbImage::new(WIDTH, HEIGHT));
}

fn takes_the_display_back_from_another_program(guest: &mut Guest) {
    let still = rendered("still.yaml", "0s");
    let player = Player::start(guest, "still.yaml", "");
    // The second time, the other program may be gone before the player has noticed it.
    for stays in [true, false] {
        guest.wait_for_picture(&still);
        take_display(guest, &player);
        if stays {
            player.assert_healthy(guest);
        }
        guest.run("systemctl stop taker");
    }
    guest.wait_for_picture(&still);
    player.assert_never_restarted(guest);

    let player = Player::start(guest, "shuttles.yaml", "");
    take_display(guest, &player);
    player.assert_healthy(guest);
    guest.run("systemctl stop taker");
    guest.watch_the_square_move(0, &rendered("shuttles.yaml", "0s"));
    player.assert_never_restarted(guest);
}

/// Makes `year.yaml` draw one frame, which no later one could cover up for, and waits to see it.
fn go_to_year(guest: &mut Guest, year: u32) {
    let time = format!("{year}-06-01T12:00:00Z");
    guest.run(&format!("date --set={time}"));
    guest.wait_for_picture(&rendered_with("year.yaml", (WIDTH, HEIGHT), &["--now", &time]));
}

/// Starts a program that traces the render thread, and returns once it does.
fn trace_render_thread(guest: &mut Guest, player: &Player, fault: &str, arguments: &str) {
    let thread = player.render_thread(guest);
    guest.run(&format!(
        "systemd-run --unit={fault} /host/{fault} {thread} {arguments}
         until grep -q '^TracerPid:.[1-9]' /proc/{thread}/status; do sleep 0.1; done"
    ));
}

fn shows_a_frame_whose_commit_failed(guest: &mut Guest) {
    let player = Player::start(guest, "year.yaml", "");
    for (year, errno) in (2031..).zip([Errno::INVAL, Errno::BUSY, Errno::NOMEM, Errno::IO]) {
        trace_render_thread(guest, &player, "fail-commit", &errno.raw_os_error().to_string());
        go_to_year(guest, year);
        let ending = guest.run("systemctl show fail-commit --value -p ActiveState");
        assert_eq!(ending, "inactive", "no commit failed with {errno}");
    }
    player.assert_never_restarted(guest);
}

fn rebuilds_a_lost_context(guest: &mut Guest) {
    guest.run("cp /host/lose-context.so /usr/lib; systemctl set-environment LD_PRELOAD=/usr/lib/lose-context.so");
    let player = Player::start(guest, "year.yaml", "");
    guest.run("systemctl unset-environment LD_PRELOAD");
    for year in [2041, 2042] {
        guest.run("install -o placard /dev/null /dev/shm/lose-context");
        go_to_year(guest, year);
        assert_eq!(guest.run("find /dev/shm -name lose-context"), "", "no context was lost");
    }
    player.assert_never_restarted(guest);
}

fn the_watchdog_restarts_it_when_only_the_render_thread_hangs(guest: &mut Guest) {
    let player = Player::start(guest, "year.yaml", "");
    trace_render_thread(guest, &player, "freeze-thread", "");
    let stopped = format!("grep -l '^State:.t' /proc/{}/task/*/status | wc -l", player.process);
    eventually(|| (guest.run(&stopped) == "1").then_some(()).ok_or("one thread should be stopped".into()));

    go_to_year(guest, 2051);
    assert_eq!(unit_property(guest, "NRestarts"), "1");
    guest.run("journalctl --sync; journalctl -u placard | grep 'Watchdog timeout'");
}
