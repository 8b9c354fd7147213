//! The helper's end of one playing: it lends frames to the player, and takes orders meanwhile.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;

use super::Halt;
use super::pass::{Pass, Pulled, format_of};
use super::sound::Speaker;
use crate::media::video::block::{self, Lease};
use crate::media::video::gst::{Format, Sample};
use crate::media::video::wire::{self, Order, Outline, Report, SLOTS};
use crate::units::{Time, UVec2};

const BUSY_EVERY: Time = Time::from_millis(1000);

pub(super) struct Outlet<'a> {
    socket: &'a UnixStream,
    lent: Vec<(Time, Arc<Lease>)>,
    latest: Option<Time>,
    next_busy: Time,
    pub(super) speaker: Speaker,
    /// Whatever the frames say.
    pub(super) is_full_range: bool,
}

impl<'a> Outlet<'a> {
    pub(super) fn new(socket: &'a UnixStream) -> Self {
        Self {
            socket,
            lent: Vec::new(),
            latest: None,
            next_busy: Time::ZERO,
            speaker: Speaker::default(),
            is_full_range: false,
        }
    }

    pub(super) fn report(&self, report: &Report) -> io::Result<()> {
        wire::send(self.socket, report, None)
    }

    /// Tells the player, now and then, that work goes on although no frame comes of it.
    pub(super) fn stay_alive(&mut self) -> io::Result<()> {
        let now = Time::monotonic();
        if now >= self.next_busy {
            self.next_busy = now + BUSY_EVERY;
            self.report(&Report::Busy)?;
        }
        Ok(())
    }

    /// Takes orders until the monotonic time `deadline`.
    pub(super) fn obey_until(&mut self, deadline: Time) -> Result<(), Halt> {
        while wire::wait([self.socket.as_fd()], deadline) == [true] {
            self.obey()?;
        }
        Ok(())
    }

    fn obey(&mut self) -> Result<(), Halt> {
        match wire::receive(self.socket)?.0 {
            Order::Release(time) => self.lent.retain(|(lent, _)| *lent != time),
            Order::Sound(sound) => self.speaker.set(sound),
            Order::Stop | Order::Play(_) | Order::ListDecoders => return Err(Halt::Stopped),
        }
        Ok(())
    }

    /// None at the end of the pass. If that never comes, the player ends this process.
    pub(super) fn next_of(&mut self, pass: &Pass) -> Result<Option<Sample>, Halt> {
        loop {
            match pass.pull()? {
                Pulled::Sample(sample) => return Ok(Some(sample)),
                Pulled::End => return Ok(None),
                Pulled::NotYet => self.obey_until(Time::ZERO)?,
            }
        }
    }

    pub(super) fn latest(&self) -> Option<Time> {
        self.latest
    }

    /// Waits for a free slot. A frame that is no later than the last is left out.
    pub(super) fn lend(&mut self, sample: Sample, time: Time, pass: &Pass) -> Result<(), Halt> {
        if Some(time) <= self.latest {
            return Ok(());
        }
        self.latest = Some(time);
        while self.lent.len() >= SLOTS {
            self.obey()?;
        }
        let (mut format, bytes) = (format_of(&sample)?, sample.bytes());
        format.coding.is_full_range |= self.is_full_range;
        let converted = if pass.converts_to(&format) { bytes } else { 0 };
        let (lease, start, copied) = match sample.lease() {
            Some((lease, start)) => (lease, start, 0),
            None => (Arc::new(sample.copy_to_shared_memory()?), 0, bytes),
        };
        let outline = Outline {
            time,
            block: lease.id(),
            planes: planes(&format, start),
            coding: format.coding,
            copied_bytes: (converted + copied) as u64,
            gone: block::take_gone(),
        };
        wire::send(self.socket, &Report::Frame(outline), lease.share())?;
        self.lent.push((time, lease));
        Ok(())
    }
}

impl Drop for Outlet<'_> {
    fn drop(&mut self) {
        block::retire_all();
    }
}

/// The visible part of each, with Cb before Cr, for a frame that lies `start` bytes into its block.
fn planes(format: &Format, start: usize) -> Vec<([u32; 2], usize, usize)> {
    let (order, subsampling, chroma_bytes): (&[usize], _, _) = match format.name.as_str() {
        "NV12" => (&[0, 1], UVec2::new(2, 2), 2),
        "YV12" => (&[0, 2, 1], UVec2::new(2, 2), 1),
        "Y42B" => (&[0, 1, 2], UVec2::new(2, 1), 1),
        "Y444" => (&[0, 1, 2], UVec2::ONE, 1),
        _ => (&[0, 1, 2], UVec2::new(2, 2), 1),
    };
    let plane = |&index: &usize| {
        let (step, bytes) = if index == 0 { (UVec2::ONE, 1) } else { (subsampling, chroma_bytes) };
        let (corner, stride) = (format.corner / step, format.strides[index] as usize);
        let offset = start + format.offsets[index] + corner.y as usize * stride + corner.x as usize * bytes;
        (((format.size + step - 1) / step).into(), offset, stride)
    };
    order.iter().map(plane).collect()
}
