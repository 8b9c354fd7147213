//! Where a touch lands: on which screen, turned, and calibrated.

use image::Rgb;

use super::ONE_SCREEN;
use super::kiosk::{BUTTON, FRESH, Kiosk, SCREEN};
use super::panel::{BUILT_IN, SPARE};
use crate::eventually;
use crate::guest::Guest;
use crate::player::Player;

pub(super) fn each_screen_follows_its_own_panel_and_rotation(guest: &mut Guest) {
    SPARE.plug(guest);
    // Crosswise, so that the order in which they were found cannot pass for the settings.
    let [first, second] = [SPARE, BUILT_IN].map(|panel| panel.file(guest));
    let outputs = format!(
        "outputs:
  - {{ output: Virtual-1, touch: {{ device: {first} }} }}
  - {{ output: Virtual-2, touch: {{ device: {second} }}, rotation: 90 }}"
    );
    let player = Kiosk::play(guest, &outputs);
    for panel in [SPARE, BUILT_IN] {
        panel.wait_until_used(guest, &player);
    }
    let turned = Kiosk { is_turned: true, ..FRESH };
    guest.wait_for_picture_on(0, &FRESH.picture());
    guest.wait_for_picture_on(1, &turned.picture());

    // Each tap starts by showing that its screen has counted none of the other's.
    let turned_button = (SCREEN.0 - BUTTON.0, BUTTON.1);
    let turned = BUILT_IN.tap_button(guest, turned_button, 1, turned);
    let upright = SPARE.tap_button(guest, BUTTON, 0, FRESH);
    BUILT_IN.tap_button(guest, turned_button, 1, turned);
    guest.wait_for_picture_on(0, &upright.picture());
    player.assert_never_restarted(guest);
}

pub(super) fn calibration_mends_a_mirrored_panel(guest: &mut Guest) {
    let mirrored = |(x, y)| (SCREEN.0 - x, y);
    // With the unit's cache, which saves listing the fonts again.
    let process = guest.run(
        "systemd-run -q --unit=placard-calibrate --service-type=exec --uid=placard -E XDG_CACHE_HOME=/var/cache/placard \
           -p StandardOutput=file:/run/calibration -p StandardError=journal placard calibrate --screen Virtual-1
         systemctl show placard-calibrate --value -p MainPID",
    );
    BUILT_IN.wait_until_used(guest, &Player { process });
    for target in [(50, 37), (350, 37), (350, 262), (50, 262), (200, 150)] {
        eventually(|| {
            let Rgb([red, green, _]) = guest.capture()[target];
            (red > 200 && green < 128).then_some(()).ok_or(format!("there is no red dot at {target:?}"))
        });
        BUILT_IN.press(guest, mirrored(target));
        BUILT_IN.lift(guest);
    }
    guest.wait_until("! systemctl is-active placard-calibrate");
    let setting = guest.run("grep ^touch: /run/calibration");

    let player = Kiosk::play(guest, &format!("{ONE_SCREEN}\n{setting}"));
    BUILT_IN.wait_until_used(guest, &player);
    BUILT_IN.tap_button(guest, mirrored(BUTTON), 0, FRESH);
}
