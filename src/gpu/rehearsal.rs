//! Draws an empty triangle with each shader in each of its states, before any motion needs it.
//!
//! Drivers compile at the first draw, and vc4 again for each blend, depth test, texture format and target format.
//! No offscreen target has the screen's format, so the screen's states are drawn as part of its next frame.

use glow::HasContext;
use rustc_hash::{FxHashMap, FxHashSet};
use strum::VariantArray;

use super::draw::Draw;
use super::{Error, Gpu, Target};
use crate::batch::{self, Blend, Paint, Program, Recipe};
use crate::resource::{BufferId, Resource, TextureFormat, TextureId};
use crate::units::UVec2;

/// Drivers lay out anything smaller in a simpler way.
const STAND_IN_SIZE: UVec2 = UVec2::splat(32);

/// All that a driver's compiler may depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Role {
    pub(super) shader: usize,
    pub(super) format: Option<TextureFormat>,
    pub(super) blend: Blend,
    /// Otherwise in a layer, which has no depth test.
    pub(super) on_screen: bool,
}

type Step = (Draw, Blend);

#[derive(Default)]
pub(super) struct Rehearsals {
    known: FxHashSet<Role>,
    /// For the screen's next frame.
    waiting: Vec<Step>,
    /// A draw that samples each format. vc4 compiles a shader with no texture again for each that was sampled last.
    samplings: Vec<Draw>,
    /// For each shader and format. With these, a rehearsal keeps nothing of a show's in use.
    triangles: FxHashMap<usize, BufferId>,
    textures: FxHashMap<TextureFormat, TextureId>,
    layer: Option<Target>,
    screen: Option<Target>,
    /// What to draw before an upload, on a driver that needs it, and whether that was the last draw.
    parking: Option<Draw>,
    pub(super) is_parked: bool,
}

impl Rehearsals {
    pub(super) fn have_begun(&self) -> bool {
        !self.samplings.is_empty()
    }

    fn after_each_sampling(&self, step: Step) -> Vec<Step> {
        let steps = self.samplings.iter().flat_map(|&sampling| [(sampling, Blend::Over), step]);
        if self.have_begun() { steps.collect() } else { vec![step] }
    }
}

impl Gpu {
    /// Compiles, by the next frame, all that any plan can need but for tracks in vertices.
    ///
    /// From now on each plan has those rehearsed as it is prepared. Call it before the first.
    pub fn rehearse_still_shaders(&mut self) -> Result<(), Error> {
        let sampling = |&format: &TextureFormat| {
            let program = Program { paint: Paint::of(format), keeps_edges: false, recipe: Recipe::default() };
            let shader = self.shader(program.clone(), false)?;
            self.empty_draw(&program, shader, Some(format))
        };
        self.rehearsals.samplings = TextureFormat::STILL.iter().map(sampling).collect::<Result<_, _>>()?;
        batch::still_variants().try_for_each(|program| self.rehearse_every_role(&program))?;
        if self.info().renderer.contains("Mali-G") {
            self.rehearsals.parking = self.rehearsals.samplings.first().copied();
            let texture = TextureId::fresh();
            self.create_texture(texture, STAND_IN_SIZE, TextureFormat::Rgba)?;
            self.park()?;
            self.fill_texture(texture, UVec2::ZERO, UVec2::ONE, &[0; 4]);
            self.release(Resource::Texture(texture));
        }
        self.check()
    }

    /// Call it before filling a texture.
    ///
    /// On its newer GPUs panfrost fills by a blit, for which it compiles the vertex shader of the last draw once more.
    /// So the last draw is always made the same.
    pub(super) fn park(&mut self) -> Result<(), Error> {
        if let Some(draw) = self.rehearsals.parking.filter(|_| !self.rehearsals.is_parked) {
            self.perform_in_layer(vec![(draw, Blend::Over)])?;
            self.rehearsals.is_parked = true;
        }
        Ok(())
    }

    /// Whether the screen's next frame will compile something.
    pub fn has_rehearsals(&self) -> bool {
        !self.rehearsals.waiting.is_empty()
    }

    /// Compiles `program` and draws with it offscreen, to find what a driver refuses.
    pub fn try_program(&mut self, program: &Program) -> Result<(), Error> {
        // Motion is all in the vertex shader, so the other states and the debug views need not be tried with it.
        let is_still = program.recipe.effects.is_empty();
        if is_still {
            self.rehearse_every_role(program)?;
        }
        let (shader, format) = (self.shader(program.clone(), is_still)?, formats(program.paint)[0]);
        self.rehearse(program, Role { shader, format, blend: Blend::Over, on_screen: true })?;
        let screen = match self.rehearsals.screen {
            Some(screen) => screen,
            None => self.offscreen_targets(STAND_IN_SIZE, 1)?[0],
        };
        self.rehearsals.screen = Some(screen);
        self.bind_target(screen);
        self.rehearse_on_screen();
        // SAFETY: the context is current, and the call takes nothing.
        unsafe { self.gl.flush() }
        self.check()
    }

    fn rehearse_every_role(&mut self, program: &Program) -> Result<(), Error> {
        let shader = self.shader(program.clone(), false)?;
        for format in formats(program.paint) {
            for &blend in Blend::VARIANTS {
                self.rehearse(program, Role { shader, format, blend, on_screen: false })?;
                self.rehearse(program, Role { shader, format, blend, on_screen: true })?;
            }
        }
        Ok(())
    }

    /// Does nothing if that has been done before.
    pub(super) fn rehearse(&mut self, program: &Program, role: Role) -> Result<(), Error> {
        if !self.rehearsals.known.insert(role) {
            return Ok(());
        }
        let step = (self.empty_draw(program, role.shader, role.format)?, role.blend);
        let steps = if role.format.is_some() { vec![step] } else { self.rehearsals.after_each_sampling(step) };
        if role.on_screen {
            self.rehearsals.waiting.extend(steps);
        } else {
            self.perform_in_layer(steps)?;
        }
        Ok(())
    }

    fn perform_in_layer(&mut self, steps: Vec<Step>) -> Result<(), Error> {
        self.switches.scissor(&self.gl, None);
        let layer = self.stand_in_layer()?;
        self.bind_target(layer);
        self.perform(steps, false);
        Ok(())
    }

    /// The screen must be bound.
    pub(super) fn rehearse_on_screen(&mut self) {
        let steps = std::mem::take(&mut self.rehearsals.waiting);
        self.perform(steps, true);
    }

    fn perform(&mut self, steps: Vec<Step>, depth: bool) {
        self.switches.test_depth(&self.gl, depth);
        for (draw, blend) in steps {
            self.switches.write_depth(&self.gl, blend == Blend::Opaque);
            self.switches.blend(&self.gl, blend);
            self.bind(draw);
            self.draw_triangles(3);
        }
    }

    /// A triangle whose three corners are one vertex.
    fn empty_draw(&mut self, program: &Program, shader: usize, format: Option<TextureFormat>) -> Result<Draw, Error> {
        let buffer = *self.rehearsals.triangles.entry(shader).or_insert_with(BufferId::fresh);
        if !self.buffers.contains_key(&buffer) {
            let vertex = vec![0; 4 * (program.colors() + program.floats())];
            self.create_buffer(buffer, [&vertex, bytemuck::cast_slice(&[0u16; 3])])?;
            self.describe(buffer, program);
        }
        let mut texel = |format| {
            let texture = *self.rehearsals.textures.entry(format).or_insert_with(TextureId::fresh);
            if !self.textures.contains_key(&texture) {
                self.create_texture(texture, STAND_IN_SIZE, format)?;
                // panfrost fills a compressed texture with a shader of its own.
                self.fill_texture(texture, UVec2::ZERO, UVec2::ONE, &[0; 4][..format.bytes()]);
            }
            Ok(self.textures[&texture].handle)
        };
        let texture = format.map(&mut texel).transpose()?;
        let video = format.map(|format| self.rehearsals.textures[&format]).filter(|id| self.chromas.contains_key(id));
        Ok(Draw { shader, array: self.buffers[&buffer].array, texture, video })
    }

    fn stand_in_layer(&mut self) -> Result<Target, Error> {
        if let Some(layer) = self.rehearsals.layer {
            return Ok(layer);
        }
        let texture = TextureId::fresh();
        self.create_texture(texture, STAND_IN_SIZE, TextureFormat::Rgba)?;
        let layer = self.texture_target(texture, None)?;
        // If a context's first work is a draw, panfrost compiles a needless shader for eight targets.
        self.switches.clear(&self.gl, [0.0; 4], false);
        Ok(*self.rehearsals.layer.insert(layer))
    }
}

/// The formats of texture that `paint` is used with, or only None.
fn formats(paint: Paint) -> Vec<Option<TextureFormat>> {
    if let Paint::Video(transfer) = paint {
        return vec![Some(TextureFormat::Video(transfer))];
    }
    let formats = TextureFormat::STILL.iter().filter(|&&format| Paint::of(format) == paint);
    let formats: Vec<_> = formats.copied().map(Some).collect();
    if formats.is_empty() { vec![None] } else { formats }
}
