use crate::scene::{ItemKind, Painter, Unready};

/// Keeps the place of something that cannot be had just now. A playlist passes over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Absent;

impl ItemKind for Absent {
    fn name(&self) -> &'static str {
        "absent"
    }

    fn paint(&self, _: &mut Painter<'_>) -> Result<(), Unready> {
        Err(Unready::Failed)
    }
}
