//! Touch panels, pointers, keys and scanners, through evdev.

mod calibration;
mod event;
mod identity;
mod names;

pub use calibration::Calibration;
pub use event::{Event, Key, Phase, Report};
pub use identity::Identity;
pub use names::{key_name, key_names};

/// Why a recording cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("recordings cannot be read yet")]
pub struct RecordingError;
/// Reads an evemu recording.
pub fn read_recording(_: &std::path::Path) -> Result<Vec<Report>, RecordingError> {
    Err(RecordingError)
}
/// Decodes an evemu recording.
pub fn parse_recording(_: &str) -> Result<Vec<Report>, RecordingError> {
    Err(RecordingError)
}
/// One line for each device.
pub fn list_devices() -> Vec<String> {
    Vec::new()
}
/// All devices of the machine.
#[derive(Debug)]
pub struct Devices(std::os::fd::OwnedFd);
impl Devices {
    /// Opens no device yet.
    pub fn new() -> std::io::Result<Self> {
        Ok(Self(rustix::event::epoll::create(rustix::event::epoll::CreateFlags::CLOEXEC)?))
    }
    /// Opens or closes all devices.
    pub fn set_active(&mut self, _: bool) {}
    /// What has happened.
    pub fn read(&mut self) -> Vec<Report> {
        Vec::new()
    }
}
impl std::os::fd::AsFd for Devices {
    fn as_fd(&self) -> std::os::fd::BorrowedFd<'_> {
        self.0.as_fd()
    }
}
