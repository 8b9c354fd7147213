//! Keeps a reel running for a video on one screen: through pauses, failures and jumps in time.

use std::rc::Rc;

use super::Video;
use crate::media::{ClipInfo, Reel, ReelRequest, ReelState, VideoSource};
use crate::resource::{Film, Sprite};
use crate::scene::{Detail, Moment, Painter, Trigger, Unready};
use crate::units::Time;

/// How often it is looked at while it plays.
const ROUND: Time = Time::from_millis(1000);
/// A decoder that is further behind jumps, and does not work its way through what has been missed.
const MOST_LAG: Time = Time::from_millis(2000);
/// A stream is shown this long after it arrives, which evens out the network.
const STREAM_DELAY: Time = Time::from_millis(200);
/// Before the first and before any later try after a failure.
const PAUSES: [Time; 2] = [Time::from_millis(250), Time::from_millis(8000)];

#[derive(Default)]
pub(super) struct Playback {
    /// The reel, and what it was opened for.
    reel: Option<(Rc<Reel>, ReelRequest)>,
    /// What is being drawn. It outlasts a reel that fails, so that the last frame stays.
    shown: Option<(ClipInfo, Sprite, Film)>,
    is_shown_current: bool,
    /// The item's start, and how long after that the video's time zero lies.
    start: Time,
    delay: Time,
    paused_at: Option<Time>,
    /// The video's time at the last painting.
    position: Time,
    has_ended: bool,
    failures: u32,
    retry_at: Option<Time>,
}

impl Playback {
    pub(super) fn follow(
        &mut self,
        video: &Video,
        painter: &mut Painter<'_>,
    ) -> Result<(ClipInfo, Sprite, Film), Unready> {
        let now = painter.moment().now;
        let position = self.keep_time(video, painter);
        let (reel, request) = self.reel(video, position, painter);
        let failure = match reel.state() {
            ReelState::Loading => return Err(Unready::Loading),
            ReelState::Ready(_) if self.is_shown_current => None,
            ReelState::Ready(info) => self.take_up(info, &reel, painter).err(),
            ReelState::Failed(cause) => Some(cause.to_string()),
        };
        if let Some(cause) = failure {
            painter.complain(format!(
                "{} {}: {cause}",
                if self.shown.is_some() { "stopped in" } else { "skipping" },
                request.source
            ));
            let pause = PAUSES[1].min(PAUSES[0] * (1 << self.failures.min(8)));
            painter.wake_at(*self.retry_at.get_or_insert(now + pause));
        }
        let zero = self.start + self.delay;
        let (info, sprite, film) = self.shown.clone().ok_or(Unready::Failed)?;
        self.accompany(
            video,
            &reel,
            info.length.filter(|_| !video.loops).map_or(Time::NEVER, |length| zero + length),
            painter,
        );
        Ok((info, sprite, Film { zero, until: self.paused_at.map_or(Time::NEVER, |time| time + Time(1)), ..film }))
    }

    /// Gives the video's time now.
    fn keep_time(&mut self, video: &Video, painter: &Painter<'_>) -> Time {
        let is_another = self.reel.as_ref().is_some_and(|(_, request)| request.source != video.source);
        let (start, now) = (painter.start(), painter.moment().now.max(painter.start()));
        if is_another {
            *self = Self { start, delay: now - start, ..Self::default() };
        }
        let is_fresh = self.shown.is_none() && !is_another;
        match (video.is_paused, self.paused_at) {
            // One that has been paused all along is at its first frame.
            (true, _) if is_fresh => self.paused_at = Some(start + self.delay),
            (true, None) => self.paused_at = Some(now),
            (false, Some(since)) => (self.delay, self.paused_at) = (self.delay + (now - since), None),
            _ => {}
        }
        self.start = start;
        (self.paused_at.unwrap_or(now) - start - self.delay).max(Time::ZERO)
    }

    /// The one that it has, unless that no longer serves for `position`.
    fn reel(&mut self, video: &Video, position: Time, painter: &mut Painter<'_>) -> (Rc<Reel>, ReelRequest) {
        let (Moment { now, live, .. }, is_file) = (painter.moment(), matches!(video.source, VideoSource::File(_)));
        let last = video.info.as_ref().and_then(|info| info.length).filter(|_| !video.loops);
        let from = if is_file { position.min(last.map_or(Time::NEVER, |length| length - Time(1))) } else { Time::ZERO };
        let wanted =
            ReelRequest { source: video.source.clone(), loops: video.loops, from, has_sound: video.volume.is_some() };
        let step = from - std::mem::replace(&mut self.position, from);
        let is_retry = self.retry_at.take_if(|time| *time <= now).is_some();
        self.failures += u32::from(is_retry);
        let serves = |(reel, request): &(Rc<Reel>, ReelRequest)| {
            let lag = if live { reel.feed().lag() } else { step };
            let is_behind = self.is_shown_current && lag > MOST_LAG && is_file;
            ReelRequest { from, ..request.clone() } == wanted && !is_behind && !is_retry
        };
        if !self.reel.as_ref().is_some_and(serves) {
            // First, since a board has few decoders.
            (self.reel, self.is_shown_current) = (None, false);
        }
        self.reel.get_or_insert_with(|| (painter.open_reel(wanted.clone()), wanted)).clone()
    }

    /// Starts to show a reel that has its first frame.
    fn take_up(&mut self, info: ClipInfo, reel: &Reel, painter: &mut Painter<'_>) -> Result<(), String> {
        let too_large = |limit| {
            format!(
                "it is {}x{}, and this GPU shows at most {limit} a side; export it smaller",
                info.size.x, info.size.y
            )
        };
        let sprite = painter.video_texture(info.size, info.transfer).map_err(too_large)?;
        if info.length.is_none() {
            self.delay = painter.moment().now + STREAM_DELAY - self.start;
        }
        let film = Film { feed: reel.feed().clone(), zero: Time::ZERO, until: Time::NEVER };
        (self.shown, self.is_shown_current) = (Some((info, sprite, film)), true);
        Ok(())
    }

    /// Sees to the sound, and to what follows from the video's `end`.
    fn accompany(&mut self, video: &Video, reel: &Reel, end: Time, painter: &mut Painter<'_>) {
        let Moment { now, live, .. } = painter.moment();
        let is_playing = self.paused_at.is_none() && now < end;
        let zero = (live && self.paused_at.is_none()).then(|| Time::monotonic() - now + self.start + self.delay);
        reel.set_sound(zero, video.volume.unwrap_or(0.0));
        if is_playing {
            painter.wake_at(end.min(now + ROUND));
            painter.signal_at(end);
        }
        if video.is_watched && (is_playing || !self.has_ended && self.paused_at.is_none()) {
            painter.signal_presence();
        }
        if self.paused_at.is_none() && now >= end && !std::mem::replace(&mut self.has_ended, true) {
            painter.fire(Trigger::End, Detail::Unprompted);
        }
    }
}
