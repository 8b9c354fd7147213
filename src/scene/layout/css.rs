//! Puts an item's keys in taffy's terms.

use std::sync::Arc;

use taffy::prelude::{FromLength, FromPercent, TaffyAuto, auto, length, max_content, minmax, percent, repeat, span};
use taffy::{
    Display, FlexDirection, FlexWrap, GridTemplateComponent, MaxTrackSizingFunction, MinTrackSizingFunction, Overflow,
    Point, Rect, RepetitionCount, Size, TrackSizingFunction,
};

use super::{AlignContent, Flow, GridTracks, Layout, Sizing, TrackSize, TrackSizes, dots};
use crate::scene::sizing::Side;
use crate::scene::{Footprint, Length, Slot};

/// All of an item's description that a layout reads.
#[derive(Clone, PartialEq)]
pub(super) struct Outer {
    pub(super) sides: [Side; 2],
    pub(super) layout: Option<Arc<Layout>>,
    pub(super) footprint: Footprint,
    sizing: Option<Arc<Sizing>>,
    clip: bool,
}

impl Outer {
    pub(super) fn of(Slot { style, kind, .. }: &Slot, sides: [Side; 2]) -> Self {
        let footprint = if style.layout.is_some() { Footprint::Content } else { kind.footprint() };
        Self { sides, layout: style.layout.clone(), footprint, sizing: style.sizing.clone(), clip: style.clip }
    }

    pub(super) fn has_pages(&self) -> bool {
        self.layout.as_ref().is_some_and(|layout| layout.pages.is_some())
    }

    /// As a child of `container`. A side that is not yet a plain length is left open.
    pub(super) fn as_child(&self, container: &Layout) -> taffy::Style {
        let sizing = self.sizing.as_deref().unwrap_or(&Sizing::DEFAULT);
        let (sides, axis) = (self.sides.map(Side::length), container.flow.axis());
        let is_open = |axis: usize| self.sides[axis] == Side::AUTO;
        let is_picture = self.footprint == Footprint::Picture;
        let is_endless = self.footprint == Footprint::Endless && axis == Some(0) && is_open(0);
        let is_boundless = self.has_pages() || self.footprint == Footprint::Boundless;
        let takes_the_rest = is_endless || is_boundless && axis.is_some_and(is_open);
        // A photo's own size is seldom meant as a floor.
        let gives_way = self.clip || self.has_pages() || is_picture && is_open(0) && is_open(1);
        // What does not fit goes to the next page, and is not squeezed.
        let is_rigid = container.pages.is_some() && !container.wrap && axis.is_some();
        let overflow = if gives_way || is_rigid { Overflow::Hidden } else { Overflow::Visible };
        let mut min = sizing.min;
        if let Some(axis) = axis.filter(|_| overflow == Overflow::Hidden) {
            min[axis].get_or_insert(Length::Units(0.0));
        }
        taffy::Style {
            item_is_replaced: is_picture && is_open(0) != is_open(1),
            overflow: Point { x: overflow, y: overflow },
            size: size(sides.map(or_auto)),
            min_size: size(min.map(or_auto)),
            max_size: size(sizing.max.map(or_auto)),
            aspect_ratio: sizing.aspect_ratio.filter(|_| is_open(0) || is_open(1)),
            margin: edges(sizing.margin.map(or_auto)),
            padding: self.layout.as_ref().map_or(Rect::zero(), |layout| edges(layout.padding.map(css))),
            align_self: sizing.align_self,
            justify_self: sizing.justify_self,
            flex_basis: or_auto(sizing.basis.or(is_endless.then_some(Length::Units(0.0)))),
            flex_grow: sizing.grow.unwrap_or(f32::from(takes_the_rest)),
            flex_shrink: if is_rigid { 0.0 } else { sizing.shrink },
            grid_column: span(sizing.spans[0]),
            grid_row: span(sizing.spans[1]),
            ..taffy::Style::DEFAULT
        }
    }
}

impl Layout {
    /// In design units, inside a parent of that width.
    pub(super) fn insets(&self, parent_width: f32) -> Rect<f32> {
        let padding = edges(self.padding.map(|side| side.resolve(parent_width)));
        let for_dots = self.pages.as_ref().and_then(|pages| pages.dots).map_or(0.0, dots::room);
        Rect { bottom: padding.bottom.max(for_dots), ..padding }
    }

    pub(super) fn as_container(&self, parent_width: f32) -> taffy::Style {
        let has_pages = self.pages.is_some();
        // The last page should look like the others, however few are left for it.
        let packs = has_pages && self.align_content == AlignContent::NORMAL;
        taffy::Style {
            display: if self.flow == Flow::Grid { Display::Grid } else { Display::Flex },
            flex_direction: match self.flow {
                Flow::Row | Flow::Grid => FlexDirection::Row,
                Flow::RowReverse => FlexDirection::RowReverse,
                Flow::Column => FlexDirection::Column,
                Flow::ColumnReverse => FlexDirection::ColumnReverse,
            },
            flex_wrap: if self.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            gap: size(self.gap.map(css)),
            padding: self.insets(parent_width).map(length),
            justify_content: self.justify_content,
            align_content: if packs { AlignContent::START } else { self.align_content },
            align_items: self.align_items,
            justify_items: self.justify_items,
            grid_template_columns: self.columns.iter().map(tracks).collect(),
            grid_template_rows: self.rows.iter().map(tracks).collect(),
            grid_auto_rows: has_pages.then(|| minmax(max_content(), auto())).into_iter().collect(),
            ..taffy::Style::DEFAULT
        }
    }
}

fn tracks(tracks: &GridTracks) -> GridTemplateComponent<String> {
    let (count, sizes) = match tracks {
        GridTracks::Repeat(count, sizes) => (RepetitionCount::Count(*count), sizes),
        GridTracks::AutoFill(sizes) => (RepetitionCount::AutoFill, sizes),
        GridTracks::AutoFit(sizes) => (RepetitionCount::AutoFit, sizes),
    };
    repeat(count, sizes.iter().map(track).collect())
}

fn track(&[min, max]: &TrackSizes) -> TrackSizingFunction {
    let min = match min {
        TrackSize::Length(length) => css(length),
        TrackSize::Shares(_) | TrackSize::Auto => MinTrackSizingFunction::auto(),
        TrackSize::MinContent => MinTrackSizingFunction::min_content(),
        TrackSize::MaxContent => MinTrackSizingFunction::max_content(),
    };
    let max = match max {
        TrackSize::Length(length) => css(length),
        TrackSize::Shares(shares) => MaxTrackSizingFunction::fr(shares),
        TrackSize::Auto => MaxTrackSizingFunction::auto(),
        TrackSize::MinContent => MaxTrackSizingFunction::min_content(),
        TrackSize::MaxContent => MaxTrackSizingFunction::max_content(),
    };
    TrackSizingFunction { min, max }
}

fn css<T: FromLength + FromPercent>(value: Length) -> T {
    match value {
        Length::Units(units) => length(units),
        Length::Percent(hundredths) => percent(hundredths / 100.0),
    }
}

fn or_auto<T: FromLength + FromPercent + TaffyAuto>(value: Option<Length>) -> T {
    value.map_or(T::AUTO, css)
}

pub(super) fn size<T>([width, height]: [T; 2]) -> Size<T> {
    Size { width, height }
}

fn edges<T>([top, right, bottom, left]: [T; 4]) -> Rect<T> {
    Rect { top, right, bottom, left }
}
