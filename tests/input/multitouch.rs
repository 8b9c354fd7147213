use evdev::{AbsoluteAxisCode as Abs, KeyCode};
use placard::input::Snapshot;

use crate::bench::{ANONYMOUS, Bench, SLOTTED};

#[test]
fn slots_keep_their_values_from_one_contact_to_the_next() {
    Bench::new(SLOTTED)
        .check("ID=5 X=10 Y=20 BTN_TOUCH=1 ;", "a Down 10 20")
        .check("SLOT=1 ID=6 X=70 Y=80 ; Y=81 SLOT=0 X=11 ;", "b Down 70 80, a Move 11 20, b Move 70 81")
        .check("X=11 ABS_X=11 ;", "")
        .check("ID=-1 ; ID=7 Y=30 ;", "a Up 11 20, c Down 11 30");
}

#[test]
fn a_new_tracking_id_is_a_new_finger() {
    Bench::new(SLOTTED)
        .check("ID=1 X=10 Y=20 ; ID=2 X=50 ;", "a Down 10 20, a Up 10 20, b Down 50 20")
        .check("ID=2 ;", "")
        .check("ID=-1 ID=2 ;", "b Up 50 20, c Down 50 20");
}

#[test]
fn qemus_panel_needs_no_btn_touch_and_gives_no_clicks() {
    Bench::new("DIRECT BTN_LEFT BTN_TOUCH SLOT ID X Y")
        .check("ID=0 X=10 Y=20 ; BTN_LEFT=1 ; ID=-1 ;", "a Down 10 20, a Up 10 20");
}

#[test]
fn slots_out_of_range_disturb_no_other() {
    Bench::new(SLOTTED)
        .check("SLOT=3 ID=1 X=10 Y=20 ;", "a Down 10 20")
        .check("SLOT=4 ID=-1 X=1 ; SLOT=-1 ID=9 ; SLOT=2147483647 Y=3 ;", "");
}

#[test]
fn hovering_is_not_touching() {
    Bench::new(&format!("{SLOTTED} ABS_MT_DISTANCE"))
        .check("ID=1 X=10 Y=20 ABS_MT_DISTANCE=1 ; X=12 ;", "")
        .check("ABS_MT_DISTANCE=0 ; ABS_MT_DISTANCE=1 X=40 ; ID=-1 ;", "a Down 12 20, a Up 12 20");
    Bench::new(&format!("{SLOTTED} ABS_MT_PRESSURE"))
        .check("ID=1 X=10 Y=20 ;", "")
        .check("ABS_MT_PRESSURE=9 BTN_TOUCH=1 ; ABS_MT_PRESSURE=0 ;", "a Down 10 20, a Up 10 20");
    Bench::new(&format!("{SLOTTED} BTN_TOOL_PEN"))
        .check("BTN_TOOL_PEN=1 ID=1 X=10 Y=20 ;", "")
        .check("BTN_TOUCH=1 ; BTN_TOUCH=0 ;", "a Down 10 20, a Up 10 20");
}

#[test]
fn pressure_that_is_always_zero_means_nothing() {
    Bench::new(&format!("{SLOTTED} ABS_MT_PRESSURE")).check("ID=1 X=10 Y=20 BTN_TOUCH=1 ;", "a Down 10 20");
}

#[test]
fn a_palm_is_cancelled_for_good() {
    Bench::new(&format!("{SLOTTED} ABS_MT_TOOL_TYPE"))
        .check("ID=1 X=10 Y=20 ; ABS_MT_TOOL_TYPE=2 ;", "a Down 10 20, a Cancel 10 20")
        .check("ABS_MT_TOOL_TYPE=0 X=11 ; ID=-1 ;", "")
        .check("ID=2 ABS_MT_TOOL_TYPE=2 ; ID=-1 ;", "")
        .check("ID=3 ABS_MT_TOOL_TYPE=0 ;", "b Down 11 20");
}

#[test]
fn lost_events_cancel_and_give_no_phantom_tap() {
    Bench::new(SLOTTED)
        .check("ID=1 X=10 Y=20 ; X=15 SYN_DROPPED", "a Down 10 20, a Cancel 10 20")
        .check("SLOT=1 ID=2 X=50 Y=60 ; X=51 ; ID=-1 SLOT=0 X=16 ; ID=-1 ;", "")
        .check("SLOT=1 ID=3 ;", "b Down 51 60");
}

#[test]
fn a_snapshot_seeds_the_slots_and_its_fingers_are_ignored() {
    let mut bench = Bench::new(SLOTTED);
    let slots = vec![
        (Abs::ABS_MT_POSITION_X, vec![10, 30]),
        (Abs::ABS_MT_POSITION_Y, vec![20, 40]),
        (Abs::ABS_MT_TRACKING_ID, vec![8, -1]),
    ];
    bench.decoder.restore(&Snapshot { held: vec![KeyCode::BTN_TOUCH], values: vec![(Abs::ABS_MT_SLOT, 1)], slots });
    bench.check("ID=9 ; SLOT=0 X=11 ; ID=-1 ;", "a Down 30 40");
    bench.decoder.interrupt(bench.now);
    bench.check("", "a Cancel 30 40");
}

#[test]
fn anonymous_fingers_are_followed_by_distance() {
    Bench::new(ANONYMOUS)
        .check("X=10 Y=10 | ;", "a Down 10 10")
        .check("X=30 Y=10 | X=11 Y=10 | ;", "b Down 30 10, a Move 11 10")
        .check("X=29 Y=10 | ;", "a Up 11 10, b Move 29 10")
        .check("X=90 Y=90 | ;", "b Up 29 10, c Down 90 90")
        .check("| ;", "c Up 90 90");
}

#[test]
fn protocol_a_uses_ids_if_it_has_them() {
    Bench::new("X Y ID")
        .check("ID=0 X=10 Y=10 | ID=1 X=90 Y=10 | ;", "a Down 10 10, b Down 90 10")
        .check("ID=0 X=80 Y=10 | ID=1 X=20 Y=10 | ;", "a Move 80 10, b Move 20 10");
}

#[test]
fn protocol_a_has_many_ways_to_let_go() {
    for release in
        ["BTN_TOUCH=0 ;", "| ;", "X=10 Y=10 ABS_MT_TOUCH_MAJOR=0 | ;", "X=0 Y=0 ABS_MT_TOUCH_MAJOR=5 | BTN_TOUCH=0 ;"]
    {
        Bench::new("X Y ABS_MT_TOUCH_MAJOR BTN_TOUCH KEY_HOME")
            .check("X=10 Y=10 ABS_MT_TOUCH_MAJOR=5 | BTN_TOUCH=1 ; KEY_HOME=1 ;", "a Down 10 10, home")
            .check(release, "a Up 10 10");
    }
}

#[test]
fn after_a_loss_protocol_a_waits_for_a_clear_panel() {
    Bench::new(ANONYMOUS)
        .check("X=10 Y=10 | ; SYN_DROPPED Y=10 | ;", "a Down 10 10, a Cancel 10 10")
        .check("X=11 Y=10 | ; | ;", "")
        .check("X=12 Y=10 | ;", "b Down 12 10");
    Bench::new("X Y BTN_TOUCH").check("SYN_DROPPED ; X=12 Y=10 | BTN_TOUCH=1 ;", "a Down 12 10");
}
