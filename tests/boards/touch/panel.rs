//! QEMU's multitouch panels, and one finger on each.
//!
//! QEMU drops what does not fit in a queue of 64 events, so wait for the screen after every few steps.

use serde_json::{Value, json};

use super::kiosk::{Kiosk, SCREEN};
use crate::eventually;
use crate::guest::Guest;
use crate::player::Player;

/// QMP can pick out a panel only by the head that it is bound to. The guest knows nothing of that.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    name: &'static str,
    head: usize,
}

pub(super) const BUILT_IN: Panel = Panel { name: "built-in", head: 0 };
pub(super) const SPARE: Panel = Panel { name: "spare", head: 1 };

const DRIVER: &str = "virtio-multitouch-pci";
const AXIS: u32 = 0x7fff;

/// [`BUILT_IN`], and a port for [`SPARE`].
pub(super) fn hardware() -> [String; 2] {
    let Panel { name, head } = BUILT_IN;
    [format!("{DRIVER},serial={name},display=gpu,head={head}"), "pcie-root-port,id=bay,chassis=1".into()]
}

impl Panel {
    pub(super) fn plug(self, guest: &Guest) {
        let Self { name, head } = self;
        let device =
            json!({ "driver": DRIVER, "id": name, "serial": name, "bus": "bay", "display": "gpu", "head": head });
        guest.tell_qemu("device_add", device);
    }

    /// Returns once the port is free again.
    pub(super) fn unplug(self, guest: &Guest) {
        guest.tell_qemu("device_del", json!({ "id": self.name }));
        eventually(|| {
            let devices = guest.tell_qemu("qom-list", json!({ "path": "/machine/peripheral" }));
            let is_there = devices.as_array().unwrap().iter().any(|device| device["name"] == self.name);
            (!is_there).then_some(()).ok_or("the guest has not let the panel go".into())
        });
    }

    /// Waits for its event file.
    pub(super) fn file(self, guest: &mut Guest) -> String {
        super::event_file(guest, "uniq", self.name)
    }

    /// A touch that came sooner would be ignored.
    pub(super) fn wait_until_used(self, guest: &mut Guest, player: &Player) {
        let file = self.file(guest);
        player.wait_for_log(guest, &format!("using {file} "));
    }

    pub(super) fn press(self, guest: &Guest, pixel: (u32, u32)) {
        self.place(guest, "begin", pixel);
    }

    pub(super) fn slide(self, guest: &Guest, pixel: (u32, u32)) {
        self.place(guest, "update", pixel);
    }

    pub(super) fn lift(self, guest: &Guest) {
        self.send(guest, &[event("end", -1, "x", 0)]);
    }

    /// Holds the button at `pixel` until `head` shows that, lets go, and sees one tap counted. Gives the new state.
    #[track_caller]
    pub(super) fn tap_button(self, guest: &Guest, pixel: (u32, u32), head: usize, before: Kiosk) -> Kiosk {
        self.press(guest, pixel);
        guest.wait_for_picture_on(head, &before.pressed().picture());
        self.lift(guest);
        guest.wait_for_picture_on(head, &before.tapped().picture());
        before.tapped()
    }

    fn place(self, guest: &Guest, phase: &str, (x, y): (u32, u32)) {
        let [x, y] =
            [("x", x * AXIS / SCREEN.0), ("y", y * AXIS / SCREEN.1)].map(|(axis, at)| event("data", 1, axis, at));
        self.send(guest, &[event(phase, 1, "x", 0), x, y]);
    }

    fn send(self, guest: &Guest, events: &[Value]) {
        guest.tell_qemu("input-send-event", json!({ "device": "gpu", "head": self.head, "events": events }));
    }
}

fn event(kind: &str, tracking_id: i32, axis: &str, value: u32) -> Value {
    let data = json!({ "type": kind, "slot": 0, "tracking-id": tracking_id, "axis": axis, "value": value });
    json!({ "type": "mtt", "data": data })
}
