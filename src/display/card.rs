//! Finds the card, connector and mode to play on.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use drm::Device as _;
use drm::control::{Device as _, Mode, connector};
use rustix::fs::OFlags;
use rustix::io::Errno;

use super::{Error, mode};

/// An open `/dev/dri/card*`.
pub(super) struct Card {
    file: File,
    pub(super) path: PathBuf,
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
            Ok(file) => Ok(Self { file, path }),
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Err(Error::NoPermission(path)),
            Err(cause) => Err(Error::Driver { action: "open the device", card: path, cause }),
        }
    }

    /// Turns the driver's answer into an error that says what was asked of which card.
    pub(super) fn cannot(&self, action: &'static str) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Driver { action, card: self.path.clone(), cause }
    }

    /// The connectors that lead to screens. A GPU with no display hardware has none.
    pub(super) fn connectors(&self) -> Vec<connector::Info> {
        let Ok(resources) = self.resource_handles() else { return Vec::new() };
        // The kernel asks the screen again only for the master, so this cannot disturb another program's picture.
        let connectors = resources.connectors().iter().filter_map(|&handle| self.get_connector(handle, true).ok());
        connectors.filter(|connector| connector.interface() != connector::Interface::Writeback).collect()
    }

    /// Makes sure that this is the one program that may change the picture. The first to open a card already is.
    pub(super) fn claim(&self) -> Result<(), Error> {
        self.acquire_master_lock().map_err(|cause| match Errno::from_io_error(&cause) {
            // Root is told that the card is busy, and anyone else that they may not take it over.
            Some(Errno::BUSY | Errno::ACCESS) => Error::Held(self.path.clone()),
            _ => self.cannot("take the display")(cause),
        })
    }
}

/// A screen to play on.
pub(super) struct Choice {
    pub(super) card: Card,
    pub(super) connector: connector::Info,
    pub(super) mode: Mode,
}

impl Choice {
    /// The first connected screen. Card numbers swap between boots, so every card is tried.
    pub(super) fn find() -> Result<Self, Error> {
        let (mut unsure, mut unopened, mut unplugged) = (None, None, Vec::new());
        for path in Card::paths() {
            let Ok(card) = Card::open(&path).map_err(|error| unopened = Some(error)) else { continue };
            let connectors = card.connectors();
            let first = |state| {
                let mut matching = connectors.iter().filter(|connector| connector.state() == state);
                matching.find_map(|connector| Some((connector.clone(), mode::choose(connector.modes())?)))
            };
            if let Some((connector, mode)) = first(connector::State::Connected) {
                return Ok(Self { card, connector, mode });
            }
            // A composite socket cannot tell whether anything is plugged in, so it is the last resort.
            if let Some((connector, mode)) = first(connector::State::Unknown) {
                unsure.get_or_insert(Self { card, connector, mode });
            }
            unplugged.extend(connectors.iter().map(ToString::to_string));
        }
        let missing = if unplugged.is_empty() { Error::NoDisplay } else { Error::NotConnected(unplugged) };
        unsure.ok_or(unopened.unwrap_or(missing))
    }
}

/// Succeeds if [`open_kms`](super::open_kms) would find a screen that is free. Leaves the picture alone.
pub fn check_available() -> Result<(), Error> {
    Choice::find()?.card.claim()
}
