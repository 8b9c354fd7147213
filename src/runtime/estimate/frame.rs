//! Reckons the pixels and vertices that one frame shades, node by node.

use rustc_hash::FxHashMap;

use crate::batch::{Piece, Playhead};
use crate::graph::NodeId;
use crate::units::{Rect, Region, Transform, Vec2};

/// Only the largest opaque shapes count as hiding what is behind them.
const MOST_COVERS: usize = 32;
/// A shape that is partly out of sight is probed at one point in this many pixels.
const PIXELS_PER_PROBE: f32 = 256.0;
const MOST_PROBES: f32 = 1024.0;

pub(super) type Bill = FxHashMap<NodeId, f64>;

#[derive(Default)]
pub(super) struct Frame {
    pub(super) fill: Bill,
    pub(super) geometry: Bill,
}

impl Frame {
    /// As the renderer draws it: the layers that are out of date, then `parts` of the screen, or else all of it.
    pub(super) fn draw(playhead: &mut Playhead, census: &[Vec<Piece>], parts: Option<Region>) -> Self {
        let (mut frame, screen) = (Self::default(), census.len() - 1);
        for (layer, pieces) in census[..screen].iter().enumerate() {
            if playhead.is_wanted(layer) {
                frame.draw_pass(playhead, layer, pieces, playhead.plan().passes[layer].view);
                playhead.mark_drawn(layer);
            }
        }
        let parts = parts.unwrap_or(playhead.plan().screen().view.into());
        parts.rects().iter().for_each(|&part| frame.draw_pass(playhead, screen, &census[screen], part));
        frame
    }

    fn draw_pass(&mut self, playhead: &Playhead, pass: usize, pieces: &[Piece], part: Rect) {
        let pass = &playhead.plan().passes[pass];
        // A layer beyond the texture limit has fewer texels than pixels.
        let resolution = pass.size.as_vec2().element_product() / pass.view.area();
        let mut covers: Vec<Rect> = Vec::new();
        for piece in pieces.iter().filter(|piece| playhead.touches(&pass.batches[piece.batch], part)) {
            let batch = &pass.batches[piece.batch];
            let placement = playhead.state(batch.state.group).transform * piece.placement;
            let window = part.intersection(piece.cut).intersection(playhead.scissor(batch).unwrap_or(part));
            let pixels = piece.density * uncovered(piece.bounds, placement, window, &covers) * resolution;
            *self.fill.entry(piece.node).or_default() += f64::from(pixels);
            *self.geometry.entry(piece.node).or_default() += piece.vertices as f64;
            if !piece.cover.is_empty() && placement.is_upright() {
                let cover = placement.bounds(piece.cover).intersection(window);
                covers.insert(covers.partition_point(|other| other.area() >= cover.area()), cover);
                covers.truncate(MOST_COVERS);
            }
        }
    }
}

/// The pixels of `rect`, once placed, that lie in `window` and under none of `covers`.
fn uncovered(rect: Rect, placement: Transform, window: Rect, covers: &[Rect]) -> f32 {
    let bounds = placement.bounds(rect);
    let seen = bounds.intersection(window);
    let covers: Vec<Rect> = covers.iter().copied().filter(|cover| cover.overlaps(seen)).collect();
    if seen.is_empty() || covers.is_empty() && placement.is_upright() {
        return seen.area();
    }
    if covers.is_empty() && window.contains(bounds) {
        return rect.area() * placement.scale().powi(2);
    }
    let (count, to_own) = ((seen.area() / PIXELS_PER_PROBE).clamp(1.0, MOST_PROBES).round(), placement.inverse());
    let holds = |rect: &Rect, point: Vec2| point.cmpge(rect.min).all() && point.cmplt(rect.max).all();
    // A lattice that falls in step with no grid of boxes.
    let probes = (0..count as u16).map(|probe| f32::from(probe) + 0.5);
    let probes = probes.map(|probe| seen.min + seen.size() * Vec2::new(probe / count, (probe * 0.618_034).fract()));
    let shows = |&point: &Vec2| holds(&rect, to_own.point(point)) && !covers.iter().any(|cover| holds(cover, point));
    seen.area() * probes.filter(shows).count() as f32 / count
}
