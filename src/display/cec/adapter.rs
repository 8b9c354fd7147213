//! The kernel's interface to one `/dev/cec*`, as `linux/cec.h` lays it out.

#![allow(unsafe_code, reason = "the interface is made of ioctls")]

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};
use rustix::ioctl::{Opcode, Updater, ioctl, opcode};

const GROUP: u8 = b'a';
const CAN_CLAIM_AND_SEND: u32 = 1 << 1 | 1 << 2;
const CAN_NAME_CONNECTOR: u32 = 1 << 8;
const CONNECTOR_OF_DRM: u32 = 1;
const MODE_INITIATOR_AND_FOLLOWER: u32 = 0x11;
const NO_PHYSICAL_ADDRESS: u16 = 0xffff;
const NO_VENDOR: u32 = 0xffff_ffff;
const VERSION_1_4: u8 = 5;
/// The kernel has three codes for a playback device.
const PLAYBACK_ADDRESS: u8 = 3;
const PLAYBACK_DEVICE: u8 = 4;
const PLAYBACK_BIT: u8 = 0x10;
const STATUS_OK: u8 = 1;
const STATUS_REFUSED: u8 = 1 << 2;
const LONGEST_NAME: usize = 14;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Capabilities {
    names: [[u8; 32]; 2],
    logical_addresses: u32,
    flags: u32,
    version: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Claim {
    addresses: [u8; 4],
    mask: u16,
    version: u8,
    count: u8,
    vendor: u32,
    flags: u32,
    name: [u8; LONGEST_NAME + 1],
    device_types: [u8; 4],
    address_types: [u8; 4],
    type_bits: [u8; 4],
    features: [[u8; 12]; 4],
    padding: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Transfer {
    times: [u64; 2],
    length: u32,
    timeout_ms: u32,
    sequence: u32,
    flags: u32,
    bytes: [u8; 16],
    awaited: u8,
    received: u8,
    sent: u8,
    counts_and_padding: [u8; 5],
}

/// Its type, then for DRM the card's number and the connector's id.
type ConnectorInfo = [u32; 17];
type Event = [u64; 10];

const GET_CAPABILITIES: Opcode = opcode::read_write::<Capabilities>(GROUP, 0);
const GET_PHYSICAL_ADDRESS: Opcode = opcode::read::<u16>(GROUP, 1);
const GET_CLAIM: Opcode = opcode::read::<Claim>(GROUP, 3);
const SET_CLAIM: Opcode = opcode::read_write::<Claim>(GROUP, 4);
const TRANSMIT: Opcode = opcode::read_write::<Transfer>(GROUP, 5);
const RECEIVE: Opcode = opcode::read_write::<Transfer>(GROUP, 6);
const TAKE_EVENT: Opcode = opcode::read_write::<Event>(GROUP, 7);
const SET_MODE: Opcode = opcode::write::<u32>(GROUP, 9);
const GET_CONNECTOR: Opcode = opcode::read::<ConnectorInfo>(GROUP, 10);

/// The socket that an adapter serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Socket {
    /// This connector of this card.
    Output { card: u32, connector: u32 },
    /// None yet, since the display's driver has not loaded.
    Unbound,
    /// Its driver never says.
    Unknown,
}

/// An open adapter.
pub(super) struct Adapter {
    file: File,
    pub(super) path: PathBuf,
    capabilities: u32,
}

impl AsFd for Adapter {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}

impl Adapter {
    /// Changes nothing on the bus.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().read(true).write(true).open(path)?;
        let adapter = Self { file, path: path.to_owned(), capabilities: 0 };
        match adapter.call::<GET_CAPABILITIES, _>(Capabilities::zeroed()) {
            Ok(Capabilities { flags, .. }) if flags & CAN_CLAIM_AND_SEND == CAN_CLAIM_AND_SEND => {
                Ok(Self { capabilities: flags, ..adapter })
            }
            _ => Err(io::Error::other("it is not a CEC adapter that can send")),
        }
    }

    pub(super) fn socket(&self) -> io::Result<Socket> {
        if self.capabilities & CAN_NAME_CONNECTOR == 0 {
            return Ok(Socket::Unknown);
        }
        Ok(match self.call::<GET_CONNECTOR, _>(ConnectorInfo::zeroed())? {
            [CONNECTOR_OF_DRM, card, connector, ..] => Socket::Output { card, connector },
            _ => Socket::Unbound,
        })
    }

    /// There is none while the TV holds its hotplug line low.
    pub(super) fn physical_address(&self) -> io::Result<Option<u16>> {
        Ok(Some(self.call::<GET_PHYSICAL_ADDRESS, u16>(0)?).filter(|&address| address != NO_PHYSICAL_ADDRESS))
    }

    pub(super) fn logical_address(&self) -> io::Result<Option<u8>> {
        let claim = self.call::<GET_CLAIM, _>(Claim::zeroed())?;
        Ok((claim.mask != 0).then_some(claim.addresses[0] & 0xf))
    }

    /// Whether it is set up as a playback device, if it is set up at all.
    pub(super) fn is_playback(&self) -> io::Result<Option<bool>> {
        let claim = self.call::<GET_CLAIM, _>(Claim::zeroed())?;
        Ok((claim.count > 0).then_some(claim.address_types[0] == PLAYBACK_ADDRESS))
    }

    /// Makes it a playback device, unless it is one. The kernel then claims an address whenever a TV is there, and
    /// itself answers questions about its name, version and address.
    pub(super) fn claim(&self, name: &str) -> io::Result<()> {
        let mut wanted = Claim { version: VERSION_1_4, count: 1, vendor: NO_VENDOR, ..Claim::zeroed() };
        wanted.address_types[0] = PLAYBACK_ADDRESS;
        wanted.device_types[0] = PLAYBACK_DEVICE;
        wanted.type_bits[0] = PLAYBACK_BIT;
        // The bus knows only ASCII.
        let letters = name.chars().map(|letter| if matches!(letter, ' '..='~') { letter as u8 } else { b'?' });
        wanted.name[..LONGEST_NAME].iter_mut().zip(letters).for_each(|(byte, letter)| *byte = letter);

        let present = self.call::<GET_CLAIM, _>(Claim::zeroed())?;
        let has_failed = present.mask == 0 && self.physical_address()?.is_some();
        if self.is_playback()? != Some(true) || present.name != wanted.name || has_failed {
            self.call::<SET_CLAIM, _>(Claim::zeroed())?;
            self.call::<SET_CLAIM, _>(wanted)?;
        }
        self.call::<SET_MODE, _>(MODE_INITIATOR_AND_FOLLOWER).map(drop)
    }

    /// Fails unless the addressee acknowledges it.
    pub(super) fn send(&self, message: &[u8]) -> io::Result<()> {
        self.ask(message, 0).map(drop)
    }

    /// Sends a message, and waits a second for the reply with the opcode `awaited`.
    pub(super) fn ask(&self, message: &[u8], awaited: u8) -> io::Result<Option<Vec<u8>>> {
        let mut transfer = Transfer { length: message.len() as u32, awaited, ..Transfer::zeroed() };
        transfer.bytes[..message.len()].copy_from_slice(message);
        let transfer = self.call::<TRANSMIT, _>(transfer)?;
        if transfer.sent & STATUS_OK == 0 {
            return Err(io::Error::other("the TV does not answer"));
        }
        Ok((transfer.received & (STATUS_OK | STATUS_REFUSED) == STATUS_OK).then(|| transfer.message()))
    }

    /// Call it when the adapter is readable.
    pub(super) fn receive(&self) -> io::Result<Vec<u8>> {
        Ok(self.call::<RECEIVE, _>(Transfer::zeroed())?.message())
    }

    /// Call it when the adapter has urgent data, which means that an address may have changed.
    pub(super) fn take_event(&self) -> io::Result<()> {
        self.call::<TAKE_EVENT, _>(Event::zeroed()).map(drop)
    }

    fn call<const OPCODE: Opcode, T: Pod>(&self, mut value: T) -> io::Result<T> {
        const { assert!((OPCODE >> 16 & 0xfff) as usize == size_of::<T>()) };
        // SAFETY: the kernel touches as many bytes as the opcode says, which is the size of `T`. Any bytes are a `T`.
        rustix::io::retry_on_intr(|| unsafe { ioctl(&self.file, Updater::<OPCODE, T>::new(&mut value)) })?;
        Ok(value)
    }
}

impl Transfer {
    fn message(&self) -> Vec<u8> {
        self.bytes.into_iter().take(self.length as usize).collect()
    }
}
