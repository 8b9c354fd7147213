//! What the render thread draws: passes of batches, and the groups that move them.

use std::fmt;
use std::sync::Arc;

use super::group::Group;
use super::kernel::{Effect, Kernel, Recipe};
use crate::graph::Material;
use crate::motion::Track;
use crate::resource::{BufferId, Film, TextureFormat, TextureId, Transfer};
use crate::units::{Color, Rect, Region, Time, UVec2, Vec2};

/// The picture at every moment from now on, until the graph changes.
#[derive(Debug)]
pub struct Plan {
    /// What lies behind everything.
    pub background: Color,
    /// The moment at which the vertex shader's time is zero.
    pub epoch: Time,
    /// Parents before children. The first stands for no motion at all.
    pub groups: Vec<Group>,
    /// Each before the pass that shows it. The last draws the screen.
    pub passes: Vec<Pass>,
    /// The clips of the screen's pass, for inspection.
    pub clips: Vec<ClipNote>,
}

impl Plan {
    /// The pass that draws the screen.
    pub fn screen(&self) -> &Pass {
        &self.passes[self.passes.len() - 1]
    }

    /// The textures that it samples or draws into, some more than once.
    pub fn textures(&self) -> impl Iterator<Item = TextureId> {
        self.passes
            .iter()
            .flat_map(|pass| pass.batches.iter().map(|batch| batch.state.texture).chain([pass.target]))
            .flatten()
    }
}

/// The draws into one target.
#[derive(Debug)]
pub struct Pass {
    /// A layer's texture. None for the screen, which alone has a depth buffer.
    pub target: Option<TextureId>,
    /// The target's size.
    pub size: UVec2,
    /// What the target shows, in the batches' pixels.
    pub view: Rect,
    /// Opaque ones front to back, then blended ones back to front.
    pub batches: Vec<Batch>,
    /// The same in two plans only if the pass draws the same.
    pub look: u64,
}

/// How a fragment gets its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Paint {
    /// From the vertices.
    Solid,
    /// Times a texture.
    Picture,
    /// Times a texture's alpha.
    Glyphs,
    /// Times a video's frame.
    #[strum(disabled)]
    Video(Transfer),
    /// By a mesh's material.
    #[strum(disabled)]
    Custom(&'static Material),
}

impl Paint {
    /// The paint for a texture of that format.
    pub fn of(format: TextureFormat) -> Self {
        match format {
            TextureFormat::Alpha => Self::Glyphs,
            TextureFormat::Rgba | TextureFormat::Rgb565 => Self::Picture,
            TextureFormat::Video(transfer) => Self::Video(transfer),
        }
    }
}

/// How a fragment meets what is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Blend {
    /// Replaces it and writes depth.
    Opaque,
    /// Lies over it.
    Over,
    /// Adds to it.
    Add,
}

/// Decides a shader's code and its vertices' layout.
///
/// A vertex is its colour in four bytes, a second if a track tints it, then floats: the position and
/// depth; texture coordinates, or a mesh's axis and data; the edge's offset and extent; the recipe's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    /// How fragments get their colour.
    pub paint: Paint,
    /// Whether antialiased edges must keep their width while the shape scales.
    pub keeps_edges: bool,
    /// How each vertex moves by itself.
    pub recipe: Recipe,
}

impl Program {
    /// The number of colours in a vertex.
    pub fn colors(&self) -> usize {
        1 + usize::from(self.recipe.has(Effect::Tint))
    }

    /// The number of floats in a vertex.
    pub fn floats(&self) -> usize {
        let paint = match self.paint {
            Paint::Solid => 0,
            Paint::Picture | Paint::Glyphs | Paint::Video(_) => 2,
            Paint::Custom(_) => 6,
        };
        3 + paint + 3 * usize::from(self.keeps_edges) + self.recipe.floats()
    }
}

/// What the primitives of one draw have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// How fragments get their colour.
    pub paint: Paint,
    /// See [`Program::keeps_edges`].
    pub keeps_edges: bool,
    /// The motion in its vertices.
    pub kernel: Option<Arc<Kernel>>,
    /// The moment at which that motion stops.
    pub stops: Time,
    /// What it samples.
    pub texture: Option<TextureId>,
    /// What fills that, if it is a video's.
    pub film: Option<Box<Film>>,
    /// How it meets the target.
    pub blend: Blend,
    /// An index into [`Plan::groups`].
    pub group: usize,
    /// Whether the group's colour multiplies it.
    pub tinted: bool,
    /// It draws only inside this.
    pub scissor: Option<Rect>,
    /// Whether it is often replaced.
    pub volatile: bool,
}

impl State {
    /// The shader that it needs.
    pub fn program(&self) -> Program {
        let recipe = self.kernel.as_ref().map(|kernel| kernel.recipe.clone()).unwrap_or_default();
        Program { paint: self.paint, keeps_edges: self.keeps_edges, recipe }
    }
}

/// One draw.
#[derive(Debug)]
pub struct Batch {
    /// What its primitives share.
    pub state: State,
    /// Its triangles.
    pub geometry: Arc<Geometry>,
    /// The index of the pass that draws its texture, if that is a layer's.
    pub layer: Option<usize>,
    /// Why it holds no more.
    pub end: BatchEnd,
}

/// A buffer, and what is known of its contents.
#[derive(Debug)]
pub struct Geometry {
    /// The buffer.
    pub buffer: BufferId,
    /// How many primitives it holds.
    pub primitives: usize,
    /// How many vertices.
    pub vertices: usize,
    /// How many indices.
    pub indices: usize,
    /// Holds the triangles through all their own motion, before the group's.
    pub bounds: Region,
    /// Whenever a vertex moves by itself, one of these changes.
    pub tracks: Vec<Track>,
}

/// Why the next primitive did not join a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchEnd {
    /// There was none.
    Last,
    /// Its indices would not fit 16 bits.
    Full,
    /// One like it had to be drawn over a batch that lies between.
    Overlap,
    /// It differed in this.
    Differs(&'static str),
}

impl fmt::Display for BatchEnd {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => write!(out, "nothing follows"),
            Self::Full => write!(out, "16-bit indices are used up"),
            Self::Overlap => write!(out, "the next of its kind overlaps a batch in between"),
            Self::Differs(what) => write!(out, "the next differs in {what}"),
        }
    }
}

/// How a clip is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipMethod {
    /// Still triangles are cut to it, and moving ones are scissored.
    Cut,
    /// The children are drawn into a texture, which is drawn in the clip's shape.
    Layer,
}

/// Where a clip lies.
#[derive(Clone, Copy, Debug)]
pub struct ClipNote {
    /// Its corners, before its group's motion.
    pub corners: [Vec2; 4],
    /// An index into [`Plan::groups`].
    pub group: usize,
    /// How it is carried out.
    pub method: ClipMethod,
}
