//! Shows which of a list's pages is up: by a dot for each, or by a bar where those would not fit.

use super::Dots;
use crate::graph::{Ink, Outline, Primitive};
use crate::units::{Color, Rect, Vec2};

/// The opacity of the pages that are not up.
const FAINT: f32 = 0.3;

/// The least bottom padding that holds them.
pub(super) fn room(dots: Dots) -> f32 {
    3.0 * dots.size
}

/// In the middle of `strip`, with `page` of `count` lit.
pub(super) fn primitives(Dots { color, size }: Dots, strip: Rect, page: usize, count: usize) -> Vec<Primitive> {
    let [red, green, blue, alpha] = color.0;
    let faint = Color([red, green, blue, alpha * FAINT]);
    let pill = |left: f32, width: f32, color| {
        let rect = Rect::new(Vec2::new(left, strip.center().y - size / 2.0), Vec2::new(width, size));
        Primitive::fill(Outline::new(rect, size), Ink::Fixed(color))
    };
    let (width, room) = ((2 * count - 1) as f32 * size, strip.size().x);
    if width <= room {
        let left = |index| strip.center().x - width / 2.0 + 2.0 * size * index as f32;
        return (0..count).map(|index| pill(left(index), size, if index == page { color } else { faint })).collect();
    }
    let thumb = (room / count as f32).max(size);
    let along = page as f32 / (count - 1) as f32;
    vec![pill(strip.min.x, room, faint), pill(strip.min.x + (room - thumb) * along, thumb, color)]
}
