//! Memory that the helper writes and the player reads.

#![expect(unsafe_code, reason = "mapping memory that another process has too")]

use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use memmap2::{Mmap, MmapMut};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, fcntl_get_seals, fstat, ftruncate, memfd_create};

use super::error::MAX_SIDE;
use crate::sync::lock;

/// The largest frame, with room for its padding.
const MOST_BYTES: usize = 4 * (MAX_SIDE * MAX_SIDE) as usize;

/// Blocks that are gone, and that the player has yet to hear of.
static GONE: Mutex<Vec<u64>> = Mutex::new(Vec::new());

/// The helper's side of a file in memory, whose size is sealed.
pub(super) struct Block {
    /// No other in this process has it.
    pub(super) id: u64,
    pub(super) file: OwnedFd,
    is_shared: AtomicBool,
}

impl Block {
    pub(super) fn new(bytes: usize) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        if bytes > MOST_BYTES {
            return Err(ErrorKind::OutOfMemory.into());
        }
        let file = memfd_create(c"placard-frame", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        ftruncate(&file, bytes as u64)?;
        fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        Ok(Self { id: COUNT.fetch_add(1, Ordering::Relaxed), file, is_shared: AtomicBool::new(false) })
    }

    pub(super) fn map(&self) -> io::Result<MmapMut> {
        // SAFETY: it cannot shrink, and the player only reads it.
        unsafe { MmapMut::map_mut(&self.file) }
    }

    /// Its file, the first time only.
    pub(super) fn share(&self) -> Option<&OwnedFd> {
        (!self.is_shared.swap(true, Ordering::Relaxed)).then_some(&self.file)
    }

    /// Those that were shared, and have been dropped since the last call.
    pub(super) fn take_gone() -> Vec<u64> {
        std::mem::take(&mut lock(&GONE))
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if *self.is_shared.get_mut() {
            lock(&GONE).push(self.id);
        }
    }
}

/// The player's side. It refuses a file that could shrink, since reading that would be fatal.
pub(super) fn map_sealed(file: &OwnedFd) -> Option<Mmap> {
    let is_safe = fcntl_get_seals(file).ok()?.contains(SealFlags::SHRINK) && fstat(file).ok()?.st_size <= MOST_BYTES as _;
    // SAFETY: it cannot shrink. A faulty helper could write while it is read, but the bytes are only ever pixels.
    is_safe.then(|| unsafe { Mmap::map(file) }.ok())?.filter(|mapping| mapping.len() <= MOST_BYTES)
}
