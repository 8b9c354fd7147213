//! Several checks on one guest, since a boot takes longer than most of them.

use std::any::type_name;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::guest::Guest;
use crate::machine::Machine;

#[must_use = "only `finish` fails the test"]
pub(crate) struct Checks {
    guest: Guest,
    failed: Vec<&'static str>,
}

impl Checks {
    pub(crate) fn on(machine: impl Into<Machine>) -> Self {
        Self { guest: Guest::boot(machine), failed: Vec::new() }
    }

    /// Runs `check` and stops the player. A failure does not keep the later checks from running.
    pub(crate) fn run<F: FnOnce(&mut Guest)>(mut self, check: F) -> Self {
        let (name, start) = (type_name::<F>().rsplit("::").next().unwrap(), Instant::now());
        if catch_unwind(AssertUnwindSafe(|| check(&mut self.guest))).is_err() {
            self.guest.keep_evidence(name);
            self.failed.push(name);
        }
        self.guest.run("systemctl stop placard 'placard-*'");
        println!("{name} took {} s", start.elapsed().as_secs());
        self
    }

    pub(crate) fn finish(self) {
        assert!(self.failed.is_empty(), "failed: {:?}", self.failed);
    }
}
