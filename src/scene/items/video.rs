//! A clip or a stream. Its frames go straight to the render thread, so it is painted only when its reel changes.

mod playback;
mod subtitles;

use std::sync::Arc;

use glam::Affine2;

pub use subtitles::Subtitles;

use crate::graph::{Mapping, Outline, Primitive};
use crate::media::{ClipInfo, Fit, VideoSource};
use crate::scene::{Context, Footprint, Given, ItemKind, Painter, Room, Unready};
use crate::units::{Rect, Transform, Vec2};
use playback::Playback;

/// That of a stream, until it is seen.
const USUAL_SIZE: Vec2 = Vec2::new(1920.0, 1080.0);

/// A video that starts when its item appears.
#[derive(Clone, Debug, PartialEq)]
pub struct Video {
    /// The file or stream.
    pub source: VideoSource,
    /// What a file holds.
    pub info: Option<ClipInfo>,
    /// How it meets the item's shape.
    pub fit: Fit,
    /// The radius of its corners.
    pub radius: f32,
    /// Whether it starts over at its end. Otherwise its last frame stays.
    pub loops: bool,
    /// Whether it stands still. It goes on from there.
    pub is_paused: bool,
    /// From 0 to 1. Without one, its sound is not decoded.
    pub volume: Option<f32>,
    /// Whether it counts as a visitor's presence while it plays.
    pub is_watched: bool,
    /// Shown over it.
    pub subtitles: Option<Arc<Subtitles>>,
}

impl Video {
    /// A silent one that plays once.
    pub fn new(source: VideoSource, info: Option<ClipInfo>, fit: Fit) -> Self {
        let (radius, loops, is_paused, volume, is_watched, subtitles) = Default::default();
        Self { source, info, fit, radius, loops, is_paused, volume, is_watched, subtitles }
    }

    fn natural_size(&self) -> Vec2 {
        self.info.as_ref().map_or(USUAL_SIZE, upright_size)
    }
}

/// In square pixels.
fn upright_size(info: &ClipInfo) -> Vec2 {
    let size = info.size.as_vec2() * Vec2::new(info.pixel_aspect, 1.0);
    if info.quarter_turns % 2 == 1 { Vec2::new(size.y, size.x) } else { size }
}

impl ItemKind for Video {
    fn name(&self) -> &'static str {
        "video"
    }

    fn detail(&self) -> String {
        self.source.to_string()
    }

    fn radius(&self) -> f32 {
        self.radius
    }

    fn measure(&self, _: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        let shape = self.natural_size();
        Ok(if given.has_one_side() { given.with_shape(shape.x / shape.y) } else { given.or(given.parent) })
    }

    fn content_size(&self, _: &mut Context<'_>, known: [Option<f32>; 2], _: Room) -> Result<Option<Vec2>, Unready> {
        Ok(Some(Given::picture_size(known, self.natural_size())))
    }

    fn footprint(&self) -> Footprint {
        Footprint::Picture
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (info, sprite, film) = painter.state::<Playback>().borrow_mut().follow(self, painter)?;
        let (frame, natural) = (painter.snap(Rect::sized(painter.size())), upright_size(&info));
        let size = self.fit.size(natural, frame.size());
        let whole = painter.snap(Rect::new(frame.center() - size / 2.0, size));
        let shown = whole.intersection(frame);
        if shown.is_empty() {
            return Ok(());
        }
        let turn_back = Transform::about(Vec2::splat(0.5), -90.0 * f32::from(info.quarter_turns), 1.0);
        let to_texels = Affine2::from_scale(sprite.size.as_vec2())
            * turn_back.to_affine()
            * Affine2::from_scale(whole.size().recip())
            * Affine2::from_translation(-whole.min);
        painter.draw([Primitive::picture(Outline::new(shown, self.radius), Mapping { sprite, to_texels })]);
        if let Some(subtitles) = &self.subtitles {
            subtitles.paint(painter, &film, info.length.filter(|_| self.loops), shown);
        }
        painter.project(film);
        Ok(())
    }
}
