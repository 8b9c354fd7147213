use super::Gradient;
use crate::graph::{Ink, Outline, Primitive};
use crate::scene::{ItemKind, Painter, Unready};
use crate::units::Color;

/// Below this opacity, a fill that runs under its border shows more than a seam between the two would.
const LEAST_OPACITY_FOR_OVERLAP: f32 = 0.8;

/// A filled rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Rectangle {
    /// What fills it.
    pub fill: Fill,
    /// The radius of its corners.
    pub radius: f32,
    /// A line just inside its edge.
    pub border: Option<Border>,
}

/// What fills a shape.
#[derive(Clone, Debug, PartialEq)]
pub enum Fill {
    /// One colour.
    Color(Color),
    /// Several.
    Gradient(Gradient),
}

/// A line just inside a shape's edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Border {
    /// In design units.
    pub width: f32,
    /// Its colour.
    pub color: Color,
}

impl ItemKind for Rectangle {
    fn name(&self) -> &'static str {
        "rect"
    }

    fn color(&self) -> Color {
        if let Fill::Color(color) = self.fill { color } else { Color::WHITE }
    }

    fn radius(&self) -> f32 {
        self.radius
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let outline = painter.outline();
        let border = self.border.filter(|border| border.width > 0.0);
        // The fill runs under a translucent border, as in CSS. Under an opaque one it stops a pixel in:
        // enough to leave no seam, and too little to tinge the outer edge.
        let hidden = border.filter(|border| border.color.is_opaque()).map_or(0.0, |border| border.width);
        let overlap = if painter.opacity() < LEAST_OPACITY_FOR_OVERLAP { 0.0 } else { painter.scale().recip() };
        let inset = (hidden - overlap).max(hidden / 2.0);
        let inner = Outline::new(outline.rect.grown(-inset), outline.radius - inset);
        let fill = match &self.fill {
            Fill::Color(_) => Primitive::fill(inner, Ink::Own),
            Fill::Gradient(gradient) => Primitive::picture(inner, gradient.mapping(painter)),
        };
        painter.draw([fill]);
        painter.draw(border.map(|border| Primitive::band(outline, border.width, Ink::Fixed(border.color))));
        Ok(())
    }
}
