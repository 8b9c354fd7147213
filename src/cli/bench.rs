//! `placard bench`.

use std::io::Write;
use std::path::Path;

use jiff::Timestamp;
use placard::gpu::Style;
use placard::media::ClipInfo;
use placard::render::Destination;
use placard::runtime::{self, Offline, Place, Sign};
use placard::units::Time;
use serde_json::json;

use super::arguments::Bench;
use super::{Failure, clips, response};

/// The moments at which the GPU's work is timed.
const SAMPLES: i64 = 30;

pub(super) fn bench(arguments: &Bench, out: &mut impl Write) -> Result<(), Failure> {
    let (subject, conditions) = arguments.source.subject(None, Timestamp::now(), false)?;
    let (content, size, length) = (subject.show.content, subject.panel, arguments.length);
    let sign = Sign {
        content: content.clone(),
        place: Place::Headless(size),
        framing: conditions.framing,
        expects_more: false,
        touch: Default::default(),
    };
    let (board, quality) = (conditions.board.clone(), conditions.quality);
    let stats = runtime::play(vec![sign], runtime::Options { board, quality, length, ..Default::default() }, &mut ())?;

    let video = |(path, info): (&Path, &ClipInfo)| {
        let place = if info.is_hardware { "hardware" } else { "software" };
        format!("{}: {} in {place} by {}, with its planes uploaded", path.display(), info.codec, info.decoder)
    };
    let videos: Vec<_> = clips::clips(&content.items).into_iter().map(video).collect();
    let mut player = Offline::new(content, Destination::headless(size), conditions, Timestamp::now())?;
    player.advance(Time::ZERO)?;
    let spot = player.scene().somewhere_to_touch();
    let [calls, geometry, fill] = time_stages(&mut player, length)?;
    let stages = [("cpu", calls), ("geometry", geometry), ("fill", fill)];
    let slowest = stages.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| stats.frames > 0);
    let bottleneck = slowest.map_or("none", |(name, _)| name);

    let per_frame = |total: f64| if stats.frames > 0 { total / stats.frames as f64 } else { 0.0 };
    let seconds = stats.elapsed.secs();
    let (gpu, screen) = (player.renderer.gpu(), player.renderer.screen().size);
    let figures = [
        ("frames", "frames", stats.frames as f64),
        ("fps", "frames a second", stats.frames as f64 / seconds),
        ("cpu_ms_per_frame", "CPU ms a frame, all threads", per_frame(stats.process_cpu.secs() * 1e3)),
        ("render_cpu_ms_per_frame", "CPU ms a frame, render thread", per_frame(stats.render_cpu.secs() * 1e3)),
        ("core_percent", "% of one core", stats.process_cpu.secs() / seconds * 100.0),
        ("draws_per_frame", "draws a frame", per_frame(stats.counts.draws as f64)),
        ("most_draws", "draws in the busiest frame", stats.most_draws as f64),
        ("vertices_per_frame", "vertices a frame", per_frame(stats.counts.vertices as f64)),
        (
            "redrawn_percent",
            "% of the screen redrawn a frame",
            per_frame(stats.counts.pixels as f64) * 100.0 / f64::from(screen.element_product()),
        ),
        ("upload_bytes_per_frame", "bytes uploaded a frame", per_frame(stats.counts.uploaded_bytes as f64)),
        ("gpu_mib", "MiB in textures and buffers", gpu.memory() as f64 / f64::from(1 << 20)),
        ("calls_ms", "ms of a frame in GL calls (cpu)", calls),
        ("geometry_ms", "ms of a frame in vertices (geometry)", geometry),
        ("fill_ms", "ms of a frame in pixels (fill)", fill),
    ];
    // llvmpipe cannot have two threads draw.
    let renderer = gpu.info().renderer.clone();
    drop(player);
    let figures = figures.into_iter().chain(response::figures(arguments, size, spot)?);
    let mut rounded = figures.map(|(key, label, value)| (key, label, (value * 1e3).round() / 1e3));
    if arguments.json {
        let mut report =
            json!({ "renderer": renderer, "size": screen.to_array(), "bottleneck": bottleneck, "videos": videos });
        rounded.for_each(|(key, _, value)| report[key] = json!(value));
        return Ok(writeln!(out, "{report:#}")?);
    }
    writeln!(out, "{}x{} on {renderer}", screen.x, screen.y)?;
    videos.iter().try_for_each(|video| writeln!(out, "{video}"))?;
    rounded.try_for_each(|(_, label, value)| writeln!(out, "{value:>12}  {label}"))?;
    Ok(writeln!(out, "Bottleneck: {bottleneck}{}", if stats.frames == 0 { " (the picture is still)" } else { "" })?)
}

/// The median milliseconds that a steady frame spends in calls, in geometry and in fill.
///
/// Each is found by drawing frames with the later stages left out, and waiting for the GPU to finish.
fn time_stages(player: &mut Offline, length: Time) -> Result<[f64; 3], Failure> {
    let period = player.renderer.screen().period;
    let mut samples: [Vec<Time>; 3] = Default::default();
    let mut now = Time::ZERO;
    for sample in 0..SAMPLES {
        now = now.max(Time(length.0 / SAMPLES * sample));
        for (style, times) in [Style::WithoutGeometry, Style::WithoutFill, Style::Normal].into_iter().zip(&mut samples)
        {
            player.renderer.set_style(style)?;
            player.show(now)?;
            player.renderer.gpu().finish();
            now = now + period;
            let start = Time::monotonic();
            let drew = player.renderer.frame(now)?.is_some();
            player.renderer.gpu().finish();
            times.extend(drew.then(|| Time::monotonic() - start));
        }
    }
    let [calls, with_geometry, whole] = samples.map(|mut times| {
        times.sort_unstable();
        times.get(times.len() / 2).map_or(0.0, |time| time.secs() * 1e3)
    });
    Ok([calls, (with_geometry - calls).max(0.0), (whole - with_geometry).max(0.0)])
}
