//! Which text field has the keyboard, and where keys and barcodes go.

use super::keyboard::{Cap, Layer};
use crate::input::Key;
use crate::scene::presence::Presence;
use crate::scene::{Detail, ItemId, Scene, Trigger};
use crate::units::Time;

/// The field that is being typed in.
pub(super) struct Focus {
    field: ItemId,
    /// The keyboard on the screen, once it has been made.
    keys: Option<ItemId>,
    layer: Layer,
    /// Whether that stands at the top, since at the bottom it would hide the field.
    is_high: Option<bool>,
}

impl Scene {
    pub(in crate::scene) fn focused(&self) -> Option<ItemId> {
        self.visitors.focus.as_ref().map(|focus| focus.field)
    }

    pub(in crate::scene) fn keyboard_item(&self) -> Option<ItemId> {
        self.visitors.focus.as_ref()?.keys
    }

    /// Moves the keyboard to `field`, or puts it away.
    pub(in crate::scene) fn focus(&mut self, field: Option<ItemId>) {
        if self.focused() == field {
            return;
        }
        let (mut keys, before) = (self.keyboard_item(), self.focused());
        keys.take_if(|_| field.is_none()).into_iter().for_each(|keys| self.remove(keys));
        before.into_iter().chain(field).for_each(|item| self.mark(item));
        self.visitors.focus = field.map(|field| Focus { field, keys, layer: Layer::Lower, is_high: None });
    }

    /// After a tap on these items, of which the first is the innermost.
    pub(super) fn refocus(&mut self, tapped: &[ItemId]) {
        if self.keyboard_item().is_none_or(|keys| !tapped.contains(&keys)) {
            let is_field = |item: &ItemId| self.slots.get(*item).is_some_and(|slot| slot.kind.keyboard().is_some());
            self.focus(tapped.iter().copied().find(is_field));
        }
    }

    /// Brings the keyboard on the screen into line with the field, which has been painted and may have gone.
    pub(in crate::scene) fn mind_keyboard(&mut self) {
        let Some(&Focus { field, keys, layer, is_high }) = self.visitors.focus.as_ref() else { return };
        let (now, design) = (self.moment.now, self.root_setting.parent);
        let Some(kind) = self.slots.get(field).filter(|slot| slot.setting.is_some()).map(|slot| slot.kind.clone())
        else {
            return self.focus(None);
        };
        let Some(keyboard) = kind.keyboard().filter(|_| self.shown(now).contains(&field)) else {
            // One that has never been shown is on a page that is still loading.
            return self.focus(Some(field).filter(|_| is_high.is_none()));
        };
        let place = || self.bounds(field, now.max(self.settles_at()));
        let is_high = is_high.unwrap_or_else(|| place().is_some_and(|place| keyboard.would_hide(place, design)));
        let item = keyboard.item(layer, design, is_high);
        let keys = match keys {
            Some(keys) => {
                self.reconcile(keys, item);
                keys
            }
            None => self.insert(item, None, Presence::Since(now)),
        };
        self.visitors.focus = Some(Focus { field, keys: Some(keys), layer, is_high: Some(is_high) });
    }

    pub(super) fn press_cap(&mut self, cap: &Cap, time: Time) {
        let Some(focus) = &mut self.visitors.focus else { return };
        let field = focus.field;
        match *cap {
            Cap::Text(ref text) => {
                focus.layer = if focus.layer == Layer::Upper { Layer::Lower } else { focus.layer };
                self.type_in(field, text, time);
            }
            Cap::Layer(layer) => focus.layer = layer,
            Cap::Erase(count) => self.fire(field, Trigger::Change, Detail::Erase(count), time),
            Cap::Enter => {
                self.fire(field, Trigger::Submit, Detail::None, time);
                self.focus(None);
            }
        }
    }

    pub(super) fn press_key(&mut self, key: &Key, time: Time) {
        let cap = match (key.name, key.text) {
            ("enter", _) => Some(Cap::Enter),
            ("backspace", _) => Some(Cap::Erase(1)),
            (_, text) => text.filter(|text| !text.is_control() && !key.is_control_held).map(|it| Cap::Text(it.into())),
        };
        match cap.filter(|_| self.focused().is_some()) {
            Some(cap) => self.press_cap(&cap, time),
            None if key.is_repeat => {}
            None => _ = self.fire_topmost(Trigger::Key(key.name), Detail::None, time),
        }
    }

    /// What no item wants as a barcode is typed.
    pub(super) fn scan(&mut self, text: &str, time: Time) {
        if !self.fire_topmost(Trigger::Scan, Detail::Scan(text.into()), time) {
            [Cap::Text(text.into()), Cap::Enter].iter().for_each(|cap| self.press_cap(cap, time));
        }
    }

    fn type_in(&mut self, field: ItemId, text: &str, time: Time) {
        let Some(keyboard) = self.slots.get(field).and_then(|slot| slot.kind.keyboard()) else { return };
        let text: String = text.chars().filter(|&character| keyboard.allows(character)).collect();
        if !text.is_empty() {
            self.fire(field, Trigger::Change, Detail::Insert(text), time);
        }
    }

    fn fire_topmost(&mut self, trigger: Trigger, detail: Detail, time: Time) -> bool {
        let item = self.shown(time).into_iter().find(|&item| self.handler(item, trigger).is_some());
        item.map(|item| self.fire(item, trigger, detail, time)).is_some()
    }
}
