//! What the player and a video helper say: one packet of JSON each time, and with some a descriptor.

use std::io::{self, ErrorKind, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
    recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{ClipInfo, ReelRequest, VideoError};
use crate::resource::Coding;
use crate::units::{Time, UVec2};

/// How many frames the player may hold.
pub(super) const SLOTS: usize = 5;
/// A helper with no job exits after this long.
pub(super) const IDLE_LIFE: Duration = Duration::from_secs(60);
/// The longest path fits, written as numbers.
const MOST_BYTES: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Play(ReelRequest),
    ListDecoders,
    /// The frame with this time is done with.
    Release(#[serde(with = "remote::Nanoseconds")] Time),
    Sound(Sound),
    /// Ends a `Play`, however that went.
    Stop,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sound {
    #[serde(with = "remote::maybe_time")]
    pub(super) zero: Option<Time>,
    pub(super) volume: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    /// It waits for a job.
    Idle,
    Decoders(Vec<(String, String, bool)>),
    /// It comes before the first frame.
    Info(ClipInfo),
    /// The first in each block brings that block's file.
    Frame(Outline),
    /// There is no frame, but it has not hung.
    Busy,
    Ended,
    Failed(VideoError),
}

/// A frame without its pixels.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Outline {
    #[serde(with = "remote::Nanoseconds")]
    pub(super) time: Time,
    pub(super) block: u64,
    /// The size, offset and stride of each.
    pub(super) planes: Vec<([u32; 2], usize, usize)>,
    #[serde(with = "remote::Colours")]
    pub(super) coding: Coding,
    pub(super) copied_bytes: u64,
    /// Blocks that will not be used again.
    pub(super) gone: Vec<u64>,
}

pub(super) fn send(socket: impl AsFd, message: &impl Serialize, file: Option<&OwnedFd>) -> io::Result<()> {
    let (text, file) = (serde_json::to_vec(message)?, file.map(AsFd::as_fd));
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if file.is_some() {
        control.push(SendAncillaryMessage::ScmRights(file.as_slice()));
    }
    retry_on_intr(|| sendmsg(&socket, &[IoSlice::new(&text)], &mut control, SendFlags::NOSIGNAL))?;
    Ok(())
}

pub(super) fn receive<T: DeserializeOwned>(socket: impl AsFd) -> io::Result<(T, Option<OwnedFd>)> {
    let mut text = [0; MOST_BYTES];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC;
    let length = retry_on_intr(|| recvmsg(&socket, &mut [IoSliceMut::new(&mut text)], &mut control, flags))?.bytes;
    let file = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    Ok((serde_json::from_slice(text.get(..length).ok_or(ErrorKind::InvalidData)?)?, file))
}

/// Which of them can be read, once any can or at the monotonic time `deadline`.
pub(super) fn wait<const N: usize>(files: [BorrowedFd<'_>; N], deadline: Time) -> [bool; N] {
    let mut files = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    let left = || Timespec::try_from((deadline - Time::monotonic()).duration()).ok().filter(|_| deadline < Time::NEVER);
    _ = retry_on_intr(|| poll(&mut files, left().as_ref()));
    files.map(|file| !file.revents().is_empty())
}

/// How the types of other modules are written.
pub(super) mod remote {
    use super::{Coding, Deserialize, Serialize, Time, UVec2};
    use crate::resource::Transfer;

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Time")]
    pub(crate) struct Nanoseconds(i64);

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "UVec2")]
    pub(crate) struct Size {
        x: u32,
        y: u32,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Transfer")]
    pub(crate) enum Light {
        Standard,
        Hlg,
        Pq,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Coding")]
    pub(crate) struct Colours {
        luma_weights: [f32; 2],
        is_full_range: bool,
        #[serde(with = "Light")]
        transfer: Transfer,
    }

    pub(crate) mod maybe_time {
        use super::{Deserialize, Serialize, Time};

        pub(crate) fn serialize<S: serde::Serializer>(time: &Option<Time>, serializer: S) -> Result<S::Ok, S::Error> {
            time.map(|time| time.0).serialize(serializer)
        }

        pub(crate) fn deserialize<'a, D: serde::Deserializer<'a>>(deserializer: D) -> Result<Option<Time>, D::Error> {
            Ok(Option::deserialize(deserializer)?.map(Time))
        }
    }
}
