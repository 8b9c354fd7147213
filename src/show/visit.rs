//! What visitors have done at one screen since it was last left alone.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::mpsc::Receiver;

use rustc_hash::{FxHashMap, FxHashSet};

use super::action::Handler;
use super::{Problems, state};
use crate::data::Reply;
use crate::document::Span;
use crate::scene::{Command, Order};
use crate::template::{Value, World};
use crate::units::Time;

pub(super) const DEFAULT_IDLE: Time = Time::from_millis(60_000);
const WITHHELD: &str = "something here cannot be used; the reason is not logged, as it may hold what a visitor typed";

/// The rows to build of each long list.
pub(super) type Windows = FxHashMap<u64, Range<usize>>;

/// The state that touch has written, which lies over the show's own until the idle reset. A [`Script`](super::Script)
/// does the work. It has no `Debug`, since it holds what was typed.
#[derive(Default)]
pub struct Visit {
    /// By the outermost key.
    written: BTreeMap<String, Value>,
    pub(super) windows: Windows,
    pub(super) has_typed: bool,
    /// When somebody was last there. None since the last idle reset.
    pub(super) seen_at: Option<Time>,
    pub(super) calls: Vec<Pending>,
    pub(super) orders: Vec<Order>,
    /// Those of its actions.
    pub(super) problems: Problems,
    /// The messages that the show had before anything was typed.
    harmless: FxHashSet<String>,
    pub(super) setting: Option<Setting>,
}

/// What the show was last built in.
#[derive(Clone)]
pub(super) struct Setting {
    /// With the show's own state.
    pub(super) world: World,
    pub(super) idle: Time,
    pub(super) on_idle: Option<Handler>,
}

/// A webhook that has been sent.
pub(super) struct Pending {
    pub(super) reply: Receiver<Reply>,
    /// What sent it, and where the webhook is written.
    pub(super) origin: (Handler, Span),
    /// For a success and for a failure.
    pub(super) sequels: [Option<Span>; 2],
}

impl Visit {
    /// When it is over, unless somebody does something before.
    pub fn ends_at(&self) -> Time {
        self.seen_at.zip(self.setting.as_ref()).map_or(Time::NEVER, |(seen_at, setting)| seen_at + setting.idle)
    }

    /// What its actions have asked of the scene since the last call.
    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    /// Whether the show looks as it would with no visit.
    pub fn is_untouched(&self) -> bool {
        self.written.is_empty() && self.windows.is_empty() && self.problems.is_empty()
    }

    /// Lets a visit that is [untouched](Self::is_untouched) share the build that `other` has had.
    pub fn follow(&mut self, other: &Self) {
        (self.setting, self.harmless) = (other.setting.clone(), other.harmless.clone());
    }

    pub(super) fn has_written(&self) -> bool {
        !self.written.is_empty()
    }

    /// `own` with what has been written.
    pub(super) fn over(&self, own: &Value) -> Value {
        self.written
            .iter()
            .fold(own.clone(), |all, (key, it)| state::with(&all, std::slice::from_ref(key), Some(it.clone())))
    }

    pub(super) fn state(&self) -> Value {
        self.setting.as_ref().map(|setting| self.over(&setting.world.state)).unwrap_or_default()
    }

    /// Returns false, and writes nothing, if `fits` refuses the state that would result.
    pub(super) fn write(&mut self, path: &[String], value: Option<Value>, fits: impl Fn(&Value) -> bool) -> bool {
        let after = state::with(&self.state(), path, value);
        let outermost = Some(state::at(&after, &path[..1])).filter(|it| !it.is_undefined()).unwrap_or(().into());
        fits(&after).then(|| self.written.insert(path[0].clone(), outermost)).is_some()
    }

    /// A reply that comes after this is dropped, or it would reach the next visitor.
    pub(super) fn reset(&mut self) {
        (self.written, self.calls, self.has_typed, self.problems) = Default::default();
        self.orders.push(Order { target: None, command: Command::Reset });
    }

    /// Takes the words out of each problem that may quote what has been typed.
    pub(super) fn conceal(&mut self, problems: &mut Problems) {
        if self.has_typed {
            problems.withhold(WITHHELD, |problem| self.harmless.contains(&problem.message));
        } else {
            self.harmless = problems.iter().map(|problem| problem.message.clone()).collect();
        }
    }

    /// Keeps the problems of an action.
    pub(super) fn note(&mut self, mut problems: Problems, may_quote_a_visitor: bool) {
        problems.withhold(WITHHELD, |_| !may_quote_a_visitor);
        self.problems.merge(problems);
    }
}
