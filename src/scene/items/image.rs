use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use glam::Affine2;

use crate::graph::{Ink, Mapping, Outline, Primitive, Quad};
use crate::media::Fit;
use crate::resource::Margin;
use crate::scene::{Context, Given, ItemKind, LoadedPicture, Painter, Unready};
use crate::units::{Color, Rect, Vec2};

/// A picture from a file.
#[derive(Clone, Debug)]
pub struct Image {
    /// The file.
    pub source: Arc<Path>,
    /// How it meets the item's shape.
    pub fit: Fit,
    /// The radius of its corners.
    pub radius: f32,
}

impl Image {
    /// The picture for a box in design units.
    fn load(&self, context: &mut Context<'_>, sides: [Option<f32>; 2]) -> Result<Rc<LoadedPicture>, Unready> {
        let pixels = sides.map(|side| side.map(|side| ((side * context.scale()).round() as u32).max(1)));
        context.picture(&self.source, pixels, self.fit)
    }
}

impl ItemKind for Image {
    fn name(&self) -> &'static str {
        "image"
    }

    fn detail(&self) -> String {
        self.source.display().to_string()
    }

    fn radius(&self) -> f32 {
        self.radius
    }

    fn measure(&mut self, context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        if !given.has_one_side() {
            return Ok(given.or(given.parent));
        }
        let shape = self.load(context, [given.width, given.height])?.natural.as_vec2();
        Ok(given.with_shape(shape.x / shape.y))
    }

    fn paint(&mut self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        // On whole pixels, each texel is shown as it is.
        let frame = painter.snap(Rect::sized(painter.size()));
        if frame.is_empty() {
            return Ok(());
        }
        let given = painter.given();
        let sides = if given.has_one_side() { [given.width, given.height] } else { frame.size().to_array().map(Some) };
        let picture = self.load(painter, sides)?;
        let (scale, shown) = (painter.scale(), picture.shown.as_vec2());
        let margin = (((frame.size() * scale).round() - shown) / 2.0).floor().max(Vec2::ZERO);
        let rect = Rect::new(frame.min + margin / scale, shown / scale);
        let sprite = picture.sprite.clone();
        if sprite.margin == Margin::Clear && self.radius == 0.0 {
            painter.draw(Primitive::quads(&[Quad { rect, sprite }], Ink::Fixed(Color::WHITE)));
        } else {
            let to_texels =
                Affine2::from_scale_angle_translation(picture.crop.size() / rect.size(), 0.0, picture.crop.min)
                    * Affine2::from_translation(-rect.min);
            painter.draw([Primitive::picture(Outline::new(rect, self.radius), Mapping { sprite, to_texels })]);
        }
        Ok(())
    }
}
