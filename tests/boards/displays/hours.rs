//! Screens that sleep outside the opening hours. The kernel's vivid driver is the HDMI cable, and `cec-follower` the TV.

use crate::checks::Checks;
use crate::eventually;
use crate::guest::Guest;
use crate::kernel::{Trace, signal, wait_until_off};
use crate::machine::{Gpu, Kernel, Machine};
use crate::picture::rendered;
use crate::player::Player;
use crate::screen::{HEIGHT, WIDTH};

/// From 22:00 to 13:00 UTC, which is the guest's zone.
const HOURS: &str = "hours: \"07:00-22:00\"\ntimezone: Asia/Tokyo";

#[test]
#[ignore = "run by scripts/test-boards"]
fn sleeps_outside_the_opening_hours() {
    // With virgl, QEMU's window loses a lone frame that comes just as the screen is switched on.
    let machine = Machine { gpu: Gpu::Plain(vec![Some((WIDTH, HEIGHT))]), ..Kernel::Backports.into() };
    Checks::on(machine).run(switches_the_signal_off_and_on).run(tells_the_tv_to_sleep_and_wake).finish();
}

fn set_tokyo_time(guest: &mut Guest, time: &str) {
    guest.run(&format!("TZ=Asia/Tokyo date --set='{time}'"));
}

fn switches_the_signal_off_and_on(guest: &mut Guest) {
    let start = rendered("shuttles.yaml", "0s");
    set_tokyo_time(guest, "2031-03-03 06:00");
    let player = Player::start(guest, "shuttles.yaml", HOURS);
    wait_until_off(guest, 0);

    set_tokyo_time(guest, "2031-03-03 06:59:58");
    guest.watch_the_square_move(0, &start);

    set_tokyo_time(guest, "2031-03-03 21:59:58");
    wait_until_off(guest, 0);
    assert_eq!(guest.run("cat /sys/class/drm/card0-Virtual-1/dpms"), "Off");
    let night = Trace::during(guest, |guest| player.assert_healthy(guest));
    assert_eq!((night.flips(0).len(), night.gpu_commands()), (0, 0), "the night must cost nothing");
    assert!(signal(guest, 0).is_none());

    set_tokyo_time(guest, "2031-03-04 07:00");
    guest.watch_the_square_move(0, &start);
    player.assert_never_restarted(guest);
}

/// Asks the TV itself, over the bus.
#[track_caller]
fn wait_for_tv(guest: &mut Guest, state: &str) {
    eventually(|| {
        let (_, answer) = guest.try_run("cec-ctl -d1 --skip-info --to 0 --give-device-power-status");
        answer.contains(&format!("pwr-state: {state} ")).then_some(()).ok_or(answer)
    });
}

/// Waits for the TV to hear `message` from a player, and forgets all that it has heard.
#[track_caller]
fn wait_for_message(guest: &mut Guest, message: &str) {
    eventually(|| {
        let heard = guest.run("cat /run/tv.log");
        let is_it = |line: &str| line.trim_start().starts_with("Playback Device") && line.contains(message);
        heard.lines().any(is_it).then_some(()).ok_or(format!("the TV has not heard {message}:\n{heard}"))
    });
    guest.run("truncate --size=0 /run/tv.log");
}

fn tells_the_tv_to_sleep_and_wake(guest: &mut Guest) {
    set_tokyo_time(guest, "2031-03-05 12:00");
    guest.run(
        "modprobe vivid num_inputs=1 input_types=3 num_outputs=1 output_types=1
         udevadm wait /dev/cec0 /dev/cec1 /dev/video0
         cec-ctl -d0 --tv
         v4l2-ctl -d0 -c hdmi_000_0_is_connected_to=2
         systemd-run --service-type=exec -p StandardOutput=append:/run/tv.log stdbuf -oL cec-follower -d0 --show-msgs",
    );
    let player = Player::start(guest, "still.yaml", &format!("{HOURS}\nname: Lobby"));
    wait_for_message(guest, "ACTIVE_SOURCE");
    guest.run("cec-ctl -d0 --to 4 --give-osd-name | grep 'name: Lobby'");

    set_tokyo_time(guest, "2031-03-05 22:00");
    wait_for_message(guest, "STANDBY");
    wait_for_tv(guest, "standby");
    wait_until_off(guest, 0);

    set_tokyo_time(guest, "2031-03-06 07:00");
    wait_for_message(guest, "ACTIVE_SOURCE");
    wait_for_tv(guest, "on");
    guest.wait_for_picture(&rendered("still.yaml", "0s"));
    player.assert_never_restarted(guest);
}
