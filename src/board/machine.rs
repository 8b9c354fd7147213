//! What the kernel says about the machine.

use std::fs;
use std::sync::OnceLock;

/// The facts by which a board is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Machine {
    /// The device tree's names for it, the most particular first. A PC has none.
    pub compatible: Vec<String>,
    /// The bytes that are set aside for contiguous buffers, if any are.
    pub cma: Option<usize>,
}

impl Machine {
    /// The one that this program runs on.
    pub fn this() -> &'static Self {
        static THIS: OnceLock<Machine> = OnceLock::new();
        let read = |path| fs::read_to_string(path).unwrap_or_default();
        THIS.get_or_init(|| Self::parse(&read("/sys/firmware/devicetree/base/compatible"), &read("/proc/meminfo")))
    }

    /// From the text of the device tree's `compatible` and of `/proc/meminfo`.
    pub fn parse(compatible: &str, meminfo: &str) -> Self {
        let total = meminfo.lines().find_map(|line| line.strip_prefix("CmaTotal:")?.split_whitespace().next());
        let kibibytes = total.and_then(|total| total.parse::<usize>().ok()).filter(|&total| total > 0);
        Self {
            compatible: compatible.split_terminator('\0').map(str::to_owned).collect(),
            cma: kibibytes.map(|total| total.saturating_mul(1024)),
        }
    }
}
