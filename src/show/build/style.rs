//! The keys that place an item.

use super::layout::sizing;
use crate::document::{Fault, Field, Fields};
use crate::motion::Easing;
use crate::scene::{BoxShadow, Glide, Style};
use crate::show::value;
use crate::units::Vec2;

/// On one item.
const MAX_SHADOWS: usize = 16;

pub(super) fn style(fields: &mut Fields) -> Style {
    let default = Style::default();
    let [width, height] = ["width", "height"].map(|key| fields.parse(key, value::or_auto(value::length)));
    Style {
        x: fields.parse("x", value::offset).unwrap_or(default.x),
        y: fields.parse("y", value::offset).unwrap_or(default.y),
        width: width.flatten(),
        height: height.flatten(),
        anchor: fields.parse("anchor", value::anchor),
        sizing: sizing(fields, [width, height].map(|side| side == Some(None))),
        glide: fields.get("glide").and_then(glide),
        rotation: fields.parse("rotation", value::angle).unwrap_or(default.rotation),
        scale: fields.parse("scale", value::scale).unwrap_or(default.scale),
        opacity: fields.parse("opacity", value::fraction).unwrap_or(default.opacity),
        layer: fields.switch("layer").unwrap_or(default.layer),
        clip: fields.switch("clip").unwrap_or(default.clip),
        visible: fields.switch("visible").unwrap_or(default.visible),
        ..default
    }
}

fn glide(field: Field) -> Option<Glide> {
    if !field.is_mapping() {
        return Some(Glide { duration: field.parse(value::duration)?, easing: Easing::EASE });
    }
    let mut fields = field.fields("a glide", "{ duration: 500ms, easing: ease-out }")?;
    let duration = fields.require("duration", "500ms").and_then(|duration| duration.parse(value::duration));
    let easing = fields.parse("easing", value::easing).unwrap_or(Easing::EASE);
    fields.finish();
    Some(Glide { duration: duration?, easing })
}

pub(super) fn shadows(fields: &mut Fields) -> Vec<BoxShadow> {
    let Some(field) = fields.get("shadow") else { return Vec::new() };
    let each =
        |one: Field| if one.is_mapping() { shadow(one).map(|it| vec![it]) } else { one.parse(value::box_shadows) };
    let shadows: Vec<_> = field.one_or_many().filter_map(each).flatten().take(MAX_SHADOWS + 1).collect();
    if shadows.len() > MAX_SHADOWS {
        field.error(Fault::new(format!("an item has more than {MAX_SHADOWS} shadows"), "use fewer"));
        return Vec::new();
    }
    shadows
}

fn shadow(field: Field) -> Option<BoxShadow> {
    let mut fields = field.fields("a shadow", "{ y: 8, blur: 24, color: black }")?;
    let [x, y, spread] = ["x", "y", "spread"].map(|key| fields.parse(key, value::signed_extent).unwrap_or_default());
    let blur = fields.parse("blur", value::extent).unwrap_or_default();
    let color = fields.parse("color", value::color).unwrap_or(value::SHADOW_COLOR);
    fields.finish();
    Some(BoxShadow { offset: Vec2::new(x, y), blur, spread, color })
}
