//! Words that go with a video, in a dark box near its bottom.

use std::sync::Arc;

use crate::graph::{Ink, Node, Outline, Primitive, Window};
use crate::media::{Align, Caption, TextStyle};
use crate::resource::Film;
use crate::scene::Painter;
use crate::units::{Color, Rect, Time, Vec2};

/// In short sides of the video.
const EM: f32 = 0.05;
/// In widths of the video: the longest line.
const MEASURE: f32 = 0.9;
const GROUND: Color = Color([0.0, 0.0, 0.0, 0.75]);

/// A video's captions.
#[derive(Debug, PartialEq)]
pub struct Subtitles {
    /// In order, and none overlapping another.
    pub captions: Arc<[Caption]>,
    /// All but the size and the alignment counts.
    pub style: TextStyle,
}

impl Subtitles {
    /// Paints the caption that is up and the next, over `picture`. A video that loops does so after each `period`.
    pub(super) fn paint(&self, painter: &mut Painter<'_>, film: &Film, period: Option<Time>, picture: Rect) {
        let position = (painter.moment().now.min(film.until) - film.zero).max(Time::ZERO);
        let pass = period.map_or(Time::ZERO, |period| position.floor_to(period));
        let passes = [Some(pass), period.map(|period| pass + period)].into_iter().flatten().flat_map(|pass| {
            let first = self.captions.partition_point(|caption| pass + caption.end <= position);
            let within =
                self.captions[first..].iter().take_while(move |caption| caption.start < period.unwrap_or(Time::NEVER));
            within.map(move |caption| (film.zero + pass, caption))
        });
        let mut style = TextStyle { align: Align::Center, ..self.style.clone() };
        style.lettering.size = EM * picture.size().min_element();
        for ((zero, caption), key) in passes.take(2).zip(0..) {
            let (start, end) = (zero + caption.start, zero + caption.end.min(period.unwrap_or(Time::NEVER)));
            let window = Window { start, end: if end < film.until { end } else { Time::NEVER } };
            painter.wake_at(window.end);
            // The video does not wait for its words.
            let Ok(extent) = painter.text_extent(&caption.text, &style) else { continue };
            let (width, em) = (extent.max_width().min(MEASURE * picture.size().x).ceil() + 1.0, style.lettering.size);
            let Ok(text) = painter.text(&caption.text, &style, [Some(width), None], 1.0) else { continue };
            let origin =
                painter.snap_point(Vec2::new(picture.center().x - width / 2.0, picture.max.y - em - text.size.y));
            let ground = Outline::new(Rect::new(origin, text.size.with_x(width)).grown(em / 4.0), em / 4.0);
            let primitives = [Primitive::fill(ground, Ink::Fixed(GROUND))].into_iter().chain(text.primitives(origin));
            if start < film.until {
                let part =
                    painter.part(key, Node { window, primitives: primitives.collect(), ..Node::default() }, Vec::new());
                painter.attach(part);
            }
        }
    }
}
