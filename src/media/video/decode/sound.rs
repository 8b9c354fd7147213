//! Plays a video's sound by the player's clock. It has its own thread and pipelines, so it never holds up the picture.
//!
//! One output lasts through all loops, and is given each sample with the monotonic time at which it is to be heard.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;

use super::container::Container;
use super::file::{LEAD, Timeline};
use super::pass::{Pass, Pulled, SAMPLES, Yield};
use crate::media::video::gst::{Element, Pipeline, Sample};
use crate::media::video::wire::Sound;
use crate::units::Time;

const RATE: i64 = 48_000;
const SAMPLE_BYTES: usize = 4;
/// How early the output is given its samples, and so how late a change of volume is heard.
const AHEAD: Time = Time::from_millis(300);
/// A smaller change of the player's clock is not worth a break in the sound.
const TOLERANCE: Time = Time::from_millis(20);
/// The longest wait before a device that was absent or busy is tried again.
const RETRY: Time = Time::from_millis(5000);
const MOST_BACKLOG: u64 = 2 * RATE as u64 * SAMPLE_BYTES as u64;

#[derive(Clone)]
pub(super) enum Track {
    File(Arc<Container>, Timeline),
    /// Where it comes out, and what makes its times the reel's.
    Stream(Arc<Element>, Time),
}

/// It falls silent when this is dropped.
#[derive(Default)]
pub(super) struct Speaker {
    track: Option<Track>,
    sound: Sound,
    /// The way to tell the thread a volume, and the zero that it goes by.
    playing: Option<(Sender<f32>, Time)>,
}

impl Speaker {
    pub(super) fn play(&mut self, track: Track) {
        self.stop();
        self.track = Some(track);
        self.set(self.sound);
    }

    pub(super) fn set(&mut self, sound: Sound) {
        self.sound = sound;
        if let (Some((volumes, old)), Some(new)) = (&self.playing, sound.zero)
            && (*old - TOLERANCE..*old + TOLERANCE).contains(&new)
        {
            _ = volumes.send(sound.volume);
            return;
        }
        self.stop();
        let (Some(track), Some(zero)) = (self.track.clone(), sound.zero) else { return };
        let (sender, volumes) = channel();
        let run = move || Voice { zero, volume: sound.volume, volumes, is_stopped: false }.run(&track);
        self.playing = thread::Builder::new().name("sound".into()).spawn(run).ok().map(|_| (sender, zero));
    }

    /// It does not wait for the thread, which a device could hold up.
    fn stop(&mut self) {
        self.playing = None;
    }
}

struct Voice {
    zero: Time,
    volume: f32,
    volumes: Receiver<f32>,
    is_stopped: bool,
}

struct Output {
    pipeline: Pipeline,
    source: Element,
    volume: Element,
}

impl Output {
    fn open(volume: f32) -> Option<Self> {
        let pipeline = Pipeline::parse(&format!(
            "appsrc name=source format=time caps=\"{SAMPLES}\" ! volume name=volume volume={volume} ! audioconvert \
             ! audioresample ! alsasink async=false provide-clock=false"
        ))?;
        pipeline.use_monotonic_time();
        let (source, volume) = (pipeline.element("source")?, pipeline.element("volume")?);
        pipeline.play().then_some(Self { pipeline, source, volume })
    }
}

impl Voice {
    fn run(mut self, track: &Track) {
        // The thread before this one may not have let go of the device yet, so the first tries are close together.
        let mut pause = TOLERANCE;
        while !self.is_stopped {
            if let Some(output) = Output::open(self.volume) {
                _ = match track {
                    Track::File(container, timeline) => self.play_file(container, *timeline, &output),
                    Track::Stream(sink, shift) => self.play_stream(sink, *shift, &output),
                };
                pause = RETRY;
            }
            self.wait_until(self.now() + pause, None);
            pause = (pause * 2).min(RETRY);
        }
    }

    /// As the reel's time.
    fn now(&self) -> Time {
        Time::monotonic() - self.zero
    }

    /// None, here and below, when it is to stop or something has failed.
    fn wait_until(&mut self, time: Time, output: Option<&Output>) -> Option<()> {
        loop {
            match self.volumes.recv_timeout((time - self.now()).duration()) {
                Ok(volume) => self.volume = volume,
                Err(error) => {
                    self.is_stopped = error == RecvTimeoutError::Disconnected;
                    return (!self.is_stopped).then_some(());
                }
            }
            output.inspect(|output| output.volume.set("volume", &self.volume.to_string()));
        }
    }

    fn play_file(&mut self, file: &Container, timeline: Timeline, output: &Output) -> Option<()> {
        let uri = &file.uri();
        let mut start = timeline.pass_at(self.now());
        let (mut pass, mut is_placed) = (Pass::start(uri, Yield::Sound).ok()?, false);
        loop {
            let (end, mut next_pass) = (start + timeline.length, None);
            loop {
                let sample = match pass.pull().ok()? {
                    Pulled::Sample(sample) => sample,
                    Pulled::End => break,
                    Pulled::NotYet => {
                        self.wait_until(self.now(), Some(output))?;
                        continue;
                    }
                };
                if !std::mem::replace(&mut is_placed, true) && timeline.approach(&pass, self.now() - start) {
                    continue;
                }
                let Some(time) = file.span_of(&sample).map(|span| start + span.start - timeline.origin) else {
                    continue;
                };
                if time >= end {
                    break;
                }
                if timeline.loops && next_pass.is_none() && time + LEAD >= end {
                    next_pass = Pass::start(uri, Yield::Sound).ok();
                }
                self.sound(&sample, time, start..end, output)?;
            }
            if !timeline.loops {
                return self.wait_until(Time::NEVER, Some(output));
            }
            pass = next_pass.or_else(|| Pass::start(uri, Yield::Sound).ok())?;
            self.wait_until(end - AHEAD, Some(output))?;
            start = end.max(timeline.pass_at(self.now()));
        }
    }

    fn play_stream(&mut self, sink: &Element, shift: Time, output: &Output) -> Option<()> {
        loop {
            match sink.pull(Time::ZERO).and_then(|sample| Some((sample.span_in_stream()?.start, sample))) {
                Some((time, sample)) => self.sound(&sample, time + shift, Time::ZERO..Time::NEVER, output)?,
                None => self.wait_until(self.now() + TOLERANCE, Some(output))?,
            }
        }
    }

    /// Passes on the part of a sample that lies `within`, once it is nearly due, unless it is over.
    fn sound(&mut self, sample: &Sample, time: Time, within: Range<Time>, output: &Output) -> Option<()> {
        self.wait_until(time - AHEAD, Some(output))?;
        let byte_at = |moment: Time| {
            let samples = ((moment - time).secs() * RATE as f64).round() as usize;
            samples.saturating_mul(SAMPLE_BYTES).min(sample.bytes())
        };
        let bytes = byte_at(within.start)..byte_at(within.end);
        if byte_at(self.now()) < bytes.end && !bytes.is_empty() {
            sample.push_to(&output.source, bytes, self.zero + time.max(within.start));
        }
        (output.pipeline.fault().is_none() && output.source.backlog() < MOST_BACKLOG).then_some(())
    }
}
