//! `placard inspect`.

use std::io::{self, Write};

use placard::batch::{Batch, Blend, Playhead};
use placard::graph::{Graph, NodeId};

use super::Failure;
use super::arguments::Instant;

pub(super) fn inspect(arguments: &Instant, out: &mut impl Write) -> Result<(), Failure> {
    let mut player = arguments.open()?;
    player.show(arguments.at)?;
    writeln!(out, "Items\n{}\nNodes", player.scene())?;
    let graph = player.scene().graph();
    nodes(graph, graph.root(), 0, out)?;
    Ok(player.renderer.playhead().map_or(Ok(()), |playhead| passes(playhead, out))?)
}

fn nodes(graph: &Graph, id: NodeId, depth: usize, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:indent$}{}", "", graph.node(id), indent = 2 * depth)?;
    graph.children(id).try_for_each(|child| nodes(graph, child, depth + 1, out))
}

fn passes(playhead: &Playhead, out: &mut impl Write) -> io::Result<()> {
    for (index, pass) in playhead.plan().passes.iter().enumerate() {
        let target = pass.target.map_or("the screen".to_owned(), |_| format!("layer {index}"));
        writeln!(out, "\nBatches of {target}, {}x{}", pass.size.x, pass.size.y)?;
        for (number, batch) in pass.batches.iter().enumerate() {
            writeln!(out, "{}. {}\n   ended: {}", number + 1, describe(batch, playhead), batch.end)?;
        }
    }
    Ok(())
}

fn describe(batch: &Batch, playhead: &Playhead) -> String {
    let (state, geometry) = (&batch.state, &batch.geometry);
    let blend = match state.blend {
        Blend::Opaque => "opaque",
        Blend::Over => "blended",
        Blend::Add => "added",
    };
    let facts = [
        Some(format!("{blend} {}", state.program())),
        Some(format!("{} primitives in {} vertices", geometry.primitives, geometry.vertices)),
        batch
            .layer
            .map(|layer| format!("shows layer {layer}"))
            .or(state.texture.map(|texture| format!("texture {}", texture.0))),
        state.kernel.as_ref().map(|_| "moved by the vertex shader".to_owned()),
        (state.group != 0).then(|| format!("follows group {}", state.group)),
        state.scissor.map(|scissor| format!("scissor {scissor}")),
        (!playhead.state(state.group).shows()).then(|| "not drawn now".to_owned()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
