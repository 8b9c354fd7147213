//! Runs a plan's passes.

use glam::Vec4;
use glow::HasContext;

use super::rehearsal::Role;
use super::shader::Shader;
use super::{Error, Gpu, Target};
use crate::batch::{Batch, Blend, Pass, Plan, Playhead, Program};
use crate::resource::TextureId;
use crate::units::{Rect, UVec2, Vec2};

/// How the screen's batches are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// As the show is meant to look.
    #[default]
    Normal,
    /// The red channel counts the fragments that pass the depth test.
    Overdraw,
    /// Each batch in a colour of its own.
    Batches,
    /// Every triangle is dropped after the vertex shader, to time all but the fill.
    WithoutFill,
    /// The same with one triangle a batch, to time the calls alone.
    WithoutGeometry,
}

impl Style {
    fn marks(self) -> bool {
        matches!(self, Self::Overdraw | Self::Batches)
    }

    fn fills(self) -> bool {
        !matches!(self, Self::WithoutFill | Self::WithoutGeometry)
    }
}

/// A batch's GL objects, looked up ahead of the frame.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub(super) shader: usize,
    pub(super) array: glow::VertexArray,
    pub(super) texture: Option<glow::Texture>,
    /// The same, if it is a video's.
    pub(super) video: Option<TextureId>,
}

/// A pass's GL objects.
pub(super) struct Prepared {
    layer: Option<Target>,
    draws: Vec<Draw>,
}

impl Gpu {
    /// Gets ready to draw `plan`, whose uploads are complete, in `style`.
    pub fn prepare(&mut self, plan: &Plan, style: Style) -> Result<(), Error> {
        self.style = style;
        if self.backdrop.is_none() {
            self.backdrop = Some(self.make_backdrop()?);
        }
        let mut prepare_pass = |pass: &Pass| {
            let layer = pass.target.map(|texture| self.texture_target(texture, None)).transpose()?;
            let draws = pass.batches.iter().map(|batch| self.prepare_batch(pass, batch));
            Ok(Prepared { layer, draws: draws.collect::<Result<_, Error>>()? })
        };
        self.passes = plan.passes.iter().map(&mut prepare_pass).collect::<Result<_, Error>>()?;
        self.check()
    }

    fn prepare_batch(&mut self, pass: &Pass, batch: &Batch) -> Result<Draw, Error> {
        let program = batch.state.program();
        self.describe(batch.geometry.buffer, &program);
        let on_screen = pass.target.is_none();
        let shader = self.shader(program.clone(), on_screen && self.style.marks())?;
        let texture = batch.state.texture.map(|texture| &self.textures[&texture]);
        let (texture, format) = texture.map(|texture| (texture.handle, texture.format)).unzip();
        if self.rehearsals.have_begun() {
            self.rehearse(&program, Role { shader, format, blend: batch.state.blend, on_screen })?;
        }
        let video = batch.state.texture.filter(|texture| self.chromas.contains_key(texture));
        Ok(Draw { shader, array: self.buffers[&batch.geometry.buffer].array, texture, video })
    }

    pub(super) fn shader(&mut self, program: Program, marked: bool) -> Result<usize, Error> {
        let key = (program, marked);
        if let Some(&index) = self.shader_indices.get(&key) {
            return Ok(index);
        }
        self.shaders.push(Shader::link(&self.gl, &key.0, marked)?);
        self.shader_indices.insert(key, self.shaders.len() - 1);
        Ok(self.shaders.len() - 1)
    }

    /// Brings up to date the layers that show.
    pub fn draw_layers(&mut self, playhead: &mut Playhead) {
        for pass in 0..self.passes.len() {
            let Some(target) = self.passes[pass].layer.filter(|_| playhead.is_wanted(pass)) else { continue };
            self.bind_target(target);
            self.switches.test_depth(&self.gl, false);
            self.draw_pass(playhead, pass, None, [0.0; 4]);
            playhead.mark_drawn(pass);
        }
    }

    /// Draws the screen's pass: all of it, or only `parts`.
    pub fn draw_screen(&mut self, playhead: &Playhead, target: Target, parts: Option<&[Rect]>) {
        // In whole levels, so that a clear and the backdrop cannot round it differently.
        let background = (playhead.plan().background.premultiplied() * 255.0).round() / 255.0;
        let background = if self.style.marks() { Vec4::W } else { background.with_w(1.0) };
        self.bind_target(target);
        self.switches.test_depth(&self.gl, true);
        // A tiler draws the box around all of a job's draws, so each part is a job.
        for part in 0..parts.map_or(1, <[Rect]>::len) {
            self.draw_pass(playhead, self.passes.len() - 1, parts.map(|parts| parts[part]), background.to_array());
            self.discard_depth(target);
            // SAFETY: the context is current, and the call takes nothing.
            unsafe { self.gl.flush() }
        }
    }

    fn draw_pass(&mut self, playhead: &Playhead, index: usize, part: Option<Rect>, background: [f32; 4]) {
        let pass = &playhead.plan().passes[index];
        let area = part.unwrap_or(pass.view);
        let fills = self.style.fills();
        self.switches.scissor(&self.gl, part.map(|part| scissor_box(pass, part)));
        if fills {
            match part.and(self.backdrop) {
                Some(backdrop) => self.draw_backdrop(backdrop, background),
                None => self.switches.clear(&self.gl, background, pass.target.is_none()),
            }
            self.counts.pixels += area.area() as u64;
        } else {
            self.cull_everything(true);
        }
        if pass.target.is_none() {
            self.rehearse_on_screen();
        }
        for (number, batch) in pass.batches.iter().enumerate().filter(|(_, batch)| playhead.touches(batch, area)) {
            let scissor = playhead.scissor(batch).map(|scissor| scissor.intersection(area)).or(part);
            self.switches.scissor(&self.gl, scissor.map(|scissor| scissor_box(pass, scissor)));
            self.draw_batch(playhead, pass, batch, self.passes[index].draws[number], number);
        }
        if !fills {
            self.cull_everything(false);
        }
    }

    fn draw_batch(&mut self, playhead: &Playhead, pass: &Pass, batch: &Batch, draw: Draw, number: usize) {
        self.bind(draw);
        let (gl, shader) = (&self.gl, &mut self.shaders[draw.shader]);
        let group = playhead.state(batch.state.group);
        let to_clip = Vec2::new(2.0, -2.0) / pass.view.size();
        shader.view.set(gl, Vec4::from((to_clip, -pass.view.center() * to_clip)));
        shader.transform.set(gl, group.transform.to_vec4());
        shader.tint.set(gl, group.opacity * if batch.state.tinted { group.color } else { Vec4::ONE });
        shader.parameter.set(gl, group.parameter);
        if let Some(kernel) = &batch.state.kernel {
            shader.set_kernel(gl, kernel);
            shader.time.set(gl, (playhead.time().min(batch.state.stops) - playhead.plan().epoch).secs() as f32);
        }
        let (blend, mark) = match self.style {
            Style::Overdraw if pass.target.is_none() => (Blend::Add, Vec4::X / 255.0),
            Style::Batches if pass.target.is_none() => (Blend::Opaque, batch_color(number)),
            _ => (batch.state.blend, Vec4::ZERO),
        };
        shader.mark.set(gl, mark);
        self.switches.blend(gl, blend);
        self.switches.write_depth(gl, batch.state.blend == Blend::Opaque);
        self.draw_triangles(if self.style == Style::WithoutGeometry { 3 } else { batch.geometry.indices });
        self.counts.draws += 1;
        self.counts.vertices += batch.geometry.vertices as u64;
    }

    pub(super) fn bind(&mut self, draw: Draw) {
        self.rehearsals.is_parked = false;
        self.switches.program(&self.gl, self.shaders[draw.shader].handle);
        self.switches.vertices(&self.gl, draw.array);
        if let Some(texture) = draw.texture {
            self.switches.texture(&self.gl, texture);
        }
        if let Some(video) = draw.video {
            self.bind_chroma(video);
            self.shaders[draw.shader].set_coding(&self.gl, self.chromas[&video].coding);
        }
    }

    pub(super) fn bind_target(&mut self, target: Target) {
        self.switches.target(&self.gl, target.framebuffer, target.size.as_ivec2().into());
    }

    pub(super) fn draw_triangles(&self, indices: usize) {
        // SAFETY: the context is current, and the bound array has that many indices, all within its vertices.
        unsafe { self.gl.draw_elements(glow::TRIANGLES, indices as i32, glow::UNSIGNED_SHORT, 0) }
    }

    fn cull_everything(&self, on: bool) {
        // SAFETY: the context is current, and the calls take no pointer.
        unsafe { if on { self.gl.enable(glow::CULL_FACE) } else { self.gl.disable(glow::CULL_FACE) } }
    }

    /// Spares a tiler from writing depth to memory, and from loading it for the next job.
    fn discard_depth(&self, target: Target) {
        let attachment = if target.framebuffer.is_some() { glow::DEPTH_ATTACHMENT } else { glow::DEPTH };
        if let Some(discard) = self.discard {
            // SAFETY: the context is current and has the extension, and one attachment is pointed to.
            unsafe { discard(glow::FRAMEBUFFER, 1, &raw const attachment) }
        }
    }
}

/// `rect` in the target's texels, whose origin is the bottom left.
fn scissor_box(pass: &Pass, rect: Rect) -> [i32; 4] {
    let texel = |point: Vec2| ((point - pass.view.min) * pass.size.as_vec2() / pass.view.size()).round().as_uvec2();
    let (min, max): (UVec2, UVec2) = (texel(rect.min), texel(rect.max));
    [min.x, pass.size.y - max.y, max.x - min.x, max.y - min.y].map(u32::cast_signed)
}

/// Hues a golden angle apart, so that neighbours differ.
fn batch_color(number: usize) -> Vec4 {
    let channel = |third: f32| 0.55 + 0.4 * (2.4 * number as f32 - third * std::f32::consts::TAU / 3.0).cos();
    Vec4::new(channel(0.0), channel(1.0), channel(2.0), 1.0)
}
