//! Gestures, and touches that never get their end.

use image::Rgb;

use super::ONE_SCREEN;
use super::kiosk::{BUTTON, FRESH, Kiosk, LIST, ROWS};
use super::panel::{BUILT_IN, SPARE};
use crate::eventually;
use crate::guest::Guest;
use crate::kernel::Trace;
use crate::player::Player;

pub(super) fn taps_drags_and_a_panel_that_comes_and_goes(guest: &mut Guest) {
    let player = Kiosk::play(guest, ONE_SCREEN);
    BUILT_IN.wait_until_used(guest, &player);
    guest.wait_for_picture(&FRESH.picture());

    let kiosk = BUILT_IN.tap_button(guest, BUTTON, 0, FRESH);
    let kiosk = drag_the_list_to_its_end(guest, kiosk);
    let kiosk = use_a_second_panel_and_pull_it_out(guest, &player, kiosk);

    let trace = Trace::during(guest, |guest| _ = BUILT_IN.tap_button(guest, BUTTON, 0, kiosk));
    assert!(!trace.flips(0).is_empty(), "the trace must see a tap");
    // The tap's last flip may still be on its way.
    eventually(|| match Trace::record(guest, 2).flips(0).len() {
        0 => Ok(()),
        flips => Err(format!("{flips} flips with nobody there")),
    });
    player.assert_never_restarted(guest);
}

/// The drag starts on a row that would count a tap. It goes past the end, so its speed has no say in where it rests.
fn drag_the_list_to_its_end(guest: &Guest, before: Kiosk) -> Kiosk {
    BUILT_IN.press(guest, (LIST, 190));
    for y in [170, 130] {
        BUILT_IN.slide(guest, (LIST, y));
    }
    eventually(|| {
        let screen = guest.capture();
        let has_followed = [20, 100, 180].map(|y| screen[(LIST, y)]) == ROWS.map(Rgb);
        has_followed.then_some(()).ok_or("the list is not half way, with the row in its own colour".into())
    });
    BUILT_IN.slide(guest, (LIST, 10));
    BUILT_IN.lift(guest);
    let after = Kiosk { top_row: 1, ..before };
    guest.wait_for_picture(&after.picture());
    after
}

fn use_a_second_panel_and_pull_it_out(guest: &mut Guest, player: &Player, before: Kiosk) -> Kiosk {
    let descriptors = player.holdings(guest).descriptors;
    SPARE.plug(guest);
    SPARE.wait_until_used(guest, player);
    let after = SPARE.tap_button(guest, BUTTON, 0, before);

    SPARE.press(guest, BUTTON);
    guest.wait_for_picture(&after.pressed().picture());
    SPARE.unplug(guest);
    guest.wait_for_picture(&after.picture());
    eventually(|| match player.holdings(guest).descriptors {
        now if now <= descriptors => Ok(()),
        now => Err(format!("{now} descriptors, from {descriptors}")),
    });
    after
}

pub(super) fn lost_events_leave_no_finger_down(guest: &mut Guest) {
    let player = Kiosk::play(guest, ONE_SCREEN);
    BUILT_IN.wait_until_used(guest, &player);
    BUILT_IN.press(guest, BUTTON);
    guest.wait_for_picture(&FRESH.pressed().picture());

    // Had the kernel dropped nothing, this would be a tap.
    let file = BUILT_IN.file(guest);
    guest.run(&format!("/host/flood {} {file}", player.process));
    guest.wait_for_picture(&FRESH.picture());
    BUILT_IN.tap_button(guest, BUTTON, 0, FRESH);
    player.assert_never_restarted(guest);
}
