//! The arm64 program on Mesa's real drivers for the boards' GPUs, over a fake kernel.
//!
//! They compile shaders and build command streams as on a board, but make no pixels.

use std::fs;
use std::process::Command;

use tempfile::NamedTempFile;

use crate::{PATIENCE, in_checkout, prepared};

/// For a shader that they cannot run, lima and vc4 raise no GL error. They print one of these and skip the draw.
const COMPLAINTS: [&str; 4] = ["exceeds limit", "gpir:", "ppir:", "Failed to register allocate"];
/// What vc4 says of the fake kernel, which runs no jobs.
const NOISE: [&str; 2] = ["DRM_SHIM: unhandled", "Draw call returned"];

struct Driver {
    name: &'static str,
    /// Part of its `GL_RENDERER`.
    renderer: &'static str,
    /// Picks the GPU, or makes the driver describe each shader that it compiles.
    setting: Option<&'static str>,
}

impl Driver {
    /// Runs placard, checks that this driver ran it without complaint, and gives all that was printed, in order.
    fn run(&self, arguments: &[&str]) -> String {
        let root = prepared("PLACARD_SYSROOT");
        let mut qemu = Command::new("timeout");
        qemu.args(["--signal=KILL", &PATIENCE.as_secs().to_string(), "qemu-aarch64", "-L"]).arg(&root);
        let root = root.display();
        for setting in [
            format!("LD_PRELOAD={root}/usr/lib/aarch64-linux-gnu/lib{}_noop_drm_shim.so", self.name).as_str(),
            &format!("__EGL_VENDOR_LIBRARY_DIRS={root}/usr/share/glvnd/egl_vendor.d"),
            "MESA_SHADER_CACHE_DISABLE=true",
        ]
        .into_iter()
        .chain(self.setting)
        {
            qemu.args(["-E", setting]);
        }
        qemu.arg(prepared("PLACARD_AARCH64")).args(arguments).current_dir(in_checkout(""));
        let (file, path) = NamedTempFile::new().unwrap().into_parts();
        let status = qemu.stdout(file.try_clone().unwrap()).stderr(file).status().unwrap();

        let log = condense(&fs::read_to_string(path).unwrap());
        assert!(status.success(), "{status}: {log}");
        assert!(log.contains(self.renderer), "another driver was used: {log}");
        assert!(!COMPLAINTS.iter().any(|complaint| log.contains(complaint)), "a shader does not fit: {log}");
        log
    }

    /// Gives what each of the two runs printed.
    fn draws_every_shader_and_the_demo(&self) -> [String; 2] {
        [self.run(&["probe", "--shaders"]), self.run(&["play", "examples/demo", "--headless", "--for", "2s"])]
    }

    fn counts_instructions_too(&self) {
        let logs = self.draws_every_shader_and_the_demo();
        for log in &logs {
            assert!(log.contains("VERTEX") && log.contains("FRAGMENT"), "the driver compiled nothing: {log}");
        }
        println!("{}", logs[0]);
    }
}

/// Drops the noise, and puts the length of each of vc4's listings in its place.
fn condense(log: &str) -> String {
    let lines: Vec<_> =
        log.lines().filter(|line| !line.is_empty() && !NOISE.iter().any(|noise| line.starts_with(noise))).collect();
    let paragraphs = lines.chunk_by(|_, next| next.starts_with("0x")).map(|paragraph| match paragraph {
        [line] => format!("{line}\n"),
        _ => format!("{} {} instructions\n", paragraph[0], paragraph.len() - 1),
    });
    paragraphs.collect()
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn lima_draws_every_shader_and_the_demo() {
    Driver { name: "lima", renderer: "Mali4", setting: Some("LIMA_DEBUG=shaderdb") }.counts_instructions_too();
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn vc4_draws_every_shader_and_the_demo() {
    Driver { name: "vc4", renderer: "VC4 V3D", setting: Some("VC4_DEBUG=qpu") }.counts_instructions_too();
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn v3d_draws_every_shader_and_the_demo() {
    Driver { name: "v3d", renderer: "V3D 4.2", setting: None }.draws_every_shader_and_the_demo();
}

#[test]
#[ignore = "run by scripts/test-boards"]
fn panfrost_draws_every_shader_and_the_demo() {
    for (renderer, gpu) in [("Mali-T720", "PAN_GPU_ID=720"), ("Mali-G52", "PAN_GPU_ID=7212")] {
        Driver { name: "panfrost", renderer, setting: Some(gpu) }.draws_every_shader_and_the_demo();
    }
}
