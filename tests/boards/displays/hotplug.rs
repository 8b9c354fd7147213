//! Screens and cards that come and go.

use crate::checks::Checks;
use crate::eventually;
use crate::guest::Guest;
use crate::kernel::wait_until_off;
use crate::machine::{Gpu, Kernel, Machine};
use crate::picture::{SQUARE, differing_pixels, rendered_with};
use crate::player::{Player, unit_property};

const FIRST_SIZE: (u32, u32) = (640, 360);
/// Of `moments.yaml`, in seconds.
const STEP: f64 = 5.0;
const CYCLES: u32 = 20;

#[test]
#[ignore = "run by scripts/test-boards"]
fn screens_come_and_go() {
    Checks::on(Machine { gpu: Gpu::Plain(vec![None]), ..Kernel::Stable.into() })
        .run(waits_for_a_screen_and_then_shows_the_right_moment)
        .run(twenty_replugs_leak_nothing)
        .run(follows_a_screen_that_changes_its_size)
        .run(waits_for_a_driver_that_comes_late_or_goes)
        .finish();
}

/// The seconds since a moment that systemd has noted.
fn seconds_since(guest: &mut Guest, timestamp: &str) -> f64 {
    let then = unit_property(guest, timestamp).parse::<f64>().unwrap() / 1e6;
    guest.run("cut -d' ' -f1 /proc/uptime").parse::<f64>().unwrap() - then
}

fn waits_for_a_screen_and_then_shows_the_right_moment(guest: &mut Guest) {
    assert_eq!(guest.run("cat /sys/class/drm/card0-Virtual-1/status"), "disconnected");
    let player = Player::start(guest, "moments.yaml", "");
    player.wait_for_log(guest, "no screen is connected");

    // At boot, and again after a night without a screen.
    for _ in 0..2 {
        player.assert_healthy(guest);
        // The show's time began between the start of the process and its word that it was ready.
        let earliest = (seconds_since(guest, "ActiveEnterTimestampMonotonic") / STEP) as u32;
        assert!(earliest > 0, "a show that starts afresh must not pass");
        guest.plug(0, FIRST_SIZE);
        let first = eventually(|| {
            Some(guest.capture()).filter(|it| it.pixels().any(|&pixel| pixel == SQUARE)).ok_or("no show".into())
        });
        let latest = (seconds_since(guest, "ExecMainStartTimestampMonotonic") / STEP) as u32;
        let is_shown = |&step: &u32| {
            let at = format!("{}s", (f64::from(step) + 0.5) * STEP);
            differing_pixels(&first, &rendered_with("moments.yaml", FIRST_SIZE, &["--at", &at])) == 0
        };
        let step = (earliest..=latest).find(is_shown);
        assert!(step.is_some(), "screen.png is none of the steps from {earliest} to {latest}");
        guest.unplug(0);
        wait_until_off(guest, 0);
    }
    player.assert_never_restarted(guest);
}

fn plug_and_see(guest: &mut Guest, size: (u32, u32)) {
    guest.plug(0, size);
    guest.wait_for_picture(&rendered_with("still.yaml", size, &[]));
}

fn twenty_replugs_leak_nothing(guest: &mut Guest) {
    let player = Player::start(guest, "still.yaml", "");
    plug_and_see(guest, FIRST_SIZE);
    let mut holdings = Vec::new();
    for cycle in 1..=CYCLES {
        guest.unplug(0);
        // Every other time the screen is back before the player need have seen it go.
        if cycle % 2 == 1 {
            wait_until_off(guest, 0);
        }
        // Only at one size can the memory be compared.
        if cycle % 5 == 0 {
            plug_and_see(guest, FIRST_SIZE);
            holdings.push(player.holdings(guest));
            println!("after {cycle} cycles: {:?}", holdings.last().unwrap());
        } else {
            plug_and_see(guest, (400 + cycle * 7 % 20 * 24, 300 + cycle * 13 % 20 * 15));
        }
    }
    player.assert_never_restarted(guest);

    let (first, last) = (holdings[0], holdings[holdings.len() - 1]);
    assert!(last.descriptors <= first.descriptors && last.threads <= first.threads);
    assert!(last.framebuffers <= first.framebuffers);
    // One screen buffer lost in each of these 15 cycles would be 17 MiB.
    assert!(last.resident_kib < first.resident_kib + 8192);
}

fn follows_a_screen_that_changes_its_size(guest: &mut Guest) {
    let player = Player::start(guest, "still.yaml", "");
    for size in [(800, 600), (480, 640), FIRST_SIZE] {
        plug_and_see(guest, size);
    }
    player.assert_never_restarted(guest);
}

fn waits_for_a_driver_that_comes_late_or_goes(guest: &mut Guest) {
    let driver = "/sys/bus/virtio/drivers/virtio_gpu";
    let device = guest.run(&format!("basename {driver}/virtio*"));
    let (unbind, bind) = (format!("echo {device} >{driver}/unbind"), format!("echo {device} >{driver}/bind"));
    guest.run(&unbind);
    let player = Player::start(guest, "still.yaml", "");
    player.wait_for_log(guest, "no display");
    guest.run(&bind);
    plug_and_see(guest, (720, 400));

    guest.run(&unbind);
    player.assert_healthy(guest);
    guest.run(&bind);
    plug_and_see(guest, FIRST_SIZE);
    assert_eq!(guest.run(&format!("find /proc/{}/fd -lname '/dev/dri/*(deleted)'", player.process)), "");
    player.assert_never_restarted(guest);
}
