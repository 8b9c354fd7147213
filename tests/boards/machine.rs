//! What a guest is made of, and the QEMU command that makes it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::screen::{HEIGHT, WIDTH};
use crate::{PATIENCE, prepared};

pub(crate) struct Machine {
    pub(crate) architecture: Architecture,
    pub(crate) kernel: Kernel,
    pub(crate) gpu: Gpu,
    /// More hardware, each as QEMU's `-device` takes it.
    pub(crate) devices: Vec<String>,
    /// Appear in the guest's `/host`.
    pub(crate) files: Vec<PathBuf>,
    /// Whether the debug build and the unit are put in place, as the package would put them.
    pub(crate) install_placard: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Architecture {
    Amd64,
    Arm64,
}

#[derive(Clone, Copy)]
pub(crate) enum Kernel {
    /// Debian 13's own, on which a flip completes at once.
    Stable,
    /// A newer one, on which a flip waits for the vblank.
    Backports,
}

pub(crate) enum Gpu {
    /// The host draws, on one screen.
    Virgl,
    /// The guest draws, slowly. Each connector starts with a screen of that size, or with none.
    Plain(Vec<Option<(u32, u32)>>),
}

impl From<Kernel> for Machine {
    fn from(kernel: Kernel) -> Self {
        let (devices, files) = Default::default();
        Self { architecture: Architecture::Amd64, kernel, gpu: Gpu::Virgl, devices, files, install_placard: true }
    }
}

impl Machine {
    /// To be run in a folder that has `host` to share and an `agent` socket to call.
    pub(crate) fn qemu(&self, evidence: &Path) -> Command {
        let (program, board, cpu, console, images) = match self.architecture {
            Architecture::Amd64 => ("qemu-system-x86_64", "q35", "Nehalem", "ttyS0", "PLACARD_GUEST"),
            Architecture::Arm64 => ("qemu-system-aarch64", "virt", "cortex-a53", "ttyAMA0", "PLACARD_GUEST_ARM64"),
        };
        let images = prepared(images);
        let kernel = images.join(match self.kernel {
            Kernel::Stable => "stable",
            Kernel::Backports => "backports",
        });
        let mut qemu = Command::new(program);
        // Emulated, because KVM inside another virtual machine can open and then never boot.
        qemu.args(["-M", board, "-accel", "tcg,thread=multi", "-cpu", cpu, "-smp", "2", "-m", "1024"]);
        qemu.args(["-nodefaults", "-no-reboot"]);
        self.gpu.attach(&mut qemu);
        qemu.args(self.devices.iter().flat_map(|device| ["-device", device]));
        qemu.arg("-kernel").arg(kernel.join("vmlinuz")).arg("-initrd").arg(kernel.join("initrd"));
        qemu.arg("-append").arg(format!(
            "root=/dev/vda rw console={console} quiet mitigations=off panic=-1 vt.global_cursor_default=0 \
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
}

impl Gpu {
    fn attach(&self, qemu: &mut Command) {
        match self {
            Self::Virgl => {
                qemu.args(["-display", "sdl,gl=on"]).env("SDL_VIDEODRIVER", "x11");
                qemu.args(["-device", &format!("virtio-gpu-gl-pci,xres={WIDTH},yres={HEIGHT}")]);
            }
            Self::Plain(screens) => {
                // Paused, so that the screens are as asked before the first instruction runs.
                qemu.args(["-display", "none", "-S", "-qmp", "unix:qmp,server=on,wait=off"]);
                qemu.args(["-device", &format!("virtio-gpu-pci,id=gpu,max_outputs={}", screens.len())]);
                for head in 0..screens.len() {
                    qemu.args(["-vnc", &format!("unix:vnc{head},id=vnc{head},display=gpu,head={head}")]);
                }
            }
        }
    }
}
