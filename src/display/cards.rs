//! The cards that placard holds. Card numbers swap between boots, and drivers load late, so all are always tried.

use std::sync::Arc;

use drm::control::Device as _;

use super::card::Card;
use super::console::source_of;
use super::{Error, Plug, Socket};

/// Dropping it, and every route, gives the screens back to the console.
#[derive(Debug, Default)]
pub struct Cards(Vec<Arc<Card>>);

/// What is there now.
#[derive(Debug, Default)]
pub struct Scan {
    /// Every connector of the cards that are held.
    pub sockets: Vec<Socket>,
    /// Why a card could not be had.
    pub obstacle: Option<Error>,
}

impl Scan {
    /// Why none of the sockets whose names are `wanted` has a screen to play on.
    pub fn into_error(self, wanted: impl Fn(&str) -> bool) -> Error {
        let (wanted, others): (Vec<_>, _) = self.sockets.into_iter().map(|it| it.name).partition(|name| wanted(name));
        self.obstacle.unwrap_or(match (wanted.is_empty(), others.is_empty()) {
            (true, true) => Error::NoDisplay,
            (true, false) => Error::NoSuchConnector(others),
            (false, _) => Error::NotConnected(wanted),
        })
    }
}

impl Cards {
    /// Takes each free card that has a connector whose name is `wanted`, and lets go of those that are lost.
    ///
    /// With `thorough` it looks for new cards and asks each screen again. Without, it reads what the kernel knows.
    pub fn scan(&mut self, thorough: bool, wanted: impl Fn(&str) -> bool) -> Scan {
        let mut obstacle = None;
        // A lost card is opened anew, since only the first to open a card gets it without privileges.
        self.0.retain(|card| card.claim().map_err(|error| obstacle = Some(error)).is_ok());
        let mut unwanted = Vec::new();
        for path in if thorough { Card::paths() } else { Vec::new() } {
            if self.0.iter().any(|card| card.path == path) {
                continue;
            }
            let Ok(card) = Card::open(&path).map(Arc::new).map_err(|error| obstacle = Some(error)) else { continue };
            let connectors = card.connectors(false);
            if !connectors.iter().any(|connector| wanted(&connector.to_string())) {
                unwanted.extend(connectors.iter().map(ToString::to_string));
            } else if card.claim().map_err(|error| obstacle = Some(error)).is_ok() {
                self.0.push(card);
            }
        }
        if self.0.is_empty() && !unwanted.is_empty() {
            obstacle.get_or_insert(Error::NoSuchConnector(unwanted));
        }
        let sockets = |card| Card::connectors(Arc::as_ref(card), thorough).into_iter().map(|it| Socket::new(card, it));
        Scan { sockets: self.0.iter().flat_map(sockets).collect(), obstacle }
    }

    /// Stops the signal to every screen but those of `kept`. That is DPMS off, and frees their last pictures.
    pub fn switch_off_except(&self, kept: &[&Socket]) -> Result<(), Error> {
        for card in &self.0 {
            let _turn = card.begin_mode_setting();
            let kept = kept.iter().filter(|socket| Arc::ptr_eq(&socket.card, card));
            let kept: Vec<_> = kept.filter_map(|socket| source_of(card.as_ref(), socket.info.handle())).collect();
            for &crtc in card.resource_handles().map_err(card.cannot("list the screens"))?.crtcs() {
                if !kept.contains(&crtc) && card.get_crtc(crtc).is_ok_and(|info| info.mode().is_some()) {
                    card.set_crtc(crtc, None, (0, 0), &[], None).map_err(card.cannot("switch a screen off"))?;
                    card.discard([]);
                }
            }
        }
        Ok(())
    }
}

/// Succeeds if there is a screen that is free to play on. Leaves the picture alone.
pub fn check_available() -> Result<(), Error> {
    let scan = Cards::default().scan(true, |_| true);
    if scan.sockets.iter().any(|socket| socket.plug != Plug::Empty) { Ok(()) } else { Err(scan.into_error(|_| true)) }
}
