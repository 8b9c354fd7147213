//! Shaders for meshes.

/// The GLSL ES 1.00 that draws a [`Mesh`](super::Mesh).
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Material {
    /// For messages.
    pub name: &'static str,
    /// Defines `void shape(inout vec2 position, vec2 axis, vec4 data, float parameter, inout vec4 color)`.
    /// The position and axis are in pixels, and the colour is premultiplied.
    pub vertex: &'static str,
    /// Defines `vec4 shade(vec4 color)`.
    pub fragment: &'static str,
}

/// Draws a QR code's modules.
pub static QR_MODULES: Material = Material {
    name: "qr",
    vertex: include_str!("../../shaders-gles2/qr.vert"),
    fragment: include_str!("../../shaders-gles2/qr.frag"),
};

/// Every material of this crate. A test fails if one is left out.
pub static MATERIALS: &[&Material] = &[&QR_MODULES];
