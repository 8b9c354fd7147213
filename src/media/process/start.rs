//! Makes a helper out of whatever program placard is part of, with nothing asked of that program's `main`.

#![expect(unsafe_code, reason = "running before main, and forking")]

use std::ffi::c_void;
use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::Pid;

use super::child::serve;
use super::{PICTURES, Role, VIDEO};

/// In the environment of a program that is to be a helper instead. It holds the name of the role.
const MARK: &str = "PLACARD_IS_DECODER";

// SAFETY: the loader calls each function in this section once, before main, and this one needs nothing from main.
#[unsafe(link_section = ".init_array")]
#[used]
static BEFORE_MAIN: extern "C" fn() = serve_if_marked;

extern "C" fn serve_if_marked() {
    // SAFETY: it only reads what the kernel passed to the program.
    let is_set_uid = unsafe { libc::getauxval(libc::AT_SECURE) } != 0;
    if let Some(name) = std::env::var_os(MARK).filter(|_| !is_set_uid) {
        serve(if name.as_encoded_bytes() == VIDEO.name.to_bytes() { &VIDEO } else { &PICTURES });
    }
}

/// Runs this program again. The link in /proc leads to the very file that is running, also after an upgrade replaced it.
pub(super) fn execute(role: &Role, socket: UnixStream) -> io::Result<Pid> {
    if !is_in_program() {
        return Err(ErrorKind::Unsupported.into());
    }
    let mut command = Command::new("/proc/self/exe");
    let name = role.name.to_string_lossy();
    command.arg0(&*name).env(MARK, &*name);
    command.stdin(OwnedFd::from(socket)).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(Pid::from_child(&command.spawn()?))
}

/// For a program that cannot be run again: one under an emulator, or that loaded placard as a shared library.
///
/// The copy holds on to its parent's memory as it was, which is why this is the second choice.
pub(super) fn fork(role: &Role, socket: UnixStream) -> io::Result<Pid> {
    // SAFETY: the child never returns, so it uses nothing of the parent's but the allocator and the loader, which
    // the C library keeps usable. Should it still meet a lock that another thread held, it is killed as too slow.
    match unsafe { libc::fork() } {
        0 => {
            // SAFETY: the child has no other use for its standard input.
            unsafe { libc::dup2(socket.as_raw_fd(), libc::STDIN_FILENO) };
            serve(role)
        }
        child => Pid::from_raw(child.max(0)).ok_or_else(io::Error::last_os_error),
    }
}

/// Whether [`BEFORE_MAIN`] lies in the program's own file. If not, running that again would run its `main`.
fn is_in_program() -> bool {
    let file_of = |address: *const c_void| {
        let mut info = MaybeUninit::uninit();
        // SAFETY: any address may be asked about, and `info` has been filled if the answer is not zero.
        unsafe { (libc::dladdr(address, info.as_mut_ptr()) != 0).then(|| info.assume_init().dli_fbase) }
    };
    // SAFETY: it only reads what the kernel passed to the program.
    let entry = unsafe { libc::getauxval(libc::AT_ENTRY) };
    file_of(entry as _).is_some_and(|program| Some(program) == file_of((&raw const BEFORE_MAIN).cast()))
}
