use std::os::fd::AsFd;

use placard::input::{Devices, Identity, Role};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::bench::{ANONYMOUS, KEYBOARD, MOUSE, RESISTIVE, SLOTTED, TABLET, describe};

#[test]
fn devices_are_known_by_what_they_can_do() {
    for (device, expected) in [
        (SLOTTED, "multitouch panel (protocol B)"),
        ("DIRECT BTN_TOOL_FINGER SLOT ID X Y KEY_HOME", "multitouch panel (protocol B), buttons"),
        (ANONYMOUS, "multitouch panel (protocol A)"),
        (RESISTIVE, "single-touch panel"),
        (TABLET, "absolute pointer"),
        (MOUSE, "mouse"),
        (KEYBOARD, "keyboard or scanner"),
        ("KEY_A BTN_LEFT REL_X REL_Y", "mouse, keyboard or scanner"),
        ("REL_WHEEL", "wheel"),
        ("BTN_0", "buttons"),
        ("BTN_TRIGGER ABS_X ABS_Y ABS_PRESSURE", "buttons"),
        ("POINTER BTN_LEFT BTN_TOUCH BTN_TOOL_FINGER ABS_X ABS_Y SLOT ID X Y", "it is a touchpad"),
        ("BTN_LEFT BTN_TOUCH BTN_TOOL_FINGER ABS_X ABS_Y", "it is a touchpad"),
        ("ACCELEROMETER ABS_X ABS_Y ABS_Z", "it is an accelerometer"),
        ("ABS_X ABS_Y ABS_Z", "it has no keys and does not point"),
        ("KEY_POWER KEY_SLEEP KEY_WAKEUP", "it has only power keys"),
        ("", "it has no keys and does not point"),
    ] {
        let role = Role::of(&describe(device)).map_or_else(|why| why.to_string(), |role| role.to_string());
        assert_eq!(role, expected, "{device}");
    }
}

#[test]
fn a_device_answers_to_its_name_its_file_and_its_links() {
    let (path, links) = (Some("/dev/input/event1".into()), vec!["/dev/input/by-id/usb-panel".into()]);
    let device = Identity { name: "ILITEK Touch".into(), path, links, calibration: None };
    for name in ["ilitek touch", "/dev/input/event1", "/dev/input/by-id/usb-panel"] {
        assert!(device.is_called(name), "{name}");
    }
    for name in ["ilitek", "/dev/input/event10", ""] {
        assert!(!device.is_called(name), "{name}");
    }
}

/// They are not made active here, since that would grab the keyboard of whoever runs the tests.
#[test]
fn inactive_devices_wake_nobody() {
    let mut devices = Devices::new().unwrap();
    devices.set_active(false);
    assert!(devices.read().is_empty());
    assert_eq!(poll(&mut [PollFd::new(&devices.as_fd(), PollFlags::IN)], Some(&Timespec::default())), Ok(0));
}
