//! The life of a video helper: it plays what it is told to, until its parent is gone or has long had no use for it.
//!
//! A `file` or a `stream` is read in one `pass` after another, each a pipeline whose elements `plugging` chooses.
//! Frames leave by the `outlet`, and `sound` runs beside all that.

mod container;
mod file;
mod length;
mod outlet;
mod pass;
mod plugging;
mod sound;
mod stream;

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use self::outlet::Outlet;
use super::wire::{self, IDLE_LIFE, Order, Report};
use super::{VideoError, VideoSource, gst};
use crate::units::Time;

/// Why playing went no further.
enum Halt {
    Stopped,
    Failed(VideoError),
    /// The player is gone.
    Lost(io::Error),
}

impl From<VideoError> for Halt {
    fn from(error: VideoError) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Lost(error)
    }
}

/// Does one job after another.
pub(in crate::media) fn answer(socket: &UnixStream) -> io::Result<()> {
    let report = |report| wire::send(socket, &report, None);
    report(Report::Busy)?;
    // Each frame in a decoder's pool is an open file.
    let files = getrlimit(Resource::Nofile);
    _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum.map(|most| most.min(4096)), ..files });
    if !gst::load() {
        return report(Report::Failed(VideoError::NoGstreamer));
    }
    report(Report::Idle)?;
    while wire::wait([socket.as_fd()], Time::monotonic() + IDLE_LIFE.into()) == [true] {
        match wire::receive(socket)?.0 {
            Order::Play(request) => {
                // This outlasts the pipelines, so no decoder writes over a frame that may still be on the screen.
                let mut outlet = Outlet::new(socket);
                let outcome = match &request.source {
                    VideoSource::File(file) => file::play(&file.path, &request, &mut outlet),
                    VideoSource::Stream(address) => stream::play(address, request.has_sound, &mut outlet),
                };
                match outcome {
                    Ok(()) | Err(Halt::Stopped) => {
                        drop(outlet);
                        report(Report::Idle)?;
                    }
                    Err(Halt::Failed(error)) => report(Report::Failed(error))?,
                    Err(Halt::Lost(error)) => return Err(error),
                }
            }
            Order::ListDecoders => report(Report::Decoders(plugging::decoders()))?,
            Order::Stop => report(Report::Idle)?,
            // These were on their way when a video failed.
            Order::Release(_) | Order::Sound(_) => {}
        }
    }
    Ok(())
}
