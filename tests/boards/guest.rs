//! A Debian machine in QEMU with a virgl GPU, and placard and its unit installed.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::process::Command;

use image::RgbImage;
use tempfile::TempDir;

use crate::picture::differing_pixels;
use crate::screen::{HEIGHT, Running, Screen, WIDTH};
use crate::{PATIENCE, PLACARD, eventually, in_checkout, prepared};

#[derive(Clone, Copy)]
pub(crate) enum Kernel {
    /// Debian 13's own, on which a flip completes at once.
    Stable,
    /// A newer one, on which a flip waits for the vblank.
    Backports,
}

pub(crate) struct Guest {
    agent: BufReader<UnixStream>,
    _qemu: Running,
    screen: Screen,
    /// Holds the logs and pictures, which outlive the test.
    evidence: PathBuf,
    _scratch: TempDir,
}

impl Guest {
    /// The test shows are in `/srv/shows`. Nothing that the guest writes is kept.
    pub(crate) fn boot(kernel: Kernel) -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let evidence = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
        let _ = fs::remove_dir_all(&evidence);
        fs::create_dir_all(&evidence).unwrap();
        println!("logs and pictures are in {}", evidence.display());

        let scratch = TempDir::new().unwrap();
        share_files(&scratch.path().join("host"));
        let screen = Screen::start(scratch.path());
        let listener = UnixListener::bind(scratch.path().join("agent")).unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut command = qemu(kernel, &evidence);
        let mut qemu = Running(command.current_dir(&scratch).env("DISPLAY", &screen.name).spawn().unwrap());
        let (agent, _) = eventually(|| {
            assert_eq!(qemu.0.try_wait().unwrap(), None, "QEMU did not start; see qemu.log");
            listener.accept().map_err(|error| error.to_string())
        });
        agent.set_read_timeout(Some(PATIENCE)).unwrap();

        let mut guest = Self { agent: BufReader::new(agent), _qemu: qemu, screen, evidence, _scratch: scratch };
        guest.run(
            "install /host/placard /usr/bin/
             install -m644 /host/placard.service /etc/systemd/system/
             install -Dm644 -t /srv/shows /host/*.yaml
             systemctl daemon-reload
             udevadm wait /dev/dri/card0 /dev/dri/renderD128
             udevadm settle",
        );
        guest.screen.align_window();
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
        let picture = self.screen.capture();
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

fn share_files(folder: &Path) {
    fs::create_dir(folder).unwrap();
    let shows = fs::read_dir(in_checkout("tests/boards/shows")).unwrap().map(|entry| entry.unwrap().path());
    for file in shows.chain([PLACARD.into(), in_checkout("systemd/placard.service")]) {
        fs::copy(&file, folder.join(file.file_name().unwrap())).unwrap();
    }
}

fn qemu(kernel: Kernel, evidence: &Path) -> Command {
    let images = prepared("PLACARD_GUEST");
    let kernel = images.join(match kernel {
        Kernel::Stable => "stable",
        Kernel::Backports => "backports",
    });
    let mut qemu = Command::new("qemu-system-x86_64");
    // Emulated, because KVM inside another virtual machine can open and then never boot.
    qemu.args(["-M", "q35", "-accel", "tcg,thread=multi", "-cpu", "Nehalem", "-smp", "2", "-m", "1024"]);
    qemu.args(["-nodefaults", "-no-reboot", "-display", "sdl,gl=on"]).env("SDL_VIDEODRIVER", "x11");
    qemu.args(["-device", &format!("virtio-gpu-gl-pci,xres={WIDTH},yres={HEIGHT}")]);
    qemu.arg("-kernel").arg(kernel.join("vmlinuz")).arg("-initrd").arg(kernel.join("initrd"));
    qemu.arg("-append").arg(format!(
        "root=/dev/vda rw console=ttyS0 quiet mitigations=off panic=-1 vt.global_cursor_default=0 \
         systemd.default_device_timeout_sec={0} systemd.default_timeout_start_sec={0}",
        PATIENCE.as_secs()
    ));
    qemu.args(["-drive", &format!("file={},format=raw,if=virtio,snapshot=on", images.join("root.img").display())]);
    qemu.args(["-virtfs", "local,path=host,mount_tag=host,security_model=none,readonly=on"]);
    qemu.args(["-device", "virtio-serial-pci", "-chardev", "socket,id=agent,path=agent"]);
    qemu.args(["-device", "virtserialport,chardev=agent,name=agent"]);
    qemu.args(["-serial", &format!("file:{}", evidence.join("serial.log").display())]);
    let log = fs::File::create(evidence.join("qemu.log")).unwrap();
    qemu.stdout(log.try_clone().unwrap()).stderr(log);
    qemu
}
