//! An open `/dev/dri/card*`, shared by the main thread and the render thread of each of its screens.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use drm::control::{Device as _, connector, framebuffer};
use drm::{ClientCapability, Device as _};
use rustix::fs::OFlags;
use rustix::io::Errno;

use super::Error;
use super::console::Console;
use super::flips::Mailboxes;
use crate::sync::lock;

#[derive(Debug)]
pub(super) struct Card {
    file: File,
    pub(super) path: PathBuf,
    pub(super) mailboxes: Mailboxes,
    console: Mutex<Option<Console>>,
    /// Of outputs that have closed. Removing one that a screen still shows would switch the screen off.
    leftovers: Mutex<Vec<framebuffer::Handle>>,
}

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

impl drm::Device for Card {}
impl drm::control::Device for Card {}

impl Card {
    /// The device file of every card, in order.
    pub(super) fn paths() -> Vec<PathBuf> {
        let entries = fs::read_dir("/dev/dri").into_iter().flatten().flatten();
        let cards = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"card"));
        let mut paths: Vec<_> = cards.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let path = path.to_owned();
        match File::options().read(true).write(true).custom_flags(OFlags::NONBLOCK.bits().cast_signed()).open(&path) {
            Ok(file) => {
                let (mailboxes, console, leftovers) = Default::default();
                Ok(Self { file, path, mailboxes, console, leftovers })
            }
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Err(Error::NoPermission(path)),
            Err(cause) => Err(Error::Driver { action: "open the device", card: path, cause }),
        }
    }

    /// Turns the driver's answer into an error that says what was asked of which card.
    pub(super) fn cannot(&self, action: &'static str) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Driver { action, card: self.path.clone(), cause }
    }

    /// The connectors that lead to screens. A GPU with no display hardware has none.
    ///
    /// With `ask_screens` the kernel reads each EDID again, which is slow. It does so only for the master, so this
    /// cannot disturb another program's picture.
    pub(super) fn connectors(&self, ask_screens: bool) -> Vec<connector::Info> {
        let Ok(resources) = self.resource_handles() else { return Vec::new() };
        let found = resources.connectors().iter().filter_map(|&handle| self.get_connector(handle, ask_screens).ok());
        found.filter(|connector| connector.interface() != connector::Interface::Writeback).collect()
    }

    /// Makes sure that this is the one program that may change the picture. The first to open a card already is.
    pub(super) fn claim(&self) -> Result<(), Error> {
        self.acquire_master_lock().map_err(|cause| match Errno::from_io_error(&cause) {
            // Root is told that the card is busy, and anyone else that they may not take it over.
            Some(Errno::BUSY | Errno::ACCESS) => Error::Held(self.path.clone()),
            _ => self.cannot("take the display")(cause),
        })?;
        self.set_client_capability(ClientCapability::Atomic, true).map_err(self.cannot("use atomic mode setting"))
    }

    /// Hold this while reading and changing how screens are driven, so that two threads do not undo each other.
    ///
    /// What the screens show the first time is put back when the card is dropped.
    pub(super) fn begin_mode_setting(&self) -> MutexGuard<'_, Option<Console>> {
        let mut console = lock(&self.console);
        console.get_or_insert_with(|| Console::of(self).unwrap_or_default());
        console
    }

    /// Removes `framebuffers`, and those of earlier calls, as far as no screen shows them.
    pub(super) fn discard(&self, framebuffers: impl IntoIterator<Item = framebuffer::Handle>) {
        let mut leftovers = lock(&self.leftovers);
        leftovers.extend(framebuffers);
        let Ok(resources) = self.resource_handles() else { return };
        let shown: Vec<_> = resources.crtcs().iter().filter_map(|&it| self.get_crtc(it).ok()?.framebuffer()).collect();
        for framebuffer in leftovers.extract_if(.., |framebuffer| !shown.contains(framebuffer)) {
            _ = self.destroy_framebuffer(framebuffer);
        }
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        lock(&self.console).take().inspect(|console| console.restore(self));
    }
}
