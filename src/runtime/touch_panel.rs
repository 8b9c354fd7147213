//! Which touch panel lies on a screen, and how.

use crate::input::{Calibration, Event, Identity, Report};
use crate::scene::Scene;

/// The touch panel on a screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TouchPanel {
    /// Its name, or its file under `/dev/input`. Without one, it is any that no other screen names.
    pub device: Option<String>,
    /// From its own coordinates to those of the screen as that is scanned out. Without one, udev's is used.
    pub calibration: Option<Calibration>,
}

impl TouchPanel {
    pub(super) fn names(&self, device: &Identity) -> bool {
        self.device.as_ref().is_some_and(|name| device.is_called(name))
    }

    /// The event of `report`, with any position in it as `scene` wants it.
    pub(super) fn locate(&self, report: &Report, scene: &Scene) -> Event {
        // A recording may be of any panel.
        let is_own = self.device.is_none() || report.device.path.is_none() || self.names(&report.device);
        let calibration = self.calibration.filter(|_| is_own).or(report.device.calibration).unwrap_or_default();
        match report.event {
            Event::Contact { id, phase, at } => Event::Contact { id, phase, at: scene.locate(calibration.apply(at)) },
            Event::Hover(at) => Event::Hover(scene.locate(calibration.apply(at))),
            ref other => other.clone(),
        }
    }
}
