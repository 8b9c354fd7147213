//! Memory that the helper writes and the player reads.

#![expect(unsafe_code, reason = "mapping memory that another process has too")]

use std::io::{self, ErrorKind};
use std::mem::{self, ManuallyDrop};
use std::os::fd::OwnedFd;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use memmap2::{Mmap, MmapRaw};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, fcntl_get_seals, fstat, ftruncate, memfd_create};

use super::error::MAX_SIDE;
use crate::sync::lock;

/// The largest frame, with room for its padding.
const MOST_BYTES: usize = 4 * (MAX_SIDE * MAX_SIDE) as usize;
const MOST_SPARES: usize = 8;

static STOCK: Mutex<Stock> = Mutex::new(Stock { next_id: 0, first_id: 0, spares: Vec::new(), gone: Vec::new() });

struct Stock {
    next_id: u64,
    /// Blocks before this one were made for an earlier reel.
    first_id: u64,
    /// A new block costs a page fault for every page, in both processes.
    spares: Vec<Block>,
    gone: Vec<u64>,
}

/// A file in memory, whose size is sealed.
struct Block {
    id: u64,
    file: OwnedFd,
    mapping: MmapRaw,
    is_shared: AtomicBool,
}

/// The helper's use of a block, which may be used again when this is dropped.
pub(super) struct Lease(ManuallyDrop<Block>);

impl Lease {
    pub(super) fn new(bytes: usize) -> io::Result<Self> {
        let mut stock = lock(&STOCK);
        if let Some(index) = stock.spares.iter().rposition(|spare| spare.mapping.len() == bytes) {
            return Ok(Self(ManuallyDrop::new(stock.spares.remove(index))));
        }
        if bytes > MOST_BYTES {
            return Err(ErrorKind::OutOfMemory.into());
        }
        let file = memfd_create(c"placard-frame", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        ftruncate(&file, bytes as u64)?;
        fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        let (id, mapping) = (stock.next_id, MmapRaw::map_raw(&file)?);
        stock.next_id += 1;
        Ok(Self(ManuallyDrop::new(Block { id, file, mapping, is_shared: AtomicBool::new(false) })))
    }

    /// No other block in this process has it.
    pub(super) fn id(&self) -> u64 {
        self.0.id
    }

    pub(super) fn start(&self) -> *mut u8 {
        self.0.mapping.as_mut_ptr()
    }

    /// The block's file, the first time only.
    pub(super) fn share(&self) -> Option<&OwnedFd> {
        (!self.0.is_shared.swap(true, Ordering::Relaxed)).then_some(&self.0.file)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // SAFETY: it is not used after this.
        let block = unsafe { ManuallyDrop::take(&mut self.0) };
        let mut stock = lock(&STOCK);
        if block.id >= stock.first_id {
            stock.spares.push(block);
        }
        if stock.spares.len() > MOST_SPARES {
            let oldest = stock.spares.remove(0);
            stock.gone.push(oldest.id);
        }
    }
}

/// The blocks that have been freed since the last call.
pub(super) fn take_gone() -> Vec<u64> {
    mem::take(&mut lock(&STOCK).gone)
}

/// Has no block so far be used again. The player may go on showing a frame after its reel has ended.
pub(super) fn retire_all() {
    let mut stock = lock(&STOCK);
    *stock = Stock { next_id: stock.next_id, first_id: stock.next_id, spares: Vec::new(), gone: Vec::new() };
}

/// The player's side. It refuses a file that could shrink, since reading that would be fatal.
pub(super) fn map_sealed(file: &OwnedFd) -> Option<Mmap> {
    let is_safe =
        fcntl_get_seals(file).ok()?.contains(SealFlags::SHRINK) && fstat(file).ok()?.st_size <= MOST_BYTES as _;
    // SAFETY: it cannot shrink. A faulty helper could write while it is read, but the bytes are only ever pixels.
    is_safe.then(|| unsafe { Mmap::map(file) }.ok())?.filter(|mapping| mapping.len() <= MOST_BYTES)
}
