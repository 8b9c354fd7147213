//! Linked programs, and the uniform values that each already has.

use std::sync::Arc;

use glam::Vec4;
use glow::HasContext;

use super::{Error, source};
use crate::batch::{Kernel, Program};

/// A uniform that is sent only when its value changes: each call costs the driver a validation.
pub(super) struct Uniform<T> {
    location: Option<glow::UniformLocation>,
    value: Option<T>,
}

impl<T: PartialEq + Copy> Uniform<T> {
    fn changes_to(&mut self, value: T) -> Option<&glow::UniformLocation> {
        self.location.as_ref().filter(|_| self.value.replace(value) != Some(value))
    }
}

impl Uniform<Vec4> {
    /// Its program must be in use.
    pub(super) fn set(&mut self, gl: &glow::Context, value: Vec4) {
        if let Some(location) = self.changes_to(value) {
            // SAFETY: the context is current, and the call takes no pointer.
            unsafe { gl.uniform_4_f32(Some(location), value.x, value.y, value.z, value.w) }
        }
    }
}

impl Uniform<f32> {
    /// Its program must be in use.
    pub(super) fn set(&mut self, gl: &glow::Context, value: f32) {
        if let Some(location) = self.changes_to(value) {
            // SAFETY: the context is current, and the call takes no pointer.
            unsafe { gl.uniform_1_f32(Some(location), value) }
        }
    }
}

pub(super) struct Shader {
    pub(super) handle: glow::Program,
    pub(super) view: Uniform<Vec4>,
    pub(super) transform: Uniform<Vec4>,
    pub(super) tint: Uniform<Vec4>,
    pub(super) mark: Uniform<Vec4>,
    pub(super) time: Uniform<f32>,
    pub(super) parameter: Uniform<f32>,
    /// Those of a video's second and third samplers, and of its coding.
    video_locations: [Option<glow::UniformLocation>; 3],
    coding: Option<[Vec4; 4]>,
    kernel_location: Option<glow::UniformLocation>,
    kernel: Option<Arc<Kernel>>,
}

impl Shader {
    pub(super) fn link(gl: &glow::Context, program: &Program, marked: bool) -> Result<Self, Error> {
        let stages = [
            (glow::VERTEX_SHADER, source::vertex(program)),
            (glow::FRAGMENT_SHADER, source::fragment(program, marked)),
        ];
        let failed = |log| Error::Shader { name: program.to_string(), log };
        // SAFETY: the context is current, and every name used was just made in it.
        unsafe {
            let handle = gl.create_program().map_err(Error::Object)?;
            for (stage, text) in stages {
                let shader = gl.create_shader(stage).map_err(Error::Object)?;
                gl.shader_source(shader, &text);
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(failed(gl.get_shader_info_log(shader)));
                }
                gl.attach_shader(handle, shader);
                gl.delete_shader(shader);
            }
            for (attribute, index) in source::attributes(program).zip(0..) {
                gl.bind_attrib_location(handle, index, &attribute.name);
            }
            gl.link_program(handle);
            if !gl.get_program_link_status(handle) {
                return Err(failed(gl.get_program_info_log(handle)));
            }
            let find = |name| gl.get_uniform_location(handle, name);
            let vector = |name| Uniform { location: find(name), value: None };
            let number = |name| Uniform { location: find(name), value: None };
            Ok(Self {
                handle,
                view: vector("u_view"),
                transform: vector("u_transform"),
                tint: vector("u_tint"),
                mark: vector("u_mark"),
                time: number("u_time"),
                parameter: number("u_parameter"),
                video_locations: ["u_blue", "u_red", "u_coding"].map(find),
                coding: None,
                kernel_location: find("u_kernel"),
                kernel: None,
            })
        }
    }

    /// It must be in use.
    pub(super) fn set_coding(&mut self, gl: &glow::Context, coding: [Vec4; 4]) {
        if self.coding.replace(coding) != Some(coding) {
            let [blue, red, columns] = self.video_locations.each_ref().map(Option::as_ref);
            // SAFETY: the context is current, and the length is the slice's.
            unsafe {
                gl.uniform_1_i32(blue, 1);
                gl.uniform_1_i32(red, 2);
                gl.uniform_4_f32_slice(columns, bytemuck::cast_slice(&coding));
            }
        }
    }

    /// It must be in use.
    pub(super) fn set_kernel(&mut self, gl: &glow::Context, kernel: &Arc<Kernel>) {
        if !self.kernel.as_ref().is_some_and(|current| Arc::ptr_eq(current, kernel)) {
            // SAFETY: the context is current, and the length is the slice's.
            unsafe { gl.uniform_4_f32_slice(self.kernel_location.as_ref(), bytemuck::cast_slice(&kernel.uniforms)) }
            self.kernel = Some(kernel.clone());
        }
    }
}
