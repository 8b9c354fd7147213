//! The command line.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, ValueEnum};
use jiff::Timestamp;
use placard::render::Destination;
use placard::runtime::{Conditions, Offline};
use placard::scene::{Content, Rotation};
use placard::show::parse_duration;
use placard::units::{Time, UVec2};

use super::{Failure, load};

const DEFAULT_PANEL: UVec2 = UVec2::new(1920, 1080);
const LONGEST_SIDE: u32 = 16384;

/// Plays signs and slideshows on a bare Linux display.
#[derive(Debug, Parser)]
#[command(name = "placard", version)]
pub(super) enum Command {
    /// Play on the display
    Play(Play),
    /// Write one frame as a PNG file
    Render(Render),
    /// Report every problem in a show and its files
    Check {
        /// A show file, a folder that holds show.yaml, a folder of pictures, or one picture
        path: PathBuf,
    },
    /// Print the item tree, the node tree and the batches
    Inspect(Instant),
    /// Measure what a frame costs, and name the bottleneck
    Bench(Bench),
    /// List displays, modes and the GPU, and what would be chosen
    Probe(Probe),
}

#[derive(Debug, Args)]
pub(super) struct Source {
    /// A show file, a folder that holds show.yaml, a folder of pictures, or one picture
    pub(super) path: PathBuf,
    /// The headless panel [default: the one that the show fills]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
    /// Turn the picture clockwise on the panel
    #[arg(long, value_name = "0|90|180|270", default_value = "0", value_parser = parse_rotation)]
    pub(super) rotate: Rotation,
}

impl Source {
    pub(super) fn panel(&self, content: &Content) -> UVec2 {
        let filled = content.size.map_or(DEFAULT_PANEL, |size| size.round().as_uvec2().max(UVec2::ONE));
        self.size.unwrap_or(self.rotate.size(filled))
    }
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("panel").arg("size").requires("headless"))]
pub(super) struct Play {
    #[command(flatten)]
    pub(super) source: Source,
    /// Draw offscreen at 60 Hz
    #[arg(long)]
    pub(super) headless: bool,
    /// Stop this long after the first frame
    #[arg(long = "for", value_name = "DURATION", value_parser = parse_duration)]
    pub(super) length: Option<Time>,
}

#[derive(Debug, Args)]
pub(super) struct Instant {
    #[command(flatten)]
    source: Source,
    /// The time after the start, such as 2.5s
    #[arg(long, value_name = "DURATION", default_value = "0", value_parser = parse_duration)]
    pub(super) at: Time,
    /// The wall clock at the start, such as 2027-03-28T01:30:00Z [default: the present]
    #[arg(long, value_name = "TIME")]
    now: Option<Timestamp>,
}

impl Instant {
    pub(super) fn open(&self) -> Result<Offline, Failure> {
        let content = load(&self.source.path)?;
        let destination = Destination::headless(self.source.panel(&content));
        let conditions = Conditions { framing: self.source.rotate.into(), ..Default::default() };
        Ok(Offline::new(content, destination, conditions, self.now.unwrap_or_else(Timestamp::now))?)
    }
}

#[derive(Debug, Args)]
pub(super) struct Render {
    #[command(flatten)]
    pub(super) instant: Instant,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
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
    /// Print nothing and succeed if a display is free, or else say why not
    #[arg(long, conflicts_with = "shaders")]
    pub(super) ready: bool,
    /// Compile the built-in shaders on this GPU, and draw with each
    #[arg(long)]
    pub(super) shaders: bool,
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected a size such as 1920x1080, with sides from 1 to {LONGEST_SIDE}"))
}

fn parse_rotation(text: &str) -> Result<Rotation, &'static str> {
    let turns = ["0", "90", "180", "270"].iter().zip(0..).find(|(degrees, _)| **degrees == text);
    turns.map(|(_, quarter_turns)| Rotation { quarter_turns }).ok_or("expected 0, 90, 180 or 270")
}
