use crate::units::{Rect, Vec2};

/// One cell of a grid. Primitives of one shape, each kept to its own cell, join into that shape with no seam.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// Where columns meet and where rows do, in rising order, in the node's coordinates.
    pub borders: [Vec<f32>; 2],
    /// Its column and row.
    pub place: [usize; 2],
}

impl Cell {
    /// The outermost cells have no outer end.
    pub fn bounds(&self) -> Rect {
        let start = |axis: usize| self.borders[axis][..self.place[axis]].last().copied().unwrap_or(f32::MIN);
        let end = |axis: usize| self.borders[axis].get(self.place[axis]).copied().unwrap_or(f32::MAX);
        Rect { min: Vec2::new(start(0), start(1)), max: Vec2::new(end(0), end(1)) }
    }
}
