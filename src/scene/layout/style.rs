//! What a show says of rows, columns and grids. Each field means what its namesake in CSS does.

pub use taffy::{AlignContent, AlignItems};

use crate::scene::Length;
use crate::scene::items::Transition;
use crate::units::{Color, Time};

/// How an item places its children.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Which way they run.
    pub flow: Flow,
    /// Whether a row or column goes on in another when it is full.
    pub wrap: bool,
    /// Between columns, and between rows.
    pub gap: [Length; 2],
    /// At the top, right, bottom and left.
    pub padding: [Length; 4],
    /// Shares out the room that is left along a row or column, or beside a grid's columns.
    pub justify_content: AlignContent,
    /// Shares out the room that is left beside wrapped lines, or a grid's rows.
    pub align_content: AlignContent,
    /// Where a child lies across a row or column, or from top to bottom of its cell.
    pub align_items: AlignItems,
    /// Where a child lies from left to right of its cell.
    pub justify_items: AlignItems,
    /// Of a grid.
    pub columns: Vec<GridTracks>,
    /// Of a grid. More are added as its children need them.
    pub rows: Vec<GridTracks>,
    /// Shows only as many children at a time as fit.
    pub pages: Option<Pages>,
}

impl Layout {
    /// With no gaps, and CSS's defaults.
    pub fn new(flow: Flow) -> Self {
        Self {
            flow,
            wrap: false,
            gap: [Length::Units(0.0); 2],
            padding: [Length::Units(0.0); 4],
            justify_content: AlignContent::NORMAL,
            align_content: AlignContent::NORMAL,
            align_items: AlignItems::NORMAL,
            justify_items: AlignItems::NORMAL,
            columns: Vec::new(),
            rows: Vec::new(),
            pages: None,
        }
    }
}

/// Which way a layout's children run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the right.
    Row,
    /// To the left.
    RowReverse,
    /// Downwards.
    Column,
    /// Upwards.
    ColumnReverse,
    /// Into cells, row by row.
    Grid,
}

impl Flow {
    /// 0 if its children run along x, and 1 if along y. A grid has no such axis.
    pub fn axis(self) -> Option<usize> {
        match self {
            Self::Row | Self::RowReverse => Some(0),
            Self::Column | Self::ColumnReverse => Some(1),
            Self::Grid => None,
        }
    }
}

/// A run of a grid's columns or rows.
#[derive(Clone, Debug, PartialEq)]
pub enum GridTracks {
    /// These, so many times.
    Repeat(u16, Vec<TrackSizes>),
    /// These, as often as they fit.
    AutoFill(Vec<TrackSizes>),
    /// The same, less those that stay empty.
    AutoFit(Vec<TrackSizes>),
}

/// The least and the greatest size of a column or row.
pub type TrackSizes = [TrackSize; 2];

/// A size of a column or row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrackSize {
    /// That long.
    Length(Length),
    /// That many shares of the room that is left. As a least size it is `Auto`.
    Shares(f32),
    /// What its content needs.
    Auto,
    /// Its content, wrapped wherever it can be.
    MinContent,
    /// Its content, not wrapped.
    MaxContent,
}

/// How a list that is too long takes turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Pages {
    /// How long each page stays, its transition included. More than zero.
    pub duration: Time,
    /// How a page replaces the one before.
    pub transition: Transition,
    /// What shows which page is up.
    pub dots: Option<Dots>,
}

/// A dot for each page, in the list's bottom padding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dots {
    /// That of the page that is up. The others are fainter.
    pub color: Color,
    /// The width of one, in design units.
    pub size: f32,
}

/// What an item says of its size beyond a width and height, and of its place in a layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Sizing {
    /// Whether its width and its height follow its children even outside a layout.
    pub hugs: [bool; 2],
    /// Its least width and height.
    pub min: [Option<Length>; 2],
    /// Its greatest width and height.
    pub max: [Option<Length>; 2],
    /// Width over height, which gives a side that is missing.
    pub aspect_ratio: Option<f32>,
    /// At the top, right, bottom and left. None is `auto`.
    pub margin: [Option<Length>; 4],
    /// Its share of the room that is left in a row or column.
    pub grow: Option<f32>,
    /// Its share of the room that is lacking.
    pub shrink: f32,
    /// Its length before it grows or shrinks.
    pub basis: Option<Length>,
    /// In place of its container's `align_items`.
    pub align_self: Option<AlignItems>,
    /// In place of its container's `justify_items`.
    pub justify_self: Option<AlignItems>,
    /// The columns and rows of a grid that it covers.
    pub spans: [u16; 2],
}

impl Sizing {
    /// Says nothing.
    pub const DEFAULT: Self = Self {
        hugs: [false; 2],
        min: [None; 2],
        max: [None; 2],
        aspect_ratio: None,
        margin: [Some(Length::Units(0.0)); 4],
        grow: None,
        shrink: 1.0,
        basis: None,
        align_self: None,
        justify_self: None,
        spans: [1; 2],
    };
}
