//! The settings of one device.

mod outputs;
mod value;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;

pub use outputs::Output;
pub use value::{parse_rotation, parse_size, parse_variable};

use crate::board::{Board, Quality};
use crate::document::value::time_zone;
use crate::document::{self, Field, Problems};
use crate::locale::Locale;
use crate::schedule::{self, Schedule};
use crate::show::Device;

/// What plays where the settings name no content.
pub(super) const DEFAULT_CONTENT: &str = "/srv/placard";
const MAX_TEXT_BYTES: usize = 4096;

/// What one device shows, where and when.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What the device is called.
    pub name: String,
    /// Values that differ from one device to the next.
    pub variables: BTreeMap<String, String>,
    /// Values that lie over each show's `state`. The file has no key for them.
    pub state: BTreeMap<String, String>,
    /// Where the last good show and data are kept. The file has no key for it.
    pub state_dir: Option<PathBuf>,
    /// Whether webhooks are really called. The file has no key for it.
    pub calls_webhooks: bool,
    /// The limits to keep to. Without them, the board is detected.
    pub board: Option<Board>,
    /// The quality to keep to. Without one, it is the best that the board manages.
    pub quality: Option<Quality>,
    /// At least one.
    pub outputs: Vec<Output>,
    /// Without one, it is the system's.
    pub timezone: Option<TimeZone>,
    /// For shows that name none.
    pub locale: Locale,
    /// When the screens are on. Without them, always.
    pub hours: Option<Schedule>,
    /// Whether TVs are switched on and off.
    pub cec: Cec,
}

/// Which HDMI-CEC adapters to use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cec {
    /// None.
    Off,
    /// Those of the outputs.
    Outputs,
    /// This one.
    Adapter(PathBuf),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "placard".into(),
            variables: BTreeMap::new(),
            state: BTreeMap::new(),
            state_dir: None,
            calls_webhooks: false,
            board: None,
            quality: None,
            outputs: vec![Output::default()],
            timezone: None,
            locale: Locale::default(),
            hours: None,
            cec: Cec::Off,
        }
    }
}

impl Settings {
    /// Reads a file. A key with a mistake keeps its default. A file that is no mapping at all gives no settings.
    pub fn read(path: &Path) -> (Option<Self>, Problems) {
        document::read(path, "settings file", |root| Self::from_root(root, path.parent().unwrap_or(path)))
    }

    fn from_root(root: Field, folder: &Path) -> Option<Self> {
        let default = Self::default();
        if root.is_empty() {
            return Some(default);
        }
        let mut fields = root.fields("the settings file", "content: /srv/placard")?;
        let name = fields.get("name").and_then(text).unwrap_or(default.name);
        let variables = fields.get("variables").and_then(variables).unwrap_or_default();
        let outputs = outputs::read(&mut fields, folder);
        let board = fields.parse("board", |text| value::board(text, folder)).flatten();
        let quality = fields.parse("quality", value::quality).flatten();
        let timezone = fields.get("timezone").map(|field| field.parse(time_zone));
        // In the wrong zone, they would darken the screens by day.
        let hours = fields.get("hours").and_then(Schedule::read).filter(|_| !matches!(timezone, Some(None)));
        // Hours with a mistake leave the screens on, and so must still wake the TV.
        let usual_cec = if fields.has("hours") { Cec::Outputs } else { Cec::Off };
        let cec = fields.parse("cec", value::cec).unwrap_or(usual_cec);
        let locale = fields.parse("locale", Locale::parse).unwrap_or(default.locale);
        fields.finish();
        Some(Self {
            name,
            variables,
            board,
            quality,
            outputs,
            timezone: timezone.flatten(),
            locale,
            hours,
            cec,
            ..Self::default()
        })
    }

    /// What a show learns from them.
    pub fn device(&self) -> Device {
        let Self { name, variables, state, state_dir, timezone: zone, locale, calls_webhooks, .. } = self.clone();
        Device { name, variables, state, zone, locale, state_dir, calls_webhooks }
    }

    /// Whether the screens should be on at `wall`. They are while the time is unknown.
    pub fn is_open_at(&self, wall: Timestamp) -> bool {
        let local = || self.timezone.clone().unwrap_or_else(TimeZone::system).to_datetime(wall);
        !schedule::is_known(wall) || self.hours.as_ref().is_none_or(|hours| hours.holds_at(local()))
    }

    /// The content of the outputs, each once.
    pub fn contents(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        for output in &self.outputs {
            if !paths.contains(&output.content.as_path()) {
                paths.push(output.content.as_path());
            }
        }
        paths
    }
}

fn text(field: Field) -> Option<String> {
    field.text(MAX_TEXT_BYTES).map(str::to_owned)
}

fn variables(field: Field) -> Option<BTreeMap<String, String>> {
    if field.is_empty() {
        return None;
    }
    let entries = field.fields("`variables`", "variables: { branch: Leeds }")?.entries();
    Some(entries.filter_map(|(key, value)| Some((key.to_owned(), text(value)?))).collect())
}
