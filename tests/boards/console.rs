//! placard started by hand: how it takes the screen, gives it back, and says why it cannot have it.

use image::{Rgb, RgbImage};

use crate::eventually;
use crate::guest::Guest;
use crate::machine::Kernel;
use crate::picture::{differing_pixels, rendered};
use crate::screen::{HEIGHT, WIDTH};

const PLAY: &str = "placard play /srv/shows/shuttles.yaml";
const AS_NOBODY: &str = "setpriv --reuid=nobody --regid=nogroup";

/// Fills the console with green text, and gives its picture.
fn write_on_console(guest: &mut Guest) -> RgbImage {
    guest.run(r"{ printf '\e[32m'; seq -s ' ' 3000; printf '\e[31mend'; } >/dev/tty1");
    let has = |picture: &RgbImage, color| picture.pixels().any(|&pixel| pixel == Rgb(color));
    let mut before = RgbImage::new(WIDTH, HEIGHT);
    eventually(|| {
        let now = guest.capture();
        let complete = has(&now, [0, 170, 0]) && has(&now, [170, 0, 0]) && now == before;
        before = now.clone();
        complete.then_some(now).ok_or("the console's text is not on the screen".into())
    })
}

/// Runs `command` in the background, and returns when it is ready.
fn start(guest: &mut Guest, command: &str) {
    guest.run(&format!("systemd-run --unit=player --service-type=notify --remain-after-exit {command}"));
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn comes_back_after_a_signal_or_a_panic() {
    let mut guest = Guest::boot(Kernel::Backports);
    // While anything has the GPU open, the kernel does not bring the console back by itself.
    guest.run("systemd-run --service-type=exec -p StandardInput=file:/dev/dri/renderD128 sleep infinity");
    let console = write_on_console(&mut guest);

    for signal in ["TERM", "INT"] {
        start(&mut guest, PLAY);
        eventually(|| (differing_pixels(&guest.capture(), &console) > 0).then_some(()).ok_or("no show".into()));
        let ending = guest.run(&format!(
            "systemctl kill --signal={signal} player
             while [[ $(systemctl show player --value -p SubState) == running ]]; do sleep 0.2; done
             systemctl show player -p ExecMainCode -p ExecMainStatus
             systemctl stop player"
        ));
        assert_eq!(ending, "ExecMainCode=1\nExecMainStatus=0", "SIG{signal} must lead to exit(0)");
        guest.wait_for_picture(&console);
    }

    for thread in ["main", "render"] {
        let (status, output) = guest.try_run(&format!("PLACARD_PANIC={thread} {PLAY}"));
        assert!(status != 0 && output.contains("panicked"), "exit status {status}: {output}");
        guest.wait_for_picture(&console);
    }
}

#[track_caller]
fn assert_refused(guest: &mut Guest, user: &str, cause: &str, remedy: &str) {
    for command in [PLAY, "placard probe --ready"] {
        let (status, output) = guest.try_run(&format!("{user} {command}"));
        assert!(status == 1 && output.contains(cause) && output.contains(remedy), "exit status {status}: {output}");
    }
    guest.run(&format!("{user} placard probe"));
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn says_why_it_cannot_have_the_screen() {
    let mut guest = Guest::boot(Kernel::Stable);
    let member = format!("{AS_NOBODY} --groups=video,render");
    assert_eq!(guest.run(&format!("{member} placard probe --ready")), "");
    assert_refused(&mut guest, &format!("{AS_NOBODY} --clear-groups"), "no permission", "usermod");

    start(&mut guest, "placard play /srv/shows/still.yaml");
    assert_refused(&mut guest, "", "another program holds the display", "systemctl stop");
    assert_refused(&mut guest, &member, "another program holds the display", "systemctl stop");
    let report = guest.run("placard probe");
    let chosen = format!("Virtual-1: connected, chosen with {WIDTH}x{HEIGHT}");
    assert!(report.contains(&chosen) && report.contains("virgl"), "{report}");
    guest.wait_for_picture(&rendered("still.yaml", "0s"));

    guest.run("systemctl stop player; echo off >/sys/class/drm/card0-Virtual-1/status");
    // A missing screen alone is waited for.
    for (command, expected) in [("placard probe --ready", 1), (&format!("{PLAY} --for 1s"), 0)] {
        let (status, output) = guest.try_run(command);
        let explains = output.contains("no screen is connected to Virtual-1") && output.contains("Plug one in");
        assert!(status == expected && explains, "exit status {status}: {output}");
    }

    guest.run("rm -r /dev/dri");
    assert_refused(&mut guest, "", "no display", "--headless");
}
