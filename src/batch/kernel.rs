//! Motion in the form that the vertex shader takes.
//!
//! What differs between items (timing and end points) goes into attributes. What a batch shares
//! (easing, the shape of the keyframes, the number of runs) is its [`Kernel`], and goes into uniforms.
//! `shaders-gles2/tracks.glsl` reads both.

use glam::Vec4;

use crate::motion::Property;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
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

impl Effect {
    /// None for a property that only a group can animate.
    pub(super) fn of(property: Property) -> Option<Self> {
        match property {
            Property::X | Property::Y => Some(Self::Shift),
            Property::Rotation => Some(Self::Turn),
            Property::Scale => Some(Self::Scale),
            Property::Opacity => Some(Self::Fade),
            Property::Color => Some(Self::Tint),
            Property::Parameter | Property::Width | Property::Height => None,
        }
    }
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
    pub(super) fn instructions(&self) -> usize {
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
