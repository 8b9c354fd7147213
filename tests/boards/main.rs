//! Runs placard where a board would: on a virtual machine's screen, and on the boards' own GPU drivers.
//!
//! These tests need what `scripts/test-boards` builds, so plain `cargo test` leaves them out.

mod checks;
mod console;
mod displays;
mod drivers;
mod editing;
mod guest;
mod heads;
mod kernel;
mod machine;
mod package;
mod picture;
mod player;
mod screen;
mod service;
mod touch;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const PLACARD: &str = env!("CARGO_BIN_EXE_placard");
/// Only a hang takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path that `scripts/test-boards` passes in `variable`.
fn prepared(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set; run scripts/test-boards")).into()
}

/// Tries until `attempt` succeeds, and fails the test with its last complaint if it never does.
#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(complaint) => assert!(start.elapsed() < PATIENCE, "{complaint}"),
        }
        std::thread::sleep(Duration::from_millis(200));
    }
}
