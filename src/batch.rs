//! Compiles the graph into a plan. Pure: it needs no GL.
//!
//! The steps, in order: `survey` chooses where each motion is evaluated, `flatten` lists elements,
//! `order` culls them and gives them depths, `merge` sorts them into batches, and `tessellate` and `pack`
//! write the buffers. Elements and batches are known by fingerprints of their contents, so a batch
//! that has not changed keeps its buffer, and only what has changed counts as damage.

mod bezier;
mod census;
mod clock;
mod cut;
mod damage;
mod element;
mod fit;
mod flatten;
mod group;
mod kernel;
mod layers;
mod merge;
mod order;
mod overlap;
mod pack;
mod plan;
mod playhead;
mod ride;
mod showing;
mod survey;
mod tessellate;
mod triangles;
mod variants;

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

pub use census::Piece;
pub use clock::REBASE_PERIOD;
pub use damage::Damage;
pub use group::{Group, GroupState};
pub use kernel::{Clock, Curve, Ease, Effect, Kernel, Recipe};
pub use plan::{Batch, BatchEnd, Blend, ClipMethod, ClipNote, Geometry, Paint, Pass, Plan, Program, State};
pub use playhead::Playhead;
pub use showing::Showing;
pub use survey::MotionPath;
pub use variants::{still_variants, variants};

use crate::graph::{Graph, Window};
use crate::resource::{Changes, Resource};
use crate::units::{Color, Rect, Time, UVec2};
use element::{Element, ElementId};
use flatten::Sheet;
use layers::LayerTextures;
use survey::Survey;
use triangles::{Part, Triangles};

fn fingerprint(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// A new plan, with all that the render thread needs to move on to it from the one before.
#[derive(Debug)]
pub struct Commit {
    /// The plan.
    pub plan: Plan,
    /// Where it differs from the one before.
    pub damage: Damage,
    /// What it needs on the GPU, and what it no longer does.
    pub changes: Changes,
}

impl Commit {
    /// One commit that goes straight to the plan of the `next`.
    pub fn followed_by(mut self, next: Self) -> Self {
        self.damage.join(&next.damage);
        self.changes.append(next.changes);
        Self { plan: next.plan, ..self }
    }
}

/// What is remembered of an element from one plan to the next.
#[derive(Clone, Copy)]
struct Record {
    shape_look: u64,
    /// The vertices in its opaque and its blended part.
    vertices: [usize; 2],
    /// Zero in a layer.
    depth: u32,
    /// The same in two plans only if it draws the same, whenever it shows in both.
    look: u64,
    shown: Window,
    /// The pixels of the screen that it can touch. None in a layer.
    on_screen: Rect,
}

/// Compiles one graph, again and again.
pub struct Batcher {
    size: UVec2,
    survey: Survey,
    layers: LayerTextures,
    records: FxHashMap<ElementId, Record>,
    buffers: FxHashMap<u64, Arc<Geometry>>,
    /// The graph's revision when it was last compiled.
    revision: Option<u64>,
    background: Option<Color>,
    rebase_at: Time,
}

impl Batcher {
    /// For a screen of `size`, on a GPU whose textures have at most `max_side` texels a side.
    pub fn new(size: UVec2, max_side: u32) -> Self {
        Self {
            size,
            survey: Survey::default(),
            layers: LayerTextures::new(Rect::sized(size.as_vec2()), max_side),
            records: FxHashMap::default(),
            buffers: FxHashMap::default(),
            revision: None,
            background: None,
            rebase_at: Time::NEVER,
        }
    }

    /// Overrides where motion is evaluated, to compare the paths.
    pub fn with_path(mut self, path: MotionPath) -> Self {
        self.survey.path = path;
        self
    }

    /// When the plan should be compiled again although the graph is the same.
    pub fn rebase_at(&self) -> Time {
        self.rebase_at
    }

    /// Whether the last plan is out of date.
    pub fn is_due(&self, graph: &Graph, now: Time) -> bool {
        self.revision != Some(graph.revision()) || now >= self.rebase_at
    }

    /// A plan that holds from `now` on. `changes` are those of the graph's textures.
    pub fn compile(&mut self, graph: &Graph, now: Time, mut changes: Changes) -> Commit {
        self.survey.update(graph);
        let flat = flatten::flatten(graph, &self.survey, &mut self.layers, self.size, now);
        self.layers.settle(&mut changes);
        let count = flat.sheets.iter().map(|sheet| sheet.elements.len()).sum();
        let mut compiler = Compiler {
            groups: &flat.groups,
            epoch: now.floor_to(REBASE_PERIOD),
            old_records: std::mem::replace(
                &mut self.records,
                FxHashMap::with_capacity_and_hasher(count, FxBuildHasher),
            ),
            old_buffers: std::mem::take(&mut self.buffers),
            records: &mut self.records,
            buffers: &mut self.buffers,
            changes,
            damage: Damage::default(),
            passes: Vec::new(),
            triangles: Triangles::default(),
            needs_rebase: false,
        };
        flat.sheets.into_iter().for_each(|sheet| compiler.pass(sheet));
        let Compiler { epoch, old_records, old_buffers, mut changes, mut damage, passes, needs_rebase, .. } = compiler;
        old_records.values().for_each(|gone| damage.add(gone.on_screen, gone.shown));
        if self.background.replace(graph.background()).is_some_and(|before| before != graph.background()) {
            damage.add(Rect::sized(self.size.as_vec2()), Window::ALWAYS);
        }
        changes.releases.extend(old_buffers.values().map(|geometry| Resource::Buffer(geometry.buffer)));
        self.revision = Some(graph.revision());
        self.rebase_at = if needs_rebase { epoch + REBASE_PERIOD } else { Time::NEVER };
        let plan = Plan { background: graph.background(), epoch, groups: flat.groups, passes, clips: flat.clips };
        Commit { plan, damage, changes }
    }
}

/// The state of one compilation. What is left in `old_records` and `old_buffers` at its end is gone.
struct Compiler<'a> {
    groups: &'a [Group],
    epoch: Time,
    old_records: FxHashMap<ElementId, Record>,
    old_buffers: FxHashMap<u64, Arc<Geometry>>,
    records: &'a mut FxHashMap<ElementId, Record>,
    buffers: &'a mut FxHashMap<u64, Arc<Geometry>>,
    changes: Changes,
    damage: Damage,
    passes: Vec<Pass>,
    triangles: Triangles,
    needs_rebase: bool,
}

impl Compiler<'_> {
    fn pass(&mut self, sheet: Sheet<'_>) {
        let Sheet { target, size, view, mut elements } = sheet;
        let mut depths = vec![0; elements.len()];
        if target.is_none() {
            order::drop_hidden(&mut elements, self.groups);
            depths =
                elements.iter().map(|element| self.old_records.get(&element.id).map_or(0, |old| old.depth)).collect();
            order::assign_depths(&mut depths);
        }
        let records: Vec<Record> =
            elements.iter().zip(depths).map(|(element, depth)| self.record(element, depth)).collect();
        let bins = merge::merge(&elements, |index, part| records[index].vertices[part as usize]);
        let batches = bins.into_iter().map(|bin| {
            let geometry = self.geometry(&bin, &elements, &records);
            Batch { layer: elements[bin.members[0]].layer, state: bin.state, geometry, end: bin.end }
        });
        let batches = batches.collect();
        let look =
            records.iter().fold(fingerprint(view), |look, record| fingerprint((look, record.look, record.shown)));
        self.passes.push(Pass { target, size, view, batches, look });
    }

    /// Compares an element with its record, and notes any damage.
    fn record(&mut self, element: &Element<'_>, depth: u32) -> Record {
        let old = self.old_records.remove(&element.id);
        let shape_look = element.shape_look();
        let vertices = old.filter(|old| old.shape_look == shape_look).map_or_else(
            || {
                tessellate::tessellate(element, &mut self.triangles);
                [Part::Opaque, Part::Blended].map(|part| self.triangles.vertex_count(part))
            },
            |old| old.vertices,
        );
        let state = &element.state;
        let layer = element.layer.map(|pass| self.passes[pass].look);
        let Group { look: group, shown, .. } = self.groups[state.group];
        let look =
            fingerprint((shape_look, depth, group, state.tinted, state.scissor, state.blend, state.stops, layer));
        let on_screen = if depth > 0 { element.swept } else { Rect::EMPTY };
        match old {
            Some(old) if old.look == look => self.damage.add_rescheduled(on_screen, old.shown, shown),
            _ => {
                self.damage.add(on_screen, shown);
                old.into_iter().for_each(|old| self.damage.add(old.on_screen, old.shown));
            }
        }
        let record = Record { shape_look, vertices, depth, look, shown, on_screen };
        self.records.insert(element.id, record);
        record
    }

    /// The bin's buffer: the one that it had, if nothing in it has changed.
    fn geometry(&mut self, bin: &merge::Bin, elements: &[Element<'_>], records: &[Record]) -> Arc<Geometry> {
        let rides = bin.members.iter().filter_map(|&member| elements[member].ride.as_ref());
        let rides_on = rides.map(|ride| ride.rig.motion.end()).any(|end| end > self.epoch);
        self.needs_rebase |= rides_on;
        let mut hasher = FxHasher::default();
        (bin.part, rides_on.then_some(self.epoch)).hash(&mut hasher);
        bin.members.iter().for_each(|&member| (records[member].shape_look, records[member].depth).hash(&mut hasher));
        let key = hasher.finish();
        let geometry = self.old_buffers.remove(&key).unwrap_or_else(|| {
            let members = bin.members.iter().map(|&member| (&elements[member], records[member].depth));
            let (geometry, upload) = pack::pack(bin, members, self.epoch, &mut self.triangles);
            self.changes.uploads.push(upload);
            Arc::new(geometry)
        });
        self.buffers.insert(key, geometry.clone());
        geometry
    }
}
