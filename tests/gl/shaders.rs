//! Gets the shaders that Mesa is given, and has it compile others in their place.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

/// The value of a variable that Mesa reads.
pub(crate) type Setting<'a> = (&'a str, &'a Path);

/// A folder of shaders, each named for its stage and the hash of its original text.
pub(crate) struct Shaders(TempDir);

impl Shaders {
    /// Those that `run` compiles. It must pass the setting on to placard.
    pub(crate) fn compiled_by(run: impl FnOnce(Setting<'_>)) -> Self {
        let shaders = Self(tempfile::tempdir().unwrap());
        run(("MESA_SHADER_DUMP_PATH", shaders.0.path()));
        assert!(shaders.files().next().is_some(), "this Mesa does not write out its shaders");
        shaders
    }

    /// The name and the text of each.
    pub(crate) fn files(&self) -> impl Iterator<Item = (String, String)> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap()))
    }

    /// Replacements for those of a `stage`, which is `VS` or `FS`.
    pub(crate) fn rewritten(&self, stage: &str, rewrite: impl Fn(&str) -> String) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in self.files().filter(|(name, _)| name.starts_with(stage)) {
            fs::write(folder.path().join(name), rewrite(&text)).unwrap();
        }
        Self(folder)
    }

    /// Makes Mesa compile these in place of their originals.
    pub(crate) fn in_place(&self) -> Setting<'_> {
        ("MESA_SHADER_READ_PATH", self.0.path())
    }
}
