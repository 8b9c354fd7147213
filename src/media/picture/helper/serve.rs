//! The life of a helper: it lets go of all that it inherited, takes on its limits, and answers until its parent is gone.

#![expect(unsafe_code, reason = "descriptors, signals and timers of the whole process")]

use std::ffi::{CStr, c_int};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::panic::{UnwindSafe, catch_unwind};
use std::ptr;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, Signal, getppid, getrlimit, set_parent_process_death_signal, setrlimit};

use super::wire::{self, DecodeLimits, Job};
use crate::media::PictureError;
use crate::media::picture::decode;

/// What `ps` and `top` call it.
pub(super) const NAME: &CStr = c"placard-decode";
const NICENESS: i32 = 10;

/// The socket to the parent is its standard input.
pub(super) fn serve() -> ! {
    _ = catch_unwind(answer);
    exit()
}

/// A size that one of the kernel's tables gives after `label`, in kibibytes.
pub(in crate::media::picture) fn bytes_in(table: &str, label: &str) -> Option<usize> {
    let text = fs::read_to_string(table).ok()?;
    let kibibytes = text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next())?;
    Some(kibibytes.parse::<usize>().ok()?.saturating_mul(1024))
}

fn answer() -> io::Result<()> {
    leave_parent()?;
    die_with_parent()?;
    // SAFETY: nothing else in this process uses its standard input.
    let socket = unsafe { UnixStream::from_raw_fd(libc::STDIN_FILENO) };
    // It must not be closed before the process has ended, or the parent would mistake the cause.
    let socket = &*Box::leak(Box::new(socket));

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

/// Above all it must not keep the display open, which would lock out the next player.
fn leave_parent() -> io::Result<()> {
    let nowhere = File::options().write(true).open("/dev/null")?;
    let inherited: Vec<i32> =
        fs::read_dir("/proc/self/fd")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect();
    for descriptor in inherited.into_iter().filter(|&descriptor| descriptor != libc::STDIN_FILENO) {
        // SAFETY: this closes the file but keeps its number taken, so whatever owns that can come to no harm.
        unsafe { libc::dup2(nowhere.as_raw_fd(), descriptor) };
    }
    let mut no_signals = MaybeUninit::uninit();
    // SAFETY: the set is filled before it is used, and the rest take plain numbers.
    unsafe {
        libc::signal(libc::SIGPROF, libc::SIG_DFL);
        // The player blocks the signals that ask it to stop.
        libc::sigemptyset(no_signals.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, no_signals.as_ptr(), ptr::null_mut());
    }
    // In a group of its own, it does not die of the Ctrl-C that is meant for the player, and blame a picture.
    _ = rustix::process::setpgid(None, None);
    _ = rustix::thread::set_name(NAME);
    _ = rustix::process::setpriority_process(None, NICENESS);
    Ok(())
}

/// The kernel's signal comes whenever the thread that has this process for a child ends, which need not be the last.
fn die_with_parent() -> io::Result<()> {
    static PARENT: AtomicI32 = AtomicI32::new(0);
    extern "C" fn exit_if_orphaned(_signal: c_int) {
        if Pid::as_raw(getppid()) != PARENT.load(Ordering::Relaxed) {
            exit();
        }
    }
    // Should the parent be gone already, so is the other end of the socket.
    PARENT.store(Pid::as_raw(getppid()), Ordering::Relaxed);
    // SAFETY: the handler makes only calls that are allowed in one.
    unsafe { libc::signal(libc::SIGUSR1, exit_if_orphaned as extern "C" fn(c_int) as libc::sighandler_t) };
    Ok(set_parent_process_death_signal(Some(Signal::USR1))?)
}

fn limit_memory(bytes: usize) -> io::Result<()> {
    // With a fixed threshold, large buffers go back to the kernel as they are freed.
    #[cfg(target_env = "gnu")]
    // SAFETY: it takes plain numbers.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
    // Should the machine run out all the same, the kernel is to end this process and not the player.
    _ = fs::write("/proc/self/oom_score_adj", "1000");
    // Unlike the limit on addresses, that on data leaves out libraries, fonts and the mapped file.
    let wanted = bytes.saturating_add(bytes_in("/proc/self/status", "VmData:").unwrap_or(0)) as u64;
    let most = Some(getrlimit(Resource::Data).current.map_or(wanted, |inherited| inherited.min(wanted)));
    setrlimit(Resource::Data, Rlimit { current: most, maximum: most })?;
    // Running into a limit is routine, and is not to fill a memory card with dumps.
    Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
}

/// The timer counts the processor's time, so it stands still between jobs.
fn die_after(time: Duration) {
    let value = libc::timeval { tv_sec: time.as_secs() as _, tv_usec: time.subsec_micros() as _ };
    let timer = libc::itimerval { it_value: value, it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 } };
    // SAFETY: `timer` is valid, and the old value is not asked for.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &raw const timer, ptr::null_mut()) };
}

/// Without the handlers that a forked parent has registered for its own end.
fn exit() -> ! {
    // SAFETY: it does not return.
    unsafe { libc::_exit(0) }
}
