//! Which mode a screen gets.

use std::fs;
use std::path::Path;

use super::edid::Edid;
use super::edid::format::*;
use crate::checks::Checks;
use crate::eventually;
use crate::guest::Guest;
use crate::kernel::{Trace, median, signal, wait_for_mode, wait_until_off};
use crate::machine::{Gpu, Kernel, Machine};
use crate::picture::rendered_with;
use crate::player::Player;

const BOARDS: [&str; 3] = ["pi3", "pi4", "generic"];
const FULL_HD: (u32, u32) = (1920, 1080);
const ULTRA_HD: (u32, u32) = (3840, 2160);

#[test]
#[ignore = "run by scripts/test-boards"]
fn modes_suit_signage() {
    Checks::on(Machine { gpu: Gpu::Plain(vec![None]), ..Kernel::Backports.into() })
        .run(awkward_screens_get_a_mode_for_signs)
        .run(takes_the_mode_in_the_settings_if_the_screen_has_it)
        .run(takes_a_late_edid_that_nothing_announces)
        .run(takes_a_720p_mode_where_the_plane_cannot_scale)
        .run(gives_way_to_720p_under_a_heavy_show)
        .run(half_rate_flips_at_every_second_vblank)
        .finish();
}

/// Each with the mode that it should get on each of [`BOARDS`].
fn awkward_screens() -> Vec<(&'static str, Edid, [&'static str; 3])> {
    let mut screens = vec![
        ("4K at 30 Hz", Edid::new(ULTRA_HD, 30, &[ULTRA_HD_30, FULL_HD_24, FULL_HD_60, HD_60]), ["1920x1080@60"; 3]),
        ("4K at 60 Hz", Edid::new(ULTRA_HD, 60, &[FULL_HD_50]), ["1920x1080@50", "1920x1080@50", "3840x2160@60"]),
        ("1080i", Edid::interlaced(&[FULL_HD_INTERLACED_60, FULL_HD_24, HD_50]), ["1280x720@50"; 3]),
    ];
    let Some(corpus) = std::env::var_os("PLACARD_CORPUS") else {
        println!("skipped real screens' EDIDs, since PLACARD_CORPUS is not set");
        return screens;
    };
    let real = [
        ("touch-monitor.bin", ["1920x1080@60"; 3]),
        ("tv-1080i.bin", ["1280x720@60"; 3]),
        ("tv-1080p50.bin", ["1920x1080@50"; 3]),
        ("tv-1360x768.bin", ["1360x768@60"; 3]),
        ("tv-4k30.bin", ["1920x1080@60", "1920x1080@60", "2560x1440@60"]),
        ("tv-4k60.bin", ["1920x1080@60", "1920x1080@60", "3840x2160@60"]),
    ];
    let read = |name| {
        let bytes = fs::read(Path::new(&corpus).join("edid").join(name)).unwrap();
        // Some dumps run on past the blocks that they announce.
        Edid(bytes[..128 * (1 + usize::from(bytes[126]))].to_vec())
    };
    screens.extend(real.map(|(name, modes)| (name, read(name), modes)));
    screens
}

/// Starts the player with no screen, so that the first mode after that is its choice.
fn start_unplugged(guest: &mut Guest, show: &str, settings: &str) -> Player {
    guest.unplug(0);
    let player = Player::start(guest, show, settings);
    wait_until_off(guest, 0);
    player
}

fn first_mode(guest: &mut Guest, screen: &Edid) -> String {
    screen.plug(guest, 0);
    eventually(|| signal(guest, 0).ok_or("the screen stays off".into())).mode
}

fn awkward_screens_get_a_mode_for_signs(guest: &mut Guest) {
    let (screens, mut wrong) = (awkward_screens(), Vec::new());
    for (index, board) in BOARDS.into_iter().enumerate() {
        let player = start_unplugged(guest, "blank.yaml", &format!("board: {board}"));
        for (name, screen, expected) in &screens {
            let mode = first_mode(guest, screen);
            println!("{name} on {board}: {mode}");
            if mode != expected[index] {
                wrong.push(format!("{name} on {board} should get {}", expected[index]));
            }
            guest.unplug(0);
            wait_until_off(guest, 0);
        }
        player.assert_never_restarted(guest);
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn takes_the_mode_in_the_settings_if_the_screen_has_it(guest: &mut Guest) {
    let player = start_unplugged(guest, "blank.yaml", "mode: 1920x1080@24");
    assert_eq!(first_mode(guest, &Edid::new(FULL_HD, 60, &[FULL_HD_50, FULL_HD_24])), "1920x1080@24");

    Edid::new((1280, 720), 60, &[HD_50]).plug(guest, 0);
    wait_for_mode(guest, 0, "1280x720@60");
    player.wait_for_log(guest, "1920x1080@24");
    player.assert_never_restarted(guest);
}

fn takes_a_late_edid_that_nothing_announces(guest: &mut Guest) {
    guest.unplug(0);
    Edid::new((640, 360), 60, &[]).plug(guest, 0);
    // The kernel forgets an EDID when told that the screen has gone. No uevent reaches another user's network.
    guest.run(
        "cd /sys/class/drm/card0-Virtual-1
         echo off >status; echo detect >status
         systemd-run --unit=placard-deaf --service-type=notify unshare --map-root-user --net placard play /srv/shows/still.yaml",
    );
    guest.wait_for_picture(&rendered_with("still.yaml", (640, 360), &[]));
    assert_eq!(guest.run("wc -c </sys/class/drm/card0-Virtual-1/edid"), "0");

    Edid::new((1280, 720), 50, &[]).plug(guest, 0);
    guest.wait_for_picture(&rendered_with("still.yaml", (1280, 720), &[]));
    wait_for_mode(guest, 0, "1280x720@50");
}

fn full_hd_tv() -> Edid {
    Edid::new(FULL_HD, 60, &[HD_60])
}

fn takes_a_720p_mode_where_the_plane_cannot_scale(guest: &mut Guest) {
    // The first board has to find that out from the driver. The second one's file says so.
    for board in ["generic", "qemu"] {
        let player = start_unplugged(guest, "still.yaml", &format!("board: {board}\nquality: 720p"));
        assert_eq!(first_mode(guest, &full_hd_tv()), "1280x720@60");
        guest.wait_for_picture(&rendered_with("still.yaml", (1280, 720), &[]));
        player.assert_never_restarted(guest);
    }
}

fn gives_way_to_720p_under_a_heavy_show(guest: &mut Guest) {
    let player = start_unplugged(guest, "heavy.yaml", "board: generic");
    assert_eq!(first_mode(guest, &full_hd_tv()), "1920x1080@60");
    wait_for_mode(guest, 0, "1280x720@60");
    player.wait_for_log(guest, "giving way");
    player.assert_never_restarted(guest);
}

fn half_rate_flips_at_every_second_vblank(guest: &mut Guest) {
    // Nearly the slowest mode that is halved, so that a busy guest does not do that by itself.
    guest.unplug(0);
    Edid::new((320, 180), 42, &[]).plug(guest, 0);
    for (quality, stride) in [("full", 1), ("half-rate", 2)] {
        Player::start(guest, "shuttles.yaml", &format!("mode: 320x180\nquality: {quality}"));
        eventually(|| {
            let strides = Trace::record(guest, 2).strides(0);
            let is_right = !strides.is_empty() && median(strides.clone()) == stride;
            is_right.then_some(()).ok_or(format!("vblanks from flip to flip at {quality}: {strides:?}"))
        });
    }
}
