//! Gives the templates in a show their values.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use minijinja::value::ValueKind;
use rustc_hash::FxHashMap;
use typed_arena::Arena;

use super::Purpose;
use super::visit::Windows;
use crate::data;
use crate::document::yaml::Node;
use crate::document::{Fault, Field, Resolver, Span};
use crate::template::{self, Bindings, Decimal, Form, Scope, Value, World};

/// For a list or mapping that a template gives to a key.
const MAX_VALUES: usize = 100_000;
const MAX_DEPTH: usize = 16;

/// One walk over a show.
pub(super) struct Pass {
    bindings: Rc<Bindings>,
    /// In a rehearsal, templates are only checked, against these names of data.
    rehearsal: Option<(Purpose, Vec<String>)>,
    results: Arena<Node<'static>>,
    /// Where each template that was met first stands.
    places: RefCell<FxHashMap<String, (PathBuf, Span)>>,
    is_bound: Cell<bool>,
    /// What its templates see as `state`.
    pub(super) state: Value,
    pub(super) windows: Windows,
}

impl Pass {
    /// One that finds the mistakes in all of a show, whatever its data.
    pub(super) fn rehearsal(bindings: &Rc<Bindings>, purpose: Purpose, data: Vec<String>) -> Context {
        // So that a misspelt name can be matched with these.
        bindings.begin(World {
            data: data.iter().map(|name| (name.clone(), Value::UNDEFINED)).collect(),
            ..World::default()
        });
        Self::start(bindings, Some((purpose, data)), Value::default(), Windows::default())
    }

    /// One that evaluates templates, in the world with which `bindings` have begun.
    pub(super) fn performance(bindings: &Rc<Bindings>, state: Value, windows: Windows) -> Context {
        Self::start(bindings, None, state, windows)
    }

    fn start(
        bindings: &Rc<Bindings>,
        rehearsal: Option<(Purpose, Vec<String>)>,
        state: Value,
        windows: Windows,
    ) -> Context {
        let (results, places, is_bound) = Default::default();
        let pass = Rc::new(Self { bindings: bindings.clone(), rehearsal, results, places, is_bound, state, windows });
        Context { pass, scope: Scope::default(), names: Vec::new(), components: Vec::new() }
    }

    pub(super) fn is_rehearsal(&self) -> bool {
        self.rehearsal.is_some()
    }

    /// Whether it has met anything that a rehearsal cannot know.
    pub(super) fn is_bound(&self) -> bool {
        self.is_bound.get()
    }

    pub(super) fn note_binding(&self) {
        self.is_bound.set(true);
    }

    pub(super) fn place_of(&self, template: &str) -> Option<(PathBuf, Span)> {
        self.places.borrow().get(template).cloned()
    }
}

/// What the templates in one part of a show see.
#[derive(Clone)]
pub(super) struct Context {
    pub(super) pass: Rc<Pass>,
    pub(super) scope: Scope,
    /// Those in the scope.
    names: Vec<Rc<str>>,
    /// Those whose definitions this part is in, outermost first.
    pub(super) components: Vec<Rc<str>>,
}

impl Context {
    /// The one in which `field` is written. Data has none.
    pub(super) fn of<'a>(field: Field<'a>) -> Option<&'a Self> {
        (field.resolver()? as &dyn Any).downcast_ref()
    }

    pub(super) fn with(mut self, name: &str, value: Value) -> Self {
        self.scope = self.scope.with(name, value);
        self.names.push(name.into());
        self
    }

    /// With the names that an earlier pass had somewhere.
    pub(super) fn resuming(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Whether `text` is no template, or one that reads nothing but `name`.
    pub(super) fn reads_only(&self, text: &str, name: &str) -> bool {
        !template::is_template(text) || self.pass.bindings.reads_only(text, name)
    }

    /// For the inside of a component, which sees none of the names around its use.
    pub(super) fn entering(&self, component: &str) -> Self {
        let components = self.components.iter().cloned().chain([component.into()]).collect();
        Self { pass: self.pass.clone(), scope: Scope::default(), names: Vec::new(), components }
    }

    /// None in a rehearsal. A template that fails is reported at `field`, and gives null.
    pub(super) fn evaluate(&self, field: Field, source: &str, form: Form) -> Option<Value> {
        let Pass { bindings, rehearsal, places, .. } = &*self.pass;
        self.pass.note_binding();
        let Some((purpose, data)) = rehearsal else {
            if !places.borrow().contains_key(source) {
                places.borrow_mut().insert(source.to_owned(), (field.report.path.to_owned(), field.span()));
            }
            return Some(
                bindings.evaluate(source, form, &self.scope).map_err(|fault| field.error(fault)).unwrap_or_default(),
            );
        };
        let names: Vec<&str> = data.iter().map(String::as_str).chain(self.names.iter().map(|name| &**name)).collect();
        if let Err(fault) = bindings.verify(source, form, &|name| names.contains(&name)) {
            // A name that exists nowhere prints nothing, and need not keep a sign from playing.
            let is_only_a_name = bindings.verify(source, form, &|_| true).is_ok();
            if is_only_a_name && *purpose != Purpose::Check { field.warning(fault) } else { field.error(fault) }
        }
        None
    }
}

impl Resolver for Context {
    fn resolve(&self, field: Field<'_>, text: &str) -> Option<&Node<'static>> {
        if !template::is_template(text) {
            return None;
        }
        let span = field.span();
        // A `|` block's last line end would keep a single `{{ }}` from keeping its type.
        let value = field
            .text(usize::MAX)
            .and_then(|text| self.evaluate(field, text.strip_suffix('\n').unwrap_or(text), Form::Text));
        let node = value.map_or(Node::unknown(span), |value| {
            node(&value, span, 0, &mut MAX_VALUES.clone()).unwrap_or_else(|| {
                field.error(too_large("this template gives"));
                Node::given("", false, span)
            })
        });
        Some(self.pass.results.alloc(node))
    }
}

/// Whether `value` is within the limits of [`too_large`].
pub(super) fn fits(value: &Value) -> bool {
    node(value, Span::new(0, 0), 0, &mut MAX_VALUES.clone()).is_some()
}

pub(super) fn too_large(start: &str) -> Fault {
    let message = format!("{start} more than {MAX_VALUES} values, or nests them over {MAX_DEPTH} deep");
    Fault::new(message, "pick the part that is needed")
}

/// None if it has more values than `room` is left for.
fn node(value: &Value, span: Span, depth: usize, room: &mut usize) -> Option<Node<'static>> {
    *room = room.checked_sub(1).filter(|_| depth <= MAX_DEPTH)?;
    let mut inner = |value: &Value| node(value, span, depth + 1, room);
    Some(match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => {
            Node::list(value.try_iter().ok()?.map(|it| inner(&it)).collect::<Option<_>>()?, span)
        }
        ValueKind::Map => {
            let pairs = value.try_iter().ok()?.map(|key| Some((inner(&key)?, inner(&value.get_item(&key).ok()?)?)));
            Node::map(pairs.collect::<Option<_>>()?, span)
        }
        // Text that a template has put together, such as `{% if a %}1{% else %}0{% endif %}`, counts as a cell would.
        ValueKind::String => {
            let text = template::print(value);
            Node::given(&text, template::is_true(&template::cell(&text, Decimal::Unknown)), span)
        }
        _ => Node::given(&template::print(value), template::is_true(value), span),
    })
}

/// What `field` is to a template: a parameter, a list to repeat over, or a part of the state.
pub(super) fn value(field: Field) -> Value {
    value_with(field, data::plain)
}

/// The same, with `plain` to read what has no quotes.
pub(super) fn value_with(field: Field, plain: fn(&str) -> Value) -> Value {
    let value = |inner| value_with(inner, plain);
    if field.is_list() {
        return field.unresolved_elements().map(value).collect();
    } else if field.is_mapping() {
        return Value::from_pairs(field.unresolved_entries().map(|(key, field)| (key, value(field))));
    } else if field.is_empty() && !field.has_lost_a_value() {
        return Value::from(());
    }
    match (field.text(usize::MAX), Context::of(field)) {
        (Some(text), Some(context)) if template::is_template(text) => {
            context.evaluate(field, text, Form::Text).unwrap_or_default()
        }
        (Some(text), _) if field.is_plain() => plain(text),
        (text, _) => text.map(Value::from).unwrap_or_default(),
    }
}
