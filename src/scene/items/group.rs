use crate::scene::{ItemKind, Painter, Unready};

/// Holds other items and shows nothing itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    /// The corner radius of the shape that `clip` cuts to.
    pub radius: f32,
}

impl ItemKind for Group {
    fn name(&self) -> &'static str {
        "group"
    }

    fn radius(&self) -> f32 {
        self.radius
    }

    fn subjects(&self) -> usize {
        usize::MAX
    }

    fn paint(&self, _: &mut Painter<'_>) -> Result<(), Unready> {
        Ok(())
    }
}

/// A group that is there for its first child. The others only decorate that one.
#[derive(Clone, Debug, PartialEq)]
pub struct Mount;

impl ItemKind for Mount {
    fn name(&self) -> &'static str {
        "mount"
    }

    fn subjects(&self) -> usize {
        1
    }

    fn paint(&self, _: &mut Painter<'_>) -> Result<(), Unready> {
        Ok(())
    }
}
