//! One board's file.

use std::path::Path;

use super::{Board, Machine, Quirks};
use crate::document::value::{keyword, resolution};
use crate::document::{self, Fault, Field, Problems, Quantity, Source, number, quoted};

const MAX_TEXT_BYTES: usize = 200;
const CODECS: [&str; 5] = ["h264", "hevc", "vp8", "vp9", "av1"];
const MEBIBYTE: f64 = 1024.0 * 1024.0;
const GIBIBYTE: f64 = 1024.0 * MEBIBYTE;
/// Memory comes in powers of two, however its unit is spelt.
const MEMORY: Quantity = Quantity {
    noun: "an amount of memory",
    suffixes: &[("MiB", MEBIBYTE), ("MB", MEBIBYTE), ("GiB", GIBIBYTE), ("GB", GIBIBYTE)],
    help: "write a number and its unit, such as `256MiB` or `1GiB`",
};

/// A board, and how to know one.
#[derive(Clone, Debug)]
pub(super) struct Config {
    pub(super) board: Board,
    /// Entries of the device tree's `compatible`.
    pub(super) compatible: Vec<String>,
    /// Parts of `GL_RENDERER`.
    pub(super) renderers: Vec<String>,
    /// If all GPU memory is CMA, how much of that the board's `memory` assumes.
    cma: Option<usize>,
}

impl Config {
    pub(super) fn read(path: &Path) -> Result<Self, Problems> {
        Self::parse(path, &Source::read(path, "board file").map_err(|problem| Problems::from(*problem))?)
    }

    pub(super) fn parse(path: &Path, source: &Source) -> Result<Self, Problems> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (config, problems) = document::walk(path, source, |root| Self::from_root(name, root));
        config.filter(|_| !problems.has_errors()).ok_or(problems)
    }

    fn from_root(name: String, root: Field) -> Option<Self> {
        let mut fields = root.fields("a board", "max_texture_side: 4096")?;
        let description = fields.get("description").and_then(text).unwrap_or_else(|| name.clone());
        let compatible = elements(fields.get("compatible")).filter_map(compatible).collect();
        let renderers = elements(fields.get("renderers")).filter_map(text).collect();
        let rate = |field: Field| field.parse(|text| number(text, 1e3..=1e15));
        let side = |field: Field| field.parse(|text| number(text, 1024.0..=65536.0));
        let max_texture_side = fields.require("max_texture_side", "4096").and_then(side);
        let memory = fields.require("memory", "256MiB").and_then(|field| field.parse(bytes));
        let cma = fields.parse("cma", bytes);
        let largest_mode = fields.require("largest_mode", "1920x1080").and_then(|field| field.parse(resolution));
        let pixels_per_second = fields.require("pixels_per_second", "500e6").and_then(rate);
        let vertices_per_second = fields.require("vertices_per_second", "10e6").and_then(rate);
        let codec = |field: Field| field.parse(|text| keyword(text, "codec", &CODECS.map(|codec| (codec, codec))));
        let decoders = fields.get("decoders").map(|list| elements(Some(list)).filter_map(codec).collect());
        let quirks = quirks(fields.get("quirks"));
        fields.finish();
        let board = Board {
            name,
            description,
            max_texture_side: max_texture_side? as u32,
            memory: memory?,
            largest_mode: largest_mode?,
            pixels_per_second: pixels_per_second?,
            vertices_per_second: vertices_per_second?,
            decoders,
            quirks,
        };
        Some(Self { board, compatible, renderers, cma })
    }

    /// The board, given that `machine` is one.
    pub(super) fn found_on(&self, machine: &Machine) -> Board {
        let follow = |(assumed, real)| self.board.memory.saturating_add(real).saturating_sub(assumed);
        Board { memory: self.cma.zip(machine.cma).map_or(self.board.memory, follow), ..self.board.clone() }
    }

    /// The board, on a machine that may be of another kind.
    pub(super) fn asked_for_on(&self, machine: &Machine) -> Board {
        let is_one = self.compatible.iter().any(|name| machine.compatible.contains(name));
        if is_one { self.found_on(machine) } else { self.board.clone() }
    }
}

pub(super) fn is_named_as_one(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
}

fn elements(field: Option<Field>) -> impl Iterator<Item = Field> {
    field.filter(|field| !field.is_empty()).into_iter().flat_map(Field::one_or_many)
}

fn text(field: Field) -> Option<String> {
    match field.text(MAX_TEXT_BYTES)?.trim() {
        "" => field.fail(Fault::new("this text is empty", "remove it")),
        text => Some(text.to_owned()),
    }
}

/// In brackets and without quotes, YAML splits `vendor,chip` at its comma.
fn compatible(field: Field) -> Option<String> {
    let name = text(field)?;
    if name.contains(',') {
        return Some(name);
    }
    let help = "write the vendor and the chip in one pair of quotes, such as `\"brcm,bcm2711\"`";
    field.fail(Fault::new(format!("{} is not a device tree's name for a board", quoted(&name)), help))
}

fn bytes(text: &str) -> Result<usize, Fault> {
    match MEMORY.read(text)? {
        bytes if bytes >= MEBIBYTE => Ok(bytes as usize),
        _ => Err(Fault::new(format!("{} is less than 1 MiB", quoted(text)), MEMORY.help)),
    }
}

fn quirks(field: Option<Field>) -> Quirks {
    type Switch = fn(&mut Quirks);
    const QUIRKS: &[(&str, Switch)] = &[
        ("no_plane_scaling", |quirks| quirks.no_plane_scaling = true),
        ("shared_gpu", |quirks| quirks.shared_gpu = true),
    ];
    let mut quirks = Quirks::default();
    let switches = elements(field).filter_map(|field| field.parse(|text| keyword(text, "quirk", QUIRKS)));
    switches.for_each(|switch| switch(&mut quirks));
    quirks
}
