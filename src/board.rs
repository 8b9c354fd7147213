//! What a board can do, and what it gives up when a show asks for more.

mod catalog;
mod config;
mod machine;
mod quality;

use std::path::Path;

pub use catalog::{Catalog, Clue};
use config::Config;
pub use machine::Machine;
pub use quality::Quality;

use crate::document::{Fault, quoted, suggest};
use crate::units::UVec2;

/// A kind of machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// What `--board` calls it, such as `pi3`.
    pub name: String,
    /// What people call it.
    pub description: String,
    /// The longest side of a texture.
    pub max_texture_side: u32,
    /// The bytes that all screen buffers, textures and vertex buffers may take together.
    pub memory: usize,
    /// The largest mode that it draws smoothly. It counts only in the choice among a screen's modes.
    pub largest_mode: UVec2,
    /// An estimate of the textured pixels that it shades in a second.
    pub pixels_per_second: f64,
    /// An estimate of the vertices that it shades in a second.
    pub vertices_per_second: f64,
    /// The codecs that it decodes in hardware, such as `h264`. None if nothing is known of that.
    pub decoders: Option<Vec<&'static str>>,
    /// Where it differs from the usual.
    pub quirks: Quirks,
}

/// Ways in which a board differs from the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks {
    /// Its primary plane cannot scale, so a smaller picture needs a smaller mode.
    pub no_plane_scaling: bool,
    /// Its GPU is shared with other machines, so late frames say nothing about the show.
    pub shared_gpu: bool,
}

impl Board {
    /// The board that this is, by its device tree and, once a context is open, its `GL_RENDERER`.
    pub fn detect(renderer: Option<&str>) -> Self {
        Catalog::installed().detect(Machine::this(), renderer).0
    }

    /// The board of that name, or the one that a file describes.
    pub fn find(name_or_file: &str) -> Result<Self, String> {
        Self::find_from(Path::new(""), name_or_file).map_err(|fault| fault.to_string())
    }

    /// A file is looked for from `folder`.
    pub(crate) fn find_from(folder: &Path, name_or_file: &str) -> Result<Self, Fault> {
        if !name_or_file.contains('/') && !config::is_named_as_one(Path::new(name_or_file)) {
            let catalog = Catalog::installed();
            return catalog.named(name_or_file, Machine::this()).ok_or_else(|| {
                let names: Vec<_> = catalog.boards().map(|board| board.name.as_str()).collect();
                Fault::new(format!("unknown board {}", quoted(name_or_file)), suggest::one_of(name_or_file, &names))
            });
        }
        let config = Config::read(&folder.join(name_or_file))
            .map_err(|problems| Fault::bare(problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")))?;
        Ok(config.asked_for_on(Machine::this()))
    }
}
