//! Puts a program's GLSL together: the files in `shaders-gles2`, and glue for its vertex layout.

use std::fmt::Write;

use crate::batch::{Ease, Effect, Paint, Program, Recipe};
use crate::resource::Transfer;

const TRACKS: &str = include_str!("../../shaders-gles2/tracks.glsl");
const VERTEX: &str = include_str!("../../shaders-gles2/primitive.vert");
const PRECISION: &str = include_str!("../../shaders-gles2/precision.glsl");
const VIDEO: &str = include_str!("../../shaders-gles2/video.frag");
const FRAGMENT: &str = include_str!("../../shaders-gles2/primitive.frag");

/// One input of a vertex shader.
pub(super) struct Attribute {
    pub(super) name: String,
    pub(super) components: i32,
    /// Whether it is four bytes and not floats.
    pub(super) is_color: bool,
    /// In bytes.
    pub(super) offset: i32,
}

/// The colours, then the floats four at a time.
pub(super) fn attributes(program: &Program) -> impl Iterator<Item = Attribute> {
    let (colors, floats) = (program.colors() as i32, program.floats() as i32);
    let color =
        |(name, index): (&str, i32)| Attribute { name: name.into(), components: 4, is_color: true, offset: 4 * index };
    let four_floats = move |first: i32| Attribute {
        name: format!("a_{}", first / 4),
        components: (floats - first).min(4),
        is_color: false,
        offset: 4 * (colors + first),
    };
    ["a_color", "a_second_color"].into_iter().zip(0..colors).map(color).chain((0..floats).step_by(4).map(four_floats))
}

/// Hands out expressions for a vertex's floats and a kernel's uniforms, each in order.
#[derive(Default)]
struct Inputs {
    floats: usize,
    uniforms: usize,
}

impl Inputs {
    fn floats(&mut self, count: usize) -> String {
        let name = |index: usize| format!("a_{}.{}", index / 4, ["x", "y", "z", "w"][index % 4]);
        let names: Vec<String> = (self.floats..self.floats + count).map(name).collect();
        self.floats += count;
        if count == 1 { names.concat() } else { format!("vec{count}({})", names.join(", ")) }
    }

    fn uniform(&mut self) -> String {
        self.uniforms += 1;
        format!("u_kernel[{}]", self.uniforms - 1)
    }
}

pub(super) fn vertex(program: &Program) -> String {
    let mut inputs = Inputs::default();
    let mut source = String::from("#version 100\n");
    for Attribute { name, .. } in attributes(program) {
        _ = writeln!(source, "attribute vec4 {name};");
    }
    let paint: &[_] = match program.paint {
        Paint::Solid => &[],
        Paint::Picture | Paint::Glyphs | Paint::Video(_) => &[("UV", 2)],
        Paint::Custom(_) => &[("AXIS", 2), ("DATA", 4)],
    };
    let edges: &[_] = if program.keeps_edges { &[("FROM_EDGE", 2), ("EXTENT", 1)] } else { &[] };
    for &(name, count) in [("POSITION", 2), ("DEPTH", 1)].iter().chain(paint).chain(edges) {
        _ = writeln!(source, "#define {name} {}", inputs.floats(count));
    }
    source += TRACKS;
    if !program.recipe.effects.is_empty() {
        let body = ride(&program.recipe, &mut inputs).join("\n    ");
        _ = writeln!(source, "#define RIDES\nuniform float u_time;\nuniform vec4 u_kernel[{}];", inputs.uniforms);
        _ = writeln!(source, "void ride(inout vec2 position, inout vec2 axis, inout vec4 color) {{\n    {body}\n}}");
    }
    if let Paint::Custom(material) = program.paint {
        source += material.vertex;
    }
    source + VERTEX
}

/// The statements that move one vertex.
fn ride(recipe: &Recipe, inputs: &mut Inputs) -> Vec<String> {
    let mut lines = vec!["vec2 shift = vec2(0.0); vec2 ends; vec4 pick; float along;".to_owned()];
    let pivot = recipe.pivots().then(|| inputs.floats(2));
    for (index, clock) in recipe.clocks.iter().enumerate() {
        let progress = if clock.alternates { "to_and_fro" } else { "onward" };
        lines.push(format!("float runs{index} = runs(u_time, {});", inputs.floats(if clock.cycles { 4 } else { 2 })));
        lines.push(format!("float clock{index} = {progress}(runs{index}, {});", inputs.uniform()));
    }
    for (index, curve) in recipe.curves.iter().enumerate() {
        lines.push(format!("along = clock{};", curve.clock));
        let segments = curve.segmented.then(|| [(); 4].map(|()| inputs.uniform()));
        if let Some([starts, rates, ..]) = &segments {
            lines.push(format!("pick = segment(along, {starts});"));
            lines.push(format!("along = min((along - dot(pick, {starts})) * dot(pick, {rates}), 1.0);"));
        }
        lines.extend(match curve.ease {
            Ease::Linear => None,
            Ease::Steps => Some(format!("along = steps(along, runs{}, {});", curve.clock, inputs.uniform())),
            Ease::Bezier => Some(format!("along = bezier(along, {});", [(); 4].map(|()| inputs.uniform()).join(", "))),
        });
        lines.push(match segments {
            Some([_, _, values, changes]) => format!("float curve{index} = dot(pick, {values} + {changes} * along);"),
            None => format!("float curve{index} = along;"),
        });
    }
    // A tint replaces the colour, so it comes before any fade.
    for (_, curve) in recipe.effects.iter().filter(|(effect, _)| *effect == Effect::Tint) {
        lines.push(format!("color = mix(color, a_second_color, curve{curve});"));
    }
    for (effect, curve) in &recipe.effects {
        let apply = match effect {
            Effect::Tint => continue,
            Effect::Shift => format!("shift += ends * curve{curve};"),
            Effect::Turn => "axis = turn(axis, vec2(cos(along), sin(along)));".to_owned(),
            Effect::Scale => "axis *= along;".to_owned(),
            Effect::Fade => "color *= clamp(along, 0.0, 1.0);".to_owned(),
        };
        lines.push(format!("ends = {}; along = ends.x + ends.y * curve{curve}; {apply}", inputs.floats(2)));
    }
    lines.extend(pivot.map(|pivot| format!("position = {pivot} + turn(axis, position - {pivot});")));
    lines.push("position += shift;".to_owned());
    lines
}

/// With `marked`, every fragment has one colour, for the debug views.
pub(super) fn fragment(program: &Program, marked: bool) -> String {
    let (name, material) = match program.paint {
        _ if marked => ("MARKED", ""),
        Paint::Solid => ("SOLID", ""),
        Paint::Picture => ("PICTURE", ""),
        Paint::Glyphs => ("GLYPHS", ""),
        Paint::Video(Transfer::Standard) => ("CUSTOM", VIDEO),
        Paint::Video(Transfer::Hlg) => ("CUSTOM\n#define HLG", VIDEO),
        Paint::Video(Transfer::Pq) => ("CUSTOM\n#define PQ", VIDEO),
        Paint::Custom(material) => ("CUSTOM", material.fragment),
    };
    format!("#version 100\n#define {name}\n{PRECISION}{material}{FRAGMENT}")
}
