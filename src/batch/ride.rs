//! Tracks that ride in vertices.

use glam::Vec4;

use super::clock::push_clock;
use super::fingerprint;
use super::fit::{Fit, Layout};
use super::group::Rig;
use super::kernel::Effect;
use crate::motion::Property;
use crate::units::{Time, Vec2};

/// One node's tracks, on their way into its subtree's vertices.
pub(super) struct Ride<'a> {
    fit: &'a Fit,
    pub(super) layout: &'a Layout,
    pub(super) rig: Rig,
    /// The same for two rides only if they put the same into vertices.
    pub(super) look: u64,
}

impl<'a> Ride<'a> {
    pub(super) fn new((fit, layout): (&'a Fit, &'a Layout), rig: Rig) -> Self {
        Self { fit, layout, look: fingerprint((rig.look(), &layout.kernel.recipe, &layout.track_curves)), rig }
    }

    /// The colours at which its tint's curve is 0 and 1, if it has one.
    pub(super) fn colors(&self) -> Option<[Vec4; 2]> {
        let mut tracks = self.rig.motion.tracks().iter().zip(&self.fit.changes);
        let (track, change) = tracks.find(|(track, _)| track.property == Property::Color)?;
        Some([track.keyframes[0].value, track.keyframes[0].value + change])
    }

    /// From the reference pose to where the shift tracks start. It is added to the vertices.
    pub(super) fn start_shift(&self) -> Vec2 {
        let mut start = self.rig.reference;
        self.rig.motion.tracks().iter().for_each(|track| start.set(track.property, track.keyframes[0].value));
        self.rig.shift(start.offset)
    }

    /// The recipe's floats, which all of its vertices share.
    pub(super) fn floats(&self, epoch: Time, floats: &mut Vec<f32>) {
        let (layout, tracks) = (self.layout, self.rig.motion.tracks());
        let recipe = &layout.kernel.recipe;
        if recipe.pivots() {
            floats.extend((self.rig.pivot + self.start_shift()).to_array());
        }
        layout.clock_tracks.iter().for_each(|&track| push_clock(floats, &tracks[track].timing, epoch));
        for &(effect, curve) in recipe.effects.iter().filter(|(effect, _)| *effect != Effect::Tint) {
            let drives = |&track: &usize| {
                layout.track_curves[track] == curve && Effect::of(tracks[track].property) == Some(effect)
            };
            floats.extend((0..tracks.len()).filter(drives).map(|track| self.ends(track)).sum::<Vec2>().to_array());
        }
    }

    /// A shift's vector. For any other effect, its first value and its change.
    fn ends(&self, index: usize) -> Vec2 {
        let (rig, track) = (&self.rig, &self.rig.motion.tracks()[index]);
        let (first, change) = (track.keyframes[0].value.x, self.fit.changes[index].x);
        match track.property {
            Property::X => rig.basis * change,
            Property::Y => rig.basis.perp() * change,
            Property::Rotation => Vec2::new(first - rig.reference.rotation, change).map(f32::to_radians),
            Property::Scale => Vec2::new(first, change) / rig.reference.scale,
            _ => Vec2::new(first, change),
        }
    }
}
