//! Describes the machine's cards and screens, without changing the picture.

use std::fmt;
use std::path::PathBuf;

use drm::Device as _;
use drm::control::connector;

use super::card::{Card, Choice};
use super::{Error, ModeReport};

/// One `/dev/dri/card*`.
#[derive(Debug)]
pub struct CardReport {
    /// Its device file.
    pub path: PathBuf,
    /// The name of its kernel driver, or why it could not be asked.
    pub driver: Result<String, Error>,
    /// Its sockets and panels. A GPU with no display hardware has none.
    pub connectors: Vec<ConnectorReport>,
}

/// A socket, or a built-in panel.
#[derive(Clone, Debug)]
pub struct ConnectorReport {
    /// Such as `HDMI-A-1`.
    pub name: String,
    /// Whether a screen is plugged in, if the hardware can tell.
    pub connected: Option<bool>,
    /// What the screen offers.
    pub modes: Vec<ModeReport>,
    /// The mode that a show would play in, if this is the screen that it would play on.
    pub chosen: Option<ModeReport>,
}

/// Every card. It works while another program holds the display.
pub fn probe() -> Vec<CardReport> {
    let chosen = Choice::find().ok().map(|choice| (choice.card.path, choice.connector.handle(), choice.mode));
    let report_card = |path: PathBuf| {
        let card = match Card::open(&path) {
            Ok(card) => card,
            Err(error) => return CardReport { path, driver: Err(error), connectors: Vec::new() },
        };
        let report_connector = |info: &connector::Info| ConnectorReport {
            name: info.to_string(),
            connected: (info.state() != connector::State::Unknown).then(|| info.state() == connector::State::Connected),
            modes: info.modes().iter().map(|&mode| mode.into()).collect(),
            chosen: chosen.as_ref().and_then(|(on_card, handle, mode)| {
                (*on_card == path && *handle == info.handle()).then(|| (*mode).into())
            }),
        };
        let connectors = card.connectors().iter().map(report_connector).collect();
        let driver = card.get_driver().map_err(card.cannot("name the driver"));
        CardReport { driver: driver.map(|driver| driver.name().display().to_string()), path, connectors }
    };
    Card::paths().into_iter().map(report_card).collect()
}

impl fmt::Display for CardReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: ", self.path.display())?;
        match &self.driver {
            Err(error) => write!(out, "{error}")?,
            Ok(driver) if self.connectors.is_empty() => write!(out, "{driver}, no connectors")?,
            Ok(driver) => write!(out, "{driver}")?,
        }
        for connector in &self.connectors {
            let state = match connector.connected {
                Some(true) => "connected",
                Some(false) => "not connected",
                None => "perhaps connected",
            };
            write!(out, "\n  {}: {state}", connector.name)?;
            if let Some(mode) = connector.chosen {
                write!(out, ", chosen with {mode}")?;
            }
            for mode in &connector.modes {
                write!(out, "\n    {mode}{}", if mode.preferred { " (preferred)" } else { "" })?;
            }
        }
        Ok(())
    }
}
