//! Plays a stream, and connects again whenever it stops.

use std::sync::Arc;

use url::Url;

use super::Halt;
use super::outlet::Outlet;
use super::pass::{Pass, Pulled, Yield};
use super::sound::Track;
use crate::media::VideoError;
use crate::media::video::wire::Report;
use crate::units::Time;

/// A connection that gives no frame for this long is dead.
const SILENCE: Time = Time::from_millis(10_000);
const FIRST_PAUSE: Time = Time::from_millis(250);
const LONGEST_PAUSE: Time = Time::from_millis(15_000);
/// A step in a stream's own times that is longer than the wait for it by this much is a new start.
const JUMP: Time = Time::from_millis(5000);

pub(super) fn play(address: &str, has_sound: bool, outlet: &mut Outlet<'_>) -> Result<(), Halt> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "rtsp" | "rtsps" | "http" | "https"));
    let url = url.ok_or(VideoError::Unreachable("its address must start with rtsp, rtsps, http or https".into()))?;
    let (mut zero, mut pause) = (None, FIRST_PAUSE);
    loop {
        let before = outlet.latest();
        match connect(url.as_str(), has_sound, &mut zero, outlet) {
            Err(Halt::Failed(_)) | Ok(()) if zero.is_some() => {}
            outcome => return outcome.and(Err(VideoError::Unreachable("it ended at once".into()).into())),
        }
        pause = if outlet.latest() == before { (pause * 2).min(LONGEST_PAUSE) } else { FIRST_PAUSE };
        let end = Time::monotonic() + pause;
        while Time::monotonic() < end {
            outlet.stay_alive()?;
            outlet.obey_until(Time::monotonic() + FIRST_PAUSE)?;
        }
    }
}

/// `zero` is the monotonic time of the very first frame.
fn connect(uri: &str, has_sound: bool, zero: &mut Option<Time>, outlet: &mut Outlet<'_>) -> Result<(), Halt> {
    let pass = Pass::start(uri, Yield::Stream { has_sound })?;
    // What is added to the stream's own times, and the last of those.
    let (mut shift, mut previous) = (Time::ZERO, None);
    let mut waiting_since = Time::monotonic();
    loop {
        let (pulled, now) = (pass.pull()?, Time::monotonic());
        let frame = match pulled {
            Pulled::End => return Ok(()),
            Pulled::Sample(frame) => frame.span_in_stream().map(|span| (frame, span.start)),
            Pulled::NotYet => None,
        };
        let Some((frame, own)) = frame else {
            if now > waiting_since + SILENCE {
                return Err(VideoError::Unreachable("no picture came for 10 seconds".into()).into());
            }
            outlet.stay_alive()?;
            outlet.obey_until(Time::ZERO)?;
            continue;
        };
        if zero.is_none() {
            outlet.report(&Report::Info(pass.describe(&frame, None)?))?;
        }
        let follows = |previous: Time| (previous - JUMP..previous + JUMP + (now - waiting_since)).contains(&own);
        if !previous.replace(own).is_some_and(follows) {
            let earliest = outlet.latest().map_or(Time::ZERO, |latest| latest + Time::from_millis(1));
            shift = (now - *zero.get_or_insert(now)).max(earliest) - own;
            if let Some(sink) = pass.side() {
                outlet.speaker.play(Track::Stream(Arc::new(sink), shift));
            }
        }
        outlet.stay_alive()?;
        outlet.lend(frame, (own + shift).max(Time::ZERO), &pass)?;
        waiting_since = Time::monotonic();
    }
}
