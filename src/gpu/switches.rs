//! GL's state, changed only when it has to be.

use glow::HasContext;

use crate::batch::Blend;

/// What was last bound or enabled. None is unknown.
#[derive(Default)]
pub(super) struct Switches {
    target: Option<(Option<glow::Framebuffer>, [i32; 2])>,
    program: Option<glow::Program>,
    texture: Option<glow::Texture>,
    vertices: Option<glow::VertexArray>,
    blends: Option<bool>,
    adds: Option<bool>,
    tests_depth: Option<bool>,
    writes_depth: Option<bool>,
    scissors: Option<bool>,
    scissor: Option<[i32; 4]>,
    clear_color: Option<[f32; 4]>,
}

fn changes<T: PartialEq + Copy>(known: &mut Option<T>, value: T) -> bool {
    known.replace(value) != Some(value)
}

fn enable(gl: &glow::Context, known: &mut Option<bool>, capability: u32, on: bool) {
    if changes(known, on) {
        // SAFETY: the context is current, and the calls take no pointer.
        unsafe { if on { gl.enable(capability) } else { gl.disable(capability) } }
    }
}

impl Switches {
    pub(super) fn target(&mut self, gl: &glow::Context, framebuffer: Option<glow::Framebuffer>, size: [i32; 2]) {
        let before = self.target.replace((framebuffer, size));
        // SAFETY: the context is current, and the framebuffer is one of its own.
        unsafe {
            if before.is_none_or(|(bound, _)| bound != framebuffer) {
                gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            }
            if before.is_none_or(|(_, viewport)| viewport != size) {
                gl.viewport(0, 0, size[0], size[1]);
            }
        }
    }

    pub(super) fn program(&mut self, gl: &glow::Context, program: glow::Program) {
        if changes(&mut self.program, program) {
            // SAFETY: the context is current, and the program is one of its own.
            unsafe { gl.use_program(Some(program)) }
        }
    }

    pub(super) fn texture(&mut self, gl: &glow::Context, texture: glow::Texture) {
        if changes(&mut self.texture, texture) {
            // SAFETY: the context is current, and the texture is one of its own.
            unsafe { gl.bind_texture(glow::TEXTURE_2D, Some(texture)) }
        }
    }

    pub(super) fn vertices(&mut self, gl: &glow::Context, array: glow::VertexArray) {
        if changes(&mut self.vertices, array) {
            // SAFETY: the context is current, and the array is one of its own.
            unsafe { gl.bind_vertex_array(Some(array)) }
        }
    }

    pub(super) fn blend(&mut self, gl: &glow::Context, blend: Blend) {
        enable(gl, &mut self.blends, glow::BLEND, blend != Blend::Opaque);
        let adds = blend == Blend::Add;
        if blend != Blend::Opaque && changes(&mut self.adds, adds) {
            // SAFETY: the context is current, and the call takes no pointer.
            unsafe { gl.blend_func(glow::ONE, if adds { glow::ONE } else { glow::ONE_MINUS_SRC_ALPHA }) }
        }
    }

    pub(super) fn test_depth(&mut self, gl: &glow::Context, on: bool) {
        enable(gl, &mut self.tests_depth, glow::DEPTH_TEST, on);
    }

    pub(super) fn write_depth(&mut self, gl: &glow::Context, on: bool) {
        if changes(&mut self.writes_depth, on) {
            // SAFETY: the context is current, and the call takes no pointer.
            unsafe { gl.depth_mask(on) }
        }
    }

    pub(super) fn scissor(&mut self, gl: &glow::Context, scissor: Option<[i32; 4]>) {
        enable(gl, &mut self.scissors, glow::SCISSOR_TEST, scissor.is_some());
        if let Some([x, y, width, height]) = scissor.filter(|&scissor| changes(&mut self.scissor, scissor)) {
            // SAFETY: the context is current, and the call takes no pointer.
            unsafe { gl.scissor(x, y, width, height) }
        }
    }

    pub(super) fn clear(&mut self, gl: &glow::Context, color: [f32; 4], depth: bool) {
        if depth {
            self.write_depth(gl, true);
        }
        // SAFETY: the context is current, and the calls take no pointer.
        unsafe {
            if changes(&mut self.clear_color, color) {
                gl.clear_color(color[0], color[1], color[2], color[3]);
            }
            gl.clear(glow::COLOR_BUFFER_BIT | if depth { glow::DEPTH_BUFFER_BIT } else { 0 });
        }
    }

    /// GL may give a deleted object's name to the next one made.
    pub(super) fn forget_bindings(&mut self) {
        (self.target, self.texture, self.vertices) = (None, None, None);
    }
}
