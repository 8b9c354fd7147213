use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::{Lever, Property, Span, Track, Value};
use crate::units::{Rect, Time, Transform};

/// Every animatable property at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// `x` and `y`.
    pub offset: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    /// A factor.
    pub scale: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Premultiplied.
    pub color: Vec4,
    /// See [`Property::Parameter`].
    pub parameter: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, rotation: 0.0, scale: 1.0, opacity: 1.0, color: Vec4::ONE, parameter: 0.0 }
    }
}

impl Pose {
    /// Turns and scales about `pivot`, then moves.
    pub fn transform(&self, pivot: Vec2) -> Transform {
        Transform::shift(self.offset) * Transform::about(pivot, self.rotation, self.scale)
    }

    /// One property's value.
    pub fn get(&self, property: Property) -> Value {
        match property {
            Property::X => Vec4::X * self.offset.x,
            Property::Y => Vec4::X * self.offset.y,
            Property::Rotation => Vec4::X * self.rotation,
            Property::Scale => Vec4::X * self.scale,
            Property::Opacity => Vec4::X * self.opacity,
            Property::Color => self.color,
            Property::Parameter => Vec4::X * self.parameter,
            Property::Width | Property::Height => Vec4::ZERO,
        }
    }

    /// Sets one property. An opacity or colour that overshoots is held at its limit.
    pub fn set(&mut self, property: Property, value: Value) {
        match property {
            Property::X => self.offset.x = value.x,
            Property::Y => self.offset.y = value.x,
            Property::Rotation => self.rotation = value.x,
            Property::Scale => self.scale = value.x,
            Property::Opacity => self.opacity = value.x.clamp(0.0, 1.0),
            Property::Color => self.color = value.clamp(Vec4::ZERO, Vec4::ONE),
            Property::Parameter => self.parameter = value.x,
            Property::Width | Property::Height => {}
        }
    }
}

/// A pose and the tracks that change it. Cheap to clone.
///
/// Of several tracks on one property, the one that started last gives the value. Before any has
/// started, the one that will start first does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// The value of each property that has no track.
    pub base: Pose,
    /// In order of property, then as given.
    tracks: Arc<[Track]>,
    levers: Option<Arc<Vec<Lever>>>,
}

impl Motion {
    /// Animates `base` by `tracks`.
    pub fn new(base: Pose, mut tracks: Vec<Track>) -> Self {
        tracks.sort_by_key(|track| track.property);
        Self { base, tracks: if tracks.is_empty() { Arc::default() } else { tracks.into() }, levers: None }
    }

    /// Moves `base` by `levers`.
    pub fn steered(base: Pose, levers: Vec<Lever>) -> Self {
        Self { levers: Some(Arc::new(levers)), ..base.into() }
    }

    /// The same, with each value of `property` changed.
    pub fn map(&self, property: Property, change: impl Fn(Value) -> Value) -> Self {
        let (mut base, mut tracks) = (self.base, self.tracks.to_vec());
        base.set(property, change(base.get(property)));
        let own = tracks.iter_mut().filter(|track| track.property == property);
        own.flat_map(|track| &mut track.keyframes).for_each(|keyframe| keyframe.value = change(keyframe.value));
        Self { levers: self.levers.clone(), ..Self::new(base, tracks) }
    }

    /// Its levers.
    pub fn levers(&self) -> &[Lever] {
        self.levers.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Whether it has neither tracks nor levers.
    pub fn is_still(&self) -> bool {
        self.tracks.is_empty() && self.levers.is_none()
    }

    /// Its tracks, in order of property.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Whether a track or a lever changes `property`.
    pub fn animates(&self, property: Property) -> bool {
        self.tracks.iter().any(|track| track.property == property)
            || self.levers().iter().any(|lever| lever.property == property)
    }

    /// Whether it moves along either axis.
    pub fn shifts(&self) -> bool {
        self.animates(Property::X) || self.animates(Property::Y)
    }

    /// Whether it turns or scales, so that its pivot matters.
    pub fn pivots(&self) -> bool {
        self.animates(Property::Rotation) || self.animates(Property::Scale)
    }

    /// When the last track ends. A lever never does.
    pub fn end(&self) -> Time {
        let ends = self.tracks.iter().map(|track| track.timing.end());
        ends.chain(self.levers.as_ref().map(|_| Time::NEVER)).max().unwrap_or(Time::ZERO)
    }

    /// The pose at `time`.
    pub fn at(&self, time: Time) -> Pose {
        let mut pose = self.base;
        for rivals in self.by_property() {
            pose.set(rivals[0].property, leader(rivals, time).value(time));
        }
        self.levers().iter().for_each(|lever| pose.set(lever.property, Vec4::X * lever.value(time)));
        pose
    }

    /// What its tracks make of one property at `time`, if it has any for that.
    pub fn value(&self, property: Property, time: Time) -> Option<Value> {
        self.by_property().find(|rivals| rivals[0].property == property).map(|rivals| leader(rivals, time).value(time))
    }

    /// The pose for which pictures and text are prepared, so that they are sharp in it.
    ///
    /// A property that comes to rest has its final value. One that never does has its first, or for
    /// scale its largest, unless it pauses at one that is nearly as large.
    pub fn reference(&self) -> Pose {
        let mut pose = self.base;
        for rivals in self.by_property() {
            let end = rivals.iter().map(|track| track.timing.end()).max().unwrap_or(Time::NEVER);
            let rests = end != Time::NEVER;
            let mut value = if rests { leader(rivals, end).value(end) } else { rivals[0].keyframes[0].value };
            if rivals[0].property == Property::Scale {
                let (low, high) = self.range(Property::Scale);
                let largest = low.abs().max(high.abs());
                if !rests {
                    value.x = pause(rivals).filter(|scale| scale.abs() * 1.25 >= largest).unwrap_or(largest);
                } else if value.x.abs() < largest / 8.0 {
                    value.x = largest;
                }
            }
            pose.set(rivals[0].property, value);
        }
        pose
    }

    /// Bounds on each component of a property, over all time.
    pub fn limits(&self, property: Property) -> (Value, Value) {
        let ranges = self.tracks.iter().filter(|track| track.property == property).map(Track::range);
        let levers = self.levers().iter().filter(|lever| lever.property == property);
        let ranges = ranges.chain(levers.map(|lever| lever.range.map(|end| Vec4::X * end).into()));
        let base = self.base.get(property);
        ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((base, base))
    }

    /// The least and greatest values that a numeric property takes.
    pub fn range(&self, property: Property) -> (f32, f32) {
        let (low, high) = self.limits(property);
        (low.x, high.x)
    }

    /// The least and the most times larger that it ever is than in the reference pose.
    pub fn zoom_range(&self) -> [f32; 2] {
        if !self.animates(Property::Scale) {
            return [1.0; 2];
        }
        let ((low, high), reference) = (self.range(Property::Scale), self.reference().scale.abs());
        [low.max(-high).max(0.0), high.max(-low)].map(|scale| scale / reference)
    }

    /// A rectangle that `rect` holds in every pose. It may be empty.
    pub fn always_covered(&self, rect: Rect, pivot: Vec2) -> Rect {
        let (smallest, largest) = self.range(Property::Scale);
        if self.animates(Property::Rotation) || self.base.rotation % 90.0 != 0.0 || smallest <= 0.0 {
            return Rect::EMPTY;
        }
        let scaled = |scale| Transform::about(pivot, self.base.rotation, scale).bounds(rect);
        let common = scaled(smallest).intersection(scaled(largest));
        let path = self.path();
        common.shifted(path.min).intersection(common.shifted(path.max))
    }

    /// A rectangle that holds `rect` in every pose.
    pub fn sweep(&self, rect: Rect, pivot: Vec2) -> Rect {
        if self.is_still() || rect.is_empty() {
            return self.base.transform(pivot).bounds(rect);
        }
        rect.swept_about(pivot, self.range(Property::Rotation), self.range(Property::Scale)).swept_along(self.path())
    }

    /// Holds every offset that it takes. It may have no area.
    pub fn path(&self) -> Rect {
        let ((left, right), (top, bottom)) = (self.range(Property::X), self.range(Property::Y));
        Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }

    /// The change that starts first, of those that end after `time`.
    pub fn next_change(&self, time: Time) -> Span {
        let changes = self.tracks.iter().map(|track| track.next_change(time));
        let changes = changes.chain(self.levers().iter().map(|lever| lever.next_change(time)));
        changes.min_by_key(|span| span.start).unwrap_or(Span::NEVER)
    }

    fn by_property(&self) -> impl Iterator<Item = &[Track]> {
        self.tracks.chunk_by(|a, b| a.property == b.property)
    }
}

impl From<Pose> for Motion {
    fn from(base: Pose) -> Self {
        Self { base, tracks: Arc::default(), levers: None }
    }
}

/// The number at which a lone track waits until it starts over.
fn pause(rivals: &[Track]) -> Option<f32> {
    let [track] = rivals else { return None };
    let (timing, busy) = (track.timing, track.timing.delay + track.timing.length());
    (busy < timing.every?).then(|| track.value(timing.start + busy).x)
}

fn leader(rivals: &[Track], time: Time) -> &Track {
    let rank = |track: &&Track| {
        let timing = &track.timing;
        let start = timing.cycle_start(time) + timing.delay;
        if start <= time { (true, start.0) } else { (false, (time - start).0) }
    };
    rivals.iter().max_by_key(rank).unwrap_or(&rivals[0])
}
