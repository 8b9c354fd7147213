//! The real unit with touch panels, keys, a scanner and a mouse.

mod fingers;
mod keys;
mod kiosk;
mod panel;
mod placement;

use crate::checks::Checks;
use crate::guest::Guest;
use crate::machine::{Gpu, Kernel, Machine};
use crate::{eventually, in_checkout};

const ONE_SCREEN: &str = "output: Virtual-1";

#[test]
#[ignore = "run by scripts/test-boards"]
fn answers_a_visitor() {
    let gpu = Gpu::Plain(vec![Some(kiosk::SCREEN); 2]);
    let devices = panel::hardware().into_iter().chain(["virtio-mouse-pci".into()]).collect();
    let files = ["tests/boards/touch/scanner", "tests/boards/touch/flood"].map(in_checkout).into();
    Checks::on(Machine { gpu, devices, files, ..Kernel::Backports.into() })
        .run(fingers::taps_drags_and_a_panel_that_comes_and_goes)
        .run(fingers::lost_events_leave_no_finger_down)
        .run(keys::keys_reach_the_console_only_while_it_has_no_display)
        .run(keys::a_scanner_and_a_mouse)
        .run(placement::each_screen_follows_its_own_panel_and_rotation)
        .run(placement::calibration_mends_a_mirrored_panel)
        .finish();
}

/// Waits for the device whose `attribute` in sysfs has this value.
fn event_file(guest: &mut Guest, attribute: &str, value: &str) -> String {
    let search = format!("cd /sys/class/input; grep -slx '{value}' event*/device/{attribute}");
    eventually(|| match guest.try_run(&search).1.split_once('/') {
        Some((name, _)) => Ok(format!("/dev/input/{name}")),
        None => Err(format!("no input device has the {attribute} `{value}`")),
    })
}
