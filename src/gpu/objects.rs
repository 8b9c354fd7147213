//! Makes, fills and deletes textures, buffers and framebuffers.

use glow::HasContext;

use super::switches::Switches;
use super::{Error, Gpu, Target, source};
use crate::batch::Program;
use crate::resource::{BufferId, Resource, TextureFormat, TextureId, Upload};
use crate::units::UVec2;

pub(super) struct Texture {
    pub(super) handle: glow::Texture,
    pub(super) format: TextureFormat,
    size: UVec2,
    framebuffer: Option<glow::Framebuffer>,
}

pub(super) struct Buffer {
    pub(super) array: glow::VertexArray,
    handles: [glow::Buffer; 2],
    bytes: usize,
    /// Whether its array knows its vertices' layout.
    described: bool,
}

/// GL's format and type.
fn gl_format(format: TextureFormat) -> (u32, u32) {
    match format {
        TextureFormat::Alpha => (glow::ALPHA, glow::UNSIGNED_BYTE),
        TextureFormat::Video(_) => (glow::LUMINANCE, glow::UNSIGNED_BYTE),
        TextureFormat::Rgba => (glow::RGBA, glow::UNSIGNED_BYTE),
        TextureFormat::Rgb565 => (glow::RGB, glow::UNSIGNED_SHORT_5_6_5),
    }
}

/// With undefined contents.
pub(super) fn new_texture(
    gl: &glow::Context,
    switches: &mut Switches,
    size: UVec2,
    (kind, packing): (u32, u32),
) -> Result<glow::Texture, Error> {
    let [width, height] = size.as_ivec2().to_array();
    // SAFETY: the context is current, and no pixels are read.
    unsafe {
        let handle = gl.create_texture().map_err(Error::Object)?;
        switches.texture(gl, handle);
        for (name, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
            (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
        }
        let nothing = glow::PixelUnpackData::Slice(None);
        gl.tex_image_2d(glow::TEXTURE_2D, 0, kind as i32, width, height, 0, kind, packing, nothing);
        Ok(handle)
    }
}

impl Gpu {
    /// Carries out about `budget` bytes of `upload`, and takes them from the budget.
    /// `rows_done` starts at zero and keeps the place. Returns whether the upload is complete.
    pub fn upload(&mut self, upload: &Upload, rows_done: &mut u32, budget: &mut usize) -> Result<bool, Error> {
        let (sent, complete) = match upload {
            &Upload::Texture { id, size, format } => {
                self.create_texture(id, size, format)?;
                (0, true)
            }
            Upload::Texels { id, origin, size, bytes } => {
                let row = bytes.len() / size.y as usize;
                let rows = (*budget / row).clamp(1, (size.y - *rows_done) as usize);
                let part = &bytes[*rows_done as usize * row..][..rows * row];
                self.park()?;
                self.fill_texture(*id, origin + UVec2::Y * *rows_done, size.with_y(rows as u32), part);
                *rows_done += rows as u32;
                (part.len(), *rows_done == size.y)
            }
            Upload::Buffer { id, vertices, indices } => {
                (self.create_buffer(*id, [bytemuck::cast_slice(vertices), bytemuck::cast_slice(indices)])?, true)
            }
            Upload::Evict(_) => {
                self.release(upload.subject());
                (0, true)
            }
        };
        *budget = budget.saturating_sub(sent);
        self.counts.uploaded_bytes += sent as u64;
        Ok(complete)
    }

    /// Deletes a texture or buffer.
    pub fn release(&mut self, resource: Resource) {
        let gl = &self.gl;
        // SAFETY: the context is current, and each name is deleted once, as it leaves its map.
        unsafe {
            match resource {
                Resource::Texture(id) => self.textures.remove(&id).into_iter().for_each(|texture| {
                    texture.framebuffer.into_iter().for_each(|framebuffer| gl.delete_framebuffer(framebuffer));
                    let chroma = self.chromas.remove(&id).into_iter().flat_map(|chroma| chroma.handles);
                    chroma.chain([texture.handle]).for_each(|handle| gl.delete_texture(handle));
                }),
                Resource::Buffer(id) => self.buffers.remove(&id).into_iter().for_each(|buffer| {
                    gl.delete_vertex_array(buffer.array);
                    buffer.handles.into_iter().for_each(|handle| gl.delete_buffer(handle));
                }),
            }
        }
        self.switches.forget_bindings();
    }

    /// The bytes in all textures and buffers.
    pub fn memory(&self) -> usize {
        let texture = |texture: &Texture| texture.size.element_product() as usize * texture.format.bytes();
        self.textures.values().map(texture).chain(self.buffers.values().map(|buffer| buffer.bytes)).sum()
    }

    /// Makes `count` targets that stand in for a screen's buffers, and share one depth buffer as those do.
    pub fn offscreen_targets(&mut self, size: UVec2, count: usize) -> Result<Vec<Target>, Error> {
        if size.max_element() > self.info.max_texture_side {
            return Err(Error::TooLarge { size, limit: self.info.max_texture_side });
        }
        // SAFETY: the context is current, and the name was just made in it.
        let depth = unsafe {
            let depth = self.gl.create_renderbuffer().map_err(Error::Object)?;
            self.gl.bind_renderbuffer(glow::RENDERBUFFER, Some(depth));
            self.gl.renderbuffer_storage(glow::RENDERBUFFER, glow::DEPTH_COMPONENT24, size.x as i32, size.y as i32);
            depth
        };
        let mut target = || {
            let id = TextureId::fresh();
            self.create_texture(id, size, TextureFormat::Rgba)?;
            self.texture_target(id, Some(depth))
        };
        (0..count).map(|_| target()).collect()
    }

    /// The target that draws into a texture. `depth` counts only the first time.
    pub(super) fn texture_target(&mut self, id: TextureId, depth: Option<glow::Renderbuffer>) -> Result<Target, Error> {
        let Texture { handle, size, framebuffer, .. } = self.textures[&id];
        if framebuffer.is_some() {
            return Ok(Target { framebuffer, size });
        }
        let gl = &self.gl;
        // SAFETY: the context is current, and every name used is one of its own.
        unsafe {
            let framebuffer = Some(gl.create_framebuffer().map_err(Error::Object)?);
            self.textures.entry(id).and_modify(|texture| texture.framebuffer = framebuffer);
            self.switches.target(gl, framebuffer, size.as_ivec2().into());
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(handle), 0);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::RENDERBUFFER, depth);
            match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
                glow::FRAMEBUFFER_COMPLETE => Ok(Target { framebuffer, size }),
                status => Err(Error::Object(format!("a {}x{} target is incomplete ({status:#x})", size.x, size.y))),
            }
        }
    }

    /// Tells a buffer's array the layout of its vertices, once.
    pub(super) fn describe(&mut self, id: BufferId, program: &Program) {
        let Some(buffer) = self.buffers.get_mut(&id).filter(|buffer| !buffer.described) else { return };
        buffer.described = true;
        let (gl, stride) = (&self.gl, 4 * (program.colors() + program.floats()) as i32);
        self.switches.vertices(gl, buffer.array);
        // SAFETY: the context is current, and a buffer is bound, so the offsets are not read as pointers.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.handles[0]));
            for (attribute, index) in source::attributes(program).zip(0..) {
                let kind = if attribute.is_color { glow::UNSIGNED_BYTE } else { glow::FLOAT };
                gl.enable_vertex_attrib_array(index);
                gl.vertex_attrib_pointer_f32(
                    index,
                    attribute.components,
                    kind,
                    attribute.is_color,
                    stride,
                    attribute.offset,
                );
            }
        }
    }

    pub(super) fn create_texture(&mut self, id: TextureId, size: UVec2, format: TextureFormat) -> Result<(), Error> {
        let handle = new_texture(&self.gl, &mut self.switches, size, gl_format(format))?;
        self.textures.insert(id, Texture { handle, format, size, framebuffer: None });
        if let TextureFormat::Video(_) = format {
            let chroma = self.create_chroma()?;
            self.chromas.insert(id, chroma);
        }
        Ok(())
    }

    pub(super) fn fill_texture(&mut self, id: TextureId, origin: UVec2, size: UVec2, bytes: &[u8]) {
        let Texture { handle, format, .. } = self.textures[&id];
        assert_eq!(bytes.len(), size.element_product() as usize * format.bytes());
        let ([x, y], [width, height]) = (origin.as_ivec2().to_array(), size.as_ivec2().to_array());
        self.switches.texture(&self.gl, handle);
        let ((kind, packing), pixels) = (gl_format(format), glow::PixelUnpackData::Slice(Some(bytes)));
        // SAFETY: the context is current, rows are unpadded, and `bytes` has just been seen to hold them all.
        unsafe { self.gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, width, height, kind, packing, pixels) }
    }

    /// Returns the bytes sent.
    pub(super) fn create_buffer(&mut self, id: BufferId, [vertices, indices]: [&[u8]; 2]) -> Result<usize, Error> {
        let (gl, bytes) = (&self.gl, vertices.len() + indices.len());
        // SAFETY: the context is current, and the lengths are the slices'.
        unsafe {
            let array = gl.create_vertex_array().map_err(Error::Object)?;
            self.switches.vertices(gl, array);
            let filled = |binding, contents| {
                let handle = gl.create_buffer().map_err(Error::Object)?;
                gl.bind_buffer(binding, Some(handle));
                gl.buffer_data_u8_slice(binding, contents, glow::STATIC_DRAW);
                Ok::<_, Error>(handle)
            };
            let handles = [filled(glow::ARRAY_BUFFER, vertices)?, filled(glow::ELEMENT_ARRAY_BUFFER, indices)?];
            self.buffers.insert(id, Buffer { array, handles, bytes, described: false });
        }
        Ok(bytes)
    }
}
