//! Describes the machine's cards and screens, without changing the picture.

use std::fmt;
use std::path::PathBuf;

use drm::Device as _;
use drm::control::connector;

use super::card::Card;
use super::{Error, Mode, Plug};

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
    /// Whether a screen is there.
    pub plug: Plug,
    /// What the screen offers.
    pub modes: Vec<Mode>,
    /// For the caller to fill in: the mode that a show would play in, if one would play here.
    pub chosen: Option<Mode>,
}

/// Every card. It works while another program holds the display.
pub fn probe() -> Vec<CardReport> {
    let report_connector = |info: &connector::Info| ConnectorReport {
        name: info.to_string(),
        plug: info.into(),
        modes: info.modes().iter().map(|&mode| mode.into()).collect(),
        chosen: None,
    };
    let report_card = |path: PathBuf| {
        let card = match Card::open(&path) {
            Ok(card) => card,
            Err(error) => return CardReport { path, driver: Err(error), connectors: Vec::new() },
        };
        let connectors = card.connectors(true).iter().map(report_connector).collect();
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
            let state = match connector.plug {
                Plug::Connected => "connected",
                Plug::Empty => "not connected",
                Plug::Unknown => "perhaps connected",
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
