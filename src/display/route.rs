//! The plane, CRTC and connector that carry frames to one screen.

use std::sync::Arc;
use std::{fmt, io};

use drm::control::{Device as _, PlaneType, connector, crtc, plane};

use super::card::Card;
use super::console::source_of;
use super::request::Properties;
use super::{Error, Mode, Socket};
use crate::units::UVec2;

const LINK_IS_BAD: u64 = 1;

/// The way to a screen.
#[derive(Clone, Debug)]
pub struct Route {
    /// How the screen is driven.
    pub mode: Mode,
    /// The pixels that are drawn, which the plane scales to the mode's.
    pub size: UVec2,
    name: String,
    pub(super) card: Arc<Card>,
    pub(super) connector: connector::Handle,
    pub(super) crtc: crtc::Handle,
    pub(super) plane: plane::Handle,
}

impl Route {
    /// Finds a way to `socket` that crosses none of `others`. Changes nothing.
    pub fn new(socket: &Socket, mode: Mode, size: UVec2, others: &[&Self]) -> Result<Self, Error> {
        let card = &socket.card;
        let others: Vec<_> = others.iter().copied().filter(|other| Arc::ptr_eq(&other.card, card)).collect();
        let crtc = choose_crtc(card, &socket.info, &others).map_err(card.cannot("set up the screen"))?;
        let plane = choose_plane(card, crtc, &others).map_err(card.cannot("set up the screen"))?;
        let (name, connector) = (socket.name.clone(), socket.info.handle());
        Ok(Self { mode, size, name, card: Arc::clone(card), connector, crtc, plane })
    }

    /// Whether the screen is getting one of placard's pictures. Another master may have left its own, or none.
    pub fn is_showing(&self) -> bool {
        let card = self.card.as_ref();
        let look = || {
            let shown = card.get_crtc(self.crtc)?.framebuffer();
            // The list holds only this program's.
            let own = card.resource_handles()?.fbs;
            let link = Properties::of(card, self.connector)?.optional("link-status");
            io::Result::Ok(
                shown.is_some_and(|shown| own.contains(&shown))
                    && source_of(card, self.connector) == Some(self.crtc)
                    && Properties::of(card, self.crtc)?.required("ACTIVE")?.found == 1
                    && link.is_none_or(|link| link.found != LINK_IS_BAD),
            )
        };
        look().unwrap_or(false)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} on {}, {}", self.name, self.card.path.display(), self.mode)
    }
}

/// The CRTC that already drives `connector`, which may spare the screen a blank second; or else an idle one.
fn choose_crtc(card: &Card, connector: &connector::Info, others: &[&Route]) -> io::Result<crtc::Handle> {
    let resources = card.resource_handles()?;
    let mut possible = Vec::new();
    for &encoder in connector.encoders() {
        possible.extend(resources.filter_crtcs(card.get_encoder(encoder)?.possible_crtcs()));
    }
    let current = source_of(card, connector.handle());
    let in_use = |crtc| card.get_crtc(crtc).is_ok_and(|info| info.mode().is_some());
    let free = possible.into_iter().filter(|&crtc| others.iter().all(|other| other.crtc != crtc));
    let best = free.min_by_key(|&crtc| (Some(crtc) != current, in_use(crtc)));
    best.ok_or_else(|| io::Error::other(format!("no CRTC is left to drive {connector}")))
}

fn choose_plane(card: &Card, crtc: crtc::Handle, others: &[&Route]) -> io::Result<plane::Handle> {
    let resources = card.resource_handles()?;
    for handle in card.plane_handles()? {
        let plane = card.get_plane(handle)?;
        if resources.filter_crtcs(plane.possible_crtcs()).contains(&crtc)
            && plane.crtc().is_none_or(|user| user == crtc)
            && others.iter().all(|other| other.plane != handle)
            && Properties::of(card, handle)?.required("type")?.found == PlaneType::Primary as u64
        {
            return Ok(handle);
        }
    }
    Err(io::Error::other("the CRTC has no primary plane"))
}
