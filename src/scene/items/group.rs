use crate::scene::{ItemKind, Painter, Unready};

/// Holds other items and shows nothing itself.
#[derive(Clone, Debug, Default)]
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

    fn paint(&mut self, _: &mut Painter<'_>) -> Result<(), Unready> {
        Ok(())
    }
}
