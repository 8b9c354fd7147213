//! How an item says what it draws.

use std::ops::{Deref, DerefMut};

use super::presence::Presence;
use super::update::Setting;
use super::{Context, Given, Item, ItemId, Unready};
use crate::graph::{Graph, Node, NodeId, Outline, Primitive};
use crate::motion::Motion;
use crate::resource::Film;
use crate::units::{Color, Rect, Time, Vec2};

/// Collects an item's primitives and extra nodes. It is also a [`Context`].
pub struct Painter<'a> {
    pub(super) context: Context<'a>,
    pub(super) given: Given,
    pub(super) outline: Outline,
    pub(super) resizing_up_to: Option<Vec2>,
    /// What the item's children get.
    pub(super) inside: Setting,
    pub(super) node: Node,
    pub(super) parts: Vec<(u64, NodeId)>,
    pub(super) attached: Vec<NodeId>,
}

impl Painter<'_> {
    /// What the item's style says of its size.
    pub fn given(&self) -> Given {
        self.given
    }

    /// The item's size.
    pub fn size(&self) -> Vec2 {
        self.inside.parent
    }

    /// The item's shape.
    ///
    /// A plain box that only a percentage or the screen's size takes off the pixel grid is put back on it, as in a
    /// browser. Otherwise the soft edges of two that meet would let a line of what is behind them through.
    pub fn outline(&self) -> Outline {
        const THINNEST_IN_PIXELS: f32 = 2.0;
        let Outline { rect, radius } = self.outline;
        let is_plain = radius == 0.0 && rect.size().min_element() * self.scale() >= THINNEST_IN_PIXELS;
        Outline { rect: if is_plain && !self.inside.off_grid { self.snap(rect) } else { rect }, radius }
    }

    /// While its size changes from frame to frame: one that is at least as large, and seldom changes. What is costly
    /// should be made for that. The item is painted again when it comes to rest.
    pub fn resizing_up_to(&self) -> Option<Vec2> {
        self.resizing_up_to
    }

    /// Puts the item's shape and its clip on the pixel grid, whatever that shape. A hairline keeps a pixel.
    pub(super) fn keep_to_grid(&mut self) {
        if self.inside.off_grid || self.outline.rect.is_empty() {
            return;
        }
        let Rect { min, max } = self.snap(self.outline.rect);
        self.outline = Outline::new(Rect { min, max: max.max(min + self.scale().recip()) }, self.outline.radius);
        self.node.clip = self.node.clip.map(|_| self.outline);
    }

    /// The moment at which the item appears, from which its time counts.
    pub fn start(&self) -> Time {
        self.inside.start
    }

    /// The item's own pose and animations.
    pub fn motion(&self) -> &Motion {
        &self.node.motion
    }

    /// The least and the most by which motion, its own or that around it, multiplies its [scale](Context::scale).
    pub fn zoom_range(&self) -> [f32; 2] {
        self.inside.zoom
    }

    /// Nothing of the item outside this can ever be seen.
    pub fn seen(&self) -> Rect {
        self.inside.seen
    }

    /// The colour behind what the item draws next, if that is known to be one plain colour.
    pub fn backdrop(&self) -> Option<Color> {
        self.inside.backdrop.filter(|_| self.node.primitives.is_empty() && self.attached.is_empty())
    }

    /// Whether the item, or one that holds it, is ever less than opaque.
    pub fn is_faded(&self) -> bool {
        self.inside.faded
    }

    /// The opacity with which each of its primitives is drawn, in the pose in which it should look its best.
    pub fn opacity(&self) -> f32 {
        self.inside.opacity
    }

    /// The nearest point on the screen's pixel grid. A turned item has no grid, and gets `point` back.
    pub fn snap_point(&self, point: Vec2) -> Vec2 {
        let to_screen = self.inside.to_screen;
        if !to_screen.is_upright() {
            return point;
        }
        // The nudge settles a tie the same way everywhere, whatever rounding has done to it.
        let on_screen = to_screen.point(point);
        point + to_screen.inverse().vector((on_screen + 1e-3).round() - on_screen)
    }

    /// `rect` with its corners on the pixel grid.
    pub fn snap(&self, rect: Rect) -> Rect {
        Rect { min: self.snap_point(rect.min), max: self.snap_point(rect.max) }
    }

    /// Draws over what the item has drawn so far.
    pub fn draw(&mut self, primitives: impl IntoIterator<Item = Primitive>) {
        self.node.primitives.extend(primitives.into_iter().filter(|primitive| !primitive.bounds().is_empty()));
    }

    /// Gives the frames for the video texture that it draws.
    pub fn project(&mut self, film: Film) {
        self.node.film = Some(Box::new(film));
    }

    /// Says that the item will often draw something else.
    pub fn mark_volatile(&mut self) {
        self.node.volatile = true;
    }

    /// Says that the items which it spawns will be moved, so that any part of them may come into sight.
    pub fn expect_movement(&mut self) {
        self.inside.seen = Rect::EVERYTHING;
    }

    /// An extra node. Given the same `key` at the next painting it is the same node, and otherwise it is removed.
    ///
    /// It runs on when the item's animations are held, as the item goes on being painted for the real time.
    pub fn part(&mut self, key: u64, node: Node, children: Vec<NodeId>) -> NodeId {
        let node = Node { holds_at: node.holds_at.or(Some(Time::NEVER)), ..node };
        let scene = &mut *self.context.scene;
        let id = match scene.slots[self.context.id].parts.iter().find(|(other, _)| *other == key) {
            Some(&(_, id)) => {
                scene.graph.set(id, node);
                id
            }
            None => scene.graph.insert(node),
        };
        scene.graph.set_children(id, children);
        self.parts.push((key, id));
        id
    }

    /// Shows a part over the item's own primitives and under its children. The item's `clip` cuts it too.
    pub fn attach(&mut self, part: NodeId) {
        self.attached.push(part);
    }

    /// Makes an item inside this one. It shows only where its node is put, and lasts until it is removed.
    pub fn spawn(&mut self, item: Item) -> ItemId {
        let (scene, parent) = (&mut *self.context.scene, self.context.id);
        let id = scene.insert(item, Some(parent), Presence::AT_ONCE);
        scene.slots[parent].spawned.push(id);
        id
    }

    /// Brings a spawned item up to date, with its time counting from `start`. Call it at every painting.
    pub fn update(&mut self, spawned: ItemId, start: Time) -> Result<(), Unready> {
        self.context.scene.visit(spawned, Setting { start, backdrop: None, ..self.inside })
    }

    /// The same, for one whose node is put in the part `holder`. It is made sharp for that one's base pose.
    pub fn update_within(&mut self, spawned: ItemId, start: Time, holder: &Node) -> Result<(), Unready> {
        let inside = self.inside.inside(holder, self.size(), self.scale() * holder.motion.base.scale, false);
        self.context.scene.visit(spawned, Setting { start, backdrop: None, ..inside })
    }

    /// Says whether the picture may go on changing while a spawned item's layout waits for something to load.
    pub fn set_aside(&mut self, spawned: ItemId, is_aside: bool) {
        self.context.scene.slots[spawned].is_aside = is_aside;
    }

    /// The size of a spawned item, once that is known.
    pub fn size_of(&self, spawned: ItemId) -> Option<Vec2> {
        self.context.scene.slots[spawned].inside.map(|inside| inside.parent)
    }

    /// The pixels of the whole screen.
    pub fn screen_area(&self) -> f32 {
        self.context.scene.panel.size.as_vec2().element_product()
    }

    /// Gives a spawned item a newer description. What is the same in it plays on.
    pub fn replace(&mut self, spawned: ItemId, item: Item) {
        self.context.scene.reconcile(spawned, item);
    }

    /// Removes a spawned item.
    pub fn remove(&mut self, spawned: ItemId) {
        self.context.scene.slots[self.context.id].spawned.retain(|&id| id != spawned);
        self.context.scene.remove(spawned);
    }

    /// The node that a spawned item paints into.
    pub fn node_of(&self, spawned: ItemId) -> NodeId {
        self.context.scene.slots[spawned].node
    }

    /// The graph as it stands.
    pub fn graph(&self) -> &Graph {
        &self.context.scene.graph
    }
}

impl<'a> Deref for Painter<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Self::Target {
        &self.context
    }
}

impl DerefMut for Painter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}
