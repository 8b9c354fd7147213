//! Devices other than panels, and who gets to hear them.

use serde_json::json;

use super::kiosk::{AFTER_A, AFTER_ENTER, AFTER_SCAN, FRESH, Kiosk};
use super::{ONE_SCREEN, event_file};
use crate::eventually;
use crate::guest::Guest;
use crate::kernel::signal;
use crate::picture::differing_pixels;

/// Every PC in QEMU has one.
const KEYBOARD: &str = "AT Translated Set 2 keyboard";
const MOUSE: &str = "QEMU Virtio Mouse";
const SCANNER: &str = "Test scanner";

fn type_key(guest: &Guest, key: &str) {
    let events = [true, false]
        .map(|down| json!({ "type": "key", "data": { "down": down, "key": { "type": "qcode", "data": key } } }));
    guest.tell_qemu("input-send-event", json!({ "events": events }));
}

pub(super) fn keys_reach_the_console_only_while_it_has_no_display(guest: &mut Guest) {
    // The first to open a card is its master.
    guest.run(
        "systemd-run --unit=placard-holder --service-type=exec -p StandardInput=file:/dev/dri/card0 sleep infinity
         systemd-run --unit=placard-reader sh -c 'exec </dev/tty1; stty raw -echo; exec cat >/run/typed'",
    );
    guest.wait_until("test -e /run/typed");
    let player = Kiosk::play(guest, ONE_SCREEN);
    player.wait_for_log(guest, "another program holds the display");
    type_key(guest, "x");
    guest.wait_until("grep x /run/typed");

    guest.run("systemctl stop placard-holder");
    let taken = format!("({KEYBOARD}) as ");
    player.wait_for_log(guest, &taken);
    guest.wait_for_picture(&FRESH.picture());
    type_key(guest, "a");
    guest.wait_for_picture(&Kiosk { lamp: AFTER_A, ..FRESH }.picture());

    let crtc = signal(guest, 0).unwrap().crtc;
    guest.run(&format!("systemd-run --unit=placard-taker /host/take-display {} {crtc}", player.process));
    // Nothing tells when the player has noticed.
    eventually(|| {
        type_key(guest, "y");
        guest.run("cat /run/typed").contains('y').then_some(()).ok_or("the keyboard was not given back".into())
    });
    guest.run("systemctl stop placard-taker");
    eventually(|| {
        let log = player.log(guest);
        (log.matches(&taken).count() >= 2).then_some(()).ok_or(format!("the keyboard was not taken again:\n{log}"))
    });
    type_key(guest, "ret");
    guest.wait_for_picture(&Kiosk { lamp: AFTER_ENTER, ..FRESH }.picture());
    player.assert_never_restarted(guest);

    guest.run("systemctl stop placard");
    type_key(guest, "z");
    guest.wait_until("grep z /run/typed");
    assert_eq!(guest.run("tr -s y </run/typed"), "xyz");
}

pub(super) fn a_scanner_and_a_mouse(guest: &mut Guest) {
    let player = Kiosk::play(guest, ONE_SCREEN);
    guest.run(&format!("modprobe uinput; systemd-run --unit=placard-scanner /host/scanner '{SCANNER}'"));
    player.wait_for_log(guest, &format!("({SCANNER}) as "));
    let scanned = Kiosk { lamp: AFTER_SCAN, ..FRESH }.picture();
    // A guest that stalls within a barcode splits it, so it is scanned until it has been read.
    eventually(|| {
        guest.run("systemctl kill --signal=USR1 placard-scanner");
        (differing_pixels(&guest.capture(), &scanned) == 0).then_some(()).ok_or("the barcode was not read".into())
    });
    guest.run("systemctl stop placard-scanner");
    assert!(!player.log(guest).contains("Ab-1234"), "a barcode must not be logged");

    player.wait_for_log(guest, &format!("({MOUSE}) as "));
    see_the_cursor_come_and_go(guest);
    probe_names_each_kind(guest);
    player.assert_never_restarted(guest);
}

fn see_the_cursor_come_and_go(guest: &Guest) {
    let plain = FRESH.picture();
    // It starts in the middle, where the show has nothing.
    let has_cursor = || {
        let screen = guest.capture();
        (150..250).any(|x| (100..200).any(|y| screen[(x, y)] != plain[(x, y)]))
    };
    assert!(!has_cursor(), "the mouse has not moved yet");
    // It may come and go between two captures, so the mouse keeps moving.
    let mut step = 5;
    eventually(|| {
        step = -step;
        let events = [json!({ "type": "rel", "data": { "axis": "x", "value": step } })];
        guest.tell_qemu("input-send-event", json!({ "events": events }));
        has_cursor().then_some(()).ok_or("there is no cursor".into())
    });
    eventually(|| (!has_cursor()).then_some(()).ok_or("the cursor stays".into()));
}

fn probe_names_each_kind(guest: &mut Guest) {
    let report = guest.run("placard probe");
    for (name, kind) in [
        ("QEMU Virtio MultiTouch", "multitouch panel (protocol B)"),
        (KEYBOARD, "keyboard or scanner"),
        (MOUSE, "mouse"),
        ("Power Button", "left alone: it has only power keys"),
    ] {
        let line = format!("{} ({name}): {kind}", event_file(guest, "name", name));
        assert!(report.contains(&line), "`{line}` is not in:\n{report}");
    }
}
