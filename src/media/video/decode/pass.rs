//! One pipeline, which reads a file or a stream once.

use std::sync::{Arc, Mutex};

use super::plugging::Plugging;
use crate::media::video::error::MAX_SIDE;
use crate::media::video::gst::{Element, Fault, Format, Pipeline, Sample};
use crate::media::{ClipInfo, VideoError};
use crate::sync::lock;
use crate::units::Time;

/// How long a pull waits, and so how soon an order is noticed.
const TICK: Time = Time::from_millis(20);
/// It keeps no time, and does not pause at a seek.
const SINK: &str = "appsink sync=false async=false enable-last-sample=false";
/// The converter lets these through untouched, and makes one of them of any other.
const FRAMES: &str = "video/x-raw,format={I420,YV12,NV12,Y42B,Y444}";
pub(super) const SAMPLES: &str = "audio/x-raw,format=S16LE,layout=interleaved,channels=2,rate=48000";

/// What a pass is to give.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Yield {
    Frames,
    /// The video track, not decoded.
    Packets,
    Sound,
    /// Frames, with the sound on the side.
    Stream {
        has_sound: bool,
    },
}

pub(super) enum Pulled {
    Sample(Sample),
    NotYet,
    End,
}

pub(super) struct Pass {
    pipeline: Pipeline,
    pub(super) sink: Element,
    plugging: Arc<Plugging>,
}

impl Pass {
    /// It runs until its first sample is waiting.
    pub(super) fn start(uri: &str, wanted: Yield) -> Result<Self, VideoError> {
        let frames = format!("videoconvert name=picture ! {SINK} name=sink max-buffers=1 caps=\"{FRAMES}\"");
        let sound = format!("audioconvert name=sound ! audioresample ! {SINK} caps=\"{SAMPLES}\"");
        let branches = match wanted {
            Yield::Frames | Yield::Stream { has_sound: false } => frames,
            Yield::Packets => format!("identity name=picture ! {SINK} name=sink max-buffers=16"),
            Yield::Sound => format!("{sound} name=sink max-buffers=16"),
            // Sound that is absent or not taken must not hold up the picture.
            Yield::Stream { .. } => format!("{frames} {sound} name=side drop=true max-buffers=500"),
        };
        let mut pipeline =
            Pipeline::parse(&format!("uridecodebin name=source {branches}")).ok_or(VideoError::NoGstreamer)?;
        let (source, sink) = pipeline.element("source").zip(pipeline.element("sink")).ok_or(VideoError::NoGstreamer)?;
        let plugging = Arc::new(Plugging {
            picture: pipeline.element("picture"),
            sound: pipeline.element("sound"),
            decodes: wanted != Yield::Packets,
            is_stream: matches!(wanted, Yield::Stream { .. }),
            findings: Mutex::default(),
        });
        if !matches!(wanted, Yield::Packets | Yield::Sound) {
            sink.offer_shared_memory();
        }
        if uri.starts_with("rtsp") {
            // A camera does not wait, so what is not taken would pile up without end.
            sink.set("max-buffers", "8");
            sink.set("drop", "true");
        }
        source.set("uri", uri);
        source.steer_by(&plugging);
        pipeline.start_sink("sink");
        pipeline.start_sink("side");
        let pass = Self { pipeline, sink, plugging };
        if pass.pipeline.play() { Ok(pass) } else { Err(pass.fault().unwrap_or(VideoError::NoGstreamer)) }
    }

    pub(super) fn pull(&self) -> Result<Pulled, VideoError> {
        let sample = self.sink.pull(TICK);
        match (self.fault(), sample) {
            (Some(error), _) => Err(error),
            (None, Some(sample)) => Ok(Pulled::Sample(sample)),
            (None, None) => Ok(if self.sink.has_ended() { Pulled::End } else { Pulled::NotYet }),
        }
    }

    /// Where a stream's sound comes out.
    pub(super) fn side(&self) -> Option<Element> {
        self.pipeline.element("side")
    }

    fn fault(&self) -> Option<VideoError> {
        let (fault, found) = (self.pipeline.fault(), lock(&self.plugging.findings));
        if found.is_in_vain || (fault.is_some() && found.lack.is_some()) {
            return Some(found.lack.clone().unwrap_or(VideoError::NotVideo));
        }
        Some(match (fault?, self.plugging.is_stream) {
            (Fault::Content(text), false) => VideoError::Damaged(text.to_lowercase()),
            (Fault::Source(text), false) => VideoError::Unreadable(text.to_lowercase()),
            (_, false) => VideoError::Missing,
            // GStreamer's own words may hold the address, and so a password.
            (Fault::NotFound, true) => VideoError::Unreachable("nothing was found at its address".into()),
            (Fault::NotAuthorised, true) => VideoError::Unreachable("the user or the password was refused".into()),
            (Fault::Source(_), true) => VideoError::Unreachable("the connection failed".into()),
            (Fault::Content(_), true) => VideoError::Unreachable("no video came from its address".into()),
        })
    }

    /// As the decoder gives it.
    fn decoded_format(&self) -> Option<Format> {
        self.plugging.picture.as_ref()?.input_format()
    }

    pub(super) fn converts_to(&self, format: &Format) -> bool {
        self.decoded_format().is_some_and(|decoded| decoded.name != format.name)
    }

    pub(super) fn describe(&self, first: &Sample, length: Option<Time>) -> Result<ClipInfo, VideoError> {
        let format = format_of(first)?;
        let found = lock(&self.plugging.findings).clone();
        Ok(ClipInfo {
            size: format.size,
            pixel_aspect: if format.pixel_aspect > 0.0 { format.pixel_aspect } else { 1.0 },
            quarter_turns: match self.sink.tag("image-orientation").as_deref() {
                Some("rotate-90") => 1,
                Some("rotate-180") => 2,
                Some("rotate-270") => 3,
                _ => 0,
            },
            length,
            frame_rate: format.frame_rate,
            codec: found.codec,
            bit_depth: self.decoded_format().map_or(format.bit_depth, |decoded| decoded.bit_depth),
            transfer: format.coding.transfer,
            has_sound: found.has_sound,
            decoder: found.decoder,
            is_hardware: found.is_hardware,
        })
    }
}

pub(super) fn format_of(frame: &Sample) -> Result<Format, VideoError> {
    let format = frame.format().ok_or(VideoError::NotVideo)?;
    if format.size.max_element() > MAX_SIDE { Err(VideoError::TooLarge) } else { Ok(format) }
}
