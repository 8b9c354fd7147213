use std::rc::Rc;

use crate::graph::Outline;
use crate::media::{Fit, PictureFile};
use crate::scene::{Context, Footprint, Given, ItemKind, LoadedPicture, Painter, Room, Unready};
use crate::units::{Rect, Vec2};

/// A picture is cut down to what can be seen only if that saves this many pixels, as it can then not be shared.
const LEAST_SAVING: f32 = 512.0 * 512.0;

/// A picture from a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// The file.
    pub source: PictureFile,
    /// How it meets the item's shape.
    pub fit: Fit,
    /// The radius of its corners.
    pub radius: f32,
}

impl Image {
    /// The picture for a box in design units, of which the pixels `seen` matter.
    fn load(
        &self,
        context: &mut Context<'_>,
        sides: [Option<f32>; 2],
        seen: Option<Rect>,
    ) -> Result<Rc<LoadedPicture>, Unready> {
        let pixels = sides.map(|side| side.map(|side| ((side * context.scale()).round() as u32).max(1)));
        context.picture(&self.source, pixels, self.fit, seen)
    }

    /// Stretches one picture, which is sharp up to the size `largest`, over a box that changes with each frame.
    fn paint_resizing(&self, painter: &mut Painter<'_>, largest: Vec2) -> Result<(), Unready> {
        let (natural, frame) = (painter.picture_size(&self.source)?, Rect::sized(painter.size()));
        let (zoom, given) = (largest / natural, painter.given());
        let zoom = if given.has_one_side() { zoom[usize::from(given.width.is_none())] } else { zoom.max_element() };
        let picture = self.load(painter, [Some(natural.x * zoom), None], None)?;
        let size = self.fit.size(natural, frame.size());
        let rect = Rect::new(frame.center() - size / 2.0, size);
        if !rect.is_empty() && !frame.is_empty() {
            picture.paint(painter, Outline::new(rect.intersection(frame), self.radius), rect);
        }
        Ok(())
    }
}

impl ItemKind for Image {
    fn name(&self) -> &'static str {
        "image"
    }

    fn detail(&self) -> String {
        self.source.to_string()
    }

    fn radius(&self) -> f32 {
        self.radius
    }

    fn measure(&self, context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        if !given.has_one_side() {
            return Ok(given.or(given.parent));
        }
        let shape = context.picture_size(&self.source)?;
        Ok(given.with_shape(shape.x / shape.y))
    }

    fn content_size(
        &self,
        context: &mut Context<'_>,
        known: [Option<f32>; 2],
        _: Room,
    ) -> Result<Option<Vec2>, Unready> {
        Ok(Some(Given::picture_size(known, context.picture_size(&self.source)?)))
    }

    fn footprint(&self) -> Footprint {
        Footprint::Picture
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        if let Some(largest) = painter.resizing_up_to() {
            return self.paint_resizing(painter, largest);
        }
        // On whole pixels, each texel is shown as it is.
        let frame = painter.snap(Rect::sized(painter.size()));
        if frame.is_empty() {
            return Ok(());
        }
        let given = painter.given();
        let sides = if given.has_one_side() { [given.width, given.height] } else { frame.size().to_array().map(Some) };
        let (scale, seen) = (painter.scale(), painter.seen().intersection(frame));
        let saves = !given.has_one_side() && (frame.area() - seen.area()) * scale * scale >= LEAST_SAVING;
        let seen = if seen.is_empty() {
            Rect::sized(Vec2::ZERO)
        } else {
            Rect::new((seen.min - frame.min) * scale, seen.size() * scale)
        };
        let picture = self.load(painter, sides, saves.then_some(seen))?;
        let shown = picture.shown.as_vec2();
        let margin = (((frame.size() * scale).round() - shown) / 2.0).floor().max(Vec2::ZERO);
        let rect = Rect::new(frame.min + margin / scale, shown / scale);
        picture.paint(painter, Outline::new(rect, self.radius), rect);
        Ok(())
    }
}
