use std::sync::Arc;

use crate::media::TextStyle;
use crate::scene::{Context, Given, ItemKind, Painter, Room, Unready};
use crate::units::{Color, Vec2};

/// Shaped text, which wraps if the item has a width.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// What it says.
    pub text: Arc<str>,
    /// Its font.
    pub style: TextStyle,
    /// Its colour.
    pub color: Color,
}

impl ItemKind for Text {
    fn name(&self) -> &'static str {
        "text"
    }

    fn detail(&self) -> String {
        format!("{:?}", self.text.chars().take(60).collect::<String>())
    }

    fn color(&self) -> Color {
        self.color
    }

    fn measure(&self, context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        Ok(given.or(context.text(&self.text, &self.style, given.width)?.size))
    }

    fn content_size(
        &self,
        context: &mut Context<'_>,
        [width, height]: [Option<f32>; 2],
        room: Room,
    ) -> Result<Option<Vec2>, Unready> {
        let extent = context.text_extent(&self.text, &self.style)?;
        let width = width.unwrap_or(match room {
            Room::Least => extent.min_width(),
            Room::Most => extent.max_width(),
            Room::Width(room) => room.max(extent.min_width()).min(extent.max_width()),
        });
        Ok(Some(Vec2::new(width, height.unwrap_or_else(|| extent.size(Some(width)).y))))
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let width = painter.given().width;
        let text = painter.text(&self.text, &self.style, width)?;
        painter.draw(text.primitives([painter.snap_point(Vec2::ZERO)], f32::INFINITY));
        Ok(())
    }
}
