//! Finds where a file's video track ends. The container gives only the length of its longest track.

use super::Halt;
use super::container::Container;
use super::outlet::Outlet;
use super::pass::{Pass, Yield};
use crate::units::Time;

/// Matroska rounds the times of frames to this, but not their durations.
const ROUNDING: Time = Time::from_millis(1);
/// For a last frame of which nothing says how long it lasts.
const USUAL_FRAME: Time = Time::from_millis(40);

/// It reads on from the last key frame, and decodes nothing.
pub(super) fn end_of_video(file: &Container, outlet: &mut Outlet<'_>) -> Result<Option<Time>, Halt> {
    match scan(file, true, outlet) {
        // Not every file can be sought in.
        Ok(None) | Err(Halt::Failed(_)) => scan(file, false, outlet),
        found => found,
    }
}

fn scan(file: &Container, seeks: bool, outlet: &mut Outlet<'_>) -> Result<Option<Time>, Halt> {
    let pass = Pass::start(&file.uri(), Yield::Packets)?;
    let mut packet = outlet.next_of(&pass)?;
    let whole = pass.sink.duration();
    if seeks && whole.is_some_and(|whole| pass.sink.seek(whole - Time::from_millis(500))) {
        packet = outlet.next_of(&pass)?;
    }
    // Packets are not in the order in which they are shown.
    let (mut last, mut before_last) = (None, None);
    while let Some(sample) = packet {
        let span = file.span_of(&sample).map(|span| (span.start, span.end));
        before_last = before_last.max(span.min(last));
        last = last.max(span);
        outlet.stay_alive()?;
        packet = outlet.next_of(&pass)?;
    }
    Ok(last.map(|(start, end)| {
        let step = before_last.map(|(before, _)| start - before).filter(|&step| step > Time::ZERO);
        let end = if end > start { end } else { start + step.unwrap_or(USUAL_FRAME) };
        whole.filter(|&whole| whole > start && (whole - end).0.abs() <= ROUNDING.0).unwrap_or(end)
    }))
}
