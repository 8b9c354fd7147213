//! The command line.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, ValueEnum};
use jiff::Timestamp;
use placard::player::Replay;
use placard::show::parse_duration;
use placard::units::Time;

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
    /// List displays, modes, the GPU and the board, and what would be chosen
    Probe(Probe),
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
}

impl Instant {
    pub(super) fn open(&self) -> Result<Replay, Failure> {
        let (subject, conditions) =
            self.source.subject(self.screen.as_deref(), self.now.unwrap_or_else(Timestamp::now))?;
        Ok(Replay::new(subject, conditions)?)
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
