//! `placard render`, and its debug views.

use std::io;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Pixel, Rgb, RgbImage, imageops};
use placard::batch::{ClipMethod, Playhead};
use placard::board::Quality;
use placard::gpu::Style;
use placard::units::{Rect, Time, Vec2};

use super::Failure;
use super::arguments::{Render, View};

const RED: Rgb<u8> = Rgb([255, 0, 0]);
const GREEN: Rgb<u8> = Rgb([0, 255, 0]);
const MAGENTA: Rgb<u8> = Rgb([255, 0, 255]);
const OVERDRAW: [[u8; 3]; 6] = [[0, 0, 0], [30, 70, 200], [40, 180, 70], [240, 220, 40], [250, 140, 20], [230, 30, 30]];

pub(super) fn render(arguments: &Render) -> Result<(), Failure> {
    let (mut player, at) = (arguments.instant.open()?, arguments.instant.at);
    let period = player.renderer.screen().period;
    let frame_before = (at - period).max(Time::ZERO);
    if let Some(step) = arguments.step {
        player.rehearse()?;
        for now in (0..=frame_before.0).step_by(step.0 as usize) {
            player.show(Time(now))?;
        }
    }
    if arguments.view == Some(View::Damage) && at > Time::ZERO {
        player.show(frame_before)?;
    }
    let drew = player.show(at)?;
    if let taps @ 1.. = player.taps_to_come() {
        tracing::warn!("{taps} of the taps had not come by {at}, as something was still moving; give a later `--at`");
    }
    // Only now, since a player that gives way takes a new renderer.
    if let Some(view @ (View::Overdraw | View::Batches)) = arguments.view {
        player.renderer.set_style(if view == View::Overdraw { Style::Overdraw } else { Style::Batches })?;
        player.renderer.redraw_everything();
        player.show(at)?;
    }
    let bitmap = player.renderer.read()?;
    let rgb = bitmap.pixels.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    let mut image = RgbImage::from_vec(bitmap.size.x, bitmap.size.y, rgb.collect()).unwrap_or_default();
    match (arguments.view, player.renderer.playhead()) {
        (Some(View::Overdraw), _) => {
            image.pixels_mut().for_each(|pixel| pixel.0 = OVERDRAW[usize::from(pixel[0]).min(5)])
        }
        (Some(View::Damage), _) if drew => {
            player.renderer.last_damage().rects().iter().for_each(|rect| mark(&mut image, rect.corners(), RED));
        }
        (Some(View::Clip), Some(playhead)) => mark_clips(&mut image, playhead),
        _ => {}
    }
    if player.quality() != Quality::Full {
        tracing::warn!("{} shows this with {}", player.board().name, player.quality());
    }
    if bitmap.size != player.panel() {
        image = imageops::resize(&image, player.panel().x, player.panel().y, imageops::FilterType::Triangle);
    }
    let mut png = Vec::new();
    let encoded =
        image.write_with_encoder(PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Adaptive));
    let written = encoded.map_err(io::Error::other).and_then(|()| std::fs::write(&arguments.output, png));
    written.map_err(|error| Failure::Unwritten(arguments.output.clone(), error))
}

fn mark_clips(image: &mut RgbImage, playhead: &Playhead) {
    for clip in &playhead.plan().clips {
        let state = playhead.state(clip.group);
        if state.shows() {
            let color = if clip.method == ClipMethod::Cut { GREEN } else { MAGENTA };
            mark(image, clip.corners.map(|corner| state.transform.point(corner)), color);
        }
    }
}

/// Tints a rectangle, whose corners run clockwise, and draws a line just inside it.
fn mark(image: &mut RgbImage, corners: [Vec2; 4], color: Rgb<u8>) {
    const LINE: f32 = 2.0;
    let inward = [0, 1, 2, 3].map(|side| (corners[(side + 1) % 4] - corners[side]).normalize_or_zero().perp());
    let bounds = Rect::around(corners).rounded_out();
    let (min, max) = (bounds.min.as_uvec2(), bounds.max.as_uvec2().min(image.dimensions().into()));
    for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
        let centre = Vec2::new(x as f32, y as f32) + 0.5;
        let inside =
            corners.iter().zip(inward).map(|(corner, inward)| (centre - corner).dot(inward)).fold(f32::MAX, f32::min);
        if inside > 0.0 {
            let pixel = &mut image[(x, y)];
            *pixel = if inside < LINE { color } else { pixel.map2(&color, |under, over| under - under / 4 + over / 4) };
        }
    }
}
