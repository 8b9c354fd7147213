//! Finds the adapters that lead to our screens.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use drm::control::Device as _;

use super::adapter::{Adapter, Socket};
use crate::display::card::Card;

/// The physical address of a TV, and so of a board's own HDMI input.
const ROOT: u16 = 0;

/// Which adapters to use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adapters {
    /// Those of all outputs.
    All,
    /// Those of these connectors, and any output's whose driver does not name its connector.
    OfConnectors(Vec<String>),
    /// This one.
    At(PathBuf),
}

pub(super) struct Search {
    wanted: Adapters,
    /// Those of other connectors, which need no second look.
    foreign: HashSet<PathBuf>,
    /// Those whose fault has been logged.
    faulty: HashSet<PathBuf>,
}

impl Search {
    pub(super) fn new(wanted: Adapters) -> Self {
        Self { wanted, foreign: HashSet::new(), faulty: HashSet::new() }
    }

    /// The wanted adapters that are not in use yet.
    pub(super) fn find(&mut self, is_in_use: impl Fn(&Path) -> bool) -> Vec<Adapter> {
        let mut found = Vec::new();
        for path in self.candidates().into_iter().filter(|path| !is_in_use(path)) {
            match Adapter::open(&path).and_then(|adapter| Ok(self.is_wanted(&adapter)?.then_some(adapter))) {
                Ok(adapter) => found.extend(adapter),
                Err(error) if self.faulty.insert(path.clone()) => {
                    tracing::warn!("cannot use {} for HDMI-CEC: {error}", path.display());
                }
                Err(_) => {}
            }
        }
        found
    }

    fn candidates(&self) -> Vec<PathBuf> {
        if let Adapters::At(path) = &self.wanted {
            return vec![path.clone()];
        }
        let entries = fs::read_dir("/dev").into_iter().flatten().flatten();
        let adapters = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"cec"));
        adapters.map(|entry| entry.path()).filter(|path| !self.foreign.contains(path)).collect()
    }

    fn is_wanted(&mut self, adapter: &Adapter) -> io::Result<bool> {
        let physical = adapter.physical_address()?;
        match (&self.wanted, adapter.socket()?) {
            (Adapters::At(_), Socket::Unknown) if physical == Some(ROOT) => {
                Err(io::Error::other("it belongs to an HDMI input"))
            }
            (Adapters::At(_), _) | (Adapters::All, Socket::Output { .. }) => Ok(true),
            (Adapters::OfConnectors(names), Socket::Output { card, connector }) => {
                let is_ours = names.contains(&connector_name(card, connector)?);
                self.foreign.extend((!is_ours).then(|| adapter.path.clone()));
                Ok(is_ours)
            }
            (_, Socket::Unbound) => Ok(false),
            // Only an address behind a TV, or an earlier claim as a player, tells an output from an input.
            (_, Socket::Unknown) => Ok(physical != Some(ROOT) && adapter.is_playback()?.unwrap_or(physical.is_some())),
        }
    }
}

fn connector_name(card: u32, connector: u32) -> io::Result<String> {
    let card = Card::open(Path::new(&format!("/dev/dri/card{card}"))).map_err(io::Error::other)?;
    let handle = drm::control::from_u32(connector).ok_or(io::ErrorKind::NotFound)?;
    Ok(card.get_connector(handle, false)?.to_string())
}
