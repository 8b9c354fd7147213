//! What a card showed before placard, which is usually the console.

use std::io;

use drm::control::{Device, connector, crtc};

/// The kernel brings the console back by itself only once no program at all has the GPU open.
#[derive(Debug, Default)]
pub(super) struct Console(Vec<(crtc::Info, Vec<connector::Handle>)>);

impl Console {
    pub(super) fn of(card: &impl Device) -> io::Result<Self> {
        let resources = card.resource_handles()?;
        let mut lit = Vec::new();
        for &crtc in resources.crtcs() {
            let info = card.get_crtc(crtc)?;
            if info.framebuffer().is_some() {
                let connectors = resources.connectors().iter().copied();
                lit.push((info, connectors.filter(|&connector| source_of(card, connector) == Some(crtc)).collect()));
            }
        }
        Ok(Self(lit))
    }

    pub(super) fn restore(&self, card: &impl Device) {
        for (crtc, connectors) in &self.0 {
            _ = card.set_crtc(crtc.handle(), crtc.framebuffer(), crtc.position(), connectors, crtc.mode());
        }
    }
}

/// The CRTC that drives `connector` now.
pub(super) fn source_of(card: &impl Device, connector: connector::Handle) -> Option<crtc::Handle> {
    card.get_encoder(card.get_connector(connector, false).ok()?.current_encoder()?).ok()?.crtc()
}
