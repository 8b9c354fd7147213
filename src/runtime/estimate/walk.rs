//! Compiles a show at one moment after another, and keeps the peaks.

use super::frame::{Bill, Frame};
use super::tour::Tour;
use super::{FRAME_RATE, Need, Needs};
use crate::batch::{Piece, Playhead};
use crate::resource::{TextureFormat, texture_bytes};
use crate::runtime::Error;
use crate::runtime::setup::Setup;
use crate::runtime::stage::Stage;
use crate::scene::{Content, Moment, Scene};
use crate::units::Time;

/// The needs, with no budgets yet.
pub(super) fn walk(content: &Content, setup: &Setup, tours: &[Tour]) -> Result<Needs, Error> {
    tours.iter().try_fold(Needs::default(), |needs, tour| walk_on(content, setup, tour, needs))
}

fn walk_on(
    content: &Content,
    setup: &Setup,
    Tour { wall, moments, .. }: &Tour,
    mut needs: Needs,
) -> Result<Needs, Error> {
    let mut stage = Stage::with_limit(content.clone(), setup, u32::MAX, || {})?.without_cache();
    let mut current = None;
    for &now in moments {
        let mut plan = None;
        stage.settle(Moment { now, wall: now.after(*wall), live: false }, |commit| {
            plan = Some(commit.plan);
            Ok(())
        })?;
        let is_new = plan.is_some();
        current = plan.map(|plan| (Playhead::new(plan, now, None), stage.census(now))).or(current);
        let Some((playhead, census)) = &mut current else { continue };
        if is_new {
            note_memory(&mut needs.memory, &stage, playhead, census, now);
        }
        let (frame, moves) = busy_frame(playhead, census, now);
        if moves && !needs.moves {
            needs = Needs { moves, memory: needs.memory, ..Needs::default() };
        }
        if moves == needs.moves {
            note_peak(&mut needs.fill, &frame.fill, &stage.scene, now);
            note_peak(&mut needs.geometry, &frame.geometry, &stage.scene, now);
        }
    }
    Ok(needs)
}

/// A frame of the motion at `now`, and true. If nothing moves then, the whole picture, and false.
fn busy_frame(playhead: &mut Playhead, census: &[Vec<Piece>], now: Time) -> (Frame, bool) {
    let period = Time::from_secs(FRAME_RATE.recip());
    playhead.advance(now);
    playhead.forget_layers();
    let whole = Frame::draw(playhead, census, None);
    // With two buffers, a frame repairs what changed in two.
    let [mut repair, next] = [(); 2].map(|()| playhead.advance(playhead.time() + period));
    if repair.is_empty() || next.is_empty() {
        return (whole, false);
    }
    repair.add_region(&next);
    (Frame::draw(playhead, census, playhead.parts_for(repair)), true)
}

fn note_peak(need: &mut Need, bill: &Bill, scene: &Scene, at: Time) {
    let peak = bill.values().sum();
    if peak > need.peak {
        *need = Need { peak, at, costliest: scene.costliest(|node| bill.get(&node).copied()), ..Need::default() };
    }
}

fn note_memory(need: &mut Need, stage: &Stage, playhead: &Playhead, census: &[Vec<Piece>], at: Time) {
    if stage.peak() as f64 > need.peak {
        (need.peak, need.at) = (stage.peak() as f64, at);
    }
    let (passes, mut bill) = (&playhead.plan().passes, Bill::default());
    for (pass, pieces) in passes.iter().zip(census) {
        let vertex_bytes = pass.batches.iter().map(|batch| batch.state.program());
        let vertex_bytes: Vec<_> = vertex_bytes.map(|program| 4 * (program.colors() + program.floats())).collect();
        for piece in pieces {
            let layer = pass.batches[piece.batch].layer.map(|layer| passes[layer].size);
            let layer = layer.map_or(0, |size| texture_bytes(size, TextureFormat::Rgba));
            *bill.entry(piece.node).or_default() += (layer + piece.vertices * vertex_bytes[piece.batch]) as f64;
        }
    }
    // A picture that has been loaded ahead is in no plan yet.
    let graph = stage.scene.graph();
    let costliest =
        stage.scene.costliest(|node| Some(graph.node(node).sprite_bytes() as f64 + bill.get(&node).unwrap_or(&0.0)));
    let known = need.costliest.as_ref().map_or(0.0, |&(_, bytes)| bytes);
    need.costliest = costliest.filter(|&(_, bytes)| bytes > known).or(need.costliest.take());
}
