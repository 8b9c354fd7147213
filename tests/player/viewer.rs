//! A scene with no GL, in which numbered rectangles and pictures can be told apart.

use jiff::Timestamp;
use placard::graph::{Graph, NodeId};
use placard::scene::{Content, Moment, Panel, Scene};
use placard::units::Time;

use crate::sign::Sign;

/// A rectangle that a [`Viewer`] sees as `number`, with more `keys`.
pub(crate) fn numbered(number: u32, keys: &str) -> String {
    format!("{{ type: rect, width: {number}, height: 1, {keys} }}")
}

/// A show in Berlin, whose units are a viewer's pixels.
pub(crate) fn show(items: &str) -> String {
    format!("{{ size: [64, 64], timezone: Europe/Berlin, background: navy, items: [{items}] }}")
}

pub(crate) fn content(items: &str) -> Content {
    Sign::new(&show(items)).content()
}

impl Sign {
    /// A picture that a [`Viewer`] sees as `number`, when it is fitted to the show.
    pub(crate) fn with_numbered(self, name: &str, number: u32) -> Self {
        self.with_picture(name, [number, 64], |_, _| [255; 3])
    }
}

pub(crate) struct Viewer {
    pub(crate) scene: Scene,
    /// The wall clock at time zero. Changing it sets the clock.
    pub(crate) start: Timestamp,
    live: bool,
    /// How many files and texts have been loaded.
    pub(crate) loads: usize,
}

impl Viewer {
    pub(crate) fn new(content: &Content, start: &str, live: bool) -> Self {
        let (framing, quality) = Default::default();
        let panel =
            Panel { size: [64, 64].into(), framing, max_texture_side: 2048, quality, largest_picture: usize::MAX };
        Self {
            scene: Scene::new(content.clone(), panel, || {}).unwrap(),
            start: start.parse().unwrap(),
            live,
            loads: 0,
        }
    }

    pub(crate) fn moment(&self, now: Time) -> Moment {
        Moment { now, wall: now.after(self.start), live: self.live }
    }

    /// Goes straight to a moment, and says what shows when all has loaded.
    pub(crate) fn jump(&mut self, seconds: f64) -> Vec<u32> {
        self.settle(Time::from_secs(seconds));
        self.shown(seconds)
    }

    /// Goes to a moment as a player does, updating only when the scene has asked for it.
    pub(crate) fn play(&mut self, seconds: f64) -> Vec<u32> {
        if self.scene.moment().now == Time::ZERO {
            self.settle(Time::ZERO);
        }
        while self.scene.next_wake() <= Time::from_secs(seconds) {
            self.settle(self.scene.next_wake());
        }
        self.shown(seconds)
    }

    /// Plays up to a moment, and takes new content then.
    pub(crate) fn edit(&mut self, seconds: f64, content: Content) -> Vec<u32> {
        self.play(seconds);
        self.scene.set_content(content, self.moment(Time::from_secs(seconds)));
        self.jump(seconds)
    }

    /// The numbers, from back to front.
    pub(crate) fn shown(&self, seconds: f64) -> Vec<u32> {
        let graph = self.scene.graph();
        let nodes = drawing(graph, graph.root(), Time::from_secs(seconds));
        nodes.into_iter().map(|node| graph.node(node).primitives[0].bounds().size().x.round() as u32).collect()
    }

    /// When the animations of what shows have started.
    pub(crate) fn starts(&self, seconds: f64) -> Vec<f64> {
        let graph = self.scene.graph();
        let nodes = drawing(graph, graph.root(), Time::from_secs(seconds)).into_iter();
        nodes.flat_map(|node| graph.node(node).motion.tracks()).map(|track| track.timing.start.secs()).collect()
    }

    fn settle(&mut self, now: Time) {
        self.scene.update(self.moment(now));
        while self.scene.wait_for_worker() {
            self.scene.update(self.moment(now));
            self.loads += 1;
        }
    }
}

/// The leaves that draw something at `time`. The padding of a cross-fade is no leaf.
fn drawing(graph: &Graph, id: NodeId, time: Time) -> Vec<NodeId> {
    match graph.node(id) {
        node if !node.window.holds(time) => Vec::new(),
        node if !node.primitives.is_empty() && graph.children(id).count() == 0 => vec![id],
        _ => graph.children(id).flat_map(|child| drawing(graph, child, time)).collect(),
    }
}
