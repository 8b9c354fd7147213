//! Fits a node's tracks to the vertex shader, or finds that they do not fit.
//!
//! Tracks with one timing share a clock, which makes vertices smaller. But items can share a draw only if they
//! share clocks alike, so those of one [`Form`] share only the clocks that all of them can.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec4;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::bezier;
use super::clock::clock;
use super::kernel::{Clock, Curve, Ease, Effect, Kernel, Recipe};
use crate::motion::{Easing, Motion, Property, Repeat, Timing, Track, Value};

/// Segments are chosen by dot product, since Mali-400 cannot index an array cheaply.
const MOST_SEGMENTS: usize = 4;

/// A track without its timing's numbers and its end points.
#[derive(PartialEq)]
struct Profile {
    effect: Effect,
    clock: (Clock, Vec4),
    curve: (Ease, bool, Vec<Vec4>),
}

/// What motions must have in common to share a draw.
#[derive(PartialEq)]
pub(super) struct Form(Vec<Profile>);

impl Eq for Form {}

impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for Profile { effect, clock: (clock, limit), curve: (_, _, uniforms) } in &self.0 {
            (effect, clock, limit.x.to_bits(), bytemuck::cast_slice::<Vec4, u8>(uniforms)).hash(state);
        }
    }
}

/// A bit for each pair of tracks that has one timing.
pub(super) type Sharing = u64;

fn pair(one: usize, other: usize) -> Sharing {
    1 << (8 * one + other)
}

/// A kernel, and where each track is in it.
pub(super) struct Layout {
    pub(super) kernel: Arc<Kernel>,
    /// For each clock, a track that has its timing.
    pub(super) clock_tracks: Vec<usize>,
    /// For each track, its curve.
    pub(super) track_curves: Vec<usize>,
}

/// One node's motion, as a form and what is its own.
pub(super) struct Fit {
    pub(super) form: Rc<Form>,
    pub(super) sharing: Sharing,
    /// The layout in which it shares all that it can.
    pub(super) tightest: Rc<Layout>,
    /// For each track, the change from its first value at which its curve is 1.
    pub(super) changes: SmallVec<[Value; 2]>,
}

/// Fits motions. Equal forms are one allocation, so that they compare by address.
#[derive(Default)]
pub(super) struct Fitter {
    forms: FxHashSet<Rc<Form>>,
    layouts: FxHashMap<(*const Form, Sharing), Option<Rc<Layout>>>,
    beziers: FxHashMap<[u32; 4], Option<[Vec4; 4]>>,
}

impl Fitter {
    /// None if the shader could not give the same picture as `motion`.
    pub(super) fn fit(&mut self, motion: &Motion) -> Option<Fit> {
        let tracks = motion.tracks();
        if tracks.is_empty() || tracks.array_windows().any(|[a, b]| a.property == b.property) {
            return None;
        }
        let (profiles, changes) = tracks.iter().map(|track| self.profile(track)).collect::<Option<_>>()?;
        let form = Form(profiles);
        let form = self.forms.get(&form).cloned().unwrap_or_else(|| {
            let form = Rc::new(form);
            self.forms.insert(form.clone());
            form
        });
        let pairs = (0..tracks.len()).flat_map(|one| (0..=one).map(move |other| (one, other)));
        let shared = pairs.filter(|&(one, other)| tracks[one].timing == tracks[other].timing);
        let sharing = shared.map(|(one, other)| pair(one, other)).sum();
        Some(Fit { tightest: self.layout(&form, sharing)?, form, sharing, changes })
    }

    /// None if it is too much for the shader.
    pub(super) fn layout(&mut self, form: &Rc<Form>, sharing: Sharing) -> Option<Rc<Layout>> {
        self.layouts.entry((Rc::as_ptr(form), sharing)).or_insert_with(|| lay_out(form, sharing).map(Rc::new)).clone()
    }

    /// Forgets the forms that nothing uses.
    pub(super) fn sweep(&mut self) {
        self.forms.retain(|form| Rc::strong_count(form) > 1);
        let kept: FxHashSet<*const Form> = self.forms.iter().map(Rc::as_ptr).collect();
        self.layouts.retain(|(form, _), _| kept.contains(form));
        self.beziers.clear();
    }

    /// The track's shape, as fractions of its largest change from its first value, and that change.
    fn profile(&mut self, track: &Track) -> Option<(Profile, Value)> {
        let keyframes = &track.keyframes;
        let (first, easing) = (keyframes[0].value, keyframes[0].easing);
        let regular = keyframes.array_windows().all(|[from, to]| from.at < to.at && from.easing == easing);
        // Vertices hold colours already faded, so the shader cannot tell where one should be clamped.
        let overshoots = track.property == Property::Color && easing.range() != (0.0, 1.0);
        if !regular || overshoots || may_rest_on_a_jump(track) || keyframes.len() > MOST_SEGMENTS + 1 {
            return None;
        }
        let changes = keyframes.iter().map(|keyframe| keyframe.value - first);
        let change = changes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let segmented = keyframes.len() > 2;
        let mut uniforms = if segmented { segments(track, change)?.to_vec() } else { Vec::new() };
        let ease = match easing {
            Easing::Linear => Ease::Linear,
            Easing::Bezier(curve) => {
                let known = self.beziers.entry(curve.0.map(f32::to_bits));
                uniforms.extend((*known.or_insert_with(|| bezier::uniforms(curve)))?);
                Ease::Bezier
            }
            Easing::Steps(steps, position) => {
                let (made, jumps) = position.jumps(steps);
                uniforms.push(Vec4::new(steps as f32, made as f32, 1.0 / jumps as f32, 0.0));
                Ease::Steps
            }
        };
        let (effect, clock) = (Effect::of(track.property)?, clock(&track.timing)?);
        Some((Profile { effect, clock, curve: (ease, segmented, uniforms) }, change))
    }
}

/// Whether it has steps and stops anywhere but at the end of a forward run. Only its clock's lead takes the
/// shader past a jump, and a clock that has stopped has none.
fn may_rest_on_a_jump(track: &Track) -> bool {
    let Timing { repeat: Repeat::Count(count), alternate, .. } = track.timing else { return false };
    let Easing::Steps(steps, position) = track.keyframes[0].easing else { return false };
    let (jumps_at_start, _) = position.jumps(steps);
    count.fract() != 0.0 || alternate && count % 2.0 == 0.0 && jumps_at_start > 0.0
}

fn lay_out(Form(profiles): &Form, sharing: Sharing) -> Option<Layout> {
    let (mut clock_tracks, mut track_curves, mut curves, mut effects) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (track, profile) in profiles.iter().enumerate() {
        let first_alike = (0..=track).find(|&other| sharing & pair(track, other) != 0)?;
        let curve = index_of(&mut curves, (index_of(&mut clock_tracks, first_alike), &profile.curve));
        index_of(&mut effects, (profile.effect, curve));
        track_curves.push(curve);
    }
    let (clocks, mut uniforms): (Vec<_>, Vec<_>) = clock_tracks.iter().map(|&track| profiles[track].clock).unzip();
    uniforms.extend(curves.iter().flat_map(|(_, (_, _, uniforms))| uniforms));
    let curves = curves.into_iter().map(|(clock, &(ease, segmented, _))| Curve { clock, ease, segmented }).collect();
    let recipe = Recipe { clocks, curves, effects };
    recipe.fits().then(|| Layout { kernel: Arc::new(Kernel { recipe, uniforms }), clock_tracks, track_curves })
}

fn index_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Each segment's start, the inverse of its length, its first value and its change.
fn segments(track: &Track, change: Value) -> Option<[Vec4; 4]> {
    let first = track.keyframes[0].value;
    let fraction = |value: Value| {
        let along = (value - first).dot(change) / change.length_squared().max(f32::MIN_POSITIVE);
        // Colours that do not lie on one line have no such fraction.
        let on_line = (first + change * along).distance(value) <= 1e-3 * change.length().max(1.0);
        // Rounded, so that the same shape at another size gives the same kernel.
        on_line.then_some((along * 65536.0).round() / 65536.0 + 0.0)
    };
    let [mut starts, mut rates, mut values, mut changes] = [Vec4::splat(2.0), Vec4::ZERO, Vec4::ZERO, Vec4::ZERO];
    for (index, [from, to]) in track.keyframes.array_windows().enumerate() {
        starts[index] = from.at;
        // Rounded up, or the last step of the last segment might never be reached.
        rates[index] = (to.at - from.at).recip().next_up();
        values[index] = fraction(from.value)?;
        changes[index] = fraction(to.value)? - values[index];
    }
    Some([starts, rates, values, changes])
}
