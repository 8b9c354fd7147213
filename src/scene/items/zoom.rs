use std::sync::Arc;

use glam::{BVec2, DVec2};

use super::slide::Slide;
use crate::graph::{Node, Outline};
use crate::motion::{Coast, Knob, Lever, Motion, Pose, Property};
use crate::scene::{Command, Context, Footprint, Grip, Item, ItemId, ItemKind, Painter, Touch, Unready};
use crate::units::{Rect, Vec2};

/// Its pictures are made with at most so many times the screen's pixels, and stretched beyond that.
const MOST_SCREENS: f32 = 2.25;
/// A wheel that turns by the item's short side enlarges it by this power of e.
const WHEEL_GAIN: f32 = 1.5;

/// A map or a plan, which fingers enlarge and move about. It is made sharp again when they let go.
#[derive(Clone, Debug, PartialEq)]
pub struct Zoom {
    /// At first it fills the item.
    pub subject: Arc<Item>,
    /// The most that it can be enlarged. At least 1.
    pub most: f32,
}

/// Lengths are in pixels.
struct View {
    slides: [Slide; 2],
    zoom: Knob,
    /// The zoom for which the subject is painted.
    sharp: f32,
    subject: Option<(ItemId, Arc<Item>)>,
    has_shown: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { slides: Default::default(), zoom: Knob::new(1.0), sharp: 1.0, subject: None, has_shown: false }
    }
}

impl View {
    fn zoom(&self) -> f64 {
        self.zoom.coast().target()
    }

    /// What is at `about` stays there, as far as the bounds allow.
    fn zoom_to(&mut self, context: &mut Context<'_>, zoom: f64, about: DVec2) {
        let factor = zoom / self.zoom();
        context.turn(&self.zoom, Coast::still(zoom));
        for (slide, about) in self.slides.iter_mut().zip(about.to_array()) {
            slide.bounds = [0.0, slide.view * (zoom - 1.0)];
            slide.put(context, slide.within_bounds((slide.position(context) + about) * factor - about));
        }
    }
}

impl ItemKind for Zoom {
    fn name(&self) -> &'static str {
        "zoom"
    }

    fn inner(&self) -> Option<&Item> {
        Some(&self.subject)
    }

    fn footprint(&self) -> Footprint {
        Footprint::Boundless
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (state, scale) = (painter.state::<View>(), painter.scale());
        let (view, size) = (&mut *state.borrow_mut(), painter.size());
        let (pixels, zoom) = ((size * scale).as_dvec2().to_array(), view.zoom().min(self.most.into()));
        if view.slides.each_ref().map(|slide| slide.view) != pixels || zoom != view.zoom() {
            view.slides.iter_mut().zip(pixels).for_each(|(slide, pixels)| slide.view = pixels);
            view.zoom_to(painter, zoom, DVec2::ZERO);
        }
        if !view.slides[0].is_held {
            let sharpest = (MOST_SCREENS * painter.screen_area() / (size * scale).element_product()).sqrt();
            view.sharp = if has_pictures(&self.subject) { (zoom as f32).min(sharpest).max(1.0) } else { zoom as f32 };
        }
        let (item, known) =
            view.subject.get_or_insert_with(|| (painter.spawn((*self.subject).clone()), self.subject.clone()));
        if !Arc::ptr_eq(&std::mem::replace(known, self.subject.clone()), &self.subject) {
            painter.replace(*item, (*self.subject).clone());
        }

        let lever =
            |property, knob: &Knob, gain, range| Lever { property, knob: knob.clone(), origin: 0.0, gain, range };
        let shift = |axis: usize| {
            let range = [-self.most * size[axis], size[axis]];
            lever([Property::X, Property::Y][axis], &view.slides[axis].knob, -scale.recip(), range)
        };
        let levers = vec![shift(0), shift(1), lever(Property::Scale, &view.zoom, 1.0, [1.0, self.most])];
        let motion = Motion::steered(Pose { scale: view.sharp, ..Pose::default() }, levers);
        let holder = Node { motion, snaps: true, ..Node::default() };
        painter.set_aside(*item, view.has_shown);
        view.has_shown |= painter.update_within(*item, painter.start(), &holder) != Err(Unready::Loading);
        let holder = painter.part(0, holder, vec![painter.node_of(*item)]);
        let clip = Some(Outline::new(painter.snap(Rect::sized(size)), 0.0));
        let clipped = painter.part(1, Node { clip, snaps: true, ..Node::default() }, vec![holder]);
        painter.attach(clipped);
        if view.has_shown { Ok(()) } else { Err(Unready::Loading) }
    }

    fn is_control(&self) -> bool {
        true
    }

    fn grip(&self, context: &mut Context<'_>) -> Grip {
        let state = context.state::<View>();
        let slides = &state.borrow().slides;
        let is_moving = slides.iter().any(|slide| slide.is_moving(context));
        Grip { drags: BVec2::splat(slides[0].has_room()), pinches: true, taps: false, is_moving }
    }

    fn touch(&self, context: &mut Context<'_>, touch: Touch) -> bool {
        let (state, scale) = (context.state::<View>(), context.scale());
        let (view, pixels) = (&mut *state.borrow_mut(), |units: Vec2| (units * scale).as_dvec2());
        let (about, factor) = match touch {
            Touch::Pinch(about, factor) => (about, factor),
            Touch::Wheel(about, by) => {
                (about, (-WHEEL_GAIN * by * scale / view.slides[0].view.min(view.slides[1].view) as f32).exp())
            }
            _ => (Vec2::ZERO, 1.0),
        };
        for (axis, slide) in view.slides.iter_mut().enumerate() {
            match touch {
                Touch::Land(_) => slide.hold(context),
                Touch::Drag(_, by) => slide.drag(context, -pixels(by)[axis]),
                Touch::Lift(speed) => {
                    let speed = slide.release(-pixels(speed)[axis]);
                    slide.coast(context, speed, None);
                }
                Touch::Pinch(..) | Touch::Wheel(..) => {}
            }
        }
        if factor != 1.0 {
            view.zoom_to(context, (view.zoom() * f64::from(factor)).clamp(1.0, self.most.into()), pixels(about));
        }
        !view.slides[0].is_held
    }

    fn obey(&self, context: &mut Context<'_>, command: &Command) -> bool {
        if *command == Command::Reset {
            context.state::<View>().borrow_mut().zoom_to(context, 1.0, DVec2::ZERO);
        }
        *command == Command::Reset
    }
}

/// Or anything that may come to hold one.
fn has_pictures(item: &Item) -> bool {
    !["group", "rect", "text", "clock", "qr"].contains(&item.kind.name()) || item.children.iter().any(has_pictures)
}
