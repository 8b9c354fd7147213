//! The life of a picture helper: it takes on its limits, and answers until its parent is gone.

#![expect(unsafe_code, reason = "the allocator and timers of the whole process")]

use std::io::{self, BufReader};
use std::os::unix::net::UnixStream;
use std::panic::{UnwindSafe, catch_unwind};
use std::ptr;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::wire::{self, DecodeLimits, Job};
use crate::media::PictureError;
use crate::media::picture::decode;
use crate::media::process::bytes_in;

/// Does one job after another.
pub(in crate::media) fn answer(socket: &UnixStream) -> io::Result<()> {
    let mut jobs = BufReader::new(socket);
    let DecodeLimits { memory, time } = wire::receive(&mut jobs)?;
    limit_memory(memory)?;
    wire::send(socket, &())?;
    loop {
        let job = wire::receive(&mut jobs)?;
        die_after(time);
        match job {
            Job::Load(request) => wire::send_picture(socket, guarded(|| decode::picture(&request, memory))),
            Job::Measure(file) => wire::send(socket, &guarded(|| decode::size(&file))),
            Job::CountPages(pdf) => wire::send(socket, &guarded(|| decode::count_pages(&pdf.path))),
            Job::FindHeic => wire::send(socket, &guarded(decode::find_heic)),
        }?;
    }
}

fn guarded<T>(job: impl FnOnce() -> Result<T, PictureError> + UnwindSafe) -> Result<T, PictureError> {
    catch_unwind(job).unwrap_or_else(|_| Err(PictureError::crashed()))
}

fn limit_memory(bytes: usize) -> io::Result<()> {
    // With a fixed threshold, large buffers go back to the kernel as they are freed.
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes plain numbers.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
    // Unlike the limit on addresses, that on data leaves out libraries, fonts and the mapped file.
    let wanted = bytes.saturating_add(bytes_in("/proc/self/status", "VmData:").unwrap_or(0)) as u64;
    let most = Some(getrlimit(Resource::Data).current.map_or(wanted, |inherited| inherited.min(wanted)));
    Ok(setrlimit(Resource::Data, Rlimit { current: most, maximum: most })?)
}

/// The timer counts the processor's time, so it stands still between jobs.
fn die_after(time: Duration) {
    let value = libc::timeval { tv_sec: time.as_secs() as _, tv_usec: time.subsec_micros() as _ };
    let timer = libc::itimerval { it_value: value, it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 } };
    // SAFETY: `timer` is valid, and the old value is not asked for.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &raw const timer, ptr::null_mut()) };
}
