//! `scroll`. Of a long list only the rows that its screen has asked for are built.

use std::ops::Range;
use std::sync::Arc;

use super::item::EXAMPLE;
use super::kinds::radius;
use super::{Builder, MAX_ITEMS, layout};
use crate::document::{Fault, Fields};
use crate::scene::items::{Group, Manner, Rows, Scroll};
use crate::scene::{Context, Detail, Flow, GridTracks, Item, Layout, Length, Message, Sizing, Style, Unready};
use crate::show::value;
use crate::units::Color;

/// Before a screen has asked. A list that has no more is always built whole.
const FIRST_ROWS: usize = 48;
/// So many rows, or as many as are needed, are built on each side of those that are.
const LEAST_SPARE: usize = 8;
const BAR_COLOR: Color = Color([0.5, 0.5, 0.5, 0.6]);
const SNAPS: &[(&str, Option<f32>)] =
    &[("none", None), ("start", Some(0.0)), ("center", Some(0.5)), ("end", Some(1.0))];

/// The message with which a list asks for rows.
#[derive(Debug, PartialEq)]
pub(in crate::show) struct ListId(pub(in crate::show) u64);

/// The rows of a list that have been built.
#[derive(Debug, PartialEq)]
struct Window {
    list: u64,
    count: usize,
    first: usize,
    rows: Vec<Option<Item>>,
}

impl Rows for Window {
    fn count(&self) -> usize {
        self.count
    }

    fn row(&self, index: usize) -> Result<Option<Item>, Unready> {
        index.checked_sub(self.first).and_then(|index| self.rows.get(index)).cloned().ok_or(Unready::Loading)
    }

    /// Asks for more while there are still some to spare.
    fn expect(&self, context: &mut Context<'_>, rows: Range<usize>) {
        let widened = |by: usize| rows.start.saturating_sub(by)..(rows.end + by).min(self.count);
        let (spare, end) = (rows.len().max(LEAST_SPARE), self.first + self.rows.len());
        if widened(spare / 2).start < self.first || widened(spare / 2).end > end {
            context.signal(Message::new(ListId(self.list)), Detail::Rows(widened(spare)));
        }
    }
}

impl<'a> Builder<'a> {
    pub(super) fn scroll(&mut self, fields: &mut Fields<'a>, depth: usize) -> Item {
        let flow = fields.parse("layout", value::flow).unwrap_or(Flow::Column);
        let mut layout = layout::keys(fields, flow);
        let Some(across) = cells_in_a_row(&layout) else {
            let help = "use `column`, `row`, or `grid` with a count of `columns`, and no `wrap`, `rows` or `pages`";
            fields.whole.error(Fault::new("a `scroll` cannot have this layout", help));
            return Item::new(Group::default());
        };
        let axis = flow.axis().unwrap_or(1);
        let padding =
            [[3, 1], [0, 2]][axis].map(|side| std::mem::replace(&mut layout.padding[side], Length::Units(0.0)));
        let snap = fields.parse("snap", |text| value::keyword(text, "snap", SNAPS)).flatten();
        let bar = |text: &str| if text.eq_ignore_ascii_case("none") { Ok(None) } else { value::color(text).map(Some) };
        let bar = fields.parse("bar", bar).unwrap_or(Some(BAR_COLOR));
        let manner = Manner { axis, gap: layout.gap[axis], padding, snap, bar, radius: radius(fields) };

        let elements = fields.get("items").and_then(|list| list.list(EXAMPLE)).into_iter().flatten();
        let repetitions: Vec<_> = elements.map(|element| self.repetition(element, MAX_ITEMS + 1)).collect();
        let cells: usize = repetitions.iter().map(|repetition| repetition.count()).sum();
        if cells > MAX_ITEMS {
            fields.whole.error(Fault::new(format!("a `scroll` has more than {MAX_ITEMS} items"), "use fewer"));
            return Item::new(Group::default());
        }
        let (list, count, layout) = (self.lineage, cells.div_ceil(across), Arc::new(layout));
        let built = self.window(list, count);
        let looked_at = if self.builds_all() { 0..count } else { built.clone() };
        let all =
            repetitions.iter().flat_map(|repetition| (0..repetition.count()).map(move |index| (repetition, index)));
        let (mut all, mut rows) = (all.skip(looked_at.start * across), Vec::new());
        for row in looked_at {
            let before = (self.items, self.keyframes);
            let cells = all.by_ref().take(across);
            let cells: Vec<_> =
                cells.filter_map(|(it, index)| self.instance(it.instance(index, self.contexts), depth + 1)).collect();
            match built.contains(&row) {
                true => rows.push(line(cells, &layout, axis)),
                false => (self.items, self.keyframes) = before,
            }
        }
        Item::new(Scroll { rows: Arc::new(Window { list, count, first: built.start, rows }), manner })
    }

    /// The rows to build of a list that has `count`.
    fn window(&mut self, list: u64, count: usize) -> Range<usize> {
        if count <= FIRST_ROWS {
            return 0..count;
        }
        self.manners.lists.insert(list);
        let asked = self.context.pass.windows.get(&list).cloned().unwrap_or(0..FIRST_ROWS);
        // A list that has shrunk comes to rest at its end.
        count.min(asked.end).saturating_sub(asked.len())..count.min(asked.end)
    }
}

/// None for a layout that cannot be built a row at a time.
fn cells_in_a_row(layout: &Layout) -> Option<usize> {
    let count = |tracks: &GridTracks| match tracks {
        GridTracks::Repeat(times, sizes) => Some(usize::from(*times) * sizes.len()),
        _ => None,
    };
    let is_plain = !layout.wrap && layout.pages.is_none() && layout.rows.is_empty();
    let runs_forwards = !matches!(layout.flow, Flow::RowReverse | Flow::ColumnReverse);
    layout
        .columns
        .iter()
        .map(count)
        .sum::<Option<usize>>()
        .filter(|_| is_plain && runs_forwards)
        .map(|count| count.max(1))
}

/// One row, as long as its cells. None if they are all hidden.
fn line(mut children: Vec<Item>, layout: &Arc<Layout>, axis: usize) -> Option<Item> {
    let (mut sides, mut hugs) = ([None; 2], [false; 2]);
    // A percentage is of the list, as a carousel's pages need.
    for cell in &mut children {
        let own = if axis == 0 { &mut cell.style.width } else { &mut cell.style.height };
        if matches!(own, Some(Length::Percent(_))) {
            sides[axis] = own.replace(Length::Percent(100.0));
        }
    }
    hugs[axis] = sides[axis].is_none();
    let sizing = Some(Arc::new(Sizing { hugs, ..Sizing::DEFAULT }));
    let style = Style { width: sides[0], height: sides[1], layout: Some(layout.clone()), sizing, ..Style::default() };
    children.iter().any(|cell| cell.style.visible).then(|| Item { children, style, ..Item::new(Group::default()) })
}
