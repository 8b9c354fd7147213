//! Runs a plan on GLES 2.
//!
//! A [`Gpu`] belongs to the thread on which its context is current. Its objects go with that context.
#![allow(unsafe_code, reason = "every GL call is unsafe")]

mod backdrop;
mod draw;
mod objects;
mod rehearsal;
mod shader;
mod source;
mod switches;
mod video;

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::Sub;

use glow::HasContext;
use rustc_hash::FxHashMap;

pub use draw::Style;

use crate::batch::Program;
use crate::resource::{Bitmap, BufferId, PixelFormat, TextureId};
use crate::units::UVec2;

/// The GPU could not do its part.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The driver lacks something that every supported one has.
    #[error("the GL driver lacks {0}; install Mesa's driver for this GPU")]
    Missing(&'static str),
    /// A target is beyond the GPU's limit.
    #[error("{}x{} is too large for this GPU, which draws at most {limit} pixels a side", size.x, size.y)]
    TooLarge {
        /// What was asked for.
        size: UVec2,
        /// The longest side possible.
        limit: u32,
    },
    /// A shader did not compile or link.
    #[error("the shader \"{name}\" did not compile: {log}")]
    Shader {
        /// What it is for.
        name: String,
        /// What the driver said.
        log: String,
    },
    /// An object could not be made.
    #[error("the GL driver could not make an object: {0}")]
    Object(String),
    /// `GL_OUT_OF_MEMORY`.
    #[error("the GPU is out of memory; show fewer or smaller pictures and layers at once")]
    OutOfMemory,
    /// Any other result of `glGetError`.
    #[error("the GL driver reported error {0:#x}")]
    Gl(u32),
}

/// What a GPU is, and can do.
#[derive(Clone, Debug)]
pub struct Info {
    /// `GL_RENDERER`.
    pub renderer: String,
    /// `GL_VERSION`.
    pub version: String,
    /// The longest side of a texture or target.
    pub max_texture_side: u32,
    /// The number of vertex attributes.
    pub attributes: u32,
}

/// The work asked of the GPU so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Draw calls.
    pub draws: u64,
    /// The vertices in them.
    pub vertices: u64,
    /// The area redrawn, layers included.
    pub pixels: u64,
    /// Bytes sent to textures and buffers.
    pub uploaded_bytes: u64,
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            draws: self.draws - earlier.draws,
            vertices: self.vertices - earlier.vertices,
            pixels: self.pixels - earlier.pixels,
            uploaded_bytes: self.uploaded_bytes - earlier.uploaded_bytes,
        }
    }
}

/// Something to draw into.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    framebuffer: Option<glow::Framebuffer>,
    size: UVec2,
}

impl Target {
    /// The window of the current context.
    pub fn window(size: UVec2) -> Self {
        Self { framebuffer: None, size }
    }
}

type DiscardFramebuffer = unsafe extern "system" fn(target: u32, count: i32, attachments: *const u32);

/// A GL context's objects and state.
pub struct Gpu {
    gl: glow::Context,
    info: Info,
    discard: Option<DiscardFramebuffer>,
    /// Whether rows to upload may have padding.
    has_row_length: bool,
    switches: switches::Switches,
    chromas: FxHashMap<TextureId, video::Chroma>,
    textures: FxHashMap<TextureId, objects::Texture>,
    buffers: FxHashMap<BufferId, objects::Buffer>,
    shaders: Vec<shader::Shader>,
    shader_indices: FxHashMap<(Program, bool), usize>,
    rehearsals: rehearsal::Rehearsals,
    backdrop: Option<draw::Draw>,
    passes: Vec<draw::Prepared>,
    style: Style,
    counts: Counts,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl Gpu {
    /// Takes over the context that is current on this thread, whose functions `function` looks up.
    pub(crate) fn new(function: impl Fn(&str) -> *const c_void) -> Result<Self, Error> {
        // SAFETY: a GLES context is current, and `function` gives its functions or null. The one pointer
        // that is cast has the signature in its extension's specification.
        let (gl, info, discard) = unsafe {
            let gl = glow::Context::from_loader_function(&function);
            let has = |extension: &str| gl.supported_extensions().contains(extension);
            let needed = ["GL_OES_vertex_array_object", "GL_OES_depth24"];
            if let Some(missing) = needed.into_iter().find(|extension| gl.version().major < 3 && !has(extension)) {
                return Err(Error::Missing(missing));
            }
            let discard = has("GL_EXT_discard_framebuffer").then(|| function("glDiscardFramebufferEXT"));
            let discard =
                discard.and_then(|address| std::mem::transmute::<*const c_void, Option<DiscardFramebuffer>>(address));
            let info = Info {
                renderer: gl.get_parameter_string(glow::RENDERER),
                version: gl.get_parameter_string(glow::VERSION),
                max_texture_side: gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE).cast_unsigned(),
                attributes: gl.get_parameter_i32(glow::MAX_VERTEX_ATTRIBS).cast_unsigned(),
            };
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.depth_func(glow::LEQUAL);
            gl.cull_face(glow::FRONT_AND_BACK);
            gl.disable(glow::DITHER);
            (gl, info, discard)
        };
        Ok(Self {
            has_row_length: gl.version().major >= 3 || gl.supported_extensions().contains("GL_EXT_unpack_subimage"),
            chromas: FxHashMap::default(),
            gl,
            info,
            discard,
            switches: switches::Switches::default(),
            textures: FxHashMap::default(),
            buffers: FxHashMap::default(),
            shaders: Vec::new(),
            shader_indices: FxHashMap::default(),
            rehearsals: rehearsal::Rehearsals::default(),
            backdrop: None,
            passes: Vec::new(),
            style: Style::Normal,
            counts: Counts::default(),
            stays_on_its_thread: PhantomData,
        })
    }

    /// What it is.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Its work so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The target's pixels, once all drawing is done.
    pub fn read(&mut self, target: Target) -> Result<Bitmap, Error> {
        let (size, row) = (target.size, 4 * target.size.x as usize);
        let mut upside_down = vec![0; row * size.y as usize];
        self.bind_target(target);
        let pixels = glow::PixelPackData::Slice(Some(&mut upside_down));
        // SAFETY: the context is current, and the slice holds every pixel asked for.
        unsafe { self.gl.read_pixels(0, 0, size.x as i32, size.y as i32, glow::RGBA, glow::UNSIGNED_BYTE, pixels) }
        self.check()?;
        Ok(Bitmap { size, format: PixelFormat::Opaque, pixels: upside_down.rchunks(row).collect::<Vec<_>>().concat() })
    }

    /// Waits until all drawing is done.
    pub fn finish(&self) {
        // SAFETY: the context is current, and the call takes nothing.
        unsafe { self.gl.finish() }
    }

    /// Fails if any call has failed since the last check, as all do once the context is lost.
    pub fn check(&self) -> Result<(), Error> {
        // SAFETY: the context is current, and the call takes nothing.
        match unsafe { self.gl.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(Error::OutOfMemory),
            code => Err(Error::Gl(code)),
        }
    }
}
