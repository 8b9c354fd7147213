//! The real unit's process, as systemd and `/proc` see it.

use std::collections::BTreeSet;

use crate::eventually;
use crate::guest::Guest;

pub(crate) struct Player {
    pub(crate) process: String,
}

/// What a leak would raise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holdings {
    pub(crate) descriptors: u32,
    pub(crate) threads: u32,
    /// Of the whole card.
    pub(crate) framebuffers: u32,
    pub(crate) resident_kib: u32,
}

impl Player {
    /// Plays one of the test shows, with more `settings`.
    pub(crate) fn start(guest: &mut Guest, show: &str, settings: &str) -> Self {
        guest.run(&format!("echo 'content: /srv/shows/{show}\n{settings}' >/etc/placard/settings.yaml"));
        Self::restart(guest)
    }

    /// Returns once systemd has been told that it is ready.
    pub(crate) fn restart(guest: &mut Guest) -> Self {
        guest.run("systemctl restart placard");
        Self { process: unit_property(guest, "MainPID") }
    }

    #[track_caller]
    pub(crate) fn assert_never_restarted(&self, guest: &mut Guest) {
        let state = guest.run("systemctl show placard -p MainPID -p NRestarts -p SubState | sort");
        assert_eq!(state, format!("MainPID={}\nNRestarts=0\nSubState=running", self.process));
    }

    /// Waits for two feedings of the watchdog, so that one was earned wholly after the call.
    #[track_caller]
    pub(crate) fn assert_healthy(&self, guest: &mut Guest) {
        let mut feedings = BTreeSet::new();
        eventually(|| {
            feedings.insert(unit_property(guest, "WatchdogTimestampMonotonic"));
            if feedings.len() >= 3 { Ok(()) } else { Err(format!("fed only at {feedings:?}")) }
        });
        self.assert_never_restarted(guest);
    }

    pub(crate) fn threads(&self, guest: &mut Guest) -> BTreeSet<String> {
        guest.run(&format!("ls /proc/{}/task", self.process)).split_whitespace().map(String::from).collect()
    }

    /// The busiest thread of that name: there is one for each screen, and Mesa's helpers inherit it.
    pub(crate) fn render_thread(&self, guest: &mut Guest) -> String {
        guest.run(&format!(
            "grep -shF '(render)' /proc/{}/task/*/stat | sort -nk14 | tail -1 | cut -d' ' -f1",
            self.process
        ))
    }

    pub(crate) fn holdings(&self, guest: &mut Guest) -> Holdings {
        let counts = guest.run(&format!(
            "cd /proc/{}
             ls fd | wc -l
             ls task | wc -l
             grep -c ^framebuffer /sys/kernel/debug/dri/0/framebuffer
             awk '/^VmRSS/ {{ print $2 }}' status",
            self.process
        ));
        let counts: Vec<_> = counts.lines().map(|count| count.parse().unwrap()).collect();
        let [descriptors, threads, framebuffers, resident_kib] = counts.try_into().unwrap();
        Holdings { descriptors, threads, framebuffers, resident_kib }
    }

    pub(crate) fn log(&self, guest: &mut Guest) -> String {
        guest.run(&format!("journalctl --sync; journalctl -o cat _PID={}", self.process))
    }

    #[track_caller]
    pub(crate) fn wait_for_log(&self, guest: &mut Guest, words: &str) {
        eventually(|| {
            let log = self.log(guest);
            log.contains(words).then_some(()).ok_or(format!("`{words}` is not in the log:\n{log}"))
        });
    }
}

pub(crate) fn unit_property(guest: &mut Guest, name: &str) -> String {
    guest.run(&format!("systemctl show placard --value -p {name}"))
}
