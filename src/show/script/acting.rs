//! Carries out a show's actions.

use std::rc::Rc;
use std::sync::mpsc::TryRecvError;

use jiff::Timestamp;

use super::Script;
use crate::data::Reply;
use crate::document::{Fault, Field};
use crate::scene::{Detail, Signal};
use crate::show::action::{Action, Binding, Call, Handler, Reader};
use crate::show::binding::{self, Pass};
use crate::show::build::ListId;
use crate::show::visit::Pending;
use crate::show::{Purpose, Visit, state, text_hash};
use crate::template::{self, Bindings, Value, World};
use crate::units::{Time, Vec2};

/// Of one visit, at a time.
const MOST_CALLS: usize = 16;
/// Bounds what a list can be asked for at once.
const MOST_ROWS: usize = 20_000;

impl Script {
    /// Does what a scene's signal calls for, when the wall clock shows `now`. Returns whether the show may have changed.
    pub fn hear(&mut self, visit: &mut Visit, Signal { time, message, detail }: Signal, now: Timestamp) -> bool {
        if let (Some(&ListId(list)), Detail::Rows(rows)) = (message.as_ref().and_then(|it| it.get()), &detail) {
            let rows = rows.start..rows.end.min(rows.start + MOST_ROWS);
            return visit.windows.insert(list, rows.clone()) != Some(rows);
        }
        visit.seen_at = visit.seen_at.max(Some(time).filter(|_| detail != Detail::Unprompted));
        let Some(handler) = message.as_ref().and_then(|message| message.get::<Handler>()) else { return false };
        visit.has_typed |= matches!(detail, Detail::Insert(_) | Detail::Scan(_));
        let event = match &handler.binding {
            Some(binding) => change(visit, binding, detail),
            None => Some(event(detail)),
        };
        event.map(|event| self.run(visit, handler, event, now)).is_some()
    }

    /// Takes in the replies to webhooks, and ends a visit whose `time` is up. Returns whether there was either.
    pub fn attend(&mut self, visit: &mut Visit, time: Time, now: Timestamp) -> bool {
        let mut has_news = false;
        while let Some((call, reply)) = self.next_reply(visit) {
            let Pending { origin: (handler, _), sequels, .. } = call;
            // What the reply brings up must stay for a while, and then go.
            visit.seen_at = visit.seen_at.max(Some(time).filter(|_| sequels != [None; 2]));
            let site =
                handler.site.zip(sequels[usize::from(!reply.is_success())]).map(|((text, _), span)| (text, span));
            let event = Value::from_pairs([("status", reply.status.into()), ("body", reply.body)]);
            self.run(visit, &Handler { site, ..handler }, event, now);
            has_news = true;
        }
        if time >= visit.ends_at() {
            let on_idle = visit.setting.as_ref().and_then(|setting| setting.on_idle.clone());
            on_idle.iter().for_each(|handler| self.run(visit, handler, event(Detail::None), now));
            visit.reset();
            (visit.seen_at, has_news) = (None, true);
        }
        has_news
    }

    /// Only a player goes on without it.
    fn next_reply(&self, visit: &mut Visit) -> Option<(Pending, Reply)> {
        let lost = || Reply { status: None, body: Value::default() };
        let receive = |call: &Pending| match call.reply.try_recv() {
            Err(TryRecvError::Empty) if self.purpose == Purpose::Play => None,
            early => Some(early.or_else(|_| call.reply.recv()).unwrap_or_else(|_| lost())),
        };
        let (index, reply) = visit.calls.iter().enumerate().find_map(|(index, call)| Some((index, receive(call)?)))?;
        Some((visit.calls.remove(index), reply))
    }

    /// Does nothing if the file has been edited since `handler` was made.
    fn run(&self, visit: &mut Visit, handler: &Handler, event: Value, now: Timestamp) {
        let Some(((text, span), edition)) = handler.site.zip(self.edition.as_ref()) else { return };
        let Some(document) = edition.manuscript.documents.iter().find(|it| text_hash(it.text()) == text) else {
            return;
        };
        let Some(world) = visit.setting.as_ref().map(|setting| World { now, ..setting.world.clone() }) else { return };
        // Its own, so that nothing that was typed is remembered.
        let (report, bindings) = (document.report(), Rc::new(Bindings::default()));
        let actions = document.root(&report).and_then(|root| root.find(span));
        let mut has_typed = visit.has_typed;
        for field in actions.into_iter().flat_map(Field::unresolved_elements) {
            let state = visit.state();
            bindings.begin(World { state: state.clone(), ..world.clone() });
            let context = Pass::performance(&bindings, state, Default::default());
            let context = context.resuming(handler.scope.clone()).with("event", event.clone());
            let action = Reader::default().action(field.within(&context));
            action.into_iter().for_each(|action| self.take(action, field, visit, handler));
            for (_, fault, severity) in bindings.finish().missing {
                report.add(severity, Some(field.span()), fault);
            }
            has_typed |= visit.has_typed;
        }
        // What is written after a reset may have been typed before it.
        visit.has_typed |= has_typed && visit.has_written();
        visit.note(report.take_problems().into_warnings(), has_typed);
    }

    fn take(
        &self,
        Action { writes, orders, call, resets }: Action,
        field: Field,
        visit: &mut Visit,
        handler: &Handler,
    ) {
        if let Some(call) = call {
            _ = self.send(call, visit, handler).map_err(|fault| field.warning(fault));
        }
        if resets {
            visit.reset();
        }
        for (path, value) in writes {
            if !visit.write(&path, value, binding::fits) {
                field.warning(binding::too_large("this action is left out, as the state then holds"));
            }
        }
        visit.orders.extend(orders);
    }

    fn send(&self, Call { webhook, span, sequels }: Call, visit: &mut Visit, handler: &Handler) -> Result<(), Fault> {
        let origin = (handler.clone(), span);
        if !self.device.calls_webhooks {
            tracing::info!("not calling the webhook to {}; `--webhooks` would", webhook.host());
        } else if visit.calls.len() >= MOST_CALLS {
            return Err(Fault::new(format!("{MOST_CALLS} webhooks are waiting for an answer"), "check their server"));
        } else if visit.calls.iter().all(|call| call.origin != origin || sequels == [None; 2]) {
            // Where the show waits for the answer, a double tap must not order twice.
            let wake = self.wake.clone();
            let reply =
                webhook.send(move || wake()).map_err(|error| Fault::bare(format!("cannot call it: {error}")))?;
            visit.calls.push(Pending { reply, origin, sequels });
        }
        Ok(())
    }
}

/// Writes what a slider or a text field has come to, and gives the `event` for its actions. None if it is as it was.
fn change(visit: &mut Visit, Binding { path, max_length }: &Binding, detail: Detail) -> Option<Value> {
    let is_submitted = detail == Detail::None;
    let text = template::print(&state::at(&visit.state(), path));
    let value: Value = match detail {
        Detail::Value(value) => number(value),
        Detail::Insert(more) => text.chars().chain(more.chars()).take(*max_length).collect::<String>().into(),
        Detail::Erase(count) => {
            text.chars().take(text.chars().count().saturating_sub(count)).collect::<String>().into()
        }
        _ => text.as_str().into(),
    };
    let is_new = template::print(&value) != text && visit.write(path, Some(value.clone()), binding::fits);
    (is_new || is_submitted).then(|| Value::from_pairs([("value", value)]))
}

fn event(detail: Detail) -> Value {
    let pair = |names: [&'static str; 2], it: Vec2| {
        names.into_iter().zip(it.to_array().map(|units| number((f64::from(units) * 100.0).round() / 100.0)))
    };
    let pairs: Vec<(&str, Value)> = match detail {
        Detail::At(at) => pair(["x", "y"], at).collect(),
        Detail::Drag(at, by) => pair(["x", "y"], at).chain(pair(["dx", "dy"], by)).collect(),
        Detail::Pinch(at, factor) => pair(["x", "y"], at).chain([("scale", number(factor.into()))]).collect(),
        Detail::Scan(text) => vec![("value", text.into())],
        _ => Vec::new(),
    };
    Value::from_pairs(pairs)
}

/// A whole one prints with no point.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}
