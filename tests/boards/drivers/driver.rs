//! Runs the arm64 program on one GPU's driver, with the recorder in between.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::NamedTempFile;

use super::recording::Recording;
use super::rules;
use super::shaders::Setting;
use crate::{PATIENCE, eventually, in_checkout, prepared};

/// The most instructions in a shader of each stage. docs/testing.md says where they come from.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) vertex: u32,
    pub(super) fragment: u32,
}

pub(crate) struct Driver {
    name: &'static str,
    /// Part of its `GL_RENDERER`.
    renderer: &'static str,
    /// Picks the GPU, or makes the driver count instructions.
    setting: Option<&'static str>,
    pub(super) budget: Budget,
    /// The side of a tile, if the recorder can read this driver's jobs.
    pub(super) tile: Option<i32>,
}

const MALI_400: Budget = Budget { vertex: 512, fragment: 6 };
const VIDEOCORE_IV: Budget = Budget { vertex: 512 * 170 / 65, fragment: 48 };

pub(crate) const LIMA: Driver =
    Driver { name: "lima", renderer: "Mali4", setting: None, budget: MALI_400, tile: Some(16) };
pub(crate) const VC4: Driver = Driver {
    name: "vc4",
    renderer: "VC4 V3D",
    setting: Some("VC4_DEBUG=shaderdb"),
    budget: VIDEOCORE_IV,
    tile: Some(64),
};
pub(crate) const V3D: Driver = Driver { name: "v3d", renderer: "V3D 4.2", setting: None, tile: None, ..VC4 };
pub(crate) const T720: Driver =
    Driver { name: "panfrost", renderer: "Mali-T720", setting: Some("PAN_GPU_ID=720"), ..V3D };
pub(crate) const G52: Driver = Driver { renderer: "Mali-G52", setting: Some("PAN_GPU_ID=7212"), ..T720 };

static RECORDER: LazyLock<String> = LazyLock::new(|| {
    let library = format!("{}/recorder.so", env!("CARGO_TARGET_TMPDIR"));
    let mut gcc = Command::new("aarch64-linux-gnu-gcc");
    gcc.args(["-std=gnu17", "-Wall", "-shared", "-fPIC", "-Wl,-soname,libEGL.so.1", "-o", &library]);
    assert!(gcc.arg(in_checkout("tests/boards/drivers/recorder.c")).status().unwrap().success());
    library
});

impl Driver {
    /// Runs placard, and checks that it succeeded on this driver and broke none of the rules.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &[&str]) -> Recording {
        self.checked(arguments, self.record(arguments, None, None))
    }

    /// The same for a command that runs until it is told to stop.
    #[track_caller]
    pub(super) fn run_until(&self, arguments: &[&str], enough: fn(&Recording) -> bool) -> Recording {
        self.checked(arguments, self.record(arguments, None, Some(enough)))
    }

    /// What is wrong with a run in which Mesa has that setting.
    pub(super) fn faults_with(&self, arguments: &[&str], setting: Setting<'_>) -> String {
        rules::faults(&self.record(arguments, Some(setting), None), self.budget)
    }

    #[track_caller]
    fn checked(&self, arguments: &[&str], recording: Recording) -> Recording {
        let faults = rules::faults(&recording, self.budget);
        assert!(faults.is_empty(), "{arguments:?} on {}:\n{faults}", self.renderer);
        assert!(recording.renderer.contains(self.renderer), "another driver was used: {}", recording.renderer);
        recording
    }

    fn record(
        &self,
        arguments: &[&str],
        more: Option<Setting<'_>>,
        enough: Option<fn(&Recording) -> bool>,
    ) -> Recording {
        let (file, path) = NamedTempFile::new().unwrap().into_parts();
        let read = || String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let mut command = self.command(&prepared("PLACARD_SYSROOT"));
        command.args(arguments).envs(more).stdout(file.try_clone().unwrap()).stderr(file);
        let mut child = command.spawn().unwrap();
        if let Some(enough) = enough {
            let is_running = eventually(|| match child.try_wait().unwrap() {
                None if !enough(&Recording::parse(&read(), None)) => Err("it never got far enough".into()),
                status => Ok(status.is_none()),
            });
            assert!(is_running, "it stopped early: {}", Recording::parse(&read(), None).printed);
            kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        }
        let status = child.wait().unwrap();
        Recording::parse(&read(), Some(status))
    }

    fn command(&self, root: &Path) -> Command {
        let mut qemu = Command::new("timeout");
        qemu.args(["--foreground", "--signal=KILL", &PATIENCE.as_secs().to_string(), "qemu-aarch64", "-L"]).arg(root);
        let (root, name) = (root.display(), self.name);
        let settings = [
            &format!("LD_PRELOAD={}:{root}/usr/lib/aarch64-linux-gnu/lib{name}_noop_drm_shim.so", *RECORDER),
            &format!("__EGL_VENDOR_LIBRARY_DIRS={root}/usr/share/glvnd/egl_vendor.d"),
            &format!("RECORDED_DRIVER={name}"),
            "MESA_SHADER_CACHE_DISABLE=true",
        ];
        qemu.args(settings.into_iter().chain(self.setting).flat_map(|setting| ["-E", setting]));
        qemu.arg(prepared("PLACARD_AARCH64")).current_dir(in_checkout(""));
        qemu
    }
}
