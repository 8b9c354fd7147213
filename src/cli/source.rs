//! The options that say what to show and on which device. They override the settings.

use std::path::PathBuf;

use clap::Args;
use jiff::Timestamp;
use placard::board::Board;
use placard::document::Problems;
use placard::player::{Output, Settings, Subject, parse_rotation, parse_size, parse_variable};
use placard::runtime::Conditions;
use placard::scene::Rotation;
use placard::show::{Purpose, Script};
use placard::units::UVec2;

use super::Failure;

#[derive(Debug, Args)]
pub(super) struct Device {
    /// The device's settings
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// Keep to this board's limits: a name such as pi3, or a board's file [default: the one that is detected]
    #[arg(long, value_name = "NAME|FILE", value_parser = Board::find)]
    board: Option<Board>,
    /// Set one of the device's variables
    #[arg(long = "var", value_name = "KEY=VALUE", value_parser = parse_variable)]
    variables: Vec<(String, String)>,
}

#[derive(Debug, Args)]
pub(super) struct Source {
    /// A show file, a folder that holds show.yaml, a folder of pictures, or one picture or PDF [default: the settings' content]
    #[arg(required_unless_present = "config")]
    path: Option<PathBuf>,
    #[command(flatten)]
    pub(super) device: Device,
    /// The headless panel [default: the settings' mode, or the one that the show fills]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(super) size: Option<UVec2>,
    /// Turn the picture clockwise on the panel
    #[arg(long, value_name = "0|90|180|270", value_parser = parse_rotation)]
    rotate: Option<Rotation>,
    /// Set one value of the show's state
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_variable)]
    state: Vec<(String, String)>,
    /// Keep the last good show and data here [default, for play: $STATE_DIRECTORY, or ~/.local/state/placard]
    #[arg(long, value_name = "DIR")]
    state_dir: Option<PathBuf>,
}

impl Device {
    pub(super) fn has_settings(&self) -> bool {
        self.config.is_some() || !self.variables.is_empty()
    }

    /// What cannot be read has its default.
    pub(super) fn read_settings(&self) -> (Settings, Problems) {
        let (settings, problems) = self.config.as_deref().map(Settings::read).unwrap_or_default();
        let mut settings = settings.unwrap_or_default();
        settings.board = self.board.clone().or(settings.board);
        settings.variables.extend(self.variables.iter().cloned());
        (settings, problems)
    }
}

impl Source {
    /// What cannot be read has its default.
    pub(super) fn read_settings(&self) -> (Settings, Problems) {
        let (mut settings, problems) = self.device.read_settings();
        (settings.state, settings.state_dir) = (self.state.iter().cloned().collect(), self.state_dir.clone());
        for output in &mut settings.outputs {
            output.content = self.path.as_ref().unwrap_or(&output.content).clone();
            output.framing.rotation = self.rotate.unwrap_or(output.framing.rotation);
        }
        (settings, problems)
    }

    /// The picture of the output on `connector`, or else of the first.
    pub(super) fn subject(
        &self,
        connector: Option<&str>,
        start: Timestamp,
        calls_webhooks: bool,
    ) -> Result<(Subject, Conditions), Failure> {
        let (settings, problems) = self.read_settings();
        let settings = Settings { calls_webhooks, ..accept(settings, problems)? };
        let output = output_on(&settings, connector)?;
        let script = Script::open(&output.content, settings.device(), Purpose::Render, || {});
        let subject = Subject::new(script, output, self.size, start)?;
        subject.show.warnings.iter().for_each(|problem| tracing::warn!("{problem}"));
        Ok((subject, conditions(&settings, output)))
    }
}

/// The output on `connector`, or else the first.
pub(super) fn output_on<'a>(settings: &'a Settings, connector: Option<&str>) -> Result<&'a Output, Failure> {
    let is_meant = |output: &&Output| {
        connector.zip(output.connector.as_ref()).is_none_or(|(wanted, name)| name.eq_ignore_ascii_case(wanted))
    };
    settings.outputs.iter().find(is_meant).ok_or_else(|| Failure::NoSuchOutput(connector.unwrap_or_default().into()))
}

pub(super) fn conditions(settings: &Settings, output: &Output) -> Conditions {
    Conditions { framing: output.framing, board: settings.board.clone(), quality: settings.quality }
}

/// The settings, unless they have a mistake.
pub(super) fn accept(settings: Settings, problems: Problems) -> Result<Settings, Problems> {
    if problems.has_errors() {
        return Err(problems);
    }
    if !problems.is_empty() {
        tracing::warn!("{problems}");
    }
    Ok(settings)
}
