use super::Rect;

const MOST_RECTS: usize = 4;
/// Two rectangles become one if that adds fewer pixels than this: each costs a tiler a job.
const CHEAP_AREA: f32 = 128.0 * 128.0;

/// A few rectangles that do not overlap and cover at least what was added. Never allocates.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    rects: [Rect; MOST_RECTS],
    count: usize,
}

impl Default for Region {
    fn default() -> Self {
        Self { rects: [Rect::EMPTY; MOST_RECTS], count: 0 }
    }
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        let mut region = Self::default();
        region.add(rect);
        region
    }
}

impl Region {
    /// Its rectangles.
    pub fn rects(&self) -> &[Rect] {
        &self.rects[..self.count]
    }

    /// Whether it covers nothing.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The area that it covers.
    pub fn area(&self) -> f32 {
        self.rects().iter().map(|rect| rect.area()).sum()
    }

    /// Covers `rect` too.
    pub fn add(&mut self, mut rect: Rect) {
        if rect.is_empty() {
            return;
        }
        while let Some(index) = self.partner(rect) {
            rect = rect.union(self.rects[index]);
            self.count -= 1;
            self.rects[index] = self.rects[self.count];
        }
        self.rects[self.count] = rect;
        self.count += 1;
    }

    /// Covers `other` too.
    pub fn add_region(&mut self, other: &Self) {
        other.rects().iter().for_each(|&rect| self.add(rect));
    }

    /// The rectangle that `rect` must or should merge with.
    fn partner(&self, rect: Rect) -> Option<usize> {
        let waste = |other: &Rect| {
            if other.overlaps(rect) { 0.0 } else { other.union(rect).area() - other.area() - rect.area() }
        };
        let (index, least) = self.rects().iter().map(waste).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        (least < CHEAP_AREA || self.count == MOST_RECTS).then_some(index)
    }
}
