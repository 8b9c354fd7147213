//! A list that a finger scrolls, of any length.
//!
//! Only the rows in and near the view are made. A `ruler` has the lengths of those that have been, and estimates the
//! others. The `strip` of rows is moved by a knob, so the main thread paints only when more are about to enter.

mod ruler;
mod strip;

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use glam::BVec2;

use crate::scene::{Command, Context, Footprint, Grip, Item, ItemKind, Length, Painter, SameAs, Step, Touch, Unready};
use crate::units::Color;
use strip::Strip;

/// The source of a list's rows.
pub trait Rows: SameAs + Debug + Send + Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// One of them, as long along the list as it says, or None if that one is hidden. While it is
    /// [loading](Unready::Loading) its place stays empty, until the list gets another source.
    fn row(&self, index: usize) -> Result<Option<Item>, Unready>;

    /// Hears, whenever that changes, which rows are needed.
    fn expect(&self, _context: &mut Context<'_>, _rows: Range<usize>) {}
}

impl Rows for Vec<Item> {
    fn count(&self) -> usize {
        self.len()
    }

    fn row(&self, index: usize) -> Result<Option<Item>, Unready> {
        Ok(self.get(index).cloned())
    }
}

impl PartialEq for dyn Rows {
    fn eq(&self, other: &Self) -> bool {
        self.same_as(other)
    }
}

/// Rows one after another, of which a finger chooses the part that is seen.
#[derive(Clone, Debug)]
pub struct Scroll {
    /// What it lists.
    pub rows: Arc<dyn Rows>,
    /// How.
    pub manner: Manner,
}

/// All of a [`Scroll`] but its rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manner {
    /// 0 if it runs along x, and 1 if along y.
    pub axis: usize,
    /// Between rows.
    pub gap: Length,
    /// Before the first row, and after the last.
    pub padding: [Length; 2],
    /// It comes to rest with this point of a row on the same point of the view, from 0 at the start to 1 at the end.
    pub snap: Option<f32>,
    /// That of the bar which shows how far it has come.
    pub bar: Option<Color>,
    /// Of the corners to which it is cut.
    pub radius: f32,
}

impl PartialEq for Scroll {
    fn eq(&self, other: &Self) -> bool {
        self.manner == other.manner && (Arc::ptr_eq(&self.rows, &other.rows) || *self.rows == *other.rows)
    }
}

impl ItemKind for Scroll {
    fn name(&self) -> &'static str {
        "scroll"
    }

    fn detail(&self) -> String {
        format!("{} rows", self.rows.count())
    }

    fn radius(&self) -> f32 {
        self.manner.radius
    }

    fn footprint(&self) -> Footprint {
        Footprint::Boundless
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        painter.state::<Strip>().borrow_mut().paint(self, painter)
    }

    fn is_control(&self) -> bool {
        true
    }

    fn grip(&self, context: &mut Context<'_>) -> Grip {
        let strip = context.state::<Strip>();
        let (slide, mut drags) = (&strip.borrow().slide, BVec2::FALSE);
        drags.set(self.manner.axis, slide.has_room());
        Grip { drags, is_moving: slide.is_moving(context), ..Grip::default() }
    }

    fn touch(&self, context: &mut Context<'_>, touch: Touch) -> bool {
        let (strip, axis, scale) = (context.state::<Strip>(), self.manner.axis, f64::from(context.scale()));
        let mut strip = strip.borrow_mut();
        match touch {
            Touch::Land(_) => strip.slide.hold(context),
            Touch::Drag(_, by) => strip.slide.drag(context, -f64::from(by[axis]) * scale),
            Touch::Lift(speed) => strip.let_go(self.manner, context, -f64::from(speed[axis]) * scale),
            Touch::Wheel(_, by) => strip.shift(self.manner, context, f64::from(by) * scale),
            Touch::Pinch(..) => {}
        }
        !strip.slide.is_held || strip.lacks_rows(context)
    }

    fn obey(&self, context: &mut Context<'_>, command: &Command) -> bool {
        let step = match *command {
            Command::Scroll(step) => step,
            Command::Reset => Step::To(0),
            _ => return false,
        };
        context.state::<Strip>().borrow_mut().step(self.manner, context, step);
        true
    }
}
