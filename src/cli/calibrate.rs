//! `placard calibrate`.

use std::io::Write;

use placard::player::{self, Calibrated, Start};

use super::arguments::Calibrate;
use super::{Failure, source};

pub(super) fn calibrate(arguments: &Calibrate, out: &mut impl Write) -> Result<(), Failure> {
    let (settings, problems) = arguments.device.read_settings();
    let settings = source::accept(settings, problems)?;
    let mut output = source::output_on(&settings, arguments.screen.as_deref())?.clone();
    output.connector = output.connector.or(arguments.screen.clone());
    output.framing.rotation = arguments.rotate.unwrap_or(output.framing.rotation);
    let Calibrate { headless, size, length, .. } = *arguments;
    let start = Start { headless, size, length, recording: arguments.input.read()?, ..Start::default() };
    let Calibrated { calibration, error } =
        player::calibrate(&settings, &output, start)?.ok_or(Failure::Uncalibrated)?;

    writeln!(out, "# With this in the settings, the worst tap is off by {:.1}% of the screen.", error * 100.0)?;
    let device = output.touch.device.map(|name| format!("device: {}, ", serde_json::Value::from(name)));
    Ok(writeln!(out, "touch: {{ {}calibration: {calibration} }}", device.unwrap_or_default())?)
}
