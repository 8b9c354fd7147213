//! The shaders as Mesa gets them: that all are tried, and that their pictures survive a Mali-400's arithmetic.

mod coverage;
mod examples;
mod half;
mod precision;
mod rehearsal;
mod shaders;

use std::io::Write;
use std::process::{Command, Stdio};

use shaders::Setting;

/// What a command that must succeed prints.
fn placard(arguments: &[&str], setting: Option<Setting<'_>>) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_placard")).args(arguments).envs(setting).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The code of a shader with no directive, macro or comment left. `high` says whether the GPU has `highp`.
fn preprocessed(source: &str, high: bool) -> String {
    let mut cpp = Command::new("cpp");
    cpp.args(["-P", "-undef", "-nostdinc", "-DGL_ES"]).args(high.then_some("-DGL_FRAGMENT_PRECISION_HIGH"));
    let mut cpp = cpp.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    cpp.stdin.take().unwrap().write_all(source.replace("#version 100", "").as_bytes()).unwrap();
    let output = cpp.wait_with_output().unwrap();
    assert!(output.status.success(), "{source}");
    String::from_utf8(output.stdout).unwrap()
}
