//! Sorts elements into as few batches as keep the picture.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::element::Element;
use super::plan::{BatchEnd, Blend, State};
use super::triangles::Part;
use crate::graph::MOST_VERTICES;
use crate::units::Rect;

/// How many batches an element may pass under to join its like. It bounds the search.
const FARTHEST_JOIN: usize = 64;
/// Members are tested for overlap this many at a time.
const CHUNK: usize = 32;

/// The members of one batch, in drawing order.
pub(super) struct Bin {
    pub(super) state: State,
    pub(super) part: Part,
    pub(super) members: Vec<usize>,
    pub(super) end: BatchEnd,
    pub(super) vertices: usize,
    chunk_bounds: Vec<Rect>,
}

impl Bin {
    fn overlaps(&self, rect: Rect, elements: &[Element<'_>]) -> bool {
        let mut chunks = self.members.chunks(CHUNK).zip(&self.chunk_bounds);
        chunks.any(|(members, bounds)| {
            bounds.overlaps(rect) && members.iter().any(|&member| elements[member].swept.overlaps(rect))
        })
    }

    fn push(&mut self, member: usize, swept: Rect, vertices: usize) {
        let chunk = self.members.len() / CHUNK;
        self.chunk_bounds.resize(chunk + 1, Rect::EMPTY);
        self.chunk_bounds[chunk] = self.chunk_bounds[chunk].union(swept);
        self.members.push(member);
        self.vertices += vertices;
    }
}

/// Opaque bins front to back, then blended ones back to front.
pub(super) fn merge(elements: &[Element<'_>], vertices: impl Fn(usize, Part) -> usize) -> Vec<Bin> {
    let mut bins = fill_bins(elements, Part::Opaque, (0..elements.len()).rev(), &vertices);
    let blended = fill_bins(elements, Part::Blended, 0..elements.len(), &vertices);
    if let (Some(last), Some(next)) = (bins.last_mut(), blended.first()) {
        last.end = difference(&last.state, &next.state);
    }
    bins.extend(blended);
    bins
}

fn fill_bins(
    elements: &[Element<'_>],
    part: Part,
    order: impl Iterator<Item = usize>,
    vertices: &impl Fn(usize, Part) -> usize,
) -> Vec<Bin> {
    let mut bins: Vec<Bin> = Vec::new();
    #[expect(clippy::mutable_key_type, reason = "a feed is compared by identity, whatever it holds")]
    let mut latest: FxHashMap<Likeness<'_>, usize> = FxHashMap::default();
    for index in order {
        let (element, count) = (&elements[index], vertices(index, part));
        if count == 0 {
            continue;
        }
        let like = latest.get(&Likeness(&element.state)).copied();
        let obstacle = like.and_then(|like| {
            let between = &bins[like + 1..];
            // The depth test orders opaque triangles, whichever is drawn first.
            let blocked = part == Part::Blended
                && (between.len() > FARTHEST_JOIN || between.iter().any(|bin| bin.overlaps(element.swept, elements)));
            let full = bins[like].vertices + count > MOST_VERTICES;
            full.then_some(BatchEnd::Full).or(blocked.then_some(BatchEnd::Overlap))
        });
        let chosen = like.filter(|_| obstacle.is_none()).unwrap_or_else(|| {
            let blend = if part == Part::Opaque { Blend::Opaque } else { element.state.blend };
            let state = State { blend, ..element.state.clone() };
            if let Some(last) = bins.last_mut() {
                last.end = difference(&last.state, &state);
            }
            if let (Some(like), Some(obstacle)) = (like, obstacle) {
                bins[like].end = obstacle;
            }
            latest.insert(Likeness(&element.state), bins.len());
            let (members, chunk_bounds) = (Vec::new(), Vec::new());
            bins.push(Bin { state, part, members, end: BatchEnd::Last, vertices: 0, chunk_bounds });
            bins.len() - 1
        });
        bins[chosen].push(index, element.swept, count);
    }
    bins
}

fn difference(one: &State, other: &State) -> BatchEnd {
    let differences = [
        (one.blend != other.blend, "blending"),
        (one.paint != other.paint, "material"),
        (one.texture != other.texture, "texture"),
        (one.group != other.group, "the group that moves it"),
        (one.kernel != other.kernel || one.stops != other.stops, "the shape of its animation"),
        (one.scissor != other.scissor, "clip"),
        (one.tinted != other.tinted, "whether its colour is animated"),
        (one.keeps_edges != other.keeps_edges, "whether its edges scale"),
    ];
    let first = differences.into_iter().find(|&(differs, _)| differs);
    BatchEnd::Differs(first.map_or("how often it changes", |(_, what)| what))
}

/// A state as a key. It hashes only the fields that are cheap to hash.
#[derive(PartialEq)]
struct Likeness<'a>(&'a State);

impl Eq for Likeness<'_> {}

impl Hash for Likeness<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let state = self.0;
        (state.kernel.as_ref().map(Arc::as_ptr), state.texture, state.group, state.scissor).hash(hasher);
    }
}
