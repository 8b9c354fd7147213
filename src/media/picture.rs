//! Picture files, decoded to the size at which they are shown.

/// How a picture meets the box that holds it, as CSS's `object-fit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fit {
    /// All of it shows, centred.
    #[default]
    Contain,
    /// It fills the box, and what sticks out is cut off evenly.
    Cover,
    /// It is stretched to the box.
    Fill,
}
