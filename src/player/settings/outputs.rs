//! The settings that each screen may have for itself.

use std::path::{Path, PathBuf};

use super::{DEFAULT_CONTENT, text, value};
use crate::display::ModeWish;
use crate::document::value::keyword;
use crate::document::{Fault, Field, Fields, number, quoted};
use crate::input::Calibration;
use crate::runtime::{Place, TouchPanel};
use crate::scene::Framing;
use crate::units::{Rect, UVec2, Vec2};

const DEFAULT_PANEL: UVec2 = UVec2::new(1920, 1080);

/// A screen, and what it shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Such as `HDMI-A-1`. Without one, it stands for every screen that no other output names.
    pub connector: Option<String>,
    /// A show file, a folder or a picture.
    pub content: PathBuf,
    /// Without one, the best for signage is taken.
    pub mode: Option<ModeWish>,
    /// How the picture lies on the panel.
    pub framing: Framing,
    /// The touch panel on it.
    pub touch: TouchPanel,
}

impl Default for Output {
    fn default() -> Self {
        let (framing, touch) = Default::default();
        Self { connector: None, content: DEFAULT_CONTENT.into(), mode: None, framing, touch }
    }
}

impl Output {
    /// The panel to imagine where there is no screen: that of the mode, or else the one that a `design` fills.
    pub fn panel(&self, design: Option<Vec2>) -> UVec2 {
        let share = |size: Vec2| (size * self.framing.share.size()).round().as_uvec2().max(UVec2::ONE);
        self.mode.map_or(self.framing.rotation.size(design.map_or(DEFAULT_PANEL, share)), |mode| mode.size)
    }

    /// Where it is shown.
    pub fn place(&self) -> Place {
        Place::Display { connector: self.connector.clone(), mode: self.mode }
    }

    /// This output, changed by what `fields` say.
    fn with(&self, fields: &mut Fields, folder: &Path) -> Self {
        let Self { connector, content, mode, framing, touch } = self.clone();
        Self {
            connector,
            content: fields.get("content").and_then(text).map_or(content, |path| folder.join(path)),
            mode: fields.parse("mode", value::mode).unwrap_or(mode),
            framing: Framing {
                rotation: fields.parse("rotation", value::rotation).unwrap_or(framing.rotation),
                overscan: fields.get("overscan").and_then(overscan).unwrap_or(framing.overscan),
                ..framing
            },
            touch: fields.get("touch").and_then(|field| touch_panel(field, &touch)).unwrap_or(touch),
        }
    }
}

/// What `field` leaves out is as in `usual`.
fn touch_panel(field: Field, usual: &TouchPanel) -> Option<TouchPanel> {
    let mut fields = field.fields("`touch`", "touch: { device: /dev/input/event0 }")?;
    let device = fields.get("device").and_then(text).or_else(|| usual.device.clone());
    let calibration = fields.get("calibration").and_then(calibration).map(Calibration).or(usual.calibration);
    fields.finish();
    Some(TouchPanel { device, calibration })
}

/// Those under `outputs`, or else the one that the top of the file describes.
pub(super) fn read(fields: &mut Fields, folder: &Path) -> Vec<Output> {
    let common = Output::default().with(fields, folder);
    let named = fields.get("output");
    let entries = fields.get("outputs").and_then(|list| list.list("[{ output: HDMI-A-1 }, { output: HDMI-A-2 }]"));
    let mut outputs = Vec::new();
    for entry in entries.into_iter().flatten() {
        outputs.extend(listed(entry, &common, &outputs, folder));
    }
    if outputs.is_empty() {
        outputs.push(Output { connector: named.and_then(|field| field.parse(value::connector)), ..common });
    } else if let Some(named) = named {
        named.error(Fault::new("`output` cannot stand beside `outputs`", "make it an entry of that list"));
    }
    if let Some(field) = fields.get("span") {
        span(field, &mut outputs);
    }
    outputs
}

/// An entry whose name is wrong takes the screens that no other names, so that they are not left dark.
fn listed(entry: Field, common: &Output, earlier: &[Output], folder: &Path) -> Option<Output> {
    let mut fields = entry.fields("an entry of `outputs`", "- { output: HDMI-A-1, rotation: 90 }")?;
    let is_taken = |name: Option<&String>| earlier.iter().any(|output| output.connector.as_ref() == name);
    let connector = fields.require("output", "HDMI-A-1").and_then(|field| match field.parse(value::connector)? {
        name if is_taken(Some(&name)) => {
            field.fail(Fault::new(format!("{} is listed twice", quoted(&name)), "give each output one entry"))
        }
        name => Some(name),
    });
    let output = Output { connector, ..common.with(&mut fields, folder) };
    fields.finish();
    (!is_taken(output.connector.as_ref())).then_some(output)
}

fn span(field: Field, outputs: &mut [Output]) -> Option<()> {
    let along = field.parse(|text| keyword(text, "span", &[("horizontal", Vec2::X), ("vertical", Vec2::Y)]))?;
    if outputs.len() < 2 {
        return field.fail(Fault::new("`span` needs at least two screens", "list them in order under `outputs`"));
    }
    if outputs.iter().any(|output| output.content != outputs[0].content) {
        let help = "give `content` once, at the top of the file";
        return field.fail(Fault::new("with `span`, all outputs show one picture, but their content differs", help));
    }
    let count = outputs.len() as f32;
    for (index, output) in outputs.iter_mut().enumerate() {
        let edge = |index: usize| along * index as f32 / count;
        output.framing.share = Rect { min: edge(index), max: edge(index + 1) + (Vec2::ONE - along) };
    }
    Some(())
}

fn overscan(field: Field) -> Option<Vec2> {
    let edges: Vec<_> = field.one_or_many().map(|edge| edge.parse(value::overscan)).collect();
    match edges[..] {
        [all] => Some(Vec2::splat(all?)),
        [sides, top_and_bottom] => Some(Vec2::new(sides?, top_and_bottom?)),
        _ => field.fail(Fault::new("`overscan` takes one percentage or two", "write `3%`, or `[3%, 2%]`")),
    }
}

/// A list, or the numbers with spaces between, as udev rules give them.
fn calibration(field: Field) -> Option<[f32; 6]> {
    let numbers = |text: &str| -> Result<Vec<f32>, Fault> {
        text.split_whitespace().map(|word| number(word, -1000.0..=1000.0).map(|number| number as f32)).collect()
    };
    let parts: Vec<_> = field.one_or_many().map(|part| part.parse(numbers)).collect();
    let help = "write six numbers; `[1, 0, 0, 0, 1, 0]` changes nothing";
    match <[f32; 6]>::try_from(parts.into_iter().collect::<Option<Vec<_>>>()?.concat()) {
        Ok([a, b, _, d, e, _]) if a * e == b * d => {
            field.fail(Fault::new("this matrix would put every touch on one line", help))
        }
        Ok(matrix) => Some(matrix),
        Err(numbers) => field.fail(Fault::new(format!("`calibration` has {} numbers", numbers.len()), help)),
    }
}
