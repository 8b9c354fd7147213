//! Shows, data and the clock change under the real unit, in its sandbox.

use image::{Rgb, RgbImage};

use crate::checks::Checks;
use crate::guest::Guest;
use crate::machine::Kernel;
use crate::picture::rendered;
use crate::player::Player;
use crate::screen::{HEIGHT, WIDTH};

const TEAL: [u8; 3] = [0, 128, 128];
const NAVY: [u8; 3] = [0, 0, 128];

#[test]
#[ignore = "run by scripts/test-boards"]
fn follows_files_data_and_the_clock() {
    Checks::on(Kernel::Stable)
        .run(follows_edits_and_outlasts_a_broken_one)
        .run(keeps_fetched_data_for_a_start_with_no_server)
        .run(follows_a_clock_that_is_set)
        .finish();
}

#[track_caller]
fn wait_for_color(guest: &Guest, color: [u8; 3]) {
    guest.wait_for_picture(&RgbImage::from_pixel(WIDTH, HEIGHT, Rgb(color)));
}

fn follows_edits_and_outlasts_a_broken_one(guest: &mut Guest) {
    guest.run("cp /srv/shows/still.yaml /srv/shows/edited.yaml");
    let player = Player::start(guest, "edited.yaml", "");
    guest.wait_for_picture(&rendered("still.yaml", "0s"));
    guest.run("echo 'items: [{ type: rect, color: teal }]' >/srv/shows/edited.yaml");
    wait_for_color(guest, TEAL);
    guest.run("echo 'items: [{ type: rect, colr: navy }]' >/srv/shows/edited.yaml");
    player.wait_for_log(guest, "edited.yaml:1:23");
    player.assert_never_restarted(guest);

    let player = Player::restart(guest);
    player.wait_for_log(guest, "last good version");
    wait_for_color(guest, TEAL);
    guest.run("sed -i s/colr/color/ /srv/shows/edited.yaml");
    wait_for_color(guest, NAVY);
    player.assert_never_restarted(guest);
}

fn keeps_fetched_data_for_a_start_with_no_server(guest: &mut Guest) {
    let say =
        |ink: &str| format!(r#"printf 'HTTP/1.0 200 OK\r\nContent-Length: 14\r\n\r\n{{"ink":"{ink}"}}' >/run/answer"#);
    guest.run(&say("teal"));
    let player = Player::start(guest, "served.yaml", "");
    guest.run(
        r#"systemd-run --unit=placard-server systemd-socket-activate -l 127.0.0.1:8080 --accept --inetd \
           sh -c 'sed -n "/^.$/q"; cat /run/answer'"#,
    );
    wait_for_color(guest, TEAL);
    guest.run(&say("navy"));
    wait_for_color(guest, NAVY);
    player.assert_never_restarted(guest);

    guest.run("systemctl stop placard-server");
    Player::restart(guest).wait_for_log(guest, "127.0.0.1");
    wait_for_color(guest, NAVY);
}

fn follows_a_clock_that_is_set(guest: &mut Guest) {
    guest.run("date --utc --set='1980-01-01 19:00'");
    let player = Player::start(guest, "evenings.yaml", "");
    wait_for_color(guest, NAVY);
    for (time, color) in [("2031-03-03 19:00", TEAL), ("2031-03-03 12:00", NAVY), ("2031-03-03 17:59:57", TEAL)] {
        guest.run(&format!("date --utc --set='{time}'"));
        wait_for_color(guest, color);
    }
    player.assert_never_restarted(guest);
}
