//! Items, and the systems that lay them out and paint them into the graph.
//!
//! An item is painted again only when it asks to be, when something that it waited for has loaded, or when
//! its surroundings change. Its animations are part of what it paints, so they never bring it back here.

mod calendar;
mod context;
mod describe;
mod flipbook;
mod glide;
mod interaction;
mod item;
pub mod items;
mod kind;
mod layout;
mod library;
mod loaded;
mod loaded_text;
mod memory;
mod orders;
mod paint;
mod painter;
mod panel;
mod placement;
mod presence;
mod reconcile;
mod reels;
mod shadow;
mod shelf;
mod sizing;
mod sprites;
mod touch;
mod update;
mod workers;

use std::any::Any;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use slotmap::{SecondaryMap, SlotMap};

pub use context::Context;
pub use describe::Label;
pub use glide::Glide;
pub use interaction::{Command, Detail, Direction, Interaction, Message, Order, Pressed, Signal, Step, Trigger};
pub use item::{Anchor, Animation, Item, Length, Style, Target};
pub use kind::{Footprint, Given, ItemKind, Room, SameAs, Unready};
pub use layout::{AlignContent, AlignItems, Dots, Flow, GridTracks, Layout, Pages, Sizing, TrackSize, TrackSizes};
pub use loaded::LoadedPicture;
pub use loaded_text::{Excerpt, LoadedText};
pub use painter::Painter;
pub use panel::{Framing, Panel, Rotation};
pub use shadow::BoxShadow;
pub use touch::{Grip, Keyboard, Touch};

use crate::graph::{Graph, Node, NodeId};
use crate::motion::Pose;
use crate::resource::Changes;
use crate::units::{Color, Time, Vec2};
use calendar::Calendar;
use glide::Course;
use layout::Member;
use library::Library;
use presence::Presence;
use touch::Visitors;
use update::Setting;
use workers::Workers;

slotmap::new_key_type! {
    /// Names an item of a [`Scene`].
    pub struct ItemId;
}

/// All that a screen shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Content {
    /// In design units. Without one, the screen's shape decides.
    pub size: Option<Vec2>,
    /// What lies under the items, and beside a design of another shape than the screen.
    pub background: Color,
    /// From back to front.
    pub items: Vec<Item>,
}

/// The time, as items see it.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Since the first frame.
    pub now: Time,
    /// The wall clock.
    pub wall: Timestamp,
    /// Whether time passes while things load. If not, nothing is ever late.
    pub live: bool,
}

struct Slot {
    kind: Arc<dyn ItemKind>,
    state: Option<Rc<dyn Any>>,
    key: Option<u64>,
    presence: Presence,
    style: Style,
    /// Those that it is described with, and then those that have been `started`.
    animations: Vec<Animation>,
    /// The names of cued animations, each with how long after the item's own start it began.
    started: Vec<(Arc<str>, Time)>,
    line: Option<u32>,
    parent: Option<ItemId>,
    children: Vec<ItemId>,
    spawned: Vec<ItemId>,
    node: NodeId,
    parts: Vec<(u64, NodeId)>,
    leases: Vec<Rc<dyn Any>>,
    /// What it was last given, and what it last gave its children.
    setting: Option<Setting>,
    inside: Option<Setting>,
    own_status: Result<(), Unready>,
    status: Result<(), Unready>,
    changed: bool,
    changed_below: bool,
    /// Whether it, or anything in it, has changed since a layout last looked.
    is_stale: bool,
    /// See [`Painter::set_aside`].
    is_aside: bool,
    member: Option<Box<Member>>,
    course: Option<Box<Course>>,
    /// When an animation or a glide, its own or another's, last changed its size.
    resized_at: Time,
    /// See [`Painter::resizing_up_to`].
    resizing_up_to: Option<Vec2>,
    wake: Time,
}

/// A tree of items, and the graph that they have painted.
pub struct Scene {
    slots: SlotMap<ItemId, Slot>,
    /// The item whose own node each is.
    owners: SecondaryMap<NodeId, ItemId>,
    root: ItemId,
    root_setting: Setting,
    graph: Graph,
    library: Library,
    /// An entry is out of date if its item no longer has that time.
    timers: BinaryHeap<Reverse<(Time, ItemId)>>,
    calendar: Calendar,
    /// Items in a layout that have yet to be painted in their new places, each with the end of the wait for it.
    laggards: FxHashMap<ItemId, Time>,
    /// The time for which animated sizes are worked out. It waits for laggards, or they might never catch up.
    paced: Time,
    moment: Moment,
    panel: Panel,
    visitors: Visitors,
    /// Each with since when it has been waiting, if it has.
    orders: Vec<(Order, Option<Time>)>,
}

impl Scene {
    /// `wake` is called, on another thread, when something has loaded and [`Scene::update`] is due.
    pub fn new(content: Content, panel: Panel, wake: impl Fn() + Clone + Send + 'static) -> io::Result<Self> {
        let (root_setting, background) = Setting::of_root(&content, &panel);
        let mut scene = Self {
            slots: SlotMap::default(),
            owners: SecondaryMap::default(),
            root: ItemId::default(),
            root_setting,
            graph: Graph::new(background),
            library: Library::new(Workers::start(wake)?, panel.largest_picture),
            timers: BinaryHeap::new(),
            calendar: Calendar::default(),
            laggards: FxHashMap::default(),
            paced: Time::ZERO,
            moment: Moment { now: Time::ZERO, wall: Timestamp::UNIX_EPOCH, live: false },
            panel,
            visitors: Visitors::default(),
            orders: Vec::new(),
        };
        scene.root = scene.insert(root_item(content), None, Presence::AT_ONCE);
        scene.place_root();
        Ok(scene)
    }

    /// Shows `content` from `moment` on. Items that it shares with the last keep their time and what they have loaded.
    pub fn set_content(&mut self, content: Content, moment: Moment) {
        let (root_setting, background) = Setting::of_root(&content, &self.panel);
        (self.root_setting, self.moment) = (root_setting, Moment { live: self.moment.live, ..moment });
        self.graph.set_background(background);
        self.place_root();
        self.reconcile(self.root, root_item(content));
    }

    /// Paints whatever has changed by `moment`. Returns whether every item on screen has been painted.
    pub fn update(&mut self, moment: Moment) -> bool {
        let has_started = moment.live && !self.moment.live;
        self.moment = moment;
        self.follow_clock(has_started);
        if !self.is_rearranging() {
            self.paced = moment.now;
        }
        while self.receive(false) {}
        self.mind_visitors();
        while let Some(&Reverse((time, id))) = self.timers.peek() {
            let current = self.slots.get(id).is_some_and(|slot| slot.wake == time);
            if current && time > moment.now {
                break;
            }
            self.timers.pop();
            if current {
                self.slots[id].wake = Time::NEVER;
                self.mark(id);
            }
        }
        let mut status = self.visit_all();
        if self.carry_out_orders() {
            status = self.visit_all();
        }
        self.visit_overlays();
        self.tidy_calendar();
        self.library.tidy();
        status != Err(Unready::Loading)
    }

    /// Waits for a worker to finish something. Returns false at once if none is busy.
    pub fn wait_for_worker(&mut self) -> bool {
        self.receive(true)
    }

    /// Whether a worker is loading anything.
    pub fn is_loading(&self) -> bool {
        self.library.is_busy()
    }

    /// When [`Scene::update`] is next due, if nothing loads before.
    pub fn next_wake(&self) -> Time {
        self.timers
            .peek()
            .map_or(Time::NEVER, |Reverse((time, _))| *time)
            .min(self.calendar.next_alarm())
            .min(self.end_of_wait())
            .min(self.visitors_wake())
    }

    /// That of the last update.
    pub fn moment(&self) -> Moment {
        self.moment
    }

    /// What the items have painted.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The changes to textures since the last call.
    pub fn take_changes(&mut self) -> Changes {
        self.library.sprites.textures.take_changes()
    }

    /// Whether so much has failed to load that nothing is left to show.
    pub fn has_failed(&self) -> bool {
        self.slots[self.root].status == Err(Unready::Failed) && self.graph.extent(self.graph.root()).is_empty()
    }

    /// The content's, and then those of what lies over it.
    fn roots(&self) -> impl DoubleEndedIterator<Item = ItemId> + use<> {
        [Some(self.root), self.keyboard_item(), self.cursor_item()].into_iter().flatten()
    }

    fn place_root(&mut self) {
        let rotation = 90.0 * f32::from(self.panel.framing.rotation.quarter_turns);
        let Setting { to_screen, scale, .. } = self.root_setting;
        let pose = Pose { offset: to_screen.offset, rotation, scale, ..Pose::default() };
        self.graph.set(self.graph.root(), Node { motion: pose.into(), ..Node::default() });
    }

    fn receive(&mut self, wait: bool) -> bool {
        self.library.receive(wait).map(|waiters| waiters.into_iter().for_each(|id| self.mark(id))).is_some()
    }

    fn mark(&mut self, id: ItemId) {
        let Some(slot) = self.slots.get_mut(id) else { return };
        (slot.changed, slot.is_stale) = (true, true);
        let mut above = slot.parent;
        while let Some(parent) = above {
            let slot = &mut self.slots[parent];
            (slot.changed_below, slot.is_stale, above) = (true, true, slot.parent);
        }
    }

    fn insert(&mut self, item: Item, parent: Option<ItemId>, presence: Presence) -> ItemId {
        let Item { kind, style, animations, children, line, key } = item;
        let id = self.slots.insert(Slot {
            kind,
            state: None,
            key,
            presence,
            style,
            animations,
            started: Vec::new(),
            line,
            parent,
            children: Vec::new(),
            spawned: Vec::new(),
            node: self.graph.insert(Node::default()),
            parts: Vec::new(),
            leases: Vec::new(),
            setting: None,
            inside: None,
            own_status: Err(Unready::Loading),
            status: Err(Unready::Loading),
            changed: true,
            changed_below: false,
            is_stale: false,
            is_aside: false,
            member: None,
            course: None,
            resized_at: Time::NEVER,
            resizing_up_to: None,
            wake: Time::NEVER,
        });
        self.owners.insert(self.slots[id].node, id);
        self.slots[id].children =
            children.into_iter().map(|child| self.insert(child, Some(id), Presence::AT_ONCE)).collect();
        id
    }

    fn remove(&mut self, id: ItemId) {
        let Some(slot) = self.slots.remove(id) else { return };
        self.owners.remove(slot.node);
        slot.parts.iter().map(|&(_, part)| part).chain([slot.node]).for_each(|node| self.graph.remove(node));
        slot.children.into_iter().chain(slot.spawned).for_each(|child| self.remove(child));
    }
}

fn root_item(content: Content) -> Item {
    let style = Style { clip: true, ..Style::default() };
    Item { children: content.items, style, ..Item::new(items::Group::default()) }
}
