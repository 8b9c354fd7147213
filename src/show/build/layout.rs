//! The keys of rows, columns and grids, and of the items in them.

use std::sync::Arc;

use super::pace::Pace;
use crate::document::{Fault, Field, Fields, Stray};
use crate::motion::Property;
use crate::scene::{Dots, Flow, GridTracks, Item, Layout, Length, Pages, Sizing, TrackSize, TrackSizes};
use crate::show::value;
use crate::units::Color;

const CONTAINER_KEYS: &[&str] = &[
    "gap",
    "padding",
    "wrap",
    "justify_content",
    "align_content",
    "align_items",
    "justify_items",
    "columns",
    "rows",
    "pages",
];
const DOT_SIZE: f32 = 12.0;

pub(super) fn layout(fields: &mut Fields) -> Option<Arc<Layout>> {
    let named = fields.get("layout")?;
    let flow = named.parse(value::flow);
    let layout = keys(fields, flow.unwrap_or(Flow::Grid));
    flow.map(|_| Arc::new(layout))
}

/// All but `layout` itself.
pub(super) fn keys(fields: &mut Fields, flow: Flow) -> Layout {
    let default = Layout::new(flow);
    let gap = fields.get("gap").and_then(|gap| shorthand(gap, value::length, 2));
    let [columns, rows] = ["columns", "rows"].map(|key| match (fields.get(key), default.flow) {
        (Some(field), Flow::Grid) => tracks(field),
        (Some(field), _) => field.fail(Fault::new(format!("only a grid has `{key}`"), "write `layout: grid`")),
        (None, _) => None,
    });
    Layout {
        wrap: fields.switch("wrap").unwrap_or(default.wrap),
        gap: gap.map_or(default.gap, |[between_rows, between_columns, ..]| [between_columns, between_rows]),
        padding: fields.get("padding").and_then(|it| shorthand(it, value::length, 4)).unwrap_or(default.padding),
        justify_content: fields.parse("justify_content", value::content_alignment).unwrap_or(default.justify_content),
        align_content: fields.parse("align_content", value::content_alignment).unwrap_or(default.align_content),
        align_items: fields.parse("align_items", value::item_alignment).unwrap_or(default.align_items),
        justify_items: fields.parse("justify_items", value::item_alignment).unwrap_or(default.justify_items),
        columns: columns.unwrap_or_default(),
        rows: rows.unwrap_or_default(),
        pages: fields.get("pages").and_then(pages),
        flow,
    }
}

/// None if the item says nothing of this. `hugs` tells which of its width and height are `auto`.
pub(super) fn sizing(fields: &mut Fields, hugs: [bool; 2]) -> Option<Arc<Sizing>> {
    let default = Sizing::DEFAULT;
    let factor = |text: &str| value::number(text, 0.0..=1e6).map(|factor| factor as f32);
    let margin = fields.get("margin").and_then(|margin| shorthand(margin, value::or_auto(value::offset), 4));
    let sizing = Sizing {
        hugs,
        min: ["min_width", "min_height"].map(|key| fields.parse(key, value::length)),
        max: ["max_width", "max_height"].map(|key| fields.parse(key, value::length)),
        aspect_ratio: fields.parse("aspect_ratio", value::aspect_ratio),
        margin: margin.unwrap_or(default.margin),
        grow: fields.parse("grow", factor),
        shrink: fields.parse("shrink", factor).unwrap_or(default.shrink),
        basis: fields.parse("basis", value::or_auto(value::length)).flatten(),
        align_self: fields.parse("align_self", value::item_alignment),
        justify_self: fields.parse("justify_self", value::item_alignment),
        spans: ["column_span", "row_span"].map(|key| fields.parse(key, value::count).unwrap_or(1)),
    };
    (sizing != default).then(|| Arc::new(sizing))
}

/// Warns of children that are there to hold others, and would have no length in the row or column `item`.
pub(super) fn warn_of_collapsed(field: Field, item: &Item) {
    let Some(axis) = item.style.layout.as_ref().and_then(|layout| layout.flow.axis()) else { return };
    for Item { kind, style, animations, children, line, .. } in &item.children {
        let sizing = style.sizing.as_deref().unwrap_or(&Sizing::DEFAULT);
        let holds_others =
            kind.name() == "playlist" || ["group", "rect"].contains(&kind.name()) && !children.is_empty();
        let has_length = [style.width, style.height][axis].or(sizing.min[axis]).or(sizing.basis).is_some()
            || sizing.grow.or(sizing.aspect_ratio).is_some()
            || animations.iter().any(|animation| animation.property == [Property::Width, Property::Height][axis]);
        if holds_others && !has_length && style.visible && style.anchor.is_none() && style.layout.is_none() {
            let (side, place) = (["width", "height"][axis], line.map(|line| format!(" on line {line}")));
            let message = format!("the `{}`{} has no {side} in this layout", kind.name(), place.unwrap_or_default());
            let help = format!("give it a `{side}` or `grow: 1`; a group or rect with a `layout` follows its children");
            return field.warning(Fault::new(message, help));
        }
    }
}

pub(super) fn stray_key(key: &str) -> Stray {
    let help = match key {
        "padding" => "add `layout: row`, `column` or `grid`; for room around an item in a layout, use `margin`",
        "justify" => return Stray::Explained(Fault::new("there is no `justify`", "write `justify_content`")),
        "align" => return Stray::Explained(Fault::new("only text has `align`", "write `align_items` or `align_self`")),
        _ if CONTAINER_KEYS.contains(&key) => "add `layout: row`, `column` or `grid`",
        _ => return Stray::Unknown,
    };
    Stray::Explained(Fault::new(format!("`{key}` needs a `layout`"), help))
}

/// Up to `most` values, in a list or with spaces between them, as CSS spreads them over top, right, bottom and left.
fn shorthand<T: Copy>(field: Field, parser: impl Fn(&str) -> Result<T, Fault>, most: usize) -> Option<[T; 4]> {
    let words = |text: &str| value::words(text).into_iter().map(&parser).collect::<Result<Vec<T>, _>>();
    let values = field.one_or_many().map(|one| one.parse(words)).collect::<Option<Vec<_>>>()?.concat();
    match values[..] {
        [all] => Some([all; 4]),
        [vertical, sideways] => Some([vertical, sideways, vertical, sideways]),
        [top, sideways, bottom] if most == 4 => Some([top, sideways, bottom, sideways]),
        [top, right, bottom, left] if most == 4 => Some([top, right, bottom, left]),
        _ => field.fail(Fault::new(format!("this takes from 1 to {most} lengths"), "for example `16` or `16 32`")),
    }
}

fn tracks(field: Field) -> Option<Vec<GridTracks>> {
    let elements = field.one_or_many();
    let alone = elements.len() == 1;
    let runs = elements.map(|one| one.parse(|text| value::tracks(text, alone))).collect::<Option<Vec<_>>>()?.concat();
    let parts: Vec<_> = runs
        .iter()
        .map(|run| match run {
            GridTracks::Repeat(times, sizes) => (Some(*times), sizes),
            GridTracks::AutoFill(sizes) | GridTracks::AutoFit(sizes) => (None, sizes),
        })
        .collect();
    let count: usize = parts.iter().map(|(times, sizes)| usize::from(times.unwrap_or(1)) * sizes.len()).sum();
    if count > usize::from(value::MAX_TRACKS) {
        let message = format!("a grid names more than {} columns or rows", value::MAX_TRACKS);
        return field.fail(Fault::new(message, "use fewer; rows are added as they are needed"));
    }
    let is_fixed = |sizes: &TrackSizes| sizes.iter().any(|size| matches!(size, TrackSize::Length(_)));
    let is_visible = |sizes: &TrackSizes| {
        sizes.iter().any(|size| matches!(size, TrackSize::Length(Length::Units(1.0..) | Length::Percent(0.1..))))
    };
    let mut open = parts.iter().filter(|(times, _)| times.is_none());
    if let Some((_, sizes)) = open.next()
        && (open.next().is_some()
            || !sizes.iter().any(is_visible)
            || !parts.iter().flat_map(|(_, it)| *it).all(is_fixed))
    {
        let message = "`auto-fill` and `auto-fit` can be used once, and only if every size has a length";
        return field.fail(Fault::new(message, "for example `\"repeat(auto-fill, minmax(300, 1fr))\"`"));
    }
    Some(runs)
}

fn pages(field: Field) -> Option<Pages> {
    if !field.is_mapping() {
        let (_, transition) = Pace::default().turn();
        return Some(Pages { duration: field.parse(value::period)?, transition, dots: None });
    }
    let mut fields = field.fields("`pages`", "{ duration: 8s, dots: white }")?;
    let (duration, transition) = Pace::default().retimed(&mut fields).turn();
    let dots = fields.get("dots").and_then(dots);
    fields.finish();
    Some(Pages { duration, transition, dots })
}

fn dots(field: Field) -> Option<Dots> {
    if !field.is_mapping() {
        let color = field.parse(|text| match value::boolean(text) {
            Ok(is_on) => Ok(is_on.then_some(Color::WHITE)),
            Err(_) => value::color(text).map(Some),
        });
        return Some(Dots { color: color??, size: DOT_SIZE });
    }
    let mut fields = field.fields("`dots`", "{ color: white, size: 12 }")?;
    let color = fields.parse("color", value::color).unwrap_or(Color::WHITE);
    let size = fields.parse("size", |text| value::units(text, 1.0..=1000.0)).unwrap_or(DOT_SIZE);
    fields.finish();
    Some(Dots { color, size })
}
