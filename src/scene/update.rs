//! Measures and paints the items that have changed, from the root down.

use std::cmp::Reverse;

use super::layout::Place;
use super::placement;
use super::presence::Presence;
use super::{Content, Context, ItemId, Painter, Panel, Scene, Unready, paint};
use crate::graph::{Node, NodeId};
use crate::motion::Property;
use crate::units::{Color, Rect, Time, Transform, Vec2};

/// Below this many pixels to a unit nothing can be seen, and nothing is loaded.
const SMALLEST_SCALE: f32 = 1e-6;
/// A fallback is known to be needed only once its siblings are painted, and then its layout has to be done again.
const MOST_PASSES: usize = 4;

/// All that an item gets from those that hold it. It is painted again when any of this changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Setting {
    /// The parent's size.
    pub(super) parent: Vec2,
    /// The box that its parent's layout has given it.
    pub(super) place: Option<Place>,
    /// From the parent's coordinates to pixels, in the reference pose.
    pub(super) to_screen: Transform,
    /// The scale of `to_screen`, free of the noise that rotation adds.
    pub(super) scale: f32,
    /// The least and the most by which motion multiplies that.
    pub(super) zoom: [f32; 2],
    pub(super) start: Time,
    pub(super) seen: Rect,
    pub(super) backdrop: Option<Color>,
    pub(super) faded: bool,
    /// Whether the author has put it off the grid of whole units on purpose.
    pub(super) off_grid: bool,
    /// What each primitive is multiplied by, in the reference pose.
    pub(super) opacity: f32,
}

impl Setting {
    /// What the root of `content` gets, and the colour behind it.
    pub(super) fn of_root(content: &Content, panel: &Panel) -> (Self, Color) {
        let background = Color(content.background.premultiplied().with_w(1.0).to_array());
        let (design, to_screen) = panel.framing.fit(panel.size, content.size);
        let on_panel = to_screen.inverse().bounds(Rect::sized(panel.size.as_vec2()));
        let setting = Self {
            parent: design,
            place: None,
            to_screen,
            scale: to_screen.scale(),
            zoom: [1.0; 2],
            start: Time::ZERO,
            seen: Rect::sized(design).intersection(on_panel),
            backdrop: Some(background),
            faded: false,
            off_grid: false,
            opacity: 1.0,
        };
        (setting, background)
    }

    /// What the children of `node` get.
    pub(super) fn inside(self, node: &Node, size: Vec2, scale: f32, off_grid: bool) -> Self {
        let motion = &node.motion;
        let reference = motion.reference();
        let transform = reference.transform(node.pivot);
        let moves = motion.pivots() || motion.shifts();
        let lies_still = !moves && transform.is_upright();
        let seen = if lies_still && self.seen != Rect::EVERYTHING {
            transform.inverse().bounds(self.seen)
        } else {
            Rect::EVERYTHING
        };
        Self {
            parent: size,
            place: None,
            to_screen: self.to_screen * transform,
            scale,
            zoom: [0, 1].map(|end| self.zoom[end] * motion.zoom_range()[end]),
            start: self.start,
            seen: node.clip.map_or(seen, |clip| seen.intersection(clip.rect)),
            backdrop: self.backdrop.filter(|_| lies_still),
            off_grid: self.off_grid || off_grid,
            faded: self.faded || motion.range(Property::Opacity).0 < 1.0,
            opacity: if node.layer { 1.0 } else { self.opacity * reference.opacity },
        }
    }
}

impl Scene {
    /// Brings all items up to date.
    pub(super) fn visit_all(&mut self) -> Result<(), Unready> {
        for _ in 0..MOST_PASSES {
            _ = self.visit(self.root, self.root_setting);
            if !self.slots[self.root].changed_below {
                break;
            }
        }
        self.laggards.retain(|&id, _| self.slots.get(id).is_some_and(|slot| slot.setting.is_some()));
        self.slots[self.root].status
    }

    /// Brings the keyboard and the cursor up to date.
    pub(super) fn visit_overlays(&mut self) {
        let focused = self.focused();
        self.mind_keyboard();
        if self.focused() != focused {
            _ = self.visit_all();
        }
        self.roots().skip(1).for_each(|root| _ = self.visit(root, Setting { backdrop: None, ..self.root_setting }));
        // A keyboard shows once its labels do.
        let is_shown = |root: ItemId| self.graph.children(self.graph.root()).any(|it| it == self.slots[root].node);
        let is_ready = |&root: &ItemId| root == self.root || self.slots[root].status.is_ok() || is_shown(root);
        let nodes = self.roots().filter(is_ready).map(|root| self.slots[root].node).collect();
        self.graph.set_children(self.graph.root(), nodes);
    }

    /// Brings a subtree up to date. It is loading until all of it has been painted once, and has failed if its
    /// root has, or all the subjects of that.
    pub(super) fn visit(&mut self, id: ItemId, setting: Setting) -> Result<(), Unready> {
        let Some(since) = self.attend(id) else {
            self.load_ahead(id, setting);
            return Ok(());
        };
        let setting = Setting { start: setting.start.max(since), ..setting };
        let slot = &mut self.slots[id];
        let moved = slot.setting.replace(setting) != Some(setting);
        let below = std::mem::take(&mut slot.changed_below);
        // An item that spawns others, or lays them out, decides what becomes of them.
        let has_layout = slot.style.layout.is_some();
        let mut is_loading = false;
        if std::mem::take(&mut slot.changed) || moved || below && (has_layout || !slot.spawned.is_empty()) {
            is_loading = self.repaint(id, setting) == Err(Unready::Loading);
            self.note_lag(id, is_loading);
        } else if !below {
            return slot.status;
        }
        let slot = &self.slots[id];
        let mut status = if has_layout && is_loading { Err(Unready::Loading) } else { slot.own_status };
        if let (true, Some(inside)) = (has_layout, slot.inside) {
            status = self.visit_flow(id, inside, is_loading).and(status);
        } else if let Some(mut inside) = slot.inside {
            for index in 0..slot.children.len() {
                let child = self.slots[id].children[index];
                if self.visit(child, inside) == Err(Unready::Loading) {
                    status = Err(Unready::Loading);
                }
                inside.backdrop = inside.backdrop.filter(|_| self.slots[child].presence == Presence::Away);
            }
        }
        if status.is_ok() && self.has_lost_its_subjects(id) {
            status = Err(Unready::Failed);
        }
        self.slots[id].status = status;
        status
    }

    fn has_lost_its_subjects(&self, id: ItemId) -> bool {
        let slot = &self.slots[id];
        let subjects = slot.children.iter().take(slot.kind.subjects()).map(|&child| &self.slots[child]);
        let mut present = subjects.filter(|subject| subject.presence != Presence::Away).peekable();
        present.peek().is_some() && present.all(|subject| subject.status == Err(Unready::Failed))
    }

    fn repaint(&mut self, id: ItemId, setting: Setting) -> Result<(), Unready> {
        let slot = &mut self.slots[id];
        let own_scale = placement::reference_scale(&slot.style, &slot.animations);
        let course = slot.course.as_ref().filter(|_| slot.style.glide.is_some());
        let scale = setting.scale * course.map_or(own_scale, |course| course.sharp_scale(own_scale, self.moment.now));
        if !(SMALLEST_SCALE..1.0 / SMALLEST_SCALE).contains(&scale) {
            (slot.own_status, slot.inside) = (Ok(()), None);
            self.graph.set(slot.node, Node::default());
            self.graph.set_children(slot.node, Vec::new());
            return Ok(());
        }
        let kind = slot.kind.clone();
        let context = Context { scene: self, id, scale, leases: Vec::new(), wake: Time::NEVER };
        let (painter, outcome) = paint::item(&*kind, context, setting);
        let Painter { context: Context { leases, wake, .. }, mut node, mut inside, parts, mut attached, .. } = painter;

        let slot = &mut self.slots[id];
        if std::mem::replace(&mut slot.wake, wake) != wake && wake != Time::NEVER {
            self.timers.push(Reverse((wake, id)));
        }
        if outcome == Err(Unready::Loading) {
            // What it showed stays, and so does all that it was made from.
            slot.leases.extend(leases);
            let new_parts: Vec<_> = parts.into_iter().filter(|part| !slot.parts.contains(part)).collect();
            slot.parts.extend(new_parts);
            return outcome;
        }
        if outcome.is_err() {
            (node.primitives, attached) = (Vec::new(), Vec::new());
        }
        inside.backdrop = inside.backdrop.filter(|_| node.primitives.is_empty() && attached.is_empty());
        (slot.leases, slot.inside, slot.own_status) = (leases, Some(inside), outcome);
        let old_parts = std::mem::replace(&mut slot.parts, parts);
        old_parts.iter().filter(|part| !slot.parts.contains(part)).for_each(|&(_, part)| self.graph.remove(part));
        let slot = &self.slots[id];
        let has_pages = slot.style.layout.as_ref().is_some_and(|layout| layout.pages.is_some());
        let children = slot.children.iter().map(|&child| &self.slots[child]);
        let unpaged = children.filter(|child| !has_pages || child.style.anchor.is_some());
        let children: Vec<NodeId> = attached.into_iter().chain(unpaged.map(|child| child.node)).collect();
        node.primitives.shrink_to_fit();
        self.graph.set(slot.node, node);
        self.graph.set_children(slot.node, children);
        outcome
    }
}
