//! Runs taffy over one container and its children. Anything deeper is a question to a child.

use taffy::{
    AlignItemsKeyword, Baselines, DetailedGridInfo, Dimension, LayoutFlexboxContainer, LayoutGridContainer,
    LayoutInput, LayoutOutput, LayoutPartialTree, Line, MaybeMath, MaybeResolve, NodeId, RequestedAxis, RunMode, Size,
    SizingMode, Style, TraversePartialTree,
};

use super::answer::{Answer, Question};
use super::css::size;
use super::{Flow, Place, Places};
use crate::scene::{ItemId, Scene, Unready};
use crate::units::{Rect, Vec2};

/// The container. A child is known by its index.
const CONTAINER: NodeId = NodeId::new(u64::MAX);

pub(super) struct Arrangement {
    pub(super) places: Places,
    /// Holds the children and their margins.
    pub(super) extent: Rect,
    /// Whether a grid needed more rows than it names.
    pub(super) adds_rows: bool,
}

/// The size of the container `id` if it held just `children`.
pub(super) fn measure(
    scene: &mut Scene,
    id: ItemId,
    children: &[ItemId],
    question: Question,
) -> Result<Answer, Unready> {
    let mode = if question.wants_baseline { RunMode::PerformLayout } else { RunMode::ComputeSize };
    let output = Solver::new(scene, id, children, question)?.run(question, mode)?;
    Ok(Answer { size: vector(output.size), baseline: output.baselines.first.filter(|_| question.wants_baseline) })
}

/// Where `children` go in the container `id`, which has the box `place`.
pub(super) fn arrange(
    scene: &mut Scene,
    id: ItemId,
    children: &[ItemId],
    place: Place,
) -> Result<Arrangement, Unready> {
    let mut solver = Solver::new(scene, id, children, Question::of(place))?;
    solver.run(Question::of(place), RunMode::PerformLayout)?;
    let Solver { places, extent, adds_rows, .. } = solver;
    Ok(Arrangement { places: children.iter().copied().zip(places).collect(), extent, adds_rows })
}

struct Solver<'a> {
    scene: &'a mut Scene,
    container: Style,
    children: &'a [ItemId],
    styles: Vec<Style>,
    flow: Flow,
    wants_baselines: bool,
    is_loading: bool,
    places: Vec<Place>,
    extent: Rect,
    adds_rows: bool,
}

impl<'a> Solver<'a> {
    fn new(scene: &'a mut Scene, id: ItemId, children: &'a [ItemId], question: Question) -> Result<Self, Unready> {
        let layout = scene.member(id).outer.layout.clone().expect("only a container is solved");
        let styles: Vec<Style> = children.iter().map(|&child| scene.member(child).outer.as_child(&layout)).collect();
        let mut alignments = styles.iter().map(|style| style.align_self.unwrap_or(layout.align_items).keyword);
        let nowhere = Place { origin: Vec2::ZERO, size: Vec2::ZERO, definite: [true; 2], parent_width: 0.0 };
        let mut solver = Self {
            wants_baselines: question.wants_baseline || alignments.any(|it| it == AlignItemsKeyword::Baseline),
            scene,
            container: layout.as_container(question.parent_width),
            children,
            styles,
            flow: layout.flow,
            is_loading: false,
            places: vec![nowhere; children.len()],
            extent: Rect::EMPTY,
            adds_rows: false,
        };
        let inner = question.known.maybe_sub(layout.insets(question.parent_width).sum_axes());
        solver.settle_blends(question, vector(inner.unwrap_or(Size::ZERO)))?;
        Ok(solver)
    }

    /// Gives a length to each side that is on its way between units, a percentage and the size that it has by itself.
    fn settle_blends(&mut self, question: Question, inner: Vec2) -> Result<(), Unready> {
        let sides = self.children.iter().map(|&child| self.scene.member(child).outer.sides).enumerate();
        let sides = sides.flat_map(|(index, sides)| [0, 1].map(|axis| (index, axis, sides[axis])));
        let blends: Vec<_> = sides.filter(|(.., side)| side.is_blend()).collect();
        if blends.is_empty() {
            return Ok(());
        }
        self.run(Question { axis: RequestedAxis::Both, ..question }, RunMode::PerformLayout)?;
        for (index, axis, side) in blends {
            let Size { width, height } = &mut self.styles[index].size;
            *[width, height][axis] = Dimension::length(side.resolve(inner[axis], self.places[index].size[axis]));
        }
        Ok(())
    }

    fn run(&mut self, question: Question, run_mode: RunMode) -> Result<LayoutOutput, Unready> {
        let input = LayoutInput {
            run_mode,
            sizing_mode: SizingMode::ContentSize,
            axis: question.axis,
            known_dimensions: question.known,
            known_dimensions_are_definite: question.definite,
            parent_size: Size::NONE,
            available_space: question.room,
            vertical_margins_are_collapsible: Line::FALSE,
        };
        self.extent = Rect::EMPTY;
        let output = match self.flow {
            Flow::Grid => taffy::compute_grid_layout(self, CONTAINER, input),
            _ => taffy::compute_flexbox_layout(self, CONTAINER, input),
        };
        if self.is_loading { Err(Unready::Loading) } else { Ok(output) }
    }

    /// Goes on past a child that is loading, so that all load at once.
    fn ask(&mut self, index: usize, input: &LayoutInput, known: Size<Option<f32>>) -> Answer {
        let wants_baseline = self.wants_baselines && input.run_mode == RunMode::PerformLayout;
        let as_known = Answer { size: vector(known.unwrap_or(Size::ZERO)), baseline: None };
        let is_known = match input.axis {
            RequestedAxis::Horizontal => known.width.is_some(),
            RequestedAxis::Vertical => known.height.is_some(),
            RequestedAxis::Both => known.both_axis_defined(),
        };
        if is_known && !wants_baseline {
            return as_known;
        }
        let question = Question {
            known,
            definite: input.known_dimensions_are_definite,
            room: input.available_space,
            axis: input.axis,
            parent_width: input.parent_size.width.unwrap_or(0.0),
            wants_baseline,
        };
        let answer = self.scene.ask(self.children[index], question);
        self.is_loading |= answer == Err(Unready::Loading);
        let mut answer = answer.unwrap_or(as_known);
        if let (Some(ratio), None) = (self.styles[index].aspect_ratio, known.height) {
            answer.size.y = answer.size.y.max(answer.size.x / ratio);
        }
        answer
    }

    /// A child's size with its least and greatest width taken into account, on which its height depends.
    fn ask_within_limits(&mut self, index: usize, input: &LayoutInput, known: Size<Option<f32>>) -> Answer {
        let (answer, style) = (self.ask(index, input, known), &self.styles[index]);
        let [min, max] = [style.min_size.width, style.max_size.width]
            .map(|limit| limit.maybe_resolve(input.parent_size.width, |_, _| 0.0));
        let width = answer.size.x.maybe_clamp(min, max);
        if known.width.is_some() || width == answer.size.x {
            return answer;
        }
        self.ask(index, input, Size { width: Some(width), ..known })
    }

    /// A child's size with its own width, height, limits and shape taken into account.
    fn ask_sized(&mut self, index: usize, input: &LayoutInput) -> Answer {
        let (style, parent) = (&self.styles[index], input.parent_size);
        let [min, max] = [style.min_size, style.max_size].map(|limit| limit.maybe_resolve(parent, |_, _| 0.0));
        let (own, ratio) = (style.size.maybe_resolve(parent, |_, _| 0.0).maybe_clamp(min, max), style.aspect_ratio);
        let known = input.known_dimensions.or(own);
        let known = known.or(known.maybe_apply_aspect_ratio(ratio).maybe_clamp(min, max));
        let mut answer = self.ask_within_limits(index, input, known);
        if known.height.is_none() {
            answer.size.y = answer.size.y.maybe_clamp(min.height, max.height);
        }
        answer
    }

    fn style(&self, node: NodeId) -> &Style {
        if node == CONTAINER { &self.container } else { &self.styles[usize::from(node)] }
    }
}

fn vector(size: Size<f32>) -> Vec2 {
    Vec2::new(size.width, size.height)
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::ops::Range<usize>, fn(usize) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, node: NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(node)).map(NodeId::from)
    }

    fn child_count(&self, node: NodeId) -> usize {
        if node == CONTAINER { self.children.len() } else { 0 }
    }

    fn get_child_id(&self, _: NodeId, index: usize) -> NodeId {
        index.into()
    }
}

impl LayoutPartialTree for Solver<'_> {
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        self.style(node)
    }

    fn set_unrounded_layout(&mut self, node: NodeId, layout: &taffy::Layout) {
        let place = &mut self.places[usize::from(node)];
        (place.origin, place.size) = (Vec2::new(layout.location.x, layout.location.y), vector(layout.size));
        let taffy::Rect { left, right, top, bottom } = layout.margin;
        let (min, max) = (place.origin - Vec2::new(left, top), place.origin + place.size + Vec2::new(right, bottom));
        self.extent = self.extent.union(Rect { min, max });
    }

    fn compute_child_layout(&mut self, node: NodeId, input: LayoutInput) -> LayoutOutput {
        let index = usize::from(node);
        if input.run_mode == RunMode::PerformLayout {
            let (known, definite) = (input.known_dimensions, input.known_dimensions_are_definite);
            self.places[index].definite = [true, known.height.is_some() && definite.height];
            self.places[index].parent_width = input.parent_size.width.unwrap_or(0.0);
        }
        let answer = match input.sizing_mode {
            SizingMode::ContentSize if self.flow.axis() == Some(1) && input.axis != RequestedAxis::Horizontal => {
                self.ask_within_limits(index, &input, input.known_dimensions)
            }
            SizingMode::ContentSize => self.ask(index, &input, input.known_dimensions),
            SizingMode::InherentSize => self.ask_sized(index, &input),
        };
        let baselines = Baselines::from_first(answer.baseline);
        LayoutOutput { baselines, ..LayoutOutput::from_outer_size(size(answer.size.to_array())) }
    }
}

impl LayoutFlexboxContainer for Solver<'_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, node: NodeId) -> &Style {
        self.style(node)
    }

    fn get_flexbox_child_style(&self, node: NodeId) -> &Style {
        self.style(node)
    }
}

impl LayoutGridContainer for Solver<'_> {
    type GridContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = &'a Style
    where
        Self: 'a;

    fn get_grid_container_style(&self, node: NodeId) -> &Style {
        self.style(node)
    }

    fn get_grid_child_style(&self, node: NodeId) -> &Style {
        self.style(node)
    }

    fn set_detailed_grid_info(&mut self, _: NodeId, info: DetailedGridInfo<String>) {
        self.adds_rows = info.rows.explicit_tracks > 0 && info.rows.positive_implicit_tracks > 0;
    }
}
