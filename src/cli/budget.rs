//! What `placard check` says of a show against a board's budget.

use std::io::{self, Write};

use placard::board::{Board, Quality};
use placard::player::Subject;
use placard::runtime::{self, Conditions, Estimate, Need, Needs};

use super::Failure;

/// `screens` share the board evenly.
pub(super) fn report(
    subject: Subject,
    conditions: Conditions,
    board: &Board,
    screens: usize,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (content, panel) = (subject.show.content, subject.panel);
    let part = Board {
        memory: board.memory / screens,
        pixels_per_second: board.pixels_per_second / screens as f64,
        vertices_per_second: board.vertices_per_second / screens as f64,
        ..board.clone()
    };
    let conditions = Conditions { board: Some(part), ..conditions };
    let Estimate { wanted, played, cut_short_at } = runtime::estimate(&content, panel, conditions)?;
    let shared = if screens > 1 { format!(", shared among {screens} screens") } else { String::new() };
    writeln!(
        out,
        "These are estimates for {} at {}x{} and 60 Hz{shared}, not measurements.",
        board.name, panel.x, panel.y
    )?;
    table(&wanted, out)?;
    if played.quality > wanted.quality {
        writeln!(out, "The board would give way, and play it with {}.", played.quality)?;
        table(&played, out)?;
    }
    let sentences = [
        (!played.moves, "Nothing moves, so fill and geometry are those of a whole frame, and set no limit."),
        (played.memory.is_over(), "Memory is short, so pictures would be shown less sharply, or skipped."),
        (played.is_slow(), "Some frames would come late."),
        (
            played.quality == Quality::Full && !played.memory.is_over() && !played.is_slow(),
            "The board would give up nothing.",
        ),
    ];
    sentences.into_iter().filter(|(holds, _)| *holds).try_for_each(|(_, sentence)| writeln!(out, "{sentence}"))?;
    Ok(cut_short_at
        .map_or(Ok(()), |end| writeln!(out, "The playlists are long, so only the first {end} were walked."))?)
}

fn table(needs: &Needs, out: &mut impl Write) -> io::Result<()> {
    row("memory", &needs.memory, "MiB", |bytes| format!("{:.1}", bytes / f64::from(1 << 20)), out)?;
    row("fill", &needs.fill, "million pixels a frame", |pixels| format!("{:.2}", pixels / 1e6), out)?;
    row("geometry", &needs.geometry, "vertices a frame", |vertices| format!("{vertices:.0}"), out)
}

fn row(name: &str, need: &Need, unit: &str, number: fn(f64) -> String, out: &mut impl Write) -> io::Result<()> {
    let (peak, budget, percent) = (number(need.peak), number(need.budget), 100.0 * need.peak / need.budget);
    let verdict = if need.is_over() { ", over budget" } else { "" };
    writeln!(out, "  {name:<9} {peak} of {budget} {unit} ({percent:.0}%{verdict}), at {}", need.at)?;
    need.costliest
        .iter()
        .try_for_each(|(item, cost)| writeln!(out, "{:12}costs most: {item}, with {}", "", number(*cost)))
}
