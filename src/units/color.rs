use glam::Vec4;

/// An sRGB colour with straight alpha. Each channel runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color(pub [f32; 4]);

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self([0.0, 0.0, 0.0, 1.0]);
    /// Opaque white.
    pub const WHITE: Self = Self([1.0; 4]);
    /// Nothing.
    pub const TRANSPARENT: Self = Self([0.0; 4]);

    /// From bytes, as in `#rrggbbaa`.
    pub fn from_bytes(rgba: [u8; 4]) -> Self {
        Self(rgba.map(|byte| f32::from(byte) / 255.0))
    }

    /// The channels multiplied by alpha: the form in which colours mix and blend.
    pub fn premultiplied(self) -> Vec4 {
        let [red, green, blue, alpha] = self.0;
        Vec4::new(red, green, blue, 1.0) * alpha
    }

    /// A premultiplied colour as a texel or a vertex holds it.
    pub fn pack(premultiplied: Vec4) -> [u8; 4] {
        (premultiplied * 255.0 + 0.5).to_array().map(|channel| channel as u8)
    }

    /// Whether it hides what lies under it.
    pub fn is_opaque(self) -> bool {
        self.0[3] >= 1.0
    }
}
