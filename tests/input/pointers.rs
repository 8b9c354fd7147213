use evdev::KeyCode;
use placard::input::Snapshot;
use placard::units::Time;

use crate::bench::{Bench, MOUSE, RESISTIVE, TABLET};

const PRESS: &str = "BTN_TOUCH=1 ABS_X=40 ABS_Y=50 ABS_PRESSURE=30 ;";

#[test]
fn a_resistive_panel_lifts_where_and_when_it_last_touched() {
    let mut bench = Bench::new(RESISTIVE);
    bench.check(PRESS, "a Down 40 50").check("+100 BTN_TOUCH=0 ABS_X=0 ABS_Y=99 ABS_PRESSURE=0 ;", "");
    assert_eq!(bench.decoder.deadline(), Some(Time::from_millis(125)));
    bench.send("+25");
    let events = bench.decoder.take();
    assert_eq!(events[0].0, Time::from_millis(100));
    assert!(format!("{events:?}").ends_with("Up, [0.4, 0.5]))]"), "{events:?}");
    assert_eq!(bench.decoder.deadline(), None);
}

#[test]
fn either_sign_of_a_touch_is_enough() {
    Bench::new("ABS_X ABS_Y ABS_PRESSURE")
        .check("ABS_X=40 ABS_Y=50 ; ABS_PRESSURE=3 ; ABS_PRESSURE=0 ABS_X=0 ; +30", "a Down 40 50, a Up 40 50");
    Bench::new(RESISTIVE).check("ABS_X=40 ABS_Y=50 BTN_TOUCH=1 ; BTN_TOUCH=0 ; +30", "a Down 40 50, a Up 40 50");
    Bench::new("DIRECT ABS_X ABS_Y BTN_LEFT").check("ABS_X=40 ABS_Y=50 ; BTN_LEFT=1 ;", "a Down 40 50");
}

#[test]
fn a_bounce_is_one_touch_but_a_double_tap_is_two() {
    Bench::new(RESISTIVE)
        .check(PRESS, "a Down 40 50")
        .check("BTN_TOUCH=0 ; +10 BTN_TOUCH=1 ABS_X=41 ; +100", "a Move 41 50")
        .check("BTN_TOUCH=0 ; +60 BTN_TOUCH=1 ;", "a Up 41 50, b Down 41 50")
        .check("BTN_TOUCH=0 ; +10 BTN_TOUCH=1 ABS_X=90 ;", "b Up 41 50, c Down 90 50");
}

#[test]
fn a_pen_in_the_air_gives_nothing() {
    Bench::new("BTN_TOOL_PEN BTN_TOUCH BTN_LEFT ABS_X ABS_Y ABS_PRESSURE")
        .check("BTN_TOOL_PEN=1 ABS_X=5 ABS_Y=5 ; ABS_X=6 ABS_PRESSURE=1 ;", "")
        .check(PRESS, "a Down 40 50");
}

#[test]
fn a_touch_that_outlasts_a_loss_is_ignored() {
    for device in [RESISTIVE, "ABS_X ABS_Y ABS_PRESSURE"] {
        Bench::new(device)
            .check(PRESS, "a Down 40 50")
            .check("SYN_DROPPED ; ABS_X=41 ; BTN_TOUCH=0 ABS_PRESSURE=0 ; +50", "a Cancel 40 50")
            .check(PRESS, "b Down 40 50");
    }
}

#[test]
fn an_absolute_pointer_hovers_and_touches() {
    Bench::new(TABLET)
        .check("ABS_X=10 ABS_Y=20 ; BTN_RIGHT=1 ; BTN_TOUCH=1 ;", "Hover 10 20")
        .check("BTN_LEFT=1 ; ABS_X=11 ; ABS_X=12 BTN_LEFT=0 ;", "a Down 10 20, a Move 11 20, a Move 12 20, a Up 12 20")
        .check("REL_WHEEL=1 ;", "Wheel 0 -1")
        .check("SYN_DROPPED BTN_LEFT=1 ; ABS_X=13 ; BTN_LEFT=0 ; ABS_X=14 ;", "Hover 14 20");
}

#[test]
fn a_mouse_moves_before_it_clicks() {
    Bench::new(MOUSE)
        .check("BTN_LEFT=1 REL_X=3 REL_Y=-4 ; BTN_RIGHT=1 ; BTN_LEFT=0 ;", "Motion 3 -4, Click Down, Click Up")
        .check("REL_WHEEL=-2 REL_WHEEL_HI_RES=-240 REL_HWHEEL=1 ;", "Wheel 1 2")
        .check("BTN_LEFT=1 ; REL_X=1 SYN_DROPPED REL_X=9 ; BTN_LEFT=0 ;", "Click Down, Click Cancel");
}

#[test]
fn a_button_that_was_already_down_is_no_click() {
    let mut bench = Bench::new(MOUSE);
    bench.decoder.restore(&Snapshot { held: vec![KeyCode::BTN_LEFT], ..Snapshot::default() });
    bench.check("REL_X=1 ; BTN_LEFT=0 ;", "Motion 1 0").check("BTN_LEFT=1 ;", "Click Down");
}

#[test]
fn a_shared_button_belongs_to_whichever_side_moved_last() {
    Bench::new(&format!("{MOUSE} ABS_X ABS_Y"))
        .check("ABS_X=10 ABS_Y=20 BTN_LEFT=1 ; BTN_LEFT=0 ;", "a Down 10 20, a Up 10 20")
        .check("REL_X=1 ; BTN_LEFT=1 ; BTN_LEFT=0 ;", "Motion 1 0, Click Down, Click Up");
}
