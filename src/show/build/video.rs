//! The keys of a video.

use std::sync::Arc;

use super::Builder;
use super::kinds::radius;
use super::pace::Pace;
use crate::document::{Field, Fields};
use crate::media::{self, Fit, PictureFile, VideoSource};
use crate::scene::items::{Entry, Subtitles, Video};
use crate::scene::{Item, Message, Trigger};
use crate::show::value;

impl<'a> Builder<'a> {
    /// `pace` is its own, if it is an entry of a playlist. Unless it has a `duration`, it lasts its length there.
    pub(super) fn video(
        &mut self,
        fields: &mut Fields<'a>,
        pace: Option<&mut Pace>,
        handlers: &mut Vec<(Trigger, Message)>,
    ) -> Option<Item> {
        let source = fields.require("source", "promo.mp4").and_then(|source| self.files.video(source));
        let (fit, radius) = (fields.parse("fit", value::fit).unwrap_or_default(), radius(fields));
        let (is_entry, is_timed) = (pace.is_some(), fields.has("duration"));
        let loops = fields.switch("loop").unwrap_or(!is_entry || is_timed);
        let (is_paused, volume) = (fields.switch("paused").unwrap_or(false), fields.parse("volume", value::fraction));
        let subtitles = fields.get("subtitles").and_then(|file| self.subtitles(file));
        let on_end = fields.get_unresolved("on_end").and_then(|actions| self.handler(actions, Some(actions), None));
        handlers.extend(on_end.map(|handler| (Trigger::End, Message::new(handler))));
        let (source, info) = source?;
        if let Some((pace, length)) = pace.zip(info.as_ref().and_then(|info| info.length)).filter(|_| !is_timed) {
            *pace = pace.lasting(length);
        }
        // An attract loop must not keep a visit open.
        let is_watched = !loops && !is_entry && info.is_some();
        Some(Item::new(Video {
            radius,
            loops,
            is_paused,
            volume,
            is_watched,
            subtitles,
            ..Video::new(source, info, fit)
        }))
    }

    /// The entry for a file of a folder. A clip that `is_alone` there loops.
    pub(super) fn slide(&mut self, file: &PictureFile, fit: Fit, pace: Pace, is_alone: bool) -> Entry {
        let info = media::is_video_name(&file.path).then(|| self.files.clip(file).ok()).flatten();
        let Some((length, info)) = info.and_then(|info| Some((info.length?, info))) else {
            return pace.entry(super::picture(file.clone(), fit));
        };
        let video = Video { loops: is_alone, ..Video::new(VideoSource::File(file.clone()), Some(info), fit) };
        pace.lasting(length).entry(Item::new(video))
    }

    fn subtitles(&mut self, file: Field<'a>) -> Option<Arc<Subtitles>> {
        let (captions, mut style) = (self.files.captions(file)?, self.default_style.clone());
        (style.lettering, style.nearby_fonts) = (self.usual_lettering(&self.locale), self.files.nearby_fonts());
        Some(Arc::new(Subtitles { captions, style }))
    }
}
