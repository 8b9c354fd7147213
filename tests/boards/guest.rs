//! A running Debian machine in QEMU: its shell and its screens.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};

use image::RgbImage;
use tempfile::TempDir;

use crate::heads::Heads;
use crate::machine::{Gpu, Machine};
use crate::picture::differing_pixels;
use crate::screen::{Running, Screen};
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

    pub(crate) fn capture(&self) -> RgbImage {
        let picture = match &self.monitors {
            Monitors::Virgl(screen) => screen.capture(),
            Monitors::Plain(heads) => heads.capture(0),
        };
        picture.save(self.evidence.join("screen.png")).unwrap();
        picture
    }

    #[track_caller]
    pub(crate) fn wait_for_picture(&self, expected: &RgbImage) {
        expected.save(self.evidence.join("expected.png")).unwrap();
        eventually(|| match differing_pixels(&self.capture(), expected) {
            0 => Ok(()),
            count => Err(format!("{count} pixels of screen.png differ from expected.png")),
        });
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // Asked for without `run`, as a second panic would skip the clean-up.
            let mut journal = Vec::new();
            let _ = write!(self.agent.get_mut(), "journalctl --no-pager\0");
            let _ = self.agent.read_until(0, &mut journal);
            let _ = fs::write(self.evidence.join("journal.log"), journal);
        }
    }
}

fn share_files(machine: &Machine, folder: &Path) {
    fs::create_dir(folder).unwrap();
    let mut files = machine.files.clone();
    files.extend(fs::read_dir(in_checkout("tests/boards/shows")).unwrap().map(|entry| entry.unwrap().path()));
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
