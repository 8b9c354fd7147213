//! The shaders that a plan can ask for, to try on a driver.

use std::fmt;

use strum::{IntoEnumIterator, VariantArray};

use super::kernel::{Clock, Curve, Ease, Effect, Recipe};
use super::plan::{Paint, Program};
use crate::graph::MATERIALS;
use crate::resource::Transfer;

/// Every program of this crate in whose vertices no track rides, but for those of video, which few shows need.
pub fn still_variants() -> impl Iterator<Item = Program> {
    let still = |paint, keeps_edges| Program { paint, keeps_edges, recipe: Recipe::default() };
    let shapes = Paint::iter().flat_map(move |paint| [still(paint, false), still(paint, true)]);
    shapes.chain(MATERIALS.iter().map(move |material| still(Paint::Custom(material), false)))
}

/// Every still program, each kind of track by itself, and the longest recipes of each kind that fit.
///
/// Recipes combine in too many ways to try all, but a shader's length only grows with its tracks.
pub fn variants() -> Vec<Program> {
    let mut programs: Vec<_> = still_variants().collect();
    let video = |&transfer| Program { paint: Paint::Video(transfer), keeps_edges: false, recipe: Recipe::default() };
    programs.extend(Transfer::VARIANTS.iter().map(video));
    let clocks = [false, true].map(|cycles| [false, true].map(|alternates| Clock { cycles, alternates }));
    let eases = || Ease::VARIANTS.iter().flat_map(|&ease| [(ease, false), (ease, true)]);
    let kinds = clocks.into_iter().flatten().flat_map(|clock| eases().map(move |ease| (clock, ease)));
    let lone_tracks = Paint::iter().cycle().zip(Effect::VARIANTS.iter().cycle());
    // `x` and `y` on different curves are two shifts.
    let all = [&[Effect::Shift], Effect::VARIANTS].concat();
    for ((clock, (ease, segmented)), (paint, &effect)) in kinds.zip(lone_tracks) {
        let recipe = |effects: &[Effect], clocks: usize| Recipe {
            clocks: vec![clock; clocks.min(effects.len())],
            curves: (0..effects.len()).map(|index| Curve { clock: index % clocks, ease, segmented }).collect(),
            effects: effects.iter().copied().zip(0..).collect(),
        };
        programs.push(Program { paint, keeps_edges: false, recipe: recipe(&[effect], 1) });
        for clocks in [1, 3, all.len()] {
            let runs = (1..=all.len()).flat_map(|length| all.windows(length)).map(|run| recipe(run, clocks));
            // Turning and scaling cost most, so they are the last to be left out.
            let costly = runs.filter(|recipe| recipe.has(Effect::Turn) && recipe.has(Effect::Scale));
            let longest = costly.filter(Recipe::fits).max_by_key(Recipe::instructions);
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
            Paint::Video(Transfer::Standard) => "video",
            Paint::Video(Transfer::Hlg) => "HLG video",
            Paint::Video(Transfer::Pq) => "PQ video",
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
