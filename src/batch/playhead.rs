//! Follows a plan through time: what its groups' uniforms are, where the picture has changed, and when it next will.

use super::group::GroupState;
use super::plan::{Batch, Plan};
use super::showing::Showing;
use crate::motion::{Knob, Span};
use crate::resource::Film;
use crate::units::{Rect, Region, Time};

/// A plan at one moment. Advancing it allocates nothing.
pub struct Playhead {
    plan: Plan,
    time: Time,
    states: Vec<GroupState>,
    earlier_states: Vec<GroupState>,
    /// For each group, whether any batch depends on it.
    in_use: Vec<bool>,
    /// For each batch of each pass, when its vertices next move by themselves.
    rides: Vec<Vec<Span>>,
    /// For each pass, whether its target is out of date.
    stale: Vec<bool>,
    /// For each layer's pass, the group of the batch that shows it.
    shown_by: Vec<usize>,
    /// Those of its groups' levers, and how often they had been turned when `states` were worked out.
    knobs: Vec<Knob>,
    turns: u64,
    videos: Vec<Showing>,
}

impl Playhead {
    /// Starts at `time`. With `before`, the plan that this one replaces, layers that are the same stay drawn.
    pub fn new(plan: Plan, time: Time, before: Option<&Self>) -> Self {
        let mut in_use = vec![false; plan.groups.len()];
        let mut shown_by = vec![0; plan.passes.len()];
        for batch in plan.passes.iter().flat_map(|pass| &pass.batches) {
            in_use[batch.state.group] = true;
            if let Some(layer) = batch.layer {
                shown_by[layer] = batch.state.group;
            }
        }
        for (index, group) in plan.groups.iter().enumerate().rev() {
            let used = in_use[index];
            in_use[group.carrier] |= used;
            in_use[group.fader] |= used;
        }
        let drawn = before.into_iter().flat_map(|before| before.plan.passes.iter().zip(&before.stale));
        let drawn: rustc_hash::FxHashSet<_> =
            drawn.filter(|(_, stale)| !**stale).map(|(pass, _)| (pass.target, pass.look)).collect();
        let rides = |batches: &[Batch]| batches.iter().map(|batch| next_ride(batch, time)).collect();
        let levers = plan.groups.iter().flat_map(|group| &group.rig).flat_map(|rig| rig.motion.levers());
        let mut videos: Vec<Showing> = Vec::new();
        for state in plan.passes.iter().flat_map(|pass| &pass.batches).map(|batch| &batch.state) {
            let Some((texture, film)) = state.texture.zip(state.film.as_deref()) else { continue };
            if videos.iter().all(|video| video.texture != texture) {
                let film = Film { until: film.until.min(plan.groups[state.group].shown.end), ..film.clone() };
                videos.push(Showing::new(texture, film, state.group, before.map_or(&[], Self::videos)));
            }
        }
        let mut playhead = Self {
            time,
            videos,
            knobs: levers.map(|lever| lever.knob.clone()).collect(),
            turns: 0,
            states: vec![GroupState::REST; plan.groups.len()],
            earlier_states: vec![GroupState::REST; plan.groups.len()],
            in_use,
            shown_by,
            rides: plan.passes.iter().map(|pass| rides(&pass.batches)).collect(),
            stale: plan.passes.iter().map(|pass| !drawn.contains(&(pass.target, pass.look))).collect(),
            plan,
        };
        playhead.evaluate();
        playhead
    }

    /// The plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The moment.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Its videos, each at the frame for this moment.
    pub fn videos(&self) -> &[Showing] {
        &self.videos
    }

    /// Waits until each video has its frame for `time`.
    pub fn await_videos(&self, time: Time) {
        self.videos.iter().for_each(|video| video.wait_for(time));
    }

    /// The uniforms of a group.
    pub fn state(&self, group: usize) -> &GroupState {
        &self.states[group]
    }

    /// Whether a layer shows, and has to be drawn first.
    pub fn is_wanted(&self, pass: usize) -> bool {
        self.stale[pass] && self.states[self.shown_by[pass]].shows()
    }

    /// Notes that a layer's pass has been drawn.
    pub fn mark_drawn(&mut self, pass: usize) {
        self.stale[pass] = false;
    }

    /// Marks every layer as needing to be drawn.
    pub fn forget_layers(&mut self) {
        self.stale.fill(true);
    }

    /// The pixels to which a batch is confined now, if it is.
    pub fn scissor(&self, batch: &Batch) -> Option<Rect> {
        Some(scissor(batch, &self.states[batch.state.group])).filter(|&scissor| scissor != Rect::EVERYTHING)
    }

    /// Whether a batch can touch any pixel of `rect` now.
    pub fn touches(&self, batch: &Batch, rect: Rect) -> bool {
        pixels(batch, &self.states[batch.state.group]).any(|pixels| pixels.overlaps(rect))
    }

    /// The cheapest parts in which to redraw `repair`. None if that is the whole screen at once.
    pub fn parts_for(&self, repair: Region) -> Option<Region> {
        // A Mali-400 shades about this many pixels in the time of one vertex.
        const PIXELS_PER_VERTEX: f32 = 16.0;
        // A tiler has to load a part's tiles before it draws on them.
        const RELOADING: f32 = 2.0;
        let screen = self.plan.screen();
        // Every part pays for all the vertices of each batch that touches it.
        let geometry = |rect: Rect| {
            let batches = screen.batches.iter().filter(|batch| self.touches(batch, rect));
            PIXELS_PER_VERTEX * batches.map(|batch| batch.geometry.vertices).sum::<usize>() as f32
        };
        let cost =
            |parts: Region| parts.rects().iter().map(|&part| RELOADING * part.area() + geometry(part)).sum::<f32>();
        let joined = repair.rects().iter().copied().reduce(Rect::union).filter(|_| repair.rects().len() > 1);
        let choices = [Some(repair), joined.map(Region::from)].into_iter().flatten().map(|parts| (parts, cost(parts)));
        let (parts, least) = choices.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (least < screen.view.area() + geometry(screen.view)).then_some(parts)
    }

    /// Moves on to `time`, and returns the pixels of the screen that differ from the moment before.
    pub fn advance(&mut self, time: Time) -> Region {
        self.time = time.max(self.time);
        std::mem::swap(&mut self.states, &mut self.earlier_states);
        self.evaluate();
        self.videos.iter_mut().for_each(|video| video.advance(self.time));
        let mut damage = Region::default();
        for (index, pass) in self.plan.passes.iter().enumerate() {
            damage = Region::default();
            for (batch, ride) in pass.batches.iter().zip(&mut self.rides[index]) {
                let group = batch.state.group;
                let (state, earlier) = (&self.states[group], &self.earlier_states[group]);
                let rode = ride.start <= self.time;
                if ride.end <= self.time {
                    *ride = next_ride(batch, self.time);
                }
                let has_new_frame = self.videos.iter().any(|it| it.is_new && Some(it.texture) == batch.state.texture);
                if rode
                    || has_new_frame
                    || differs(batch, state, earlier)
                    || batch.layer.is_some_and(|layer| self.stale[layer])
                {
                    let touched = pixels(batch, state).chain(pixels(batch, earlier));
                    touched.for_each(|pixels| damage.add(pixels.intersection(pass.view)));
                }
            }
            self.stale[index] |= !damage.is_empty();
        }
        damage
    }

    /// The picture stays as it is until then, at least.
    pub fn next_change(&self) -> Time {
        let groups = self.plan.groups.iter().zip(&self.in_use);
        let groups = groups.filter(|(group, used)| **used && self.states[group.fader].shows());
        let batches = self.plan.passes.iter().zip(&self.rides).flat_map(|(pass, rides)| pass.batches.iter().zip(rides));
        let rides = batches.filter(|(batch, _)| self.states[batch.state.group].shows()).map(|(_, ride)| ride.start);
        let videos = self.videos.iter().filter(|video| self.states[video.group].shows());
        let groups = groups.map(|(group, _)| group.next_change(self.time));
        groups.chain(rides).chain(videos.map(|video| video.next_change(self.time))).min().unwrap_or(Time::NEVER)
    }

    /// Whether a knob has been turned since it last moved on.
    pub fn is_turned(&self) -> bool {
        self.turns != self.turns_by_now()
    }

    fn turns_by_now(&self) -> u64 {
        self.knobs.iter().map(Knob::turns).sum()
    }

    /// Goes round again if a knob is turned meanwhile, or groups that share it would come apart.
    fn evaluate(&mut self) {
        loop {
            self.turns = self.turns_by_now();
            for (index, group) in self.plan.groups.iter().enumerate().skip(1) {
                if self.in_use[index] {
                    self.states[index] = group.state(self.time, &self.states);
                }
            }
            if !self.is_turned() {
                return;
            }
        }
    }
}

/// Whether the batch looks different in the two states.
fn differs(batch: &Batch, one: &GroupState, other: &GroupState) -> bool {
    let reads_parameter = matches!(batch.state.paint, super::Paint::Custom(_));
    one.transform != other.transform
        || one.opacity != other.opacity
        || one.scissor != other.scissor
        || batch.state.tinted && one.color != other.color
        || reads_parameter && one.parameter != other.parameter
}

fn scissor(batch: &Batch, state: &GroupState) -> Rect {
    batch.state.scissor.map_or(state.scissor, |scissor| scissor.intersection(state.scissor))
}

fn pixels<'a>(batch: &'a Batch, state: &'a GroupState) -> impl Iterator<Item = Rect> + 'a {
    let scissor = scissor(batch, state);
    let rects = batch.geometry.bounds.rects().iter().filter(|_| state.shows());
    rects.map(move |&rect| state.transform.bounds(rect).grown(1.0).rounded_out().intersection(scissor))
}

/// The first stretch in which a vertex of the batch moves by itself. It lasts as long as any one track allows.
fn next_ride(batch: &Batch, time: Time) -> Span {
    let changes = batch.geometry.tracks.iter().map(|track| track.next_change(time));
    changes.min_by_key(|span| (span.start, std::cmp::Reverse(span.end))).unwrap_or(Span::NEVER)
}
