//! The names by which settings can pick out a device.

use std::path::{Path, PathBuf};

use super::Calibration;

/// Which device a report came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identity {
    /// What the kernel calls it.
    pub name: String,
    /// Its event file. A recording has none.
    pub path: Option<PathBuf>,
    /// The links to that file in `/dev/input/by-id` and `/dev/input/by-path`.
    pub links: Vec<PathBuf>,
    /// Its `LIBINPUT_CALIBRATION_MATRIX` in udev's database.
    pub calibration: Option<Calibration>,
}

impl Identity {
    /// Whether `wanted` is its name in any case, its event file, or a link to that. Reads no file.
    pub fn is_called(&self, wanted: &str) -> bool {
        let lower = |text| str::trim(text).chars().flat_map(char::to_lowercase);
        lower(&self.name).eq(lower(wanted)) || self.path.iter().chain(&self.links).any(|path| path == Path::new(wanted))
    }
}
