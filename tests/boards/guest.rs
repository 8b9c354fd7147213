//! A running Debian machine in QEMU: its shell and its screens.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

use crate::heads::{Heads, UNPLUGGED, connector};
use crate::machine::{Gpu, Machine};
use crate::picture::{SQUARE, differing_pixels};
use crate::screen::{Running, Screen, WIDTH};
use crate::{PATIENCE, PLACARD, eventually, in_checkout};

const INSTALL_PLACARD: &str = "
    install /host/placard /usr/bin/
    install -m644 /host/placard.service /etc/systemd/system/
    install -Dm644 /host/settings.yaml /etc/placard/settings.yaml
    systemd-sysusers /host/placard.conf
    systemctl daemon-reload";

pub(crate) struct Guest {
    agent: BufReader<UnixStream>,
    _qemu: Running,
    monitors: Monitors,
    /// Holds the logs and pictures, which outlive the test.
    evidence: PathBuf,
    _scratch: TempDir,
}

enum Monitors {
    Virgl(Screen),
    Plain(Heads),
}

impl Guest {
    /// The test shows are in `/srv/shows`. Nothing that the guest writes is kept.
    pub(crate) fn boot(machine: impl Into<Machine>) -> Self {
        let machine = machine.into();
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let evidence = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        let _ = fs::remove_dir_all(&evidence);
        fs::create_dir_all(&evidence).unwrap();
        println!("logs and pictures are in {}", evidence.display());

        let scratch = TempDir::new().unwrap();
        share_files(&machine, &scratch.path().join("host"));
        let listener = UnixListener::bind(scratch.path().join("agent")).unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut command = machine.qemu(&evidence);
        command.current_dir(&scratch);
        let (mut qemu, monitors) = match &machine.gpu {
            Gpu::Virgl => {
                let screen = Screen::start(scratch.path());
                (Running(command.env("DISPLAY", &screen.name).spawn().unwrap()), Monitors::Virgl(screen))
            }
            Gpu::Plain(screens) => {
                (Running(command.spawn().unwrap()), Monitors::Plain(Heads::start(scratch.path(), screens)))
            }
        };
        let (agent, _) = eventually(|| {
            assert_eq!(qemu.0.try_wait().unwrap(), None, "QEMU did not start; see qemu.log");
            listener.accept().map_err(|error| error.to_string())
        });
        agent.set_read_timeout(Some(PATIENCE)).unwrap();

        let mut guest = Self { agent: BufReader::new(agent), _qemu: qemu, monitors, evidence, _scratch: scratch };
        if machine.install_placard {
            guest.run(INSTALL_PLACARD);
        }
        guest.run(
            "install -Dm644 -t /srv/shows /host/*.yaml
             udevadm wait /dev/dri/card0 /dev/dri/renderD128
             udevadm settle",
        );
        if let Monitors::Virgl(screen) = &guest.monitors {
            screen.align_window();
        }
        guest
    }

    /// Runs a script as root until a command fails, and gives its exit status and all that it printed.
    pub(crate) fn try_run(&mut self, script: &str) -> (i32, String) {
        write!(self.agent.get_mut(), "{script}\0").unwrap();
        let mut answer = Vec::new();
        self.agent.read_until(0, &mut answer).unwrap_or_else(|error| panic!("no answer to `{script}`: {error}"));
        let answer = String::from_utf8_lossy(&answer);
        let (status, output) = answer.trim_end_matches('\0').split_once(' ').expect("the guest is still running");
        (status.parse().unwrap(), output.to_owned())
    }

    /// Runs a script that must succeed.
    #[track_caller]
    pub(crate) fn run(&mut self, script: &str) -> String {
        let (status, output) = self.try_run(script);
        assert_eq!(status, 0, "`{script}` failed: {output}");
        output
    }

    /// Runs a script until it succeeds. A loop in the guest that never ended would block its agent for good.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, script: &str) {
        eventually(|| match self.try_run(script) {
            (0, _) => Ok(()),
            (_, output) => Err(format!("`{script}` still fails: {output}")),
        });
    }

    /// Connects a screen of this size, or resizes the one that is there. The last change must have had its effect.
    pub(crate) fn plug(&mut self, head: usize, size: (u32, u32)) {
        // The driver's worker acknowledges a change after acting on it, and with that any that has come meanwhile.
        self.wait_until(r"! grep -sE '^[0-9]+ \(kworker.*\) [RD] ' /proc/[0-9]*/stat | grep .");
        let Monitors::Plain(heads) = &self.monitors else { panic!("virgl's screen cannot be changed") };
        heads.set_size(head, size);
    }

    /// Waits for the kernel to notice.
    pub(crate) fn unplug(&mut self, head: usize) {
        self.plug(head, UNPLUGGED);
        self.wait_until(&format!("cd /sys/class/drm/card0-{}; echo detect >status; grep dis status", connector(head)));
    }

    /// Gives QEMU a QMP command, and returns its answer.
    pub(crate) fn tell_qemu(&self, command: &str, arguments: Value) -> Value {
        let Monitors::Plain(heads) = &self.monitors else { panic!("a guest with virgl has no QMP socket") };
        heads.execute(command, arguments)
    }

    pub(crate) fn capture(&self) -> RgbImage {
        self.capture_head(0)
    }

    pub(crate) fn capture_head(&self, head: usize) -> RgbImage {
        let picture = match &self.monitors {
            Monitors::Virgl(screen) => screen.capture(),
            Monitors::Plain(heads) => heads.capture(head),
        };
        picture.save(self.evidence.join("screen.png")).unwrap();
        picture
    }

    #[track_caller]
    pub(crate) fn wait_for_picture(&self, expected: &RgbImage) {
        self.wait_for_picture_on(0, expected);
    }

    #[track_caller]
    pub(crate) fn wait_for_picture_on(&self, head: usize, expected: &RgbImage) {
        eventually(|| self.shows(head, expected));
    }

    /// Waits to see `shuttles.yaml` move. Wherever its square is, the rest must be as in `start`.
    #[track_caller]
    pub(crate) fn watch_the_square_move(&self, head: usize, start: &RgbImage) {
        // With the blended pixels around it.
        let side = (60 * start.width() / WIDTH + 2) as usize;
        let mut places = BTreeSet::new();
        eventually(|| {
            let screen = self.capture_head(head);
            let place = screen.pixels().position(|&pixel| pixel == SQUARE);
            if let Some(place) = place.filter(|_| screen.dimensions() == start.dimensions()) {
                places.insert(place);
                let changed = differing_pixels(&screen, start);
                assert!(changed <= 2 * side * side, "{changed} pixels changed: more than the square left and took");
            }
            if places.len() >= 20 {
                Ok(())
            } else {
                Err(format!("the square was seen in only {} places", places.len()))
            }
        });
    }

    /// Saves the journal, and moves it and the pictures into a folder of that name.
    pub(crate) fn keep_evidence(&mut self, name: &str) {
        self.save_journal();
        fs::create_dir(self.evidence.join(name)).unwrap();
        for file in ["journal.log", "screen.png", "expected.png"] {
            let _ = fs::rename(self.evidence.join(file), self.evidence.join(name).join(file));
        }
    }

    /// Does without `run`, as a second panic would skip the clean-up.
    fn save_journal(&mut self) {
        let mut journal = Vec::new();
        let _ = write!(self.agent.get_mut(), "journalctl --no-pager\0");
        let _ = self.agent.read_until(0, &mut journal);
        let _ = fs::write(self.evidence.join("journal.log"), journal);
    }

    fn shows(&self, head: usize, expected: &RgbImage) -> Result<(), String> {
        expected.save(self.evidence.join("expected.png")).unwrap();
        let screen = self.capture_head(head);
        if screen.dimensions() != expected.dimensions() {
            return Err(format!("screen {head} is {:?}, not {:?}", screen.dimensions(), expected.dimensions()));
        }
        match differing_pixels(&screen, expected) {
            0 => Ok(()),
            count => Err(format!("{count} pixels of screen.png differ from expected.png")),
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.save_journal();
        }
    }
}

fn share_files(machine: &Machine, folder: &Path) {
    fs::create_dir(folder).unwrap();
    let mut files = machine.files.clone();
    for shared in ["tests/boards/shows", "tests/boards/faults"] {
        files.extend(fs::read_dir(in_checkout(shared)).unwrap().map(|entry| entry.unwrap().path()));
    }
    if machine.install_placard {
        files.push(PLACARD.into());
        files.extend(
            ["systemd/placard.service", "systemd/sysusers.d/placard.conf", "packaging/settings.yaml"].map(in_checkout),
        );
    }
    for file in files {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }
}
