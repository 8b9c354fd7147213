//! `probe --shaders` is what the boards' drivers are tested with, so it must reach all GLSL.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use glsl::parser::Parse;
use glsl::syntax::{ExternalDeclaration, ShaderStage};
use placard::graph::MATERIALS;
use walkdir::WalkDir;

use crate::shaders::Shaders;
use crate::{placard, preprocessed};

/// The name and the text of each file in a folder of the checkout.
fn files_in(folder: &str) -> Vec<(String, String)> {
    let entries = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.file_name().display().to_string(), fs::read_to_string(file.path()).unwrap())).collect()
}

/// The files, branches and functions among `files` that none of `shaders` reaches.
fn unreached(files: &[(String, String)], shaders: Vec<String>) -> BTreeSet<String> {
    let (mut missing, mut marked_shaders) = (BTreeSet::new(), shaders.clone());
    for (name, text) in files {
        // A string is no GLSL, but passes through the preprocessor like any other line.
        let mut mark = |line: usize| {
            missing.insert(format!("{name}:{line}"));
            format!("\"{name}:{line}\"\n")
        };
        let mut marked = mark(1);
        for (line, number) in text.lines().zip(1..) {
            let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
            marked += &format!("{line}\n");
            if directive.starts_with("if") || directive.starts_with("el") {
                marked += &mark(number + 1);
            }
        }
        marked_shaders.iter_mut().for_each(|shader| *shader = shader.replace(text, &marked));
    }
    // Mesa always has `highp`, so the branch for other drivers can only be seen to be reachable.
    for (shader, high) in marked_shaders.iter().flat_map(|shader| [(shader, true), (shader, false)]) {
        let code = preprocessed(shader, high);
        missing.retain(|mark| !code.contains(&format!("\"{mark}\"")));
    }
    let (mut defined, mut called) = (BTreeSet::new(), BTreeSet::from(["main".to_owned()]));
    for code in shaders.iter().map(|shader| preprocessed(shader, true)) {
        let functions = ShaderStage::parse(&code).unwrap().into_iter().filter_map(|declaration| match declaration {
            ExternalDeclaration::FunctionDefinition(function) => Some(function.prototype.name.0),
            _ => None,
        });
        let names: Vec<_> = functions.collect();
        for name in &names {
            let mentions = code.split('(').filter(|before| last_word(before) == name).count();
            if mentions > names.iter().filter(|&other| other == name).count() {
                called.insert(name.clone());
            }
        }
        defined.extend(names);
    }
    &missing | &(&defined - &called)
}

fn last_word(code: &str) -> &str {
    code.trim_end().rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

#[test]
fn the_tried_shaders_reach_every_file_branch_and_function() {
    let shaders = Shaders::compiled_by(|setting| drop(placard(&["probe", "--shaders"], Some(setting))));
    let missing = unreached(&files_in("shaders-gles2"), shaders.files().map(|(_, text)| text).collect());
    assert!(missing.is_empty(), "nothing in batch::variants reaches {missing:?}");
}

#[test]
fn a_file_a_branch_and_a_function_that_nothing_reaches_are_found() {
    let used = "void idle() {}\nvoid busy() {}\n#ifdef RARE\n#else\nvoid main() { busy(); }\n#endif\n";
    let files = [("used.frag", used), ("new.frag", "void main() {}\n")].map(|(name, text)| (name.into(), text.into()));
    assert_eq!(Vec::from_iter(unreached(&files, vec![used.into()])), ["idle", "new.frag:1", "used.frag:4"]);
}

#[test]
fn every_material_in_the_source_is_listed() {
    let files = files_in("src");
    let lines = files.iter().flat_map(|(_, text)| text.lines());
    let made = lines.filter(|line| line.contains("Material {") && !line.contains("struct ") && !line.contains("impl "));
    assert_eq!(made.count(), MATERIALS.len(), "add the new material to graph::MATERIALS");
}
