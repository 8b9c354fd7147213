//! The command line.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, ValueEnum};
use jiff::Timestamp;
use placard::input::{Report, read_recording};
use placard::player::{Gestures, Replay, parse_rotation, parse_size};
use placard::scene::Rotation;
use placard::show::parse_duration;
use placard::units::{Time, UVec2};

use super::Failure;
use super::source::{Device, Source};

/// Plays signs and slideshows on a bare Linux display.
#[derive(Debug, Parser)]
#[command(name = "placard", version)]
pub(super) enum Command {
    /// Play on the display
    Play(Play),
    /// Write one frame as a PNG file
    Render(Render),
    /// Report every problem in a show and its files, and in the settings
    Check(Source),
    /// Print the item tree, the node tree and the batches
    Inspect(Instant),
    /// Measure what a frame costs, and name the bottleneck
    Bench(Bench),
    /// List displays, modes, the GPU, the board and input devices, and what would be chosen
    Probe(Probe),
    /// Show targets to tap, and print the touch panel's calibration
    Calibrate(Calibrate),
    /// Write a show to start from, and overwrite nothing
    Init {
        /// Where to write it. Pictures that are there already become part of the show
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
    /// Print the JSON Schema of show files, for an editor
    Schema,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("panel").arg("size").requires("headless"))]
pub(super) struct Play {
    #[command(flatten)]
    pub(super) source: Source,
    /// Draw offscreen at 60 Hz
    #[arg(long)]
    pub(super) headless: bool,
    /// Run unattended: wait for a display, and play on in spite of mistakes in the settings or a show
    #[arg(long)]
    pub(super) wait: bool,
    /// Stop this long after the first frame
    #[arg(long = "for", value_name = "DURATION", value_parser = parse_duration)]
    pub(super) length: Option<Time>,
    #[command(flatten)]
    pub(super) input: Input,
}

#[derive(Debug, Args)]
pub(super) struct Input {
    /// Play this evemu recording, description first, from the start
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
}

impl Input {
    pub(super) fn read(&self) -> Result<Vec<Report>, Failure> {
        let read = |path: &PathBuf| read_recording(path).map_err(|cause| Failure::Recording(path.clone(), cause));
        self.input.as_ref().map_or(Ok(Vec::new()), read)
    }
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("panel").arg("size").requires("headless"))]
pub(super) struct Calibrate {
    #[command(flatten)]
    pub(super) device: Device,
    /// Which screen [default: the first in the settings]
    #[arg(long, value_name = "CONNECTOR")]
    pub(super) screen: Option<String>,
    /// Turn the picture clockwise on the panel
    #[arg(long, value_name = "0|90|180|270", value_parser = parse_rotation)]
    pub(super) rotate: Option<Rotation>,
    /// Draw offscreen, and take the taps from a recording
    #[arg(long, requires = "input")]
    pub(super) headless: bool,
    /// The headless panel
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(super) size: Option<UVec2>,
    /// Give up after this long
    #[arg(long = "for", value_name = "DURATION", default_value = "2m", value_parser = parse_duration)]
    pub(super) length: Time,
    #[command(flatten)]
    pub(super) input: Input,
}

#[derive(Debug, Args)]
pub(super) struct Instant {
    #[command(flatten)]
    source: Source,
    /// Which of the outputs in the settings [default: the first]
    #[arg(long, value_name = "CONNECTOR", requires = "config")]
    screen: Option<String>,
    /// The time after the start, such as 2.5s
    #[arg(long, value_name = "DURATION", default_value = "0", value_parser = parse_duration)]
    pub(super) at: Time,
    /// The wall clock at the start, such as 2027-03-28T01:30:00Z [default: the present]
    #[arg(long, value_name = "TIME")]
    now: Option<Timestamp>,
    /// Tap this pixel of the panel, as soon as the taps before it have had their effect
    #[arg(long = "tap", value_name = "X,Y", value_parser = parse_pixel)]
    taps: Vec<UVec2>,
    #[command(flatten)]
    input: Input,
    /// Really call the webhooks that the taps set off
    #[arg(long)]
    webhooks: bool,
}

impl Instant {
    pub(super) fn open(&self) -> Result<Replay, Failure> {
        let (subject, conditions) =
            self.source.subject(self.screen.as_deref(), self.now.unwrap_or_else(Timestamp::now), self.webhooks)?;
        if let Some(&tap) = self.taps.iter().find(|tap| tap.cmpge(subject.panel).any()) {
            return Err(Failure::TapOutside(tap, subject.panel));
        }
        let gestures = Gestures { taps: self.taps.clone().into(), recording: self.input.read()?.into() };
        Ok(Replay::new(subject, conditions)?.visited(gestures))
    }
}

#[derive(Debug, Args)]
pub(super) struct Render {
    #[command(flatten)]
    pub(super) instant: Instant,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Also draw a frame this often on the way, each over those before it, as a display does
    #[arg(long, value_name = "DURATION", value_parser = parse_step)]
    pub(super) step: Option<Time>,
    /// Show how the frame is drawn
    #[arg(long)]
    pub(super) view: Option<View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum View {
    /// How often each pixel is shaded: black never, then blue, green, yellow, orange, and red for five or more
    Overdraw,
    /// Each draw in a colour of its own
    Batches,
    /// Clips: green where triangles are cut or scissored, magenta where a layer is needed
    Clip,
    /// In red, what changed since the frame before
    Damage,
}

#[derive(Debug, Args)]
pub(super) struct Bench {
    #[command(flatten)]
    pub(super) source: Source,
    /// How long to play
    #[arg(long = "for", value_name = "DURATION", default_value = "4s", value_parser = parse_duration)]
    pub(super) length: Time,
    #[command(flatten)]
    pub(super) input: Input,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Debug, Args)]
pub(super) struct Probe {
    #[command(flatten)]
    pub(super) device: Device,
    /// Print nothing and succeed if a display is free, or else say why not
    #[arg(long, conflicts_with = "shaders")]
    pub(super) ready: bool,
    /// Compile the built-in shaders on this GPU, and draw with each
    #[arg(long)]
    pub(super) shaders: bool,
}

fn parse_step(text: &str) -> Result<Time, String> {
    Some(parse_duration(text)?).filter(|&step| step >= Time::from_millis(1)).ok_or("expected at least 1ms".into())
}

fn parse_pixel(text: &str) -> Result<UVec2, String> {
    let number =
        |text: &str| text.trim().parse::<f64>().ok().filter(|number| *number >= 0.0).map(|number| number as u32);
    let pixel = text.split_once(',').and_then(|(x, y)| Some(UVec2::new(number(x)?, number(y)?)));
    pixel.ok_or("expected X,Y in pixels, such as 960,540".into())
}
