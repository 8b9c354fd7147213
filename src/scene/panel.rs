//! Fits a show's design onto a panel.

use crate::units::{Transform, UVec2, Vec2};

/// The short side of a design that gives no size.
const DEFAULT_SHORT_SIDE: f32 = 1080.0;

/// How far the picture is turned clockwise on the panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rotation {
    /// From 0 to 3.
    pub quarter_turns: u8,
}

impl Rotation {
    /// A size as it is after the turn, or was before it.
    pub fn size(self, size: UVec2) -> UVec2 {
        if self.quarter_turns % 2 == 1 { UVec2::new(size.y, size.x) } else { size }
    }
}

/// The pixels that a scene is drawn on.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    /// As the display scans them out.
    pub size: UVec2,
    /// How the picture lies on them.
    pub rotation: Rotation,
    /// The longest side of a texture.
    pub max_texture_side: u32,
}

impl Panel {
    /// The design's size, and the transform that scales it to fit, centres it and turns it.
    pub(super) fn fit(&self, design: Option<Vec2>) -> (Vec2, Transform) {
        let upright = self.rotation.size(self.size).as_vec2();
        let design = design.unwrap_or(upright * DEFAULT_SHORT_SIDE / upright.min_element());
        let scale = (upright / design).min_element();
        let centred = Transform { axis: Vec2::X * scale, offset: ((upright - design * scale) / 2.0).round() };
        let turn = Transform::about(upright / 2.0, 90.0 * f32::from(self.rotation.quarter_turns), 1.0);
        (design, Transform::shift((self.size.as_vec2() - upright) / 2.0) * turn * centred)
    }
}
