//! A process that plays one video at a time, as the player sees it, and those that wait for another.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Mutex;
use std::time::Instant;

use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};

use super::VideoError;
use super::wire::{self, IDLE_LIFE, Order, Report};
use crate::media::process::{self, Make, Process, bytes_in};
use crate::sync::lock;
use crate::units::Time;

/// A helper that owes an answer and says nothing for this long has hung.
pub(super) const PATIENCE: Time = Time::from_millis(10_000);
/// For the first frame, which may be far from a key frame. Also for GStreamer's first start, when it lists its plugins.
pub(super) const LONG_PATIENCE: Time = Time::from_millis(60_000);
const MOST_IDLE: usize = 2;
/// Past either of these a helper is retired, along with whatever it has leaked.
const MOST_JOBS: u32 = 200;
const MOST_IDLE_BYTES: usize = 96 << 20;

/// With the time at which each came, the newest last.
static IDLE: Mutex<Vec<(Helper, Instant)>> = Mutex::new(Vec::new());

/// It is killed when this is dropped.
pub(super) struct Helper {
    process: Process,
    socket: UnixStream,
    jobs: u32,
}

impl Helper {
    /// One that is idle, or else a new one.
    pub(super) fn take() -> Result<Self, VideoError> {
        let newest = || lock(&IDLE).pop();
        while let Some((helper, since)) = newest() {
            // One that is about to exit could do so with a job on its way. One that has something to say has died.
            if since.elapsed() < IDLE_LIFE * 9 / 10 && wire::wait([helper.socket()], Time::ZERO) == [false] {
                return Ok(helper);
            }
        }
        process::start_either_way(Self::start).map_err(|error| VideoError::CannotStart(error.to_string()))?
    }

    fn start(make: Make) -> io::Result<Result<Self, VideoError>> {
        let (socket, other_end) = socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let socket = UnixStream::from(socket);
        socket.set_write_timeout(Some(PATIENCE.duration()))?;
        let helper = Self { process: Process(Some(make(&process::VIDEO, other_end.into())?)), socket, jobs: 0 };
        // It speaks before it loads GStreamer, so a fault in that is not taken for one in the way of starting it.
        helper.receive_by(Time::monotonic() + PATIENCE).map_err(|_| ErrorKind::BrokenPipe)?;
        Ok(match helper.receive_by(Time::monotonic() + LONG_PATIENCE) {
            Ok(Report::Idle) => Ok(helper),
            Ok(Report::Failed(error)) | Err(error) => Err(error),
            Ok(_) => Err(VideoError::Crashed),
        })
    }

    pub(super) fn socket(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    pub(super) fn send(&self, order: &Order) -> Result<(), VideoError> {
        wire::send(&self.socket, order, None).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => VideoError::Hung,
            _ => VideoError::Crashed,
        })
    }

    /// For when its socket can be read.
    pub(super) fn receive(&self) -> Result<(Report, Option<OwnedFd>), VideoError> {
        match wire::receive(&self.socket) {
            Ok((Report::Info(info), _)) if !info.is_sane() => Err(VideoError::Crashed),
            other => other.map_err(|_| VideoError::Crashed),
        }
    }

    pub(super) fn receive_by(&self, deadline: Time) -> Result<Report, VideoError> {
        if Time::monotonic() > deadline || wire::wait([self.socket()], deadline) == [false] {
            return Err(VideoError::Hung);
        }
        Ok(self.receive()?.0)
    }

    /// Ends its job, and keeps it for another if it is fit for that.
    pub(super) fn give_back(mut self) {
        self.jobs += 1;
        if self.jobs < MOST_JOBS && self.stop().is_ok() && self.private_bytes().unwrap_or(0) <= MOST_IDLE_BYTES {
            let mut idle = lock(&IDLE);
            idle.push((self, Instant::now()));
            let oldest = (idle.len() > MOST_IDLE).then(|| idle.remove(0));
            // Killing it takes a while, and others may want the list.
            drop(idle);
            drop(oldest);
        }
    }

    fn stop(&self) -> Result<(), VideoError> {
        let deadline = Time::monotonic() + PATIENCE;
        self.send(&Order::Stop)?;
        while !matches!(self.receive_by(deadline)?, Report::Idle) {}
        Ok(())
    }

    fn private_bytes(&self) -> Option<usize> {
        bytes_in(&format!("/proc/{}/status", self.process.0?.as_raw_pid()), "RssAnon:")
    }
}
