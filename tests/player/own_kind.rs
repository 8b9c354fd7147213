//! A kind of item from outside the crate, made of the same public parts as the built-in ones.

use placard::graph::{Ink, Outline, Primitive};
use placard::render::Destination;
use placard::runtime::{Conditions, Offline};
use placard::scene::{Content, Item, ItemKind, Painter, Unready};
use placard::units::{Color, Rect, Time, Vec2};

use crate::sign::*;

/// Shows one more tenth of its width each second.
#[derive(Clone, Debug, PartialEq)]
struct Gauge;

impl ItemKind for Gauge {
    fn name(&self) -> &'static str {
        "gauge"
    }

    fn paint(&self, painter: &mut Painter<'_>) -> Result<(), Unready> {
        let second = Time::from_secs(1.0);
        let tick = painter.moment().now.floor_to(second);
        painter.wake_at(tick + second);
        let filled = painter.size() * Vec2::new(tick.secs() as f32 / 10.0, 1.0);
        painter.draw([Primitive::fill(Outline::new(Rect::sized(filled), 0.0), Ink::Own)]);
        Ok(())
    }
}

#[test]
fn a_programs_own_kind_paints_and_is_woken() {
    let content =
        Content { size: Some(Vec2::new(100.0, 10.0)), background: Color::BLACK, items: vec![Item::new(Gauge)] };
    let destination = Destination::headless([100, 10].into());
    let mut player =
        Player(Offline::new(content, destination, Conditions::default(), jiff::Timestamp::UNIX_EPOCH).unwrap());
    for (time, filled) in [(0.0, 0), (3.5, 30), (4.0, 40)] {
        assert_picture(&player.at(time), 0, |x, _| if x < filled { WHITE } else { BLACK });
    }
    assert!(!player.step(4.9));
}
