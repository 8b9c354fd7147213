//! A library to preload. When it finds `/dev/shm/lose-context`, it fails every swap until a new context is made.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

type Pointer = *const c_void;
type Lookup = unsafe extern "C" fn(Pointer, *const c_char) -> Pointer;

const EGL_CONTEXT_LOST: i32 = 0x300e;
const RTLD_NEXT: Pointer = -1isize as Pointer;

static LOST: AtomicBool = AtomicBool::new(false);
static ERROR_UNREAD: AtomicBool = AtomicBool::new(false);
static SWAP: OnceLock<extern "C" fn(Pointer, Pointer) -> u32> = OnceLock::new();
static ERROR: OnceLock<extern "C" fn() -> i32> = OnceLock::new();
static CREATE: OnceLock<extern "C" fn(Pointer, Pointer, Pointer, Pointer) -> Pointer> = OnceLock::new();

unsafe extern "C" {
    fn dlvsym(library: Pointer, name: *const c_char, version: *const c_char) -> Lookup;
}

/// placard loads EGL at run time, so its functions can be replaced only here.
#[unsafe(no_mangle)]
unsafe extern "C" fn dlsym(library: Pointer, name: *const c_char) -> Pointer {
    unsafe {
        let real = dlvsym(RTLD_NEXT, c"dlsym".as_ptr(), c"GLIBC_2.34".as_ptr())(library, name);
        let (_, replacement) = match CStr::from_ptr(name).to_bytes() {
            b"eglSwapBuffers" => (SWAP.set(transmute(real)).is_ok(), swap as Pointer),
            b"eglGetError" => (ERROR.set(transmute(real)).is_ok(), error as Pointer),
            b"eglCreateContext" => (CREATE.set(transmute(real)).is_ok(), create as Pointer),
            _ => return real,
        };
        replacement
    }
}

extern "C" fn swap(display: Pointer, surface: Pointer) -> u32 {
    if std::fs::remove_file("/dev/shm/lose-context").is_ok() || LOST.load(SeqCst) {
        LOST.store(true, SeqCst);
        ERROR_UNREAD.store(true, SeqCst);
        return 0;
    }
    SWAP.wait()(display, surface)
}

extern "C" fn error() -> i32 {
    if ERROR_UNREAD.swap(false, SeqCst) { EGL_CONTEXT_LOST } else { ERROR.wait()() }
}

extern "C" fn create(display: Pointer, config: Pointer, shared: Pointer, attributes: Pointer) -> Pointer {
    LOST.store(false, SeqCst);
    CREATE.wait()(display, config, shared, attributes)
}
