//! Hears from the kernel when a screen or a card comes, goes or changes.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::Errno;
use rustix::net::netlink::{self, SocketAddrNetlink};
use rustix::net::{AddressFamily, SocketFlags, SocketType, bind, socket_with};

/// The kernel's own messages. udev repeats them on another group, but need not be running.
const KERNEL_GROUP: u32 = 1;

/// Becomes readable when any device changes.
#[derive(Debug)]
pub struct Hotplug(OwnedFd);

impl Hotplug {
    /// Starts to listen.
    pub fn open() -> io::Result<Self> {
        let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
        let socket = socket_with(AddressFamily::NETLINK, SocketType::DGRAM, flags, Some(netlink::KOBJECT_UEVENT))?;
        bind(&socket, &SocketAddrNetlink::new(0, KERNEL_GROUP))?;
        Ok(Self(socket))
    }

    /// Reads all that has arrived. Returns whether any of it may be about a display.
    pub fn drain(&self) -> bool {
        let (mut message, mut concerns_display) = ([0; 4096], false);
        loop {
            concerns_display |= match rustix::io::read(&self.0, &mut message) {
                Ok(length) => message[..length].split(|&byte| byte == 0).any(|field| field == b"SUBSYSTEM=drm"),
                // Messages were lost.
                Err(Errno::NOBUFS) => true,
                Err(_) => return concerns_display,
            };
        }
    }
}

impl AsFd for Hotplug {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
