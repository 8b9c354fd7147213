//! Fits a node's tracks to the vertex shader.
//!
//! What differs between items (timing and end points) goes into attributes. What a batch shares
//! (easing, the shape of the keyframes, the number of runs) is its [`Kernel`], and goes into uniforms.
//! `shaders-gles2/tracks.glsl` reads both.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::Vec4;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bezier;
use crate::motion::{Easing, Motion, Property, Repeat, Timing, Track, Value};
use crate::units::Time;

/// The shader's clock starts over this often, so that a float holds it to 8 microseconds.
pub const REBASE_PERIOD: Time = Time::from_millis(128_000);
/// In a longer cycle, a float could not place a jump within a frame.
const LONGEST_CYCLE: Time = Time::from_millis(600_000);
/// Segments are chosen by dot product, since Mali-400 cannot index an array cheaply.
const MOST_SEGMENTS: usize = 4;
/// VideoCore IV has eight attributes, and the colour takes one.
const FLOATS_IN_ATTRIBUTES: usize = 7 * 4;
/// Mali-400 skips the draw past 512 instructions. The rest of the shader needs under 60.
const INSTRUCTION_BUDGET: usize = 400;

/// Turns time into progress through a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock {
    /// Whether it starts over, as with `every`.
    pub cycles: bool,
    /// Whether every second run goes backwards.
    pub alternates: bool,
}

/// The kind of an easing function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ease {
    /// None.
    Linear,
    /// `cubic-bezier()`.
    Bezier,
    /// `steps()`.
    Steps,
}

/// Turns a clock's progress into a fraction of the way between two end points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Curve {
    /// An index into [`Recipe::clocks`].
    pub clock: usize,
    /// Applies within each segment.
    pub ease: Ease,
    /// Whether it has keyframes between its ends.
    pub segmented: bool,
}

/// What a curve drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Moves along a vector. `x` and `y` on one curve are one shift.
    Shift,
    /// Turns about the pivot.
    Turn,
    /// Scales about the pivot.
    Scale,
    /// Multiplies the colour.
    Fade,
    /// Mixes two colours.
    Tint,
}

/// The part of a kernel that decides the shader's code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Recipe {
    /// Each takes two floats of a vertex, or four if it cycles, and one uniform.
    pub clocks: Vec<Clock>,
    /// Each takes uniforms: four if segmented, then four for a Bézier curve or one for steps.
    pub curves: Vec<Curve>,
    /// Each with its curve. A tint takes a second colour, and any other two floats of a vertex.
    pub effects: Vec<(Effect, usize)>,
}

impl Recipe {
    /// Whether it has that effect.
    pub fn has(&self, effect: Effect) -> bool {
        self.effects.iter().any(|&(other, _)| other == effect)
    }

    /// Whether vertices carry a pivot, ahead of their other floats.
    pub fn pivots(&self) -> bool {
        self.has(Effect::Turn) || self.has(Effect::Scale)
    }

    /// The floats that it adds to each vertex.
    pub fn floats(&self) -> usize {
        let clocks: usize = self.clocks.iter().map(|clock| if clock.cycles { 4 } else { 2 }).sum();
        let effects = self.effects.len() - usize::from(self.has(Effect::Tint));
        clocks + 2 * effects + 2 * usize::from(self.pivots())
    }

    /// Whether it runs on the weakest GPUs, with any primitive.
    pub fn fits(&self) -> bool {
        // Position and depth, texture coordinates, and an edge that keeps its width.
        const PRIMITIVE_FLOATS: usize = 3 + 2 + 3;
        let floats = PRIMITIVE_FLOATS + self.floats() + 4 * usize::from(self.has(Effect::Tint));
        floats <= FLOATS_IN_ATTRIBUTES && self.instructions() <= INSTRUCTION_BUDGET
    }

    /// A high estimate of its length on Mali-400.
    fn instructions(&self) -> usize {
        let curve = |curve: &Curve| {
            let ease = match curve.ease {
                Ease::Linear => 0,
                Ease::Steps => 8,
                Ease::Bezier => 60,
            };
            ease + if curve.segmented { 25 } else { 0 }
        };
        20 * self.clocks.len() + self.curves.iter().map(curve).sum::<usize>() + 15 * self.effects.len()
    }
}

/// What the items of one batch share of their motion.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kernel {
    /// The shader's code.
    pub recipe: Recipe,
    /// Its uniforms: the clocks', then the curves'.
    pub uniforms: Vec<Vec4>,
}

impl Eq for Kernel {}

impl Hash for Kernel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.recipe, bytemuck::cast_slice::<Vec4, u8>(&self.uniforms)).hash(state);
    }
}

/// A property as `first + change * curve`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Channel {
    pub(super) property: Property,
    pub(super) curve: usize,
    pub(super) first: Value,
    pub(super) change: Value,
}

/// One node's motion, as a kernel and what is its own.
#[derive(Debug)]
pub(super) struct Fit {
    pub(super) kernel: Arc<Kernel>,
    /// One for each clock.
    pub(super) timings: Vec<Timing>,
    pub(super) channels: Vec<Channel>,
}

/// Fits motions, and makes equal kernels one allocation, so that they compare by address.
#[derive(Default)]
pub(super) struct Fitter {
    kernels: FxHashSet<Arc<Kernel>>,
    beziers: FxHashMap<[u32; 4], Option<[Vec4; 4]>>,
}

impl Fitter {
    /// None if the shader could not give the same picture as `motion`.
    pub(super) fn fit(&mut self, motion: &Motion) -> Option<Fit> {
        let tracks = motion.tracks();
        if tracks.is_empty() || tracks.array_windows().any(|[a, b]| a.property == b.property) {
            return None;
        }
        let (mut timings, mut curves, mut channels) = (Vec::new(), Vec::new(), Vec::new());
        let mut effects = Vec::new();
        for track in tracks {
            let effect = effect(track.property)?;
            let (change, curve, uniforms) = self.curve(track, index_of(&mut timings, track.timing))?;
            let curve = index_of(&mut curves, (curve, uniforms));
            index_of(&mut effects, (effect, curve));
            channels.push(Channel { property: track.property, curve, first: track.keyframes[0].value, change });
        }
        let (clocks, mut uniforms): (Vec<_>, Vec<_>) = timings.iter().map(clock).collect::<Option<_>>()?;
        uniforms.extend(curves.iter().flat_map(|(_, uniforms)| uniforms));
        let recipe = Recipe { clocks, curves: curves.into_iter().map(|(curve, _)| curve).collect(), effects };
        recipe.fits().then(|| Fit { kernel: self.intern(Kernel { recipe, uniforms }), timings, channels })
    }

    /// Forgets the kernels that nothing uses.
    pub(super) fn sweep(&mut self) {
        self.kernels.retain(|kernel| Arc::strong_count(kernel) > 1);
        self.beziers.clear();
    }

    fn intern(&mut self, kernel: Kernel) -> Arc<Kernel> {
        self.kernels.get(&kernel).cloned().unwrap_or_else(|| {
            let kernel = Arc::new(kernel);
            self.kernels.insert(kernel.clone());
            kernel
        })
    }

    /// The track's largest change from its first value, and its shape as fractions of that.
    fn curve(&mut self, track: &Track, clock: usize) -> Option<(Value, Curve, Vec<Vec4>)> {
        let keyframes = &track.keyframes;
        let (first, easing) = (keyframes[0].value, keyframes[0].easing);
        let regular = keyframes.array_windows().all(|[from, to]| from.at < to.at && from.easing == easing);
        // Vertices hold colours already faded, so the shader cannot tell where one should be clamped.
        let overshoots = track.property == Property::Color && easing.range() != (0.0, 1.0);
        if !regular || overshoots || keyframes.len() > MOST_SEGMENTS + 1 {
            return None;
        }
        let changes = keyframes.iter().map(|keyframe| keyframe.value - first);
        let change = changes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let segmented = keyframes.len() > 2;
        let mut uniforms = if segmented { segments(track, change)?.to_vec() } else { Vec::new() };
        let ease = match easing {
            Easing::Linear => Ease::Linear,
            Easing::Bezier(curve) => {
                let known = self.beziers.entry(curve.0.map(f32::to_bits));
                uniforms.extend((*known.or_insert_with(|| bezier::uniforms(curve)))?);
                Ease::Bezier
            }
            Easing::Steps(steps, position) => {
                let (made, jumps) = position.jumps(steps);
                uniforms.push(Vec4::new(steps as f32, made as f32, 1.0 / jumps as f32, 0.0));
                Ease::Steps
            }
        };
        Some((change, Curve { clock, ease, segmented }, uniforms))
    }
}

pub(super) fn effect(property: Property) -> Option<Effect> {
    match property {
        Property::X | Property::Y => Some(Effect::Shift),
        Property::Rotation => Some(Effect::Turn),
        Property::Scale => Some(Effect::Scale),
        Property::Opacity => Some(Effect::Fade),
        Property::Color => Some(Effect::Tint),
        Property::Parameter => None,
    }
}

fn index_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Each segment's start, the inverse of its length, its first value and its change.
fn segments(track: &Track, change: Value) -> Option<[Vec4; 4]> {
    let first = track.keyframes[0].value;
    let fraction = |value: Value| {
        let along = (value - first).dot(change) / change.length_squared().max(f32::MIN_POSITIVE);
        // Colours that do not lie on one line have no such fraction.
        let on_line = (first + change * along).distance(value) <= 1e-3 * change.length().max(1.0);
        // Rounded, so that the same shape at another size gives the same kernel.
        on_line.then_some((along * 65536.0).round() / 65536.0 + 0.0)
    };
    let [mut starts, mut rates, mut values, mut changes] = [Vec4::splat(2.0), Vec4::ZERO, Vec4::ZERO, Vec4::ZERO];
    for (index, [from, to]) in track.keyframes.array_windows().enumerate() {
        starts[index] = from.at;
        rates[index] = 1.0 / (to.at - from.at);
        values[index] = fraction(from.value)?;
        changes[index] = fraction(to.value)? - values[index];
    }
    Some([starts, rates, values, changes])
}

/// The longest stretch of time that the shader's numbers for this clock have to span.
fn cycle(timing: &Timing) -> Time {
    match (timing.every, timing.repeat) {
        (Some(every), _) => every,
        (None, Repeat::Forever) => timing.duration * 2,
        (None, Repeat::Count(_)) => timing.length(),
    }
}

/// The clock, and its uniform: the number of runs and the index of the last.
fn clock(timing: &Timing) -> Option<(Clock, Vec4)> {
    let runs = if let Repeat::Count(count) = timing.repeat { count as f32 } else { 1e9 };
    let clock = Clock { cycles: timing.every.is_some(), alternates: timing.alternate };
    let usable = timing.duration >= Time::from_millis(1) && cycle(timing) <= LONGEST_CYCLE;
    usable.then_some((clock, Vec4::new(runs, runs.ceil() - 1.0, 0.0, 0.0)))
}

/// Appends a clock's part of a vertex, for a shader whose time is zero at `epoch`.
pub(super) fn push_clock(floats: &mut Vec<f32>, timing: &Timing, epoch: Time) {
    // Rounding must never put the shader before a jump that has happened: no later frame might come to
    // correct it. So its clock runs ahead by more than a float's error, which is some 40 microseconds.
    let lead = 3e-7 * (REBASE_PERIOD + cycle(timing)).secs();
    let duration = timing.duration.secs();
    let wrapped = |since: Time, period: Time| (since - since.floor_to(period)).secs();
    if let Some(every) = timing.every {
        let phase = (wrapped(epoch - timing.start, every) + lead) / every.secs();
        let numbers = [1.0 / every.secs(), phase, every.secs() / duration, -timing.delay.secs() / duration];
        floats.extend(numbers.map(|number| number as f32));
    } else {
        let since = epoch - timing.start - timing.delay;
        let since = match timing.repeat {
            Repeat::Forever if since > Time::ZERO => wrapped(since, cycle(timing)),
            _ => since.min(timing.length() + timing.duration).secs(),
        };
        floats.extend([1.0 / duration, (since + lead) / duration].map(|number| number as f32));
    }
}
