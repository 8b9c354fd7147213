//! A process that decodes one file at a time, as its parent sees it.
//!
//! `serve` is what runs in it, and `wire` is what the two say to each other.

mod serve;
pub(super) mod wire;

use std::io::{self, BufReader, ErrorKind};
use std::os::unix::net::UnixStream;

use glam::Vec2;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub(in crate::media) use self::serve::answer;
use self::wire::{DecodeLimits, Job};
use super::{Picture, PictureError, PictureFile, PictureRequest};
use crate::media::process::{self, Make, Process};

/// A helper times its own work. One that is stuck without working, as on a lost network drive, gets this many times that.
const PATIENCE: u32 = 4;

/// It is killed when this is dropped.
pub(super) struct Helper {
    process: Process,
    socket: BufReader<UnixStream>,
    limits: DecodeLimits,
}

impl Helper {
    pub(super) fn start(limits: DecodeLimits) -> io::Result<Self> {
        process::start_either_way(|make| Self::start_by(make, limits))
    }

    fn start_by(make: Make, limits: DecodeLimits) -> io::Result<Self> {
        let (socket, other_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(limits.time * PATIENCE))?;
        let process = Process(Some(make(&process::PICTURES, other_end)?));
        let mut helper = Self { process, socket: BufReader::new(socket), limits };
        wire::send(helper.socket.get_ref(), &limits)?;
        wire::receive::<()>(&mut helper.socket)?;
        Ok(helper)
    }

    /// Whether it is still there to take a job.
    pub(super) fn is_waiting(&self) -> bool {
        let mut socket = [PollFd::new(self.socket.get_ref(), PollFlags::IN)];
        self.process.0.is_some() && poll(&mut socket, Some(&Timespec::default())) == Ok(0)
    }

    pub(super) fn load(&mut self, request: PictureRequest) -> Result<Picture, PictureError> {
        let most_bytes = self.limits.memory;
        self.ask(&Job::Load(request), |socket| wire::receive_picture(socket, most_bytes))
    }

    pub(super) fn measure(&mut self, file: PictureFile) -> Result<Vec2, PictureError> {
        self.ask(&Job::Measure(file), wire::receive).map(Vec2::from_array)
    }

    pub(super) fn count_pages(&mut self, pdf: PictureFile) -> Result<u32, PictureError> {
        self.ask(&Job::CountPages(pdf), wire::receive)
    }

    pub(super) fn can_decode_heic(&mut self) -> Result<(), PictureError> {
        self.ask(&Job::FindHeic, wire::receive)
    }

    fn ask<T>(
        &mut self,
        job: &Job,
        receive: impl FnOnce(&mut BufReader<UnixStream>) -> io::Result<Result<T, PictureError>>,
    ) -> Result<T, PictureError> {
        wire::send(self.socket.get_ref(), job).and_then(|()| receive(&mut self.socket)).unwrap_or_else(|error| {
            let (signal, time) = (self.process.end(), self.limits.time);
            Err(match signal {
                _ if error.kind() == ErrorKind::WouldBlock => PictureError::TooSlow(time.as_secs()),
                Some(libc::SIGPROF) => PictureError::TooSlow(time.as_secs()),
                // An allocation failed, or the kernel ran out first.
                Some(libc::SIGABRT | libc::SIGKILL) => PictureError::NoRoom,
                // The file shrank while it was mapped.
                Some(libc::SIGBUS) => PictureError::Truncated,
                _ => PictureError::crashed(),
            })
        })
    }
}
