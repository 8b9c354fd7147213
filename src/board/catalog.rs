//! Every known board, and which of them a machine is.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::OnceLock;
use std::{fmt, fs};

use super::config::{self, Config};
use super::{Board, Machine};
use crate::document::{Problems, Source};

/// The path and text of each file in `board-configs/`.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/boards.rs"));
const FOLDERS: [&str; 2] = ["/usr/share/placard/boards", "/etc/placard/boards"];
const FALLBACK: &str = "generic";

/// The known boards. Where two match a machine equally well, the one read later wins.
#[derive(Clone, Debug, Default)]
pub struct Catalog(Vec<Config>);

/// What a board was known by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    /// This entry of the device tree's `compatible`.
    DeviceTree(String),
    /// This part of `GL_RENDERER`.
    Renderer(String),
    /// Nothing, so it is the generic one.
    None,
}

impl Catalog {
    /// The boards that are built in or installed. A file with a mistake is logged, once, and left out.
    pub fn installed() -> &'static Self {
        static INSTALLED: OnceLock<Catalog> = OnceLock::new();
        INSTALLED.get_or_init(|| {
            let (catalog, problems) = Self::read(&FOLDERS.map(Path::new));
            problems.iter().for_each(|problem| tracing::warn!("a board file is left out: {problem}"));
            catalog
        })
    }

    /// The built-in boards, then those in each of `folders`. A file replaces an earlier one of its name.
    pub fn read(folders: &[&Path]) -> (Self, Problems) {
        let built_in = BUILT_IN.iter().map(|(path, text)| Config::parse(Path::new(path), &Source::new(text)));
        let files = folders.iter().flat_map(|folder| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
            paths.retain(|path| config::is_named_as_one(path));
            paths.sort();
            paths
        });
        let (mut configs, mut problems) = (Vec::<Config>::new(), Problems::default());
        for config in built_in.chain(files.map(|path| Config::read(&path))) {
            match config {
                Ok(config) => {
                    configs.retain(|earlier| earlier.board.name != config.board.name);
                    configs.push(config);
                }
                Err(more) => problems.append(more),
            }
        }
        (Self(configs), problems)
    }

    /// Each board, as its file gives it.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.0.iter().map(|config| &config.board)
    }

    /// The board of that name. Its memory follows the machine's only if the machine is such a board.
    pub fn named(&self, name: &str, machine: &Machine) -> Option<Board> {
        let config = self.0.iter().rfind(|config| config.board.name.eq_ignore_ascii_case(name))?;
        Some(config.asked_for_on(machine))
    }

    /// The board that `machine` is: by its device tree, else by its `GL_RENDERER`, else the generic one.
    pub fn detect(&self, machine: &Machine, renderer: Option<&str>) -> (Board, Clue) {
        match self.by_device_tree(machine).or_else(|| self.by_renderer(renderer?)) {
            Some((config, clue)) => (config.found_on(machine), clue),
            None => (self.named(FALLBACK, machine).expect("it is built in"), Clue::None),
        }
    }

    fn by_device_tree(&self, machine: &Machine) -> Option<(&Config, Clue)> {
        machine.compatible.iter().find_map(|name| {
            let config = self.0.iter().rfind(|config| config.compatible.contains(name))?;
            Some((config, Clue::DeviceTree(name.clone())))
        })
    }

    /// The earliest part wins, since virgl names its host's GPU after itself; and then the longest.
    fn by_renderer(&self, renderer: &str) -> Option<(&Config, Clue)> {
        let parts = self.0.iter().flat_map(|config| config.renderers.iter().map(move |part| (config, part)));
        let found = parts.filter_map(|(config, part)| Some((renderer.find(part)?, config, part)));
        let (_, config, part) = found.max_by_key(|(at, _, part)| (Reverse(*at), part.len()))?;
        Some((config, Clue::Renderer(part.clone())))
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DeviceTree(name) => write!(out, "the device tree names {name}"),
            Self::Renderer(part) => write!(out, "the renderer's name holds \"{part}\""),
            Self::None => out.write_str("no other board matches the device tree or the renderer"),
        }
    }
}
