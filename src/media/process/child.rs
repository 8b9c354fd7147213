//! What every helper does first: it lets go of all that it inherited, and ties its life to its parent's.

#![expect(unsafe_code, reason = "descriptors and signals of the whole process")]

use std::ffi::c_int;
use std::fs::{self, File};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicI32, Ordering};
use std::{io, ptr};

use rustix::process::{Pid, Resource, Rlimit, Signal, getppid, set_parent_process_death_signal, setrlimit};

use super::Role;

/// The socket to the parent is its standard input.
pub(super) fn serve(role: &Role) -> ! {
    _ = catch_unwind(|| {
        leave_parent(role)?;
        die_with_parent()?;
        // SAFETY: nothing else in this process uses its standard input.
        let socket = unsafe { UnixStream::from_raw_fd(libc::STDIN_FILENO) };
        // It must not be closed before the process has ended, or the parent would mistake the cause.
        (role.answer)(Box::leak(Box::new(socket)))
    });
    exit()
}

/// Above all it must not keep the display open, which would lock out the next player.
fn leave_parent(role: &Role) -> io::Result<()> {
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
    // In a group of its own, it does not die of the Ctrl-C that is meant for the player, and blame a file.
    _ = rustix::process::setpgid(None, None);
    _ = rustix::thread::set_name(role.name);
    _ = rustix::process::setpriority_process(None, role.niceness);
    // Should the machine run out of memory, the kernel is to end this process and not the player.
    _ = fs::write("/proc/self/oom_score_adj", "1000");
    // Running into a limit is routine, and is not to fill a memory card with dumps.
    Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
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

/// Without the handlers that a forked parent has registered for its own end.
fn exit() -> ! {
    // SAFETY: it does not return.
    unsafe { libc::_exit(0) }
}
