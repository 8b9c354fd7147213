//! The plane, CRTC and connector that carry frames to one screen.

use std::io;
use std::rc::Rc;

use drm::control::{AtomicCommitFlags, Device as _, Mode, PlaneType, connector, crtc, framebuffer};

use super::ModeReport;
use super::card::Card;
use super::request::{Properties, Property, Request};
use crate::units::Rect;

const ROTATE_0: u64 = 1;

/// Leaves the screen alone until the first frame, and puts back what was there when dropped.
pub(super) struct Pipeline {
    card: Rc<Card>,
    /// The CRTC as it was found, which is usually showing the console.
    found: crtc::Info,
    found_connectors: Vec<connector::Handle>,
    bounds: Rect,
    framebuffer: Property,
    damage: Option<Property>,
    /// Holds the whole set-up until the first frame is shown with it.
    request: Request,
    started: bool,
    clips: Vec<[i32; 4]>,
}

impl Pipeline {
    pub(super) fn new(card: Rc<Card>, connector: &connector::Info, mode: Mode) -> io::Result<Self> {
        let crtc = choose_crtc(&card, connector)?;
        let crtc_id = u64::from(u32::from(crtc));
        let mut request = Request::default();

        let mut found_connectors = Vec::new();
        for &handle in card.resource_handles()?.connectors() {
            let source = Properties::of(&card, handle)?.required("CRTC_ID")?;
            if source.found == crtc_id {
                found_connectors.push(handle);
            }
            if handle == connector.handle() {
                request.set(source, crtc_id);
            } else if source.found == crtc_id {
                request.set(source, 0);
            }
        }

        let timing = Properties::of(&card, crtc)?;
        let blob = card.create_property_blob(&drm_ffi::drm_mode_modeinfo::from(mode))?;
        request.set(timing.required("MODE_ID")?, blob.into());
        request.set(timing.required("ACTIVE")?, 1);

        let plane = keep_primary_plane(&card, crtc, &mut request)?;
        let size = ModeReport::from(mode).size;
        let (width, height) = (u64::from(size.x), u64::from(size.y));
        let target = [("CRTC_ID", crtc_id), ("CRTC_X", 0), ("CRTC_Y", 0), ("CRTC_W", width), ("CRTC_H", height)];
        let source_in_16_16 = [("SRC_X", 0), ("SRC_Y", 0), ("SRC_W", width << 16), ("SRC_H", height << 16)];
        for (name, value) in target.into_iter().chain(source_in_16_16) {
            request.set(plane.required(name)?, value);
        }
        if let Some(rotation) = plane.optional("rotation") {
            request.set(rotation, ROTATE_0);
        }

        Ok(Self {
            found: card.get_crtc(crtc)?,
            found_connectors,
            bounds: Rect::sized(size.as_vec2()),
            framebuffer: plane.required("FB_ID")?,
            damage: plane.optional("FB_DAMAGE_CLIPS"),
            request,
            started: false,
            clips: Vec::new(),
            card,
        })
    }

    /// Shows `framebuffer` from the next vblank. The card then becomes readable with the flip's event.
    pub(super) fn show(&mut self, framebuffer: framebuffer::Handle, changed: &[Rect]) -> io::Result<()> {
        let damage = self.damage_blob(changed)?;
        self.request.set(self.framebuffer, u32::from(framebuffer).into());
        if let Some((property, blob)) = damage {
            self.request.set(property, blob);
        }
        // The first commit blocks, so that it waits for any of the console's instead of being refused.
        let manner = if self.started { AtomicCommitFlags::NONBLOCK } else { AtomicCommitFlags::ALLOW_MODESET };
        let result = self.request.commit(&self.card, manner | AtomicCommitFlags::PAGE_FLIP_EVENT);
        self.started |= result.is_ok();
        if self.started {
            self.request.clear();
        }
        if let Some((_, blob)) = damage {
            // The commit holds its own reference.
            let _ = self.card.destroy_property_blob(blob);
        }
        result
    }

    /// Tells a screen that is fed by copying, over USB or SPI, what to copy. Without it all is copied.
    fn damage_blob(&mut self, changed: &[Rect]) -> io::Result<Option<(Property, u64)>> {
        let Some(property) = self.damage.filter(|_| self.started) else { return Ok(None) };
        let visible = changed.iter().map(|rect| rect.rounded_out().intersection(self.bounds));
        let edges = |rect: Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|edge| edge as i32);
        self.clips.clear();
        self.clips.extend(visible.filter(|rect| !rect.is_empty()).map(edges));
        if self.clips.is_empty() || self.clips == [edges(self.bounds)] {
            return Ok(None);
        }
        Ok(Some((property, self.card.create_property_blob(self.clips.as_slice())?.into())))
    }
}

impl Drop for Pipeline {
    /// The kernel brings the console back by itself only once no program at all has the GPU open.
    fn drop(&mut self) {
        let found = &self.found;
        if self.started && found.framebuffer().is_some() {
            let connectors = &self.found_connectors;
            let _ = self.card.set_crtc(found.handle(), found.framebuffer(), found.position(), connectors, found.mode());
        }
    }
}

/// The CRTC that already drives `connector`, which may spare the screen a blank second; or else an idle one.
fn choose_crtc(card: &Card, connector: &connector::Info) -> io::Result<crtc::Handle> {
    if let Some(encoder) = connector.current_encoder()
        && let Some(crtc) = card.get_encoder(encoder)?.crtc()
    {
        return Ok(crtc);
    }
    let resources = card.resource_handles()?;
    let mut possible = Vec::new();
    for &encoder in connector.encoders() {
        possible.extend(resources.filter_crtcs(card.get_encoder(encoder)?.possible_crtcs()));
    }
    let in_use = |&crtc: &crtc::Handle| card.get_crtc(crtc).is_ok_and(|info| info.mode().is_some());
    possible.into_iter().min_by_key(in_use).ok_or_else(|| io::Error::other(format!("no CRTC can drive {connector}")))
}

/// Finds the CRTC's primary plane, and switches off its others: a cursor or splash left there would cover the show.
fn keep_primary_plane(card: &Card, crtc: crtc::Handle, request: &mut Request) -> io::Result<Properties> {
    let resources = card.resource_handles()?;
    let mut primary = None;
    for handle in card.plane_handles()? {
        let (plane, properties) = (card.get_plane(handle)?, Properties::of(card, handle)?);
        let usable = resources.filter_crtcs(plane.possible_crtcs()).contains(&crtc)
            && plane.crtc().is_none_or(|user| user == crtc);
        if primary.is_none() && usable && properties.required("type")?.found == PlaneType::Primary as u64 {
            primary = Some(properties);
        } else if plane.crtc() == Some(crtc) {
            request.set(properties.required("CRTC_ID")?, 0);
            request.set(properties.required("FB_ID")?, 0);
        }
    }
    primary.ok_or_else(|| io::Error::other("the CRTC has no primary plane"))
}
