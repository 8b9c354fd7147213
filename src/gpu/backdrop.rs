//! Clears part of the screen by drawing over it.
//!
//! Mesa turns a scissored `glClear` into a quad that it draws with no scissor. lima and vc4 take a job's tiles from the
//! scissors of its draws, so they would load and store every tile of the screen for each part.

use glam::Vec4;
use glow::HasContext;

use super::draw::Draw;
use super::{Error, Gpu};
use crate::batch::{Blend, Paint, Program, Recipe};
use crate::resource::BufferId;

const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

impl Gpu {
    /// A white quad over all of clip space, at the far plane.
    pub(super) fn make_backdrop(&mut self) -> Result<Draw, Error> {
        let program = Program { paint: Paint::Solid, keeps_edges: false, recipe: Recipe::default() };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let vertices = corners.map(|[x, y]: [f32; 2]| [u32::MAX, x.to_bits(), y.to_bits(), 1f32.to_bits()]);
        let buffer = BufferId::fresh();
        self.create_buffer(buffer, [bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&INDICES)])?;
        self.describe(buffer, &program);
        Ok(Draw {
            shader: self.shader(program, false)?,
            array: self.buffers[&buffer].array,
            texture: None,
            video: None,
        })
    }

    /// Sets colour and depth within the scissor, as a clear would.
    pub(super) fn draw_backdrop(&mut self, backdrop: Draw, color: [f32; 4]) {
        self.bind(backdrop);
        let (gl, shader) = (&self.gl, &mut self.shaders[backdrop.shader]);
        shader.view.set(gl, Vec4::new(1.0, 1.0, 0.0, 0.0));
        shader.transform.set(gl, Vec4::X);
        shader.tint.set(gl, color.into());
        self.switches.blend(gl, Blend::Opaque);
        self.switches.write_depth(gl, true);
        // SAFETY: the context is current, and the call takes no pointer.
        let pass_depth = |test| unsafe { gl.depth_func(test) };
        pass_depth(glow::ALWAYS);
        self.draw_triangles(INDICES.len());
        pass_depth(glow::LEQUAL);
    }
}
