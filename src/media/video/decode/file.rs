//! Plays a file, once or round and round.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::Halt;
use super::container::Container;
use super::length::end_of_video;
use super::outlet::Outlet;
use super::pass::{Pass, Yield};
use super::sound::Track;
use crate::media::video::gst::Sample;
use crate::media::video::wire::Report;
use crate::media::{ReelRequest, VideoError};
use crate::units::Time;

/// The next pass starts this long before it is needed. Seeking back instead would leave a gap, and upsets V4L2 decoders.
pub(super) const LEAD: Time = Time::from_millis(1000);
/// A seek aims this far early, since an index may go by the times at which frames are decoded.
const SEEK_MARGIN: Time = Time::from_millis(500);
/// A demuxer takes some faults for the end. A few frames that are lost there are no reason to give up a video.
const MOST_MISSING: Time = Time::from_millis(2000);

/// How a file's own times become the reel's.
#[derive(Clone, Copy)]
pub(super) struct Timeline {
    /// The file's time for its first frame.
    pub(super) origin: Time,
    pub(super) length: Time,
    pub(super) loops: bool,
}

impl Timeline {
    /// When the pass starts that is playing at `time`.
    pub(super) fn pass_at(self, time: Time) -> Time {
        if self.loops { time.max(Time::ZERO).floor_to(self.length) } else { Time::ZERO }
    }

    /// Brings a pass that has given its first sample near to `time` within it, if that is far. Says whether it did.
    pub(super) fn approach(self, pass: &Pass, time: Time) -> bool {
        let time = time.min(self.length) - SEEK_MARGIN;
        time > SEEK_MARGIN && pass.sink.seek(time)
    }

    /// Within its pass.
    fn span_of(self, file: &Container, sample: &Sample) -> Option<Range<Time>> {
        let Range { start, end } = file.span_of(sample)?;
        Some(start - self.origin..end - self.origin).filter(|span| (Time::ZERO..self.length).contains(&span.start))
    }
}

pub(super) fn play(path: &Path, request: &ReelRequest, outlet: &mut Outlet<'_>) -> Result<(), Halt> {
    let container = Arc::new(Container::open(path)?);
    let uri = container.uri();
    let mut pass = Pass::start(&uri, Yield::Frames)?;
    let first = outlet.next_of(&pass)?.ok_or_else(no_frames)?;
    let origin = container.span_of(&first).ok_or_else(no_frames)?.start;
    let length = end_of_video(&container, outlet)?.filter(|&end| end > origin).ok_or_else(no_frames)? - origin;
    let (timeline, info) = (Timeline { origin, length, loops: request.loops }, pass.describe(&first, Some(length))?);
    if request.has_sound && info.has_sound {
        outlet.speaker.play(Track::File(container.clone(), timeline));
    }
    outlet.is_full_range = container.is_full_range;
    outlet.report(&Report::Info(info))?;

    let mut start = timeline.pass_at(request.from);
    let mut from = request.from - start;
    let mut first = Some(first).filter(|_| !timeline.approach(&pass, from));
    loop {
        // Which frame is due at `from` is known only when a later one comes.
        let (mut due, mut next_pass, before) = (None, None, outlet.latest());
        let mut reached = Time::ZERO;
        while let Some(frame) = first.take().map_or_else(|| outlet.next_of(&pass), |first| Ok(Some(first)))? {
            let Some(Range { start: time, end }) = timeline.span_of(&container, &frame) else { continue };
            reached = reached.max(end);
            if time < from {
                due = Some((frame, time));
                outlet.obey_until(Time::ZERO)?;
                outlet.stay_alive()?;
                continue;
            }
            for (frame, time) in due.take().filter(|_| time > from).into_iter().chain([(frame, time)]) {
                outlet.lend(frame, start + time, &pass)?;
            }
            if request.loops && next_pass.is_none() && time + LEAD >= length {
                next_pass = Some(Pass::start(&uri, Yield::Frames)?);
            }
        }
        if let Some((frame, time)) = due {
            outlet.lend(frame, start + time, &pass)?;
        }
        if outlet.latest() == before {
            return Err(no_frames().into());
        }
        if reached + MOST_MISSING < length {
            return Err(VideoError::Damaged("it stops early".into()).into());
        }
        if !request.loops {
            break;
        }
        pass = next_pass.map_or_else(|| Pass::start(&uri, Yield::Frames), Ok)?;
        (start, from) = (start + length, Time::ZERO);
    }
    // A hardware decoder is free for the next video.
    drop(pass);
    outlet.report(&Report::Ended)?;
    outlet.obey_until(Time::NEVER)
}

fn no_frames() -> VideoError {
    VideoError::Damaged("no frame could be decoded".into())
}
