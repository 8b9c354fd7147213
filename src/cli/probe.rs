//! `placard probe`.

use std::io::{self, Write};

use jiff::Timestamp;
use placard::board::{Board, Catalog, Machine};
use placard::player::{Cec, Output, Settings};
use placard::render::{Destination, Renderer};
use placard::units::UVec2;
use placard::{batch, display, runtime};

use super::arguments::Probe;
use super::{Failure, source};

pub(super) fn probe(arguments: &Probe, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.ready {
        return Ok(display::check_available()?);
    }
    let (settings, problems) = arguments.device.read_settings();
    let settings = source::accept(settings, problems)?;
    let renderer = Renderer::open(Destination::headless(UVec2::ONE));
    match &renderer {
        Ok(renderer) => {
            let gpu = renderer.gpu().info();
            writeln!(out, "GPU: {}\n  {}", gpu.renderer, gpu.version)?;
            writeln!(out, "  textures up to {} a side, {} vertex attributes", gpu.max_texture_side, gpu.attributes)?;
        }
        Err(error) => writeln!(out, "GPU: {error}")?,
    }
    if arguments.shaders {
        return try_shaders(renderer?, out);
    }
    let name = renderer.as_ref().ok().map(|renderer| renderer.gpu().info().renderer.as_str());
    let board = describe_board(&settings, name, out)?;
    if arguments.device.has_settings() {
        describe_settings(&settings, out)?;
    }
    writeln!(out, "Decoders: {}", placard::media::picture_formats())?;
    match placard::media::video_decoders() {
        Ok(decoders) => {
            let line = |(codec, name, is_hardware)| {
                format!("  {codec}: {name}, in {}\n", if is_hardware { "hardware" } else { "software" })
            };
            write!(out, "Video, with its planes uploaded:\n{}", decoders.into_iter().map(line).collect::<String>())?;
        }
        Err(error) => writeln!(out, "Video: {error}")?,
    }
    let cards = runtime::probe(&settings.outputs.iter().map(Output::place).collect::<Vec<_>>(), &board);
    cards.iter().try_for_each(|card| writeln!(out, "{}", card.to_string().trim_end()))?;
    let devices = placard::input::list_devices();
    writeln!(out, "Input devices:{}", if devices.is_empty() { " none" } else { "" })?;
    devices.iter().try_for_each(|device| writeln!(out, "  {device}"))?;
    match display::check_available() {
        Ok(()) => writeln!(out, "The display is free.")?,
        Err(error) => writeln!(out, "Cannot play here: {error}")?,
    }
    Ok(())
}

fn describe_board(settings: &Settings, renderer: Option<&str>, out: &mut impl Write) -> io::Result<Board> {
    let (detected, clue) = Catalog::installed().detect(Machine::this(), renderer);
    match &settings.board {
        Some(board) => writeln!(out, "Board: {}, as asked; {} is detected, since {clue}", board.name, detected.name)?,
        None => writeln!(out, "Board: {}, since {clue}", detected.name)?,
    }
    let board = settings.board.as_ref().unwrap_or(&detected);
    let (memory, side, mode) = (board.memory >> 20, board.max_texture_side, board.largest_mode);
    writeln!(out, "  {}", board.description)?;
    writeln!(out, "  {memory} MiB of GPU memory, textures up to {side} a side, modes up to {}x{}", mode.x, mode.y)?;
    Ok(board.clone())
}

fn describe_settings(settings: &Settings, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Settings of \"{}\":", settings.name)?;
    settings.variables.iter().try_for_each(|(key, value)| writeln!(out, "  variable {key}: {value}"))?;
    settings.quality.iter().try_for_each(|quality| writeln!(out, "  always with {quality}"))?;
    if settings.hours.is_some() {
        let side = if settings.is_open_at(Timestamp::now()) { "within" } else { "outside" };
        writeln!(out, "  now {side} opening hours")?;
    }
    match &settings.cec {
        Cec::Off => writeln!(out, "  no HDMI-CEC")?,
        Cec::Outputs => writeln!(out, "  HDMI-CEC on the outputs' adapters")?,
        Cec::Adapter(path) => writeln!(out, "  HDMI-CEC on {}", path.display())?,
    }
    settings.outputs.iter().try_for_each(|output| describe_output(output, out))
}

fn describe_output(output: &Output, out: &mut impl Write) -> io::Result<()> {
    let Output { connector, content, framing, touch, .. } = output;
    writeln!(out, "  {}: {}", connector.as_deref().unwrap_or("every screen"), content.display())?;
    let (degrees, overscan) = (90 * u32::from(framing.rotation.quarter_turns), framing.overscan * 100.0);
    writeln!(out, "    turned by {degrees} degrees, overscan {:.1}% and {:.1}%", overscan.x, overscan.y)?;
    touch.device.iter().try_for_each(|device| writeln!(out, "    touch device {device}"))?;
    touch.calibration.iter().try_for_each(|matrix| writeln!(out, "    touch calibration {matrix}"))
}

fn try_shaders(mut renderer: Renderer, out: &mut impl Write) -> Result<(), Failure> {
    let programs = batch::variants();
    for program in &programs {
        // Named first, so that whatever the driver prints follows the shader that caused it.
        writeln!(out, "shader: {program}")?;
        out.flush()?;
        renderer.try_program(program)?;
    }
    Ok(writeln!(out, "{} shaders compiled and drew", programs.len())?)
}
