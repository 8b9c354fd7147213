//! The keys that place an item.

use crate::document::Fields;
use crate::scene::Style;
use crate::show::value;

pub(super) fn style(fields: &mut Fields) -> Style {
    let default = Style::default();
    Style {
        x: fields.parse("x", value::offset).unwrap_or(default.x),
        y: fields.parse("y", value::offset).unwrap_or(default.y),
        width: fields.parse("width", value::length),
        height: fields.parse("height", value::length),
        anchor: fields.parse("anchor", value::anchor).unwrap_or(default.anchor),
        rotation: fields.parse("rotation", value::angle).unwrap_or(default.rotation),
        scale: fields.parse("scale", value::scale).unwrap_or(default.scale),
        opacity: fields.parse("opacity", value::fraction).unwrap_or(default.opacity),
        layer: fields.parse("layer", value::boolean).unwrap_or(default.layer),
        clip: fields.parse("clip", value::boolean).unwrap_or(default.clip),
        visible: fields.parse("visible", value::boolean).unwrap_or(default.visible),
        ..default
    }
}
