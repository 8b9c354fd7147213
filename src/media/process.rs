//! Helper processes, in which decoders can crash, hang or leak without harm to the player.
//!
//! `start` makes one, and `child` is how it begins.

mod child;
mod start;

use std::ffi::CStr;
use std::os::unix::net::UnixStream;
use std::{fs, io};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

/// A kind of helper.
pub(super) struct Role {
    /// What `ps` and `top` call it.
    name: &'static CStr,
    niceness: i32,
    /// Its work, given the socket to its parent.
    answer: fn(&UnixStream) -> io::Result<()>,
}

pub(super) const PICTURES: Role = Role { name: c"placard-decode", niceness: 10, answer: super::picture::answer };
/// Its frames have deadlines, so it gives way only to the player.
pub(super) const VIDEO: Role = Role { name: c"placard-video", niceness: 2, answer: super::video::answer };

/// A way to make a helper, given its end of the socket.
pub(super) type Make = fn(&Role, UnixStream) -> io::Result<Pid>;

/// Tries `start` with the better way to make a helper, and then with the other.
pub(super) fn start_either_way<T>(start: impl Fn(Make) -> io::Result<T>) -> io::Result<T> {
    start(start::execute).or_else(|_| start(start::fork))
}

/// A helper, which is killed when this is dropped. It holds none once that has ended.
pub(super) struct Process(pub(super) Option<Pid>);

impl Process {
    /// Gives the signal that it died of.
    pub(super) fn end(&mut self) -> Option<i32> {
        let process = self.0.take()?;
        _ = kill_process(process, Signal::KILL);
        let (_, status) = rustix::io::retry_on_intr(|| waitpid(Some(process), WaitOptions::empty())).ok()??;
        status.terminating_signal()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// A size that one of the kernel's tables gives after `label`, in kibibytes.
pub(super) fn bytes_in(table: &str, label: &str) -> Option<usize> {
    let text = fs::read_to_string(table).ok()?;
    let kibibytes = text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next())?;
    Some(kibibytes.parse::<usize>().ok()?.saturating_mul(1024))
}
