//! The atomic commits that set a route up, and flip its plane.

use std::io;
use std::sync::Arc;

use drm::control::{AtomicCommitFlags, Device as _, framebuffer};

use super::Route;
use super::request::{Properties, Property, Request};
use crate::units::Rect;

const ROTATE_0: u64 = 1;
const LINK_IS_GOOD: u64 = 0;

/// Leaves the screen alone until the first frame.
pub(super) struct Pipeline {
    pub(super) route: Route,
    plane: Properties,
    framebuffer: Property,
    damage: Option<Property>,
    request: Request,
    pub(super) started: bool,
    clips: Vec<[i32; 4]>,
}

impl Pipeline {
    pub(super) fn new(route: Route) -> io::Result<Self> {
        let plane = Properties::of(&route.card, route.plane)?;
        let (framebuffer, damage) = (plane.required("FB_ID")?, plane.optional("FB_DAMAGE_CLIPS"));
        Ok(Self { route, plane, framebuffer, damage, request: Request::default(), started: false, clips: Vec::new() })
    }

    /// Shows `framebuffer` from the next vblank. The card then becomes readable with the flip's event.
    pub(super) fn show(&mut self, framebuffer: framebuffer::Handle, changed: &[Rect]) -> io::Result<()> {
        let card = &Arc::clone(&self.route.card);
        let _turn = (!self.started).then(|| card.begin_mode_setting());
        self.request.clear();
        let blob = if self.started { self.add_damage(changed)? } else { Some(self.add_set_up()?) };
        self.request.set(self.framebuffer, u32::from(framebuffer).into());
        let mut commit = |manner| self.request.commit(card, manner | AtomicCommitFlags::PAGE_FLIP_EVENT);
        let result = if self.started {
            // Setting another screen's mode can keep this CRTC busy. A commit that blocks waits its turn.
            commit(AtomicCommitFlags::NONBLOCK).or_else(|cause| match cause.kind() {
                io::ErrorKind::ResourceBusy => commit(AtomicCommitFlags::empty()),
                _ => Err(cause),
            })
        } else {
            commit(AtomicCommitFlags::ALLOW_MODESET).inspect(|()| card.discard([]))
        };
        self.started |= result.is_ok();
        if let Some(blob) = blob {
            // The commit holds its own reference.
            _ = card.destroy_property_blob(blob);
        }
        result
    }

    /// Returns the blob that holds the mode.
    fn add_set_up(&mut self) -> io::Result<u64> {
        let Route { card, connector, crtc, plane, mode, size, .. } = &self.route;
        let (request, crtc_id) = (&mut self.request, u64::from(u32::from(*crtc)));
        for &handle in card.resource_handles()?.connectors() {
            let properties = Properties::of(card, handle)?;
            let source = properties.required("CRTC_ID")?;
            if handle == *connector {
                request.set(source, crtc_id);
                properties.optional("link-status").inspect(|&link| request.set(link, LINK_IS_GOOD));
            } else if source.found == crtc_id {
                request.set(source, 0);
            }
        }
        // A cursor or splash left on another plane would cover the show.
        for handle in card.plane_handles()? {
            if handle != *plane && card.get_plane(handle)?.crtc() == Some(*crtc) {
                let properties = Properties::of(card, handle)?;
                request.set(properties.required("CRTC_ID")?, 0);
                request.set(properties.required("FB_ID")?, 0);
            }
        }
        let ([width, height], [drawn_x, drawn_y]) = (mode.size.to_array(), size.to_array());
        let target = [("CRTC_X", 0), ("CRTC_Y", 0), ("CRTC_W", width), ("CRTC_H", height), ("CRTC_ID", (*crtc).into())];
        let source_in_16_16 = [("SRC_X", 0), ("SRC_Y", 0), ("SRC_W", drawn_x << 16), ("SRC_H", drawn_y << 16)];
        for (name, value) in target.into_iter().chain(source_in_16_16) {
            request.set(self.plane.required(name)?, value.into());
        }
        self.plane.optional("rotation").inspect(|&rotation| request.set(rotation, ROTATE_0));

        let timing = Properties::of(card, *crtc)?;
        request.set(timing.required("ACTIVE")?, 1);
        let property = timing.required("MODE_ID")?;
        let blob = card.create_property_blob(&drm_ffi::drm_mode_modeinfo::from(mode.timing))?.into();
        request.set(property, blob);
        Ok(blob)
    }

    /// Tells a screen that is fed by copying, over USB or SPI, what to copy. Without it all is copied.
    /// Returns the blob that holds that.
    fn add_damage(&mut self, changed: &[Rect]) -> io::Result<Option<u64>> {
        let Some(property) = self.damage else { return Ok(None) };
        let bounds = Rect::sized(self.route.size.as_vec2());
        let visible = changed.iter().map(|rect| rect.rounded_out().intersection(bounds));
        let edges = |rect: Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|edge| edge as i32);
        self.clips.clear();
        self.clips.extend(visible.filter(|rect| !rect.is_empty()).map(edges));
        if self.clips.is_empty() || self.clips == [edges(bounds)] {
            return Ok(None);
        }
        let blob = self.route.card.create_property_blob(self.clips.as_slice())?.into();
        self.request.set(property, blob);
        Ok(Some(blob))
    }
}
