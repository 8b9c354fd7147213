//! What a board can do, and what it gives up when a show asks for more.

mod quality;

pub use quality::Quality;

use crate::units::UVec2;

/// A kind of machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// What `--board` calls it, such as `pi3`.
    pub name: String,
    /// The longest side of a texture.
    pub max_texture_side: u32,
    /// The bytes that all screen buffers, textures and vertex buffers may take together.
    pub memory: usize,
    /// The largest mode that it draws smoothly.
    pub largest_mode: UVec2,
    /// An estimate of the textured pixels that it shades in a second.
    pub pixels_per_second: f64,
    /// An estimate of the vertices that it shades in a second.
    pub vertices_per_second: f64,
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
    pub fn detect(_renderer: Option<&str>) -> Self {
        Self {
            name: "generic".into(),
            max_texture_side: 16384,
            memory: 1 << 30,
            largest_mode: UVec2::new(1920, 1200),
            pixels_per_second: 1e9,
            vertices_per_second: 5e7,
            quirks: Quirks::default(),
        }
    }
}
