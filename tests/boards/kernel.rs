//! What the guest's kernel says the display does.

use crate::eventually;
use crate::guest::Guest;

/// What a connector sends to its screen.
#[derive(Debug)]
pub(crate) struct Signal {
    pub(crate) crtc: u32,
    /// Such as `1920x1080@50`, with an `i` before the `@` if it is interlaced.
    pub(crate) mode: String,
}

/// None while the head is switched off.
pub(crate) fn signal(guest: &mut Guest, head: usize) -> Option<Signal> {
    let state = guest.run("cat /sys/kernel/debug/dri/0/state");
    let crtc = state.split("\ncrtc[").nth(head + 1).unwrap();
    let field = |name| crtc.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap();
    let mode = field("mode: ").replace(['"', ':'], "");
    (field("active=") == "1").then(|| Signal {
        crtc: crtc.split(']').next().unwrap().parse().unwrap(),
        mode: mode.split(' ').take(2).collect::<Vec<_>>().join("@"),
    })
}

#[track_caller]
pub(crate) fn wait_for_mode(guest: &mut Guest, head: usize, expected: &str) {
    eventually(|| match signal(guest, head) {
        Some(signal) if signal.mode == expected => Ok(()),
        other => Err(format!("head {head} sends {other:?}, not {expected}")),
    });
}

#[track_caller]
pub(crate) fn wait_until_off(guest: &mut Guest, head: usize) {
    eventually(|| signal(guest, head).map_or(Ok(()), |signal| Err(format!("head {head} still sends {signal:?}"))));
}

pub(crate) struct Flip {
    /// When it completed.
    pub(crate) seconds: f64,
    /// Counts the head's vblanks, on a kernel that has them.
    pub(crate) vblank: u32,
}

pub(crate) struct Trace(String);

impl Trace {
    pub(crate) fn record(guest: &mut Guest, seconds: u32) -> Self {
        Self::during(guest, |guest| _ = guest.run(&format!("sleep {seconds}")))
    }

    pub(crate) fn during(guest: &mut Guest, action: impl FnOnce(&mut Guest)) -> Self {
        guest.run(
            "cd /sys/kernel/tracing
             echo mono >trace_clock
             echo >trace
             echo drm_vblank_event_delivered virtio_gpu_cmd_queue >set_event",
        );
        action(guest);
        Self(guest.run("cd /sys/kernel/tracing; echo >set_event; cat trace"))
    }

    pub(crate) fn flips(&self, head: usize) -> Vec<Flip> {
        let flips = self.0.lines().filter_map(|line| {
            let (before, fields) = line.split_once(": drm_vblank_event_delivered:")?;
            let (_, vblank) = fields.split_once(&format!("crtc={head}, seq="))?;
            Some(Flip { seconds: before.rsplit(' ').next()?.parse().unwrap(), vblank: vblank.parse().unwrap() })
        });
        flips.collect()
    }

    /// The vblanks from each flip to the next.
    pub(crate) fn strides(&self, head: usize) -> Vec<u32> {
        self.flips(head).array_windows().map(|[one, next]| next.vblank - one.vblank).collect()
    }

    pub(crate) fn gpu_commands(&self) -> usize {
        self.0.matches(": virtio_gpu_cmd_queue:").count()
    }

    /// How many textures and buffers virgl was asked for, with `VIRTIO_GPU_CMD_RESOURCE_CREATE_3D`.
    pub(crate) fn gpu_allocations(&self) -> usize {
        self.0.matches(" type=0x204 ").count()
    }
}

pub(crate) fn median<T: Copy + PartialOrd>(mut values: Vec<T>) -> T {
    values.sort_by(|one, other| one.partial_cmp(other).unwrap());
    values[values.len() / 2]
}
