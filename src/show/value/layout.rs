//! The values of rows, columns and grids, as CSS writes them.

use super::{function, is_not, keyword, length, number, words};
use crate::document::Fault;
use crate::scene::{AlignContent, AlignItems, Flow, GridTracks, Length, TrackSize, TrackSizes};

/// Of the columns or rows that a grid names, and of those that one item spans.
pub(in crate::show) const MAX_TRACKS: u16 = 1000;
const TRACKS_HELP: &str = "write a count, such as `3`, or sizes, such as `1fr auto 200`";

pub(in crate::show) fn flow(text: &str) -> Result<Flow, Fault> {
    const FLOWS: &[(&str, Flow)] = &[
        ("row", Flow::Row),
        ("column", Flow::Column),
        ("grid", Flow::Grid),
        ("row-reverse", Flow::RowReverse),
        ("column-reverse", Flow::ColumnReverse),
    ];
    keyword(text, "layout", FLOWS)
}

pub(in crate::show) fn item_alignment(text: &str) -> Result<AlignItems, Fault> {
    const ALIGNMENTS: &[(&str, AlignItems)] = &[
        ("start", AlignItems::START),
        ("center", AlignItems::CENTER),
        ("end", AlignItems::END),
        ("stretch", AlignItems::STRETCH),
        ("baseline", AlignItems::BASELINE),
        ("flex-start", AlignItems::FLEX_START),
        ("flex-end", AlignItems::FLEX_END),
    ];
    keyword(text, "alignment", ALIGNMENTS)
}

pub(in crate::show) fn content_alignment(text: &str) -> Result<AlignContent, Fault> {
    const ALIGNMENTS: &[(&str, AlignContent)] = &[
        ("start", AlignContent::START),
        ("center", AlignContent::CENTER),
        ("end", AlignContent::END),
        ("stretch", AlignContent::STRETCH),
        ("space-between", AlignContent::SPACE_BETWEEN),
        ("space-around", AlignContent::SPACE_AROUND),
        ("space-evenly", AlignContent::SPACE_EVENLY),
        ("flex-start", AlignContent::FLEX_START),
        ("flex-end", AlignContent::FLEX_END),
    ];
    keyword(text, "alignment", ALIGNMENTS)
}

/// What `parser` takes, or `auto`, which is None.
pub(in crate::show) fn or_auto<T>(parser: fn(&str) -> Result<T, Fault>) -> impl Fn(&str) -> Result<Option<T>, Fault> {
    move |text| if text.eq_ignore_ascii_case("auto") { Ok(None) } else { parser(text).map(Some) }
}

pub(in crate::show) fn aspect_ratio(text: &str) -> Result<f32, Fault> {
    let (width, height) = text.split_once(['/', ':']).unwrap_or((text, "1"));
    let side = |side: &str| {
        number(side.trim(), 0.001..=100_000.0).map_err(|_| is_not(text, "an aspect ratio", "write `16/9` or `1.5`"))
    };
    Ok((side(width)? / side(height)?) as f32)
}

/// Of columns or rows.
pub(in crate::show) fn count(text: &str) -> Result<u16, Fault> {
    match number(text, 1.0..=f64::from(MAX_TRACKS))? {
        count if count.fract() == 0.0 => Ok(count as u16),
        _ => Err(is_not(text, "a whole number", "round it")),
    }
}

/// A grid's columns or rows. A number that stands `alone` counts equal ones.
pub(in crate::show) fn tracks(text: &str, alone: bool) -> Result<Vec<GridTracks>, Fault> {
    if alone && text.parse::<f64>().is_ok() {
        let equal = [TrackSize::Length(Length::Units(0.0)), TrackSize::Shares(1.0)];
        return Ok(vec![GridTracks::Repeat(count(text)?, vec![equal])]);
    }
    words(&text.to_ascii_lowercase()).into_iter().map(run).collect()
}

fn run(word: &str) -> Result<GridTracks, Fault> {
    let Some(("repeat", arguments)) = function(word) else { return Ok(GridTracks::Repeat(1, vec![track(word)?])) };
    let (times, list) = match arguments[..] {
        [times, list] if !list.is_empty() => (times, list),
        _ => return Err(is_not(word, "a repetition", "write, for example, `\"repeat(3, 1fr auto)\"`")),
    };
    let sizes = words(list).into_iter().map(track).collect::<Result<_, _>>()?;
    Ok(match times {
        "auto-fill" => GridTracks::AutoFill(sizes),
        "auto-fit" => GridTracks::AutoFit(sizes),
        _ => GridTracks::Repeat(count(times)?, sizes),
    })
}

fn track(word: &str) -> Result<TrackSizes, Fault> {
    match function(word) {
        Some(("minmax", sizes)) if sizes.len() == 2 => Ok([size(sizes[0])?, size(sizes[1])?]),
        _ => size(word).map(|size| [size; 2]),
    }
}

fn size(word: &str) -> Result<TrackSize, Fault> {
    match (word, word.strip_suffix("fr")) {
        ("auto", _) => Ok(TrackSize::Auto),
        ("min-content", _) => Ok(TrackSize::MinContent),
        ("max-content", _) => Ok(TrackSize::MaxContent),
        (_, Some(shares)) => number(shares, 0.0..=1e6).map(|shares| TrackSize::Shares(shares as f32)),
        (_, None) => length(word).map(TrackSize::Length),
    }
    .map_err(|_| is_not(word, "the size of a column or row", TRACKS_HELP))
}
