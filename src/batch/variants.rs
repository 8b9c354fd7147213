//! The shaders that a plan can ask for, to try on a driver.

use std::fmt;

use super::kernel::{Clock, Curve, Ease, Effect, Recipe};
use super::plan::{Paint, Program};
use crate::graph::Material;

const EFFECTS: [Effect; 6] = [Effect::Shift, Effect::Shift, Effect::Turn, Effect::Scale, Effect::Fade, Effect::Tint];

/// Every still program, each kind of track by itself, and the longest recipes of each kind that fit.
///
/// Recipes combine in too many ways to try all, but a shader's length only grows with its tracks.
pub fn variants(materials: &[&'static Material]) -> Vec<Program> {
    let still = |paint, keeps_edges| Program { paint, keeps_edges, recipe: Recipe::default() };
    let mut programs = vec![still(Paint::Glyphs, false)];
    programs
        .extend([Paint::Solid, Paint::Picture].into_iter().flat_map(|paint| [still(paint, false), still(paint, true)]));
    programs.extend(materials.iter().map(|material| still(Paint::Custom(material), false)));
    let clocks = [false, true].map(|cycles| [false, true].map(|alternates| Clock { cycles, alternates }));
    let eases = [Ease::Linear, Ease::Steps, Ease::Bezier].map(|ease| [(ease, false), (ease, true)]);
    let kinds =
        clocks.into_iter().flatten().flat_map(|clock| eases.into_iter().flatten().map(move |ease| (clock, ease)));
    for (number, (clock, (ease, segmented))) in kinds.enumerate() {
        let recipe = |effects: &[Effect], clocks: usize| Recipe {
            clocks: vec![clock; clocks.min(effects.len())],
            curves: (0..effects.len()).map(|index| Curve { clock: index % clocks, ease, segmented }).collect(),
            effects: effects.iter().copied().zip(0..).collect(),
        };
        let paint = [Paint::Solid, Paint::Picture, Paint::Glyphs][number % 3];
        programs.push(Program { paint, keeps_edges: false, recipe: recipe(&EFFECTS[1 + number % 5..][..1], 1) });
        for clocks in [1, 3, EFFECTS.len()] {
            // Turning and scaling cost most, so they are the last to be left out.
            let runs = [0..6, 1..6, 1..5, 2..5, 2..4].map(|run| recipe(&EFFECTS[run], clocks));
            let longest = runs.into_iter().find(Recipe::fits);
            let program = longest.map(|recipe| Program { paint: Paint::Picture, keeps_edges: true, recipe });
            programs.extend(program.filter(|program| !programs.contains(program)));
        }
    }
    programs
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self.paint {
            Paint::Solid => "solid",
            Paint::Picture => "picture",
            Paint::Glyphs => "glyphs",
            Paint::Custom(material) => material.name,
        })?;
        if self.keeps_edges {
            out.write_str(" with scaling edges")?;
        }
        for &(effect, curve) in &self.recipe.effects {
            let Curve { clock: index, ease, segmented } = self.recipe.curves[curve];
            let clock = self.recipe.clocks[index];
            let mut words = format!(", {effect:?} on clock {index} {ease:?}").to_lowercase();
            let marks = [(segmented, " keyframes"), (clock.alternates, " alternate"), (clock.cycles, " every")];
            words.extend(marks.into_iter().filter(|&(applies, _)| applies).map(|(_, word)| word));
            out.write_str(&words)?;
        }
        Ok(())
    }
}
