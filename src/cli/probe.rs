//! `placard probe`.

use std::io::Write;

use placard::render::{Destination, Renderer};
use placard::scene::items::QR_MODULES;
use placard::units::UVec2;
use placard::{batch, display};

use super::Failure;
use super::arguments::Probe;

pub(super) fn probe(arguments: &Probe, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.ready {
        return Ok(display::check_available()?);
    }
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
    writeln!(out, "Decoders: JPEG and PNG, in software")?;
    display::probe().iter().try_for_each(|card| writeln!(out, "{}", card.to_string().trim_end()))?;
    match display::check_available() {
        Ok(()) => writeln!(out, "The display is free.")?,
        Err(error) => writeln!(out, "Cannot play here: {error}")?,
    }
    Ok(())
}

fn try_shaders(mut renderer: Renderer, out: &mut impl Write) -> Result<(), Failure> {
    let programs = batch::variants(&[&QR_MODULES]);
    for program in &programs {
        // Named first, so that whatever the driver prints follows the shader that caused it.
        writeln!(out, "shader: {program}")?;
        out.flush()?;
        renderer.try_program(program)?;
    }
    Ok(writeln!(out, "{} shaders compiled and drew", programs.len())?)
}
