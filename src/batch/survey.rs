//! Learns what each subtree is like, and chooses where its motion is evaluated.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use super::fit::{Fit, Fitter, Form, Layout, Sharing};
use crate::graph::{Graph, Node, NodeId, Shape, Window};
use crate::units::Rect;

/// Fewer items than this are cheaper as groups than as one more shader.
const FEWEST_RIDERS: usize = 3;
/// Text that scales is cleaner as a group, which changes between its sizes. That is worth a draw each for fewer than this.
const FEWEST_SCALING_RIDERS: usize = 32;
/// A larger subtree is cheaper as a group than with its tracks in every vertex.
const MOST_RIDING_QUADS: usize = 512;

/// Where motion is evaluated. The picture is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MotionPath {
    /// Wherever it is cheapest.
    #[default]
    Cheapest,
    /// In the vertex shader, whenever it fits.
    Shader,
    /// On the render thread, group by group.
    Groups,
}

/// What is known of one subtree.
pub(super) struct Facts {
    /// Holds all that its children ever draw, in its own coordinates.
    pub(super) children_extent: Rect,
    /// Holds all that it ever draws, in its parent's coordinates.
    pub(super) extent: Rect,
    /// Whether a child is added to what lies under it.
    pub(super) has_additive_child: bool,
    /// The number of its primitives.
    pub(super) primitives: usize,
    /// Whether it is plain geometry in which only its root may move.
    rigid: bool,
    /// Whether any of it shows only at some scales.
    has_sizes: bool,
    quads: usize,
    fit: Option<Rc<Fit>>,
    fit_revision: u64,
}

/// The nodes whose motions have one form.
struct Crowd {
    form: Rc<Form>,
    count: usize,
    /// The clocks that every one of them shares.
    sharing: Sharing,
    layout: Option<Rc<Layout>>,
}

#[derive(Default)]
pub(super) struct Survey {
    facts: SecondaryMap<NodeId, Facts>,
    fitter: Fitter,
    crowds: FxHashMap<*const Form, Crowd>,
    pub(super) path: MotionPath,
}

impl Survey {
    pub(super) fn update(&mut self, graph: &Graph) {
        self.crowds.clear();
        self.visit(graph, graph.root());
        for crowd in self.crowds.values_mut() {
            crowd.layout = self.fitter.layout(&crowd.form, crowd.sharing);
        }
        self.fitter.sweep();
    }

    pub(super) fn facts(&self, id: NodeId) -> &Facts {
        &self.facts[id]
    }

    /// The node's tracks, if they should ride in its subtree's vertices.
    pub(super) fn ride(&self, id: NodeId) -> Option<(&Fit, &Layout)> {
        let fit = self.facts[id].candidate()?;
        let crowd = &self.crowds[&Rc::as_ptr(&fit.form)];
        let chosen = match self.path {
            MotionPath::Cheapest if self.facts[id].has_sizes => crowd.count >= FEWEST_SCALING_RIDERS,
            MotionPath::Cheapest => crowd.count >= FEWEST_RIDERS,
            MotionPath::Shader => true,
            MotionPath::Groups => false,
        };
        chosen.then_some((fit, crowd.layout.as_ref().unwrap_or(&fit.tightest)))
    }

    fn visit(&mut self, graph: &Graph, id: NodeId) {
        let (node, revision) = (graph.node(id), graph.revisions(id).motion);
        let known = self.facts.get(id).filter(|facts| facts.fit_revision == revision);
        let mut facts = Facts {
            children_extent: Rect::EMPTY,
            extent: Rect::EMPTY,
            has_additive_child: false,
            primitives: node.primitives.len(),
            rigid: is_plain(node),
            has_sizes: node.scales.is_some(),
            quads: node.primitives.iter().map(|primitive| quads(primitive.shape())).sum(),
            fit: known.map_or_else(|| self.fitter.fit(&node.motion).map(Rc::new), |facts| facts.fit.clone()),
            fit_revision: revision,
        };
        for child_id in graph.children(id) {
            self.visit(graph, child_id);
            let (child, below) = (graph.node(child_id), &self.facts[child_id]);
            facts.children_extent = facts.children_extent.union(below.extent);
            facts.has_additive_child |= child.additive;
            facts.primitives += below.primitives;
            facts.rigid &= below.rigid && child.motion.is_still();
            facts.has_sizes |= below.has_sizes;
            facts.quads += below.quads;
        }
        facts.rigid &= node.clip.is_none_or(|clip| clip.contains(facts.children_extent));
        facts.extent = node.extent(facts.children_extent);
        if let Some(fit) = facts.candidate() {
            let nobody = || Crowd { form: fit.form.clone(), count: 0, sharing: Sharing::MAX, layout: None };
            let crowd = self.crowds.entry(Rc::as_ptr(&fit.form)).or_insert_with(nobody);
            (crowd.count, crowd.sharing) = (crowd.count + 1, crowd.sharing & fit.sharing);
        }
        self.facts.insert(id, facts);
    }
}

impl Facts {
    fn candidate(&self) -> Option<&Fit> {
        self.fit.as_deref().filter(|_| self.rigid && self.quads <= MOST_RIDING_QUADS)
    }
}

fn is_plain(node: &Node) -> bool {
    !(node.has_mesh() || node.layer || node.additive || node.snaps || node.window != Window::ALWAYS)
        && node.motion.levers().is_empty()
}

/// About how many quads a shape's vertices would make.
fn quads(shape: &Shape) -> usize {
    match shape {
        Shape::Fill { outline, .. } if outline.radius > 0.0 => 16,
        Shape::Fill { .. } => 2,
        Shape::Quads(quads) => quads.len(),
        Shape::Mesh(mesh) => mesh.vertices.len() / 4,
    }
}
