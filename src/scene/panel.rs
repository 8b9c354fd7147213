//! Fits a show's design onto a panel.

use crate::board::Quality;
use crate::units::{Rect, Transform, UVec2, Vec2};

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

/// How a show's picture lies on a panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// How far it is turned.
    pub rotation: Rotation,
    /// The fractions of the panel's width and height that a TV cuts off at each edge.
    pub overscan: Vec2,
    /// The part of the upright picture that this panel shows, in fractions of the whole.
    pub share: Rect,
}

impl From<Rotation> for Framing {
    fn from(rotation: Rotation) -> Self {
        Self { rotation, overscan: Vec2::ZERO, share: Rect::sized(Vec2::ONE) }
    }
}

impl Default for Framing {
    fn default() -> Self {
        Rotation::default().into()
    }
}

/// The pixels that a scene is drawn on.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    /// As the display scans them out.
    pub size: UVec2,
    /// How the picture lies on them.
    pub framing: Framing,
    /// The longest side of a texture.
    pub max_texture_side: u32,
    /// What has been given up to fit the board.
    pub quality: Quality,
    /// The bytes that any one picture may take.
    pub largest_picture: usize,
}

impl Framing {
    /// Whether the panel shows only a part of a picture that spans several.
    pub fn is_spanned(self) -> bool {
        self.share != Rect::sized(Vec2::ONE)
    }

    /// The size of a design that gives none, on a panel of `size`.
    pub fn shape(self, size: UVec2) -> Vec2 {
        self.fit(size, None).0
    }

    /// The design's size, and the transform that scales it to fit a panel of `size`, centres it and turns it.
    pub(crate) fn fit(self, size: UVec2, design: Option<Vec2>) -> (Vec2, Transform) {
        let Self { rotation, overscan, share } = self;
        let margin = (size.as_vec2() * overscan).round();
        let upright = rotation.size(size - 2 * margin.as_uvec2()).as_vec2();
        let whole = (upright / share.size()).round();
        let design = design.unwrap_or(whole * DEFAULT_SHORT_SIDE / whole.min_element());
        let scale = (whole / design).min_element();
        let offset = ((whole - design * scale) / 2.0).round() - (whole * share.min).round();
        let centred = Transform { axis: Vec2::X * scale, offset };
        let turn = Transform::about(upright / 2.0, 90.0 * f32::from(rotation.quarter_turns), 1.0);
        (design, Transform::shift((size.as_vec2() - upright) / 2.0) * turn * centred)
    }
}
