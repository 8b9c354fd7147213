//! Which elements may read a video, and what was learnt in choosing them.

use std::sync::Mutex;

use crate::media::VideoError;
use crate::media::video::gst::{Choice, Element, Factory, Pad, Plugger, decoders_of};
use crate::sync::lock;

const GOOD: &str = "gstreamer1.0-plugins-good";
const BAD: &str = "gstreamer1.0-plugins-bad";
const LIBAV: &str = "gstreamer1.0-libav";

/// GStreamer's name for each, the usual one, and the package that decodes it.
const CODECS: [(&str, &str, &str); 5] = [
    ("video/x-h264", "h264", LIBAV),
    ("video/x-h265", "hevc", LIBAV),
    ("video/x-vp8", "vp8", GOOD),
    ("video/x-vp9", "vp9", LIBAV),
    ("video/x-av1", "av1", BAD),
];
const CONTAINERS: [(&str, &str, &str); 5] = [
    ("video/quicktime", "MP4", GOOD),
    ("video/x-matroska", "MKV", GOOD),
    ("video/webm", "WebM", GOOD),
    ("video/mpegts", "MPEG-TS", BAD),
    ("application/x-hls", "HLS", BAD),
];
/// Neither of these ever opens anything else, as the readers of playlists do.
const FILE_DEMUXERS: [&str; 2] = ["qtdemux", "matroskademux"];
const STREAM_DEMUXERS: [&str; 3] = ["hlsdemux", "tsdemux", "id3demux"];

/// Steers one pipeline. A track with nowhere to go is not decoded.
pub(super) struct Plugging {
    pub(super) picture: Option<Element>,
    pub(super) sound: Option<Element>,
    pub(super) decodes: bool,
    pub(super) is_stream: bool,
    pub(super) findings: Mutex<Findings>,
}

#[derive(Clone, Default)]
pub(super) struct Findings {
    pub(super) codec: String,
    pub(super) decoder: String,
    pub(super) is_hardware: bool,
    pub(super) has_sound: bool,
    /// Why there may be no picture.
    pub(super) lack: Option<VideoError>,
    /// All tracks are known, and none is the one that is wanted.
    pub(super) is_in_vain: bool,
    is_linked: bool,
    /// The first of a file's video tracks, and of its sound tracks.
    tracks: [Option<String>; 2],
}

impl Plugger for Plugging {
    fn choose(&self, pad: &Pad, factory: &Factory) -> Choice {
        let name = factory.name.as_str();
        if factory.is("Demux") || factory.is("Depayloader") {
            let is_for_streams = STREAM_DEMUXERS.contains(&name) || factory.is("Depayloader");
            let is_allowed = FILE_DEMUXERS.contains(&name) || (self.is_stream && is_for_streams);
            return if is_allowed { Choice::Try } else { Choice::Skip };
        }
        if !self.decodes || self.destination(pad).is_none() {
            return Choice::Expose;
        }
        if !is_usable(factory) {
            return Choice::Skip;
        }
        if factory.is("Decoder") && is_picture(pad) {
            let mut found = lock(&self.findings);
            (found.codec, found.decoder) = (describe(&pad.media_type).0, factory.name.clone());
            found.is_hardware = factory.is("Hardware");
        }
        Choice::Try
    }

    fn give_up(&self, pad: &Pad) {
        let mut found = lock(&self.findings);
        found.has_sound |= is_sound(pad);
        if is_picture(pad) || (self.is_stream && pad.media_type == "application/x-hls") {
            let (format, package) = describe(&pad.media_type);
            found.lack.get_or_insert(VideoError::NoPlugin { format, package: package.into() });
        }
    }

    fn connect(&self, pad: &Pad) {
        let is_linked = self.destination(pad).is_some_and(|element| pad.link(element));
        let mut found = lock(&self.findings);
        found.has_sound |= is_sound(pad);
        found.is_linked |= is_linked && (is_picture(pad) || self.picture.is_none());
    }

    fn finish(&self) {
        let mut found = lock(&self.findings);
        found.is_in_vain = !found.is_linked;
    }
}

impl Plugging {
    fn destination(&self, pad: &Pad) -> Option<&Element> {
        let kind = [is_picture(pad), is_sound(pad)].iter().position(|&is| is)?;
        let track = pad.track();
        // A stream's tracks are replaced when it changes quality.
        let is_first = self.is_stream
            || track.is_empty()
            || *lock(&self.findings).tracks[kind].get_or_insert_with(|| track.clone()) == track;
        [&self.picture, &self.sound][kind].as_ref().filter(|_| is_first)
    }
}

/// The decoder that is tried first for each codec.
pub(super) fn decoders() -> Vec<(String, String, bool)> {
    let first = |&(caps, codec, _): &(&str, &str, &str)| {
        let is_plain = |factory: &Factory| is_usable(factory) && !factory.name.contains("alpha");
        let factory = decoders_of(caps).into_iter().find(is_plain)?;
        Some((codec.to_owned(), factory.name.clone(), factory.is("Hardware")))
    };
    CODECS.iter().filter_map(first).collect()
}

/// Hardware other than V4L2's needs a display or a GL context, which the helper does not have.
fn is_usable(factory: &Factory) -> bool {
    let needs_display = ["va", "gl", "vulkan"].iter().any(|prefix| factory.name.starts_with(prefix));
    // This one keeps to memory of its own, so each frame would have to be copied.
    if factory.name == "vp9dec" {
        return !decoders_of("video/x-vp9").iter().any(|other| other.name == "avdec_vp9");
    }
    factory.name.starts_with("v4l2") || !(factory.is("Hardware") || needs_display)
}

fn is_picture(pad: &Pad) -> bool {
    pad.media_type.starts_with("video/") || pad.media_type.starts_with("image/")
}

fn is_sound(pad: &Pad) -> bool {
    pad.media_type.starts_with("audio/")
}

/// Its usual name, and the package that is most likely to read it.
fn describe(media_type: &str) -> (String, &'static str) {
    let bare = media_type.rsplit('/').next().unwrap_or_default().trim_start_matches("x-").trim_start_matches("gst-");
    let known = CODECS.iter().chain(&CONTAINERS).find(|(caps, ..)| *caps == media_type);
    known.map_or((bare.to_owned(), LIBAV), |&(_, name, package)| (name.to_owned(), package))
}
