//! The buffers that GL draws into and the screen reads from, in turn.
//!
//! They are locked through gbm-sys, because the gbm crate allocates for each lock.

#![allow(unsafe_code, reason = "GBM and EGL share raw pointers")]

use std::io;
use std::os::fd::AsFd;
use std::ptr::NonNull;
use std::sync::Arc;

use drm::control::framebuffer;
use gbm::{AsRaw, BufferObjectFlags, Format};

use super::Error;
use super::card::Card;
use crate::egl;
use crate::units::UVec2;

const FORMAT: Format = Format::Xrgb8888;

type Buffer = NonNull<gbm_sys::gbm_bo>;

pub(super) struct Swapchain {
    // Fields drop in this order, and each of the first three needs the next.
    pub(super) context: egl::Context,
    surface: gbm::Surface<()>,
    card: gbm::Device<Arc<Card>>,
    size: UVec2,
    /// A surface keeps its few buffers for as long as it lives, so each is registered with KMS once.
    framebuffers: Vec<(Buffer, framebuffer::Handle)>,
    on_screen: Option<Buffer>,
    queued: Option<Buffer>,
}

impl Swapchain {
    pub(super) fn new(card: &Arc<Card>, size: UVec2) -> Result<Self, Error> {
        // A device for each screen: llvmpipe can crash when two threads draw through one.
        let device = gbm::Device::new(Arc::clone(card)).map_err(|_| egl::Error::NoDriver)?;
        // With no modifiers given, the driver picks a layout that both the GPU and the display can use.
        let usage = BufferObjectFlags::SCANOUT | BufferObjectFlags::RENDERING;
        let surface = device.create_surface(size.x, size.y, FORMAT, usage).map_err(card.cannot("make buffers"))?;
        let (raw_device, raw_surface) = (device.as_raw().cast_mut().cast(), surface.as_raw().cast_mut().cast());
        // SAFETY: the surface is this device's, and both are dropped after the context.
        let context = unsafe { egl::Context::on_gbm(raw_device, raw_surface, FORMAT as u32, size) }?;
        Ok(Self { context, surface, card: device, size, framebuffers: Vec::new(), on_screen: None, queued: None })
    }

    /// Takes the frame that the context has just swapped, and keeps GL out of it while the screen needs it.
    pub(super) fn queue(&mut self) -> io::Result<framebuffer::Handle> {
        // SAFETY: the surface is alive. Without a swap before it, Mesa answers null.
        let buffer = unsafe { gbm_sys::gbm_surface_lock_front_buffer(self.surface.as_raw().cast_mut()) };
        let buffer = NonNull::new(buffer).ok_or(io::ErrorKind::OutOfMemory)?;
        let never_shown = self.queued.replace(buffer);
        self.release(never_shown);
        if let Some(&(_, framebuffer)) = self.framebuffers.iter().find(|(known, _)| *known == buffer) {
            return Ok(framebuffer);
        }
        let framebuffer = self.register(buffer)?;
        self.framebuffers.push((buffer, framebuffer));
        Ok(framebuffer)
    }

    /// The queued frame has reached the screen, so GL may have the one before it.
    pub(super) fn flipped(&mut self) {
        let replaced = std::mem::replace(&mut self.on_screen, self.queued.take());
        self.release(replaced);
    }

    fn register(&self, buffer: Buffer) -> io::Result<framebuffer::Handle> {
        // SAFETY: the buffer is locked, and on DRM its handle is the 32-bit member.
        let (handle, pitch) =
            unsafe { (gbm_sys::gbm_bo_get_handle(buffer.as_ptr()).u32_, gbm_sys::gbm_bo_get_stride(buffer.as_ptr())) };
        let (handles, pitches, offsets, modifiers) = ([handle, 0, 0, 0], [pitch, 0, 0, 0], [0; 4], [0; 4]);
        let (card, UVec2 { x, y }) = (self.card.as_fd(), self.size);
        let added = drm_ffi::mode::add_fb2(card, x, y, FORMAT as u32, &handles, &pitches, &offsets, &modifiers, 0)?;
        drm::control::from_u32(added.fb_id).ok_or(io::ErrorKind::InvalidData.into())
    }

    fn release(&self, buffer: Option<Buffer>) {
        if let Some(buffer) = buffer {
            // SAFETY: the buffer was locked from this surface, and the caller has given up its only record of that.
            unsafe { gbm_sys::gbm_surface_release_buffer(self.surface.as_raw().cast_mut(), buffer.as_ptr()) };
        }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // A framebuffer keeps its memory alive, so the last picture outlasts the surface.
        self.card.discard(self.framebuffers.iter().map(|&(_, framebuffer)| framebuffer));
        self.release(self.on_screen);
        self.release(self.queued);
    }
}
