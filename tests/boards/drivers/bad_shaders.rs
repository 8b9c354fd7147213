//! Shows that the checks can fail, by having Mesa compile bad shaders in place of good ones.

use super::driver::Driver;
use super::shaders::Shaders;

/// About `count` operations that no compiler can leave out.
fn busywork(variable: &str, count: u32) -> String {
    format!("{variable} = fract({variable}.yzwx * {variable} + 0.37);\n").repeat(count as usize / 2)
}

pub(super) fn bad_shaders_are_caught(driver: &Driver) {
    let play = ["play", "tests/boards/shows/shuttles.yaml", "--headless", "--for", "100ms"];
    let good = Shaders::compiled_by(|setting| assert_eq!(driver.faults_with(&play, setting), ""));
    let (vertex, fragment) = (busywork("color", driver.budget.vertex + 2), busywork("gl_FragColor", 60));
    for (stage, old, new, fault) in [
        ("FS", "gl_FragColor = v_color;", "gl_FragColor = nothing;".into(), "did not compile"),
        // placard sets four floats, and asks for no errors in a frame.
        ("VS", "uniform vec4 u_tint;", "uniform float u_tint;".into(), "GL_INVALID_OPERATION"),
        ("VS", "v_color = color;", format!("{vertex}v_color = color;"), "too long"),
        ("FS", "gl_FragColor = v_color;", format!("gl_FragColor = v_color;{fragment}"), "too long: fragment"),
    ] {
        // Only the plainest shader is spoilt, since a long one is slow to compile.
        let is_plain =
            |source: &str| stage == "FS" || !["UV", "DATA", "FROM_EDGE"].iter().any(|part| defines(source, part));
        let bad = good.rewritten(stage, |source| source.replacen(old, &new, usize::from(is_plain(source))));
        let faults = driver.faults_with(&play, bad.in_place());
        assert!(faults.contains(fault), "expected {fault:?}, but found {faults:?}");
    }
}

fn defines(source: &str, name: &str) -> bool {
    source.contains(&format!("#define {name} "))
}
