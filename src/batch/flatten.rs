//! Walks the graph into lists of elements, one list for each pass.

use std::borrow::Cow;
use std::rc::Rc;

use glam::{Affine2, Vec4};
use rustc_hash::FxHashMap;

use super::element::{Element, ElementId, Freedom};
use super::fingerprint;
use super::group::{Group, Rig};
use super::layers::LayerTextures;
use super::overlap::overlaps_itself;
use super::plan::{Blend, ClipMethod, ClipNote, Paint, State};
use super::ride::Ride;
use super::survey::Survey;
use crate::graph::{Graph, Ink, Mapping, Node, NodeId, Outline, Primitive, Shape, Window};
use crate::motion::{Motion, Pose, Property, Track};
use crate::resource::{Film, Sprite, TextureId};
use crate::units::{Rect, Time, Transform, UVec2, Vec2};

/// Less than the rasteriser resolves, and more than a float's error on a screen.
pub(super) const SLACK: f32 = 1.0 / 256.0;
/// A smaller shape is blended whole: a second part would cost more than the depth test saves.
const SMALLEST_OPAQUE_AREA: f32 = 32.0 * 32.0;
/// A track is held this much early, or a loop that ends just then would be held at its start. A shader resolves it.
const LAST_MOMENT: Time = Time(100_000);

/// The elements of one pass, back to front.
pub(super) struct Sheet<'a> {
    pub(super) target: Option<TextureId>,
    pub(super) size: UVec2,
    pub(super) view: Rect,
    pub(super) elements: Vec<Element<'a>>,
}

/// What a node gets from those above it.
#[derive(Clone)]
struct Inherited<'a> {
    /// To pixels, in the reference pose.
    placement: Transform,
    /// The part of the opacity that never changes.
    opacity: f32,
    group: usize,
    ride: Option<Rc<Ride<'a>>>,
    freedom: Freedom,
    /// Nothing is drawn outside these pixels.
    scissor: Rect,
    /// Nothing outside these pixels can be seen.
    seen: Rect,
    /// Nothing shows before this.
    appears: Time,
    holds_at: Time,
    in_layer: bool,
    blend: Blend,
}

/// A node in the pose in which its vertices are stored.
#[derive(Clone, Copy)]
struct Posed<'a> {
    id: NodeId,
    node: &'a Node,
    pose: Pose,
    /// Whether its colour changes from now on.
    tints: bool,
    stops: Time,
}

pub(super) struct Flat<'a> {
    /// The last is the screen's.
    pub(super) sheets: Vec<Sheet<'a>>,
    pub(super) groups: Vec<Group>,
    pub(super) clips: Vec<ClipNote>,
}

struct Walk<'a, 'l> {
    graph: &'a Graph,
    survey: &'a Survey,
    layers: &'l mut LayerTextures,
    now: Time,
    flat: Flat<'a>,
    groups_by_look: FxHashMap<(u64, Window, bool), usize>,
    /// Of the sheet being filled.
    elements: Vec<Element<'a>>,
}

pub(super) fn flatten<'a>(
    graph: &'a Graph,
    survey: &'a Survey,
    layers: &mut LayerTextures,
    size: UVec2,
    now: Time,
) -> Flat<'a> {
    let flat = Flat { sheets: Vec::new(), groups: vec![Group::STILL], clips: Vec::new() };
    let mut walk =
        Walk { graph, survey, layers, now, flat, groups_by_look: FxHashMap::default(), elements: Vec::new() };
    let view = Rect::sized(size.as_vec2());
    let screen = Inherited {
        placement: Transform::IDENTITY,
        opacity: 1.0,
        group: 0,
        ride: None,
        freedom: Freedom::default(),
        scissor: Rect::EVERYTHING,
        seen: view,
        appears: now,
        holds_at: Time::NEVER,
        in_layer: false,
        blend: Blend::Over,
    };
    walk.node(graph.root(), &screen);
    walk.flat.sheets.push(Sheet { target: None, size, view, elements: walk.elements });
    walk.flat
}

impl<'a> Walk<'a, '_> {
    fn node(&mut self, id: NodeId, above: &Inherited<'a>) {
        let (node, facts) = (self.graph.node(id), self.survey.facts(id));
        let reach = self.sweep(above.placement.bounds(facts.extent), above);
        if node.window.end <= self.now || !reach.grown(1.0).overlaps(above.seen) {
            return;
        }
        let Some(above) = self.at_its_scales(node, above) else { return };
        let Some((posed, mut here)) = self.enter(id, node, &above) else { return };
        if node.additive {
            here.blend = Blend::Add;
        }
        let fades = here.freedom.fades || here.opacity < 1.0;
        let isolated = node.additive || node.layer && (fades || facts.has_additive_child);
        if isolated && (facts.has_additive_child || overlaps_itself(self.graph, self.survey, id)) {
            self.layer(ElementId::Layer(id), None, &here, |walk, inside| {
                let group = posed.inks().map_or(inside.group, |rig| walk.group(0, 0, Some(rig), Window::ALWAYS));
                walk.contents(posed, &Inherited { group, ..inside.clone() });
            });
        } else {
            self.contents(posed, &here);
        }
    }

    /// What a node gets so that it shows only at its scales. None if it never has one of them.
    fn at_its_scales<'i>(&mut self, node: &Node, above: &'i Inherited<'a>) -> Option<Cow<'i, Inherited<'a>>> {
        let Some(scales) = &node.scales else { return Some(Cow::Borrowed(above)) };
        let stored = above.placement.scale();
        // Only the shader knows how large a rider is, so that keeps the size at which it is stored.
        if !above.freedom.scales || above.ride.as_ref().is_some_and(|ride| ride.rig.motion.animates(Property::Scale)) {
            return scales.contains(&stored).then_some(Cow::Borrowed(above));
        }
        let group = Group::at_zooms(&self.flat.groups, above.group, scales.start / stored..scales.end / stored);
        Some(Cow::Owned(Inherited { group: self.add_group(group), ..above.clone() }))
    }

    /// Applies a node's motion, by the path that suits it. None if it never shows.
    fn enter(&mut self, id: NodeId, node: &'a Node, above: &Inherited<'a>) -> Option<(Posed<'a>, Inherited<'a>)> {
        let mut here = above.clone();
        here.appears = above.appears.max(node.window.start);
        here.holds_at = node.holds_at.unwrap_or(above.holds_at);
        let motion = &node.motion;
        let stops = if motion.end() > here.holds_at { here.holds_at - LAST_MOMENT } else { Time::NEVER };
        // The shader takes a cycle to have always been running.
        let has_started = motion.tracks().iter().all(|track| track.timing.start <= here.appears);
        let fit = self.survey.ride(id).filter(|_| has_started);
        // Riders stay as they are when they end, or each would rebuild the buffer that they share.
        let moving = fit.is_some() || !motion.is_still() && motion.end() > self.now.min(stops);
        let pose = if moving { motion.reference() } else { motion.at(self.now) };
        here.placement = above.placement * pose.transform(node.pivot);
        if !(moving && motion.animates(Property::Opacity)) {
            here.opacity *= pose.opacity;
        }
        if here.opacity <= 0.0 || !here.placement.axis.length_squared().is_normal() {
            return None;
        }
        let rig = (moving || node.has_mesh()).then(|| Rig {
            motion: if moving { motion.clone() } else { pose.into() },
            reference: pose,
            basis: above.placement.axis,
            pivot: here.placement.point(node.pivot),
            snaps: node.snaps,
            stops,
        });
        here.freedom = rig.as_ref().map_or(here.freedom, |rig| here.freedom.and(rig));
        let start = if node.window.start > self.now { node.window.start } else { Window::ALWAYS.start };
        let window = Window { start, ..node.window };
        match (fit, rig) {
            (Some(fit), Some(rig)) => here.ride = Some(Rc::new(Ride::new(fit, rig))),
            (_, None) if window == Window::ALWAYS => {}
            (_, rig) => here.group = self.group(above.group, above.group, rig, window),
        }
        Some((Posed { id, node, pose, tints: moving && motion.animates(Property::Color), stops }, here))
    }

    fn group(&mut self, carrier: usize, fader: usize, rig: Option<Rig>, window: Window) -> usize {
        self.add_group(Group::new(&self.flat.groups, carrier, fader, rig, window))
    }

    /// Groups that are always in the same state are one, so that their batches can merge.
    fn add_group(&mut self, group: Group) -> usize {
        let groups = &mut self.flat.groups;
        *self.groups_by_look.entry((group.look, group.shown, group.rig.is_some())).or_insert_with(|| {
            groups.push(group);
            groups.len() - 1
        })
    }

    fn contents(&mut self, posed: Posed<'a>, here: &Inherited<'a>) {
        let Posed { id, node, .. } = posed;
        let revision = self.graph.revisions(id).primitives;
        for (index, primitive) in node.primitives.iter().enumerate() {
            let element = self.element(ElementId::Primitive(id, index), Cow::Borrowed(primitive), revision, here);
            self.elements.extend(element.map(|element| posed.inked(element, here)));
        }
        let Some(clip) = node.clip.filter(|clip| !clip.contains(self.survey.facts(id).children_extent)) else {
            return self.children(id, here);
        };
        let is_square = clip.radius == 0.0 && here.placement.is_upright() && !here.freedom.turns;
        let cuts = is_square && (node.snaps || !here.freedom.moves());
        if !here.in_layer {
            let method = if cuts { ClipMethod::Cut } else { ClipMethod::Layer };
            let corners = clip.rect.corners().map(|corner| here.placement.point(corner));
            self.flat.clips.push(ClipNote { corners, group: here.group, method });
        }
        if cuts && here.freedom.moves() {
            let group = Group::new(&self.flat.groups, here.group, here.group, None, Window::ALWAYS);
            let group = self.add_group(group.clipped(here.placement.bounds(clip.rect)));
            self.children(id, &Inherited { group, ..here.clone() });
        } else if cuts {
            let pixels = here.placement.bounds(clip.rect).rounded();
            let (scissor, seen) = (here.scissor.intersection(pixels), here.seen.intersection(pixels));
            self.children(id, &Inherited { scissor, seen, ..here.clone() });
        } else {
            self.layer(ElementId::Clip(id), Some(clip), here, |walk, inside| walk.children(id, inside));
        }
    }

    fn children(&mut self, id: NodeId, here: &Inherited<'a>) {
        let graph = self.graph;
        graph.children(id).for_each(|child| self.node(child, here));
    }

    /// Holds `rect` through the motion of everything above it.
    fn sweep(&self, mut rect: Rect, here: &Inherited<'a>) -> Rect {
        if rect.is_empty() {
            return Rect::EMPTY;
        }
        if let Some(ride) = &here.ride {
            rect = ride.rig.sweep(rect);
        }
        let mut index = here.group;
        while index != 0 {
            let group = &self.flat.groups[index];
            rect = group.rig.as_ref().map_or(rect, |rig| rig.sweep(rect));
            index = group.carrier;
        }
        rect
    }

    /// Holds all the stored pixels that a group can ever bring into `seen`. None if that has no bound.
    fn unsweep(&self, seen: Rect, index: usize) -> Option<Rect> {
        if index == 0 {
            return Some(seen).filter(|seen| seen.area().is_finite());
        }
        let group = &self.flat.groups[index];
        let seen = self.unsweep(seen, group.carrier)?;
        // The filter reads a texel beyond what is seen.
        group.rig.as_ref().map_or(Some(seen), |rig| Some(rig.unsweep(seen)?.grown(1.0).rounded_out()))
    }

    /// A translucent white element. None if it can never be seen.
    fn element(
        &self,
        id: ElementId,
        primitive: Cow<'a, Primitive>,
        revision: u64,
        here: &Inherited<'a>,
    ) -> Option<Element<'a>> {
        let stored = here.placement.bounds(primitive.bounds());
        // An upright edge's fringe stays within the pixels that the shape touches.
        let tight = here.placement.is_upright() && !here.freedom.moves() && stored.size().min_element() >= 1.0;
        // A fringe that crosses into a pixel by all of the slack would already tint it.
        let touched = self.sweep(stored, here).grown(if tight { -SLACK / 4.0 } else { 1.0 }).rounded_out();
        let swept = touched.intersection(here.seen);
        if swept.is_empty() {
            return None;
        }
        let paint = match (primitive.shape(), primitive.sprite()) {
            (Shape::Mesh(mesh), _) => Paint::Custom(mesh.material),
            (_, None) => Paint::Solid,
            (_, Some(sprite)) => Paint::of(sprite.format),
        };
        // A scissor that takes nothing more than the target's edge would only break batches.
        let clipped = !here.scissor.contains(touched) && (here.in_layer || !here.scissor.contains(self.layers.screen));
        let can_cut = !here.freedom.moves() && !matches!(paint, Paint::Custom(_));
        let state = State {
            paint,
            keeps_edges: here.freedom.scales && matches!(primitive.shape(), Shape::Fill { .. }),
            kernel: here.ride.as_ref().map(|ride| ride.layout.kernel.clone()),
            stops: here.ride.as_ref().map_or(Time::NEVER, |ride| ride.rig.stops),
            texture: primitive.sprite().map(|sprite| sprite.texture),
            film: None,
            blend: here.blend,
            group: here.group,
            tinted: false,
            scissor: (clipped && !can_cut).then_some(here.scissor),
            volatile: false,
        };
        Some(Element {
            id,
            primitive,
            revision,
            placement: here.placement,
            colors: [Vec4::splat(here.opacity); 2],
            freedom: here.freedom,
            ride: here.ride.clone(),
            cut: (clipped && can_cut).then_some(here.scissor),
            opaque: false,
            state,
            bounds: here.ride.as_ref().map_or(stored, |ride| ride.rig.sweep(stored)),
            swept,
            layer: None,
        })
    }

    /// Draws `contents` into a texture, and that as one element: in the shape of `clip`, or else whole.
    fn layer(
        &mut self,
        id: ElementId,
        clip: Option<Outline>,
        here: &Inherited<'a>,
        contents: impl FnOnce(&mut Self, &Inherited<'a>),
    ) {
        // Opacity still multiplies item by item inside a clip, and applies to the result of a layer.
        let (inside_group, outside_group) = match clip {
            Some(_) if here.freedom.fades => {
                (self.group(0, here.group, None, Window::ALWAYS), self.unfaded(here.group))
            }
            _ => (0, here.group),
        };
        let limit = clip.map_or(Rect::EVERYTHING, |clip| here.placement.bounds(clip.rect).grown(1.0).rounded_out());
        let inside = Inherited {
            opacity: if clip.is_some() { here.opacity } else { 1.0 },
            group: inside_group,
            freedom: Freedom { fades: clip.is_some() && here.freedom.fades, ..Freedom::default() },
            scissor: Rect::EVERYTHING,
            seen: self.unsweep(here.seen, here.group).map_or(limit, |seen| seen.intersection(limit)),
            in_layer: true,
            blend: Blend::Over,
            ..here.clone()
        };
        let outer_elements = std::mem::take(&mut self.elements);
        let sheets_before = self.flat.sheets.len();
        contents(self, &inside);
        let elements = std::mem::replace(&mut self.elements, outer_elements);
        let drawn = elements.iter().map(|element| element.swept).fold(Rect::EMPTY, Rect::union);
        if drawn.is_empty() {
            return self.flat.sheets.truncate(sheets_before);
        }
        let (texture, size, view) = self.layers.texture(id, drawn);
        let mut outside = Inherited { group: outside_group, ..here.clone() };
        let outline = clip.unwrap_or_else(|| {
            outside.placement = Transform::IDENTITY;
            Outline::new(view, 0.0)
        });
        if clip.is_some() {
            outside.opacity = 1.0;
        }
        // GL puts a target's first row at the bottom.
        let to_texels = Affine2::from_scale(size.as_vec2() / view.size() * Vec2::new(1.0, -1.0))
            * Affine2::from_translation(-view.min.with_y(view.max.y))
            * outside.placement.to_affine();
        let primitive = Primitive::picture(outline, Mapping { sprite: Sprite::whole(texture, size), to_texels });
        let revision = fingerprint((texture, view, outline.rect, outline.radius.to_bits()));
        match self.element(id, Cow::Owned(primitive), revision, &outside) {
            Some(element) => {
                self.elements.push(Element { layer: Some(self.flat.sheets.len()), ..element });
                self.flat.sheets.push(Sheet { target: Some(texture), size, view, elements });
            }
            None => self.flat.sheets.truncate(sheets_before),
        }
    }

    /// A group that moves and shows with `index`, and does not fade.
    fn unfaded(&mut self, index: usize) -> usize {
        self.group(index, 0, None, self.flat.groups[index].shown)
    }
}

impl Posed<'_> {
    /// What its own primitives still need of its motion inside its layer: the colour and the parameter.
    fn inks(&self) -> Option<Rig> {
        let inks = |track: &&Track| matches!(track.property, Property::Color | Property::Parameter);
        (self.tints || self.node.has_mesh()).then(|| Rig {
            motion: Motion::new(self.pose, self.node.motion.tracks().iter().filter(inks).cloned().collect()),
            reference: self.pose,
            basis: Vec2::X,
            pivot: Vec2::ZERO,
            snaps: false,
            stops: self.stops,
        })
    }

    /// Gives an element of this node its colour.
    fn inked<'a>(&self, mut element: Element<'a>, here: &Inherited<'a>) -> Element<'a> {
        let ink = element.primitive.ink;
        let riding = here.ride.as_ref().and_then(|ride| ride.colors());
        let colors = match (ink, self.tints, riding) {
            (Ink::Fixed(color), ..) => [color.premultiplied(); 2],
            (Ink::Own, false, _) => [self.pose.color; 2],
            (Ink::Own, true, Some(colors)) => colors,
            (Ink::Own, true, None) => {
                element.state.tinted = true;
                [Vec4::ONE; 2]
            }
        };
        element.colors = colors.map(|color| color * here.opacity);
        let film = self.node.film.as_deref().filter(|_| matches!(element.state.paint, Paint::Video(_)));
        element.state.film = film.map(|film| Box::new(Film { until: film.until.min(here.holds_at), ..film.clone() }));
        element.state.volatile = self.node.volatile;
        let is_crisp = here.placement.is_upright() && !here.freedom.moves();
        element.opaque = self.node.is_opaque(ink)
            && element.primitive.is_solid()
            && here.opacity >= 1.0
            && !(here.freedom.fades || here.in_layer || here.blend == Blend::Add)
            && (is_crisp || here.placement.bounds(element.primitive.bounds()).area() >= SMALLEST_OPAQUE_AREA);
        element
    }
}
