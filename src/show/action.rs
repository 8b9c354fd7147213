//! Reads what stands under `on_tap` and its like.
//!
//! A rehearsal reads every action, for its mistakes. After that one is read only when it happens, so that its templates
//! see the state as it is then, however quickly one tap follows another.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use super::binding::{self, Context};
use super::{state, value};
use crate::data::{self, Webhook};
use crate::document::{Fault, Field, Fields, Span};
use crate::scene::{Command, Order, Step};
use crate::template::{self, Form, Scope, Value};

const MAX_NAME_BYTES: usize = 1000;
const MAX_PATH_KEYS: usize = 8;
const EXAMPLE: &str = "{ set: { page: home } }";

/// What an item's [`Message`](crate::scene::Message) holds.
#[derive(Clone, PartialEq)]
pub(super) struct Handler {
    /// A hash of the text of the file that has the actions, and their place in it.
    pub(super) site: Option<(u64, Span)>,
    /// What their templates see of the item.
    pub(super) scope: Scope,
    /// What a slider or a text field writes first.
    pub(super) binding: Option<Binding>,
}

impl fmt::Debug for Handler {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Handler").field("site", &self.site).finish_non_exhaustive()
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Binding {
    pub(super) path: state::Path,
    /// In characters.
    pub(super) max_length: usize,
}

/// One mapping of a list of actions. All of its templates have seen the state as it was before it.
#[derive(Default)]
pub(super) struct Action {
    /// None removes.
    pub(super) writes: Vec<(state::Path, Option<Value>)>,
    pub(super) orders: Vec<Order>,
    pub(super) call: Option<Call>,
    pub(super) resets: bool,
}

pub(super) struct Call {
    pub(super) webhook: Webhook,
    /// Where it is written, and where its actions for a success and for a failure are.
    pub(super) span: Span,
    pub(super) sequels: [Option<Span>; 2],
}

/// What the actions that have been read refer to.
#[derive(Default)]
pub(super) struct Reader<'a> {
    /// The outermost keys of the state that they write, each with where it first is.
    pub(super) written: Vec<(String, Field<'a>)>,
    seen: BTreeSet<String>,
    /// The names of items and animations.
    pub(super) mentions: Vec<Field<'a>>,
}

impl<'a> Reader<'a> {
    pub(super) fn rehearse(&mut self, actions: Field<'a>) {
        actions.unresolved_elements().for_each(|action| _ = self.action(action));
    }

    /// None if its `if` does not hold.
    pub(super) fn action(&mut self, field: Field<'a>) -> Option<Action> {
        let (context, mut fields) = (Context::of(field)?, field.fields("an action", EXAMPLE)?);
        let holds = fields.get_unresolved("if").map(|condition| {
            let value = context.evaluate(condition, condition.text(usize::MAX)?.trim(), Form::Expression)?;
            let is_empty_list = value.len() == Some(0);
            Some(template::is_true(&value) && !is_empty_list && template::print(&value).trim() != "false")
        });
        if holds == Some(Some(false)) {
            return None;
        }
        let writes = self.writes(&mut fields, context);
        let orders = self.orders(&mut fields);
        let call = fields.get_unresolved("webhook").and_then(|webhook| self.call(webhook, context));
        let resets = fields.switch("reset").unwrap_or(false);
        fields.finish();
        Some(Action { writes, orders, call, resets })
    }

    /// The place in the state that `text` names. Only a dot that is written leads into a mapping, and none that a
    /// template gives.
    pub(super) fn path(&mut self, text: &str, field: Field<'a>) -> Option<state::Path> {
        let (context, mut depth) = (Context::of(field)?, 0);
        let keys = text.trim().split(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            character == '.' && depth == 0
        });
        let keys: Vec<_> = keys.collect();
        if keys.len() > MAX_PATH_KEYS || keys.contains(&"") || keys[0] == "state" {
            let help = format!("write up to {MAX_PATH_KEYS} keys with dots between, and no `state.` before them");
            return field.fail(value::is_not(text, "a place in the state", help));
        }
        if keys[0].contains("state.") {
            let fault = Fault::new(
                "this is a value from the state, and not a place in it",
                "write the key alone, such as `name`",
            );
            return field.fail(fault);
        }
        if !template::is_template(keys[0]) && self.seen.insert(keys[0].into()) {
            self.written.push((keys[0].into(), field));
        }
        let key = |key: &str| match template::is_template(key) {
            true => context.evaluate(field, key, Form::Text).map(|key| template::print(&key)),
            false => Some(key.to_owned()),
        };
        keys.into_iter().map(key).collect::<Vec<_>>().into_iter().collect()
    }

    fn writes(&mut self, fields: &mut Fields<'a>, context: &Context) -> Vec<(state::Path, Option<Value>)> {
        let mut writes = Vec::new();
        for (key, noun) in [("set", "`set`"), ("add", "`add`")] {
            let all =
                fields.get_unresolved(key).filter(|all| all.fields(noun, &format!("{key}: {{ count: 1 }}")).is_some());
            for (text, field) in all.into_iter().flat_map(Field::unresolved_entries) {
                let (path, errors) = (self.path(text, field), field.report.errors.get());
                let mut value = binding::value(field);
                if key == "add" {
                    if !field.spelling().is_some_and(template::is_template) {
                        field.parse(|text| value::number(text, f64::MIN..=f64::MAX));
                    }
                    let before = state::at(&context.pass.state, path.as_deref().unwrap_or_default());
                    let terms = context.clone().with("before", before).with("more", value);
                    value =
                        terms.evaluate(field, "(before or 0) + (more or 0) * 1", Form::Expression).unwrap_or_default();
                }
                // A template that has failed must not wipe what was there.
                let path = path.filter(|_| field.report.errors.get() == errors);
                writes.extend(path.map(|path| (path, Some(value).filter(|it| !(it.is_none() || it.is_undefined())))));
            }
        }
        for field in fields.get_unresolved("toggle").into_iter().flat_map(Field::unresolved_elements) {
            let Some(path) = field.text(MAX_NAME_BYTES).and_then(|text| self.path(text, field)) else { continue };
            let is_on = template::is_true(&state::at(&context.pass.state, &path));
            writes.push((path, Some((!is_on).into())));
        }
        writes
    }

    fn orders(&mut self, fields: &mut Fields<'a>) -> Vec<Order> {
        let [target, focus, animation] = ["target", "focus", "animate"].map(|key| {
            let field = fields.get(key)?;
            self.mentions.extend((!field.is_given()).then_some(field));
            field.text(MAX_NAME_BYTES).map(|name| name.trim().into())
        });
        let steered = [
            fields.parse("playlist", playlist_command),
            fields.parse("scroll", |text| step(text, &[]).map(Command::Scroll)),
            animation.map(Command::Animate),
        ];
        let orders = steered.into_iter().flatten().map(|command| Order { target: target.clone(), command });
        orders.chain(focus.map(|field| Order { target: Some(field), command: Command::Focus })).collect()
    }

    fn call(&mut self, field: Field<'a>, context: &Context) -> Option<Call> {
        let url = |url: Field<'a>| match url.spelling().filter(|text| !context.reads_only(text, "screen")) {
            Some(_) => url.fail(Fault::new(
                "a template in a webhook's URL can use only `screen`, so that no visitor chooses the address",
                "put other values under `path`, `query` or `body`",
            )),
            None => Some(url.resolved()),
        };
        if !field.is_mapping() {
            return Some(Call { webhook: Webhook::plain(url(field)?)?, span: field.span(), sequels: [None; 2] });
        }
        let mut fields = field.fields("a webhook", "{ url: \"https://example.com/orders\" }")?;
        let written = fields.get_unresolved("url").and_then(url);
        fields.require("url", "\"https://example.com/orders\"");
        let errors = field.report.errors.get();
        let body = fields.get_unresolved("body").and_then(|body| {
            let json = context.clone().with("body", binding::value_with(body, json_scalar)).evaluate(
                body,
                "body | tojson",
                Form::Expression,
            );
            json.map(|json| template::print(&json))
        });
        let folder = field.report.path.parent().unwrap_or(Path::new(""));
        let webhook = Webhook::read(written, body, &mut fields, folder).filter(|_| field.report.errors.get() == errors);
        let sequels = ["on_success", "on_failure"].map(|key| fields.get_unresolved(key));
        if context.pass.is_rehearsal() {
            sequels.into_iter().flatten().for_each(|actions| self.rehearse(actions));
        }
        fields.finish();
        Some(Call { webhook: webhook?, span: field.span(), sequels: sequels.map(|it| it.map(Field::span)) })
    }
}

/// `4.50` would otherwise keep its spelling, and so go as text.
fn json_scalar(text: &str) -> Value {
    let is_decimal = |_: &f64| text.contains('.');
    serde_json::from_str(text).ok().filter(is_decimal).map_or_else(|| data::plain(text), Value::from)
}

fn playlist_command(text: &str) -> Result<Command, Fault> {
    let pauses = [("pause", Some(true)), ("resume", Some(false)), ("toggle", None)];
    let pause = value::keyword(text, "step", &pauses).map(Command::Pause);
    pause.or_else(|_| step(text, &pauses.map(|(name, _)| (name, Step::Next))).map(Command::Playlist))
}

/// A message also offers the words of `others`.
fn step(text: &str, others: &[(&'static str, Step)]) -> Result<Step, Fault> {
    let steps =
        [("next", Step::Next), ("previous", Step::Previous), ("first", Step::To(0)), ("last", Step::To(usize::MAX))];
    match text.parse::<usize>() {
        Ok(0) => Err(value::is_not(text, "a step", "entries and rows count from 1")),
        Ok(number) => Ok(Step::To(number - 1)),
        Err(_) => value::keyword(text, "step", &[&steps[..], others].concat()),
    }
}
