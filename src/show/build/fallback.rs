//! What a show falls back on while none of its items shows anything.

use std::any::Any;

use jiff::tz::TimeZone;

use super::Builder;
use super::item::Written;
use crate::document::Field;
use crate::scene::items::{Clock, Group, Playlist, Text};
use crate::scene::{Anchor, Item, Length, Style};
use crate::units::{Color, Vec2};

impl<'a> Builder<'a> {
    /// The item to put after `items`, given the show's `fallback` key.
    ///
    /// Without one, a playlist that runs out could leave a black screen, which looks broken. A small clock then shows
    /// that the sign is alive, and what time it believes it is.
    pub(super) fn fallback(&mut self, field: Option<Field<'a>>, items: &[Item], background: Color) -> Option<Item> {
        let children = match field {
            Some(field) => {
                field.one_or_many().flat_map(|one| self.item(one, 1, None)).map(Written::into_item).collect()
            }
            None if background == Color::BLACK
                && items.iter().any(|item| can_run_out(item, self.context.pass.is_bound())) =>
            {
                vec![self.small_clock()]
            }
            None => return None,
        };
        let style = Style { fallback: true, ..Style::default() };
        Some(Item { children, style, key: Some(u64::MAX), ..Item::new(Group::default()) })
    }

    fn small_clock(&mut self) -> Item {
        let zone = self.zone.get_or_insert_with(TimeZone::system).clone();
        let (locale, style) = (self.locale.clone(), self.default_style.clone());
        let format = Text { text: "%H:%M".into(), style, color: Color::WHITE, vertical_align: 0.0 };
        let clock = Item::new(Clock { format, zone, locale });
        let margin = Length::Percent(-3.0);
        Item {
            style: Style { anchor: Some(Anchor(Vec2::ONE)), x: margin, y: margin, opacity: 0.6, ..clock.style },
            ..clock
        }
    }
}

/// In a show that `has_data`, an empty playlist may be waiting for that.
fn can_run_out(item: &Item, has_data: bool) -> bool {
    let list = (&*item.kind as &dyn Any).downcast_ref::<Playlist>();
    list.is_some_and(|list| list.programme().can_run_out() || has_data && list.entries().is_empty())
        || item.contents().iter().any(|child| can_run_out(child, has_data))
}
