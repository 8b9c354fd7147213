use std::iter;
use std::rc::Rc;
use std::sync::Arc;

use crate::graph::Node;
use crate::media::{Overflow, TextStyle};
use crate::motion::{Motion, Pose, Property, Track};
use crate::scene::{Context, Given, ItemKind, LoadedText, Painter, Room, Unready};
use crate::units::{Color, Vec2};

/// A text that scales is drawn at several sizes, each this much larger than the last.
const STEP: f32 = 1.5;
/// One is shown up to this much larger than it was drawn. Larger it would blur, and much smaller it would shimmer.
const MOST_STRETCH: f32 = 1.2;
/// In each direction from the size at which it rests.
const MOST_STEPS: usize = 5;
/// The pixels to the em between which those are worth their memory.
const SMALLEST_EM: f32 = 2.0;
const LARGEST_EM: f32 = 512.0;

/// Shaped text, which wraps if the item has a width.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// What it says.
    pub text: Arc<str>,
    /// How it looks.
    pub style: TextStyle,
    /// Its colour.
    pub color: Color,
    /// The share of the item's spare height that lies above it.
    pub vertical_align: f32,
}

impl Text {
    fn load(&self, context: &mut Context<'_>, given: Given, zoom: f32) -> Result<Rc<LoadedText>, Unready> {
        let height = given.height.filter(|_| self.style.overflow != Overflow::Visible);
        context.text(&self.text, &self.style, [given.width, height], zoom)
    }

    /// The zooms at which to draw it, from the smallest.
    fn zooms(&self, painter: &Painter<'_>) -> Vec<f32> {
        let ([least, most], em) = (painter.zoom_range(), self.style.lettering.size * painter.scale());
        let most = most.min(LARGEST_EM / em);
        let smaller =
            |zoom: &f32| Some(zoom / STEP).filter(|next| least < next * MOST_STRETCH && em * next >= SMALLEST_EM);
        let larger = |zoom: &f32| (most > zoom * MOST_STRETCH).then(|| most.min(zoom * STEP));
        let mut zooms: Vec<_> = iter::successors(Some(1.0), smaller).take(1 + MOST_STEPS).collect();
        zooms.reverse();
        zooms.extend(iter::successors(larger(&1.0), larger).take(MOST_STEPS));
        zooms
    }
}

impl ItemKind for Text {
    fn name(&self) -> &'static str {
        "text"
    }

    fn detail(&self) -> String {
        format!("{:?}", self.text.chars().take(60).collect::<String>())
    }

    fn color(&self) -> Color {
        self.color
    }

    fn measure(&self, context: &mut Context<'_>, given: Given) -> Result<Vec2, Unready> {
        Ok(given.or(self.load(context, given, 1.0)?.size))
    }

    fn content_size(
        &self,
        context: &mut Context<'_>,
        [width, height]: [Option<f32>; 2],
        room: Room,
    ) -> Result<Option<Vec2>, Unready> {
        let extent = context.text_extent(&self.text, &self.style)?;
        let width = width.unwrap_or(match room {
            Room::Least => extent.min_width(),
            Room::Most => extent.max_width(),
            Room::Width(room) => room.max(extent.min_width()).min(extent.max_width()),
        });
        Ok(Some(Vec2::new(width, height.unwrap_or_else(|| extent.size(Some(width)).y))))
    }

    fn baseline(&self, context: &mut Context<'_>, size: Vec2) -> Result<Option<f32>, Unready> {
        Ok(Some(context.text_extent(&self.text, &self.style)?.baseline(size)))
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let (given, zooms) = (painter.given(), self.zooms(painter));
        // All are asked for before any is awaited.
        let sizes: Vec<_> = zooms.iter().map(|&zoom| self.load(painter, given, zoom)).collect();
        let sizes = sizes.into_iter().collect::<Result<Vec<_>, _>>()?;
        let spare = given.height.map_or(0.0, |height| height - sizes[0].size.y);
        let origin = painter.snap_point(Vec2::Y * spare * self.vertical_align);
        if let [only] = &sizes[..] {
            painter.draw(only.primitives(origin));
            return Ok(());
        }
        let mut smallest = 0.0;
        for (index, text) in sizes.iter().enumerate() {
            let largest =
                if index + 1 < zooms.len() { zooms[index] * MOST_STRETCH * painter.scale() } else { f32::INFINITY };
            let (motion, scales) = (in_own_color(painter, None), Some(smallest..largest));
            let node = Node { motion, scales, primitives: text.primitives(origin), ..Node::default() };
            let part = painter.part(index as u64, node, Vec::new());
            painter.attach(part);
            smallest = largest;
        }
        Ok(())
    }
}

/// The motion of a part that has its item's colour, animated or not, and perhaps a `track` of its own.
pub(super) fn in_own_color(painter: &Painter<'_>, track: Option<Track>) -> Motion {
    let own = painter.motion();
    let tints = own.tracks().iter().filter(|track| track.property == Property::Color).cloned();
    Motion::new(Pose { color: own.base.color, ..Pose::default() }, tints.chain(track).collect())
}
