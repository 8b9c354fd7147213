//! The keys by which an item, or the whole show, answers visitors.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Builder;
use crate::document::{Fault, Field, Fields, Report, quoted, suggest};
use crate::input::{key_name, key_names};
use crate::scene::items::Group;
use crate::scene::{Animation, Direction, Interaction, Item, Message, Pressed, Trigger};
use crate::show::action::{Binding, Handler, Reader};
use crate::show::binding::Context;
use crate::show::visit::DEFAULT_IDLE;
use crate::show::{text_hash, value};
use crate::template::{self, Value};
use crate::units::Time;

const MAX_NAME_BYTES: usize = 1000;
const GESTURES: [(&str, Trigger); 4] = [
    ("on_tap", Trigger::Tap),
    ("on_long_press", Trigger::LongPress),
    ("on_drag", Trigger::Drag),
    ("on_pinch", Trigger::Pinch),
];
const SWIPES: [(&str, Direction); 4] =
    [("left", Direction::Left), ("right", Direction::Right), ("up", Direction::Up), ("down", Direction::Down)];

/// What a show says of visits as a whole.
pub(in crate::show) struct Manners {
    pub(in crate::show) idle: Time,
    pub(in crate::show) on_idle: Option<Handler>,
    /// The long lists that have been built.
    pub(in crate::show) lists: FxHashSet<u64>,
}

impl Default for Manners {
    fn default() -> Self {
        Self { idle: DEFAULT_IDLE, on_idle: None, lists: FxHashSet::default() }
    }
}

/// What actions refer to, and what there is.
#[derive(Default)]
pub(super) struct References<'a> {
    pub(super) reader: Reader<'a>,
    names: BTreeSet<&'a str>,
    hashes: Vec<(&'a Report<'a>, u64)>,
}

impl<'a> Builder<'a> {
    /// `handlers` are those of the item's kind, and `cued` its animations that have names.
    pub(super) fn interaction(
        &mut self,
        fields: &mut Fields<'a>,
        mut handlers: Vec<(Trigger, Message)>,
        cued: Vec<(Arc<str>, Animation)>,
    ) -> Option<Arc<Interaction>> {
        let id = fields.get_unresolved("id").and_then(|id| self.name(id));
        let mut all: Vec<_> = GESTURES.map(|(key, trigger)| (trigger, fields.get_unresolved(key))).into();
        let example = "{ left: { playlist: next } }";
        if let Some(mut ways) = fields.get_unresolved("on_swipe").and_then(|ways| ways.fields("a swipe", example)) {
            all.extend(SWIPES.map(|(key, way)| (Trigger::Swipe(way), ways.get_unresolved(key))));
            ways.finish();
        }
        all.extend(keys_and_scans(fields));
        let is_pressable = all[..2].iter().any(|(_, actions)| actions.is_some());
        handlers.extend(self.handlers(all));
        let usual = if is_pressable { Pressed::default() } else { Pressed::SAME };
        let pressed = fields.get("pressed").and_then(pressed).unwrap_or(usual);
        let choices = [("auto", None), ("block", Some(true)), ("pass", Some(false))];
        let blocks = fields.parse("touch", |text| value::keyword(text, "touch", &choices)).flatten();
        let is_used = id.is_some() || blocks.is_some() || !handlers.is_empty() || !cued.is_empty();
        is_used.then(|| Arc::new(Interaction { id, handlers, pressed, blocks, cued }))
    }

    /// Reads the show's own keys. Its handlers are those of an item that lies behind all others.
    pub(super) fn show_handlers(&mut self, fields: &mut Fields<'a>) -> Option<Item> {
        let idle = |text: &str| if text.eq_ignore_ascii_case("never") { Ok(Time::NEVER) } else { value::period(text) };
        self.manners.idle = fields.parse("idle", idle).unwrap_or(DEFAULT_IDLE);
        self.manners.on_idle = fields.get_unresolved("on_idle").and_then(|it| self.handler(it, Some(it), None));
        let handlers = Some(self.handlers(keys_and_scans(fields))).filter(|handlers| !handlers.is_empty())?;
        let mut item = Item { key: Some(u64::MAX - 1), ..Item::new(Group::default()) };
        item.style.interaction = Some(Arc::new(Interaction { handlers, ..Interaction::default() }));
        Some(item)
    }

    /// One that writes `binding` and runs `actions`, with the names that hold at `place`.
    pub(super) fn handler(
        &mut self,
        place: Field<'a>,
        actions: Option<Field<'a>>,
        binding: Option<Binding>,
    ) -> Option<Handler> {
        let context = Context::of(actions.unwrap_or(place))?;
        context.pass.note_binding();
        if let Some(actions) = actions.filter(|_| context.pass.is_rehearsal()) {
            let context = self.contexts.alloc(context.clone().with("event", Value::UNDEFINED));
            self.references.reader.rehearse(actions.within(context));
        }
        let site = actions.map(|actions| (self.hash_of(actions.report), actions.span()));
        Some(Handler { site, scope: context.scope.clone(), binding })
    }

    /// An item's `id`, or an animation's `name`.
    pub(super) fn name(&mut self, written: Field<'a>) -> Option<Arc<str>> {
        self.references.names.extend(written.spelling().map(str::trim));
        written.resolved().text(MAX_NAME_BYTES).map(|name| name.trim().into())
    }

    /// At the end of a rehearsal, warns of what looks misspelt in actions, given the state that is `declared`. Returns
    /// the keys of the state that they write.
    pub(in crate::show) fn review_actions(&mut self, declared: &Value) -> Vec<String> {
        let References { reader, names, .. } = std::mem::take(&mut self.references);
        for mention in reader.mentions.iter().filter(|_| !names.iter().any(|name| template::is_template(name))) {
            if let Some(name) = mention.spelling().map(str::trim).filter(|name| !names.contains(name)) {
                let fault = Fault::new(
                    format!("nothing is called {}", quoted(name)),
                    "give an item that `id`, or an animation that `name`",
                );
                mention.warning(fault.prefer(suggest::near_spelling(name, &names)));
            }
        }
        let known: Vec<_> = declared.try_iter().into_iter().flatten().map(|key| key.to_string()).collect();
        for (key, field) in reader.written.iter().filter(|(key, _)| !known.contains(key)) {
            let warn = |help| field.warning(Fault::new(format!("`state` has no {}", quoted(key)), help));
            suggest::near_spelling(key, &known).into_iter().for_each(warn);
        }
        reader.written.into_iter().map(|(key, _)| key).collect()
    }

    fn handlers(&mut self, all: Vec<(Trigger, Option<Field<'a>>)>) -> Vec<(Trigger, Message)> {
        let handler = |(trigger, actions)| Some((trigger, Message::new(self.handler(actions?, actions, None)?)));
        all.into_iter().filter_map(handler).collect()
    }

    fn hash_of(&mut self, report: &'a Report<'a>) -> u64 {
        let hashes = &mut self.references.hashes;
        hashes.iter().find(|(known, _)| std::ptr::eq(*known, report)).map(|&(_, hash)| hash).unwrap_or_else(|| {
            hashes.push((report, text_hash(report.text())));
            hashes[hashes.len() - 1].1
        })
    }
}

fn keys_and_scans<'a>(fields: &mut Fields<'a>) -> Vec<(Trigger, Option<Field<'a>>)> {
    let keys =
        fields.get_unresolved("on_key").filter(|keys| keys.fields("`on_key`", "{ f1: { reset: true } }").is_some());
    let key = |(name, actions): (&str, Field<'a>)| match key_name(name) {
        Some(name) => Some((Trigger::Key(name), Some(actions))),
        None => {
            let fault =
                value::is_not(name, "a key", "write the kernel's name for it, such as `enter`, `f1` or `btn_0`");
            actions.fail(fault.prefer(suggest::near_spelling(name, key_names())))
        }
    };
    let keys = keys.into_iter().flat_map(Field::unresolved_entries).filter_map(key);
    keys.chain([(Trigger::Scan, fields.get_unresolved("on_scan"))]).collect()
}

fn pressed(field: Field) -> Option<Pressed> {
    if !field.is_mapping() {
        return field.parse(|text| value::keyword(text, "pressed look", &[("none", Pressed::SAME)]));
    }
    let mut fields = field.fields("a pressed look", "{ opacity: 0.7, scale: 0.96 }")?;
    let opacity = fields.parse("opacity", value::fraction).unwrap_or(1.0);
    let pressed = Pressed {
        opacity,
        scale: fields.parse("scale", value::scale).unwrap_or(1.0),
        color: fields.parse("color", value::color),
    };
    fields.finish();
    Some(pressed)
}
