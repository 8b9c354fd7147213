//! Has glibc give freed memory back to the system.
//!
//! Left alone it keeps tens of MiB for each of up to eight arenas a core, and each screen's new threads fill other ones.

#![allow(unsafe_code, reason = "the allocator has only a C interface")]

/// Blocks this large are mapped by themselves, and more than this at the end of an arena is given back.
#[cfg(target_env = "gnu")]
const LARGE: i32 = 512 << 10;

/// Keeps glibc from raising its thresholds to the size of the largest picture.
pub(super) fn keep_lean() {
    #[cfg(target_env = "gnu")]
    for threshold in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        // SAFETY: it takes no pointer, and locks the main arena.
        unsafe { libc::mallopt(threshold, LARGE) };
    }
}

/// Gives back the free pages in the midst of all arenas, when it is dropped.
pub(super) struct Trim;

impl Drop for Trim {
    fn drop(&mut self) {
        // SAFETY: it takes no pointer, and locks each arena in turn.
        #[cfg(target_env = "gnu")]
        unsafe {
            libc::malloc_trim(0)
        };
    }
}
