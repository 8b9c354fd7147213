//! Items that a show defines once, and uses as types of its own.

use super::Builder;
use super::item::is_type;
use crate::document::{Fault, Field, Fields, quoted};
use crate::show::binding::{self, Context};
use crate::show::header::template_name;

const MAX_COMPONENTS: usize = 1000;
const MAX_PARAMETERS: usize = 100;
const EXAMPLE: &str = "{ params: { title: Hello }, item: { type: text, text: \"{{ title }}\" } }";
/// These say which item is meant and how often, so they cannot be a parameter too.
const TAKEN: [&str; 4] = ["type", "for_each", "as", "key"];

#[derive(Clone)]
pub(super) struct Component<'a> {
    pub(super) name: &'a str,
    /// Each with its default.
    parameters: Vec<(&'a str, Field<'a>)>,
    /// None if it has a mistake.
    item: Option<Field<'a>>,
}

impl<'a> Builder<'a> {
    /// Takes in the definitions under `components`.
    pub(super) fn define(&mut self, all: Option<Field<'a>>) {
        let all = all.filter(|all| !all.is_empty());
        let Some(all) =
            all.filter(|all| all.fields("`components`", &format!("components: {{ heading: {EXAMPLE} }}")).is_some())
        else {
            return;
        };
        for (name, field) in all.unresolved_entries() {
            if self.components.len() == MAX_COMPONENTS {
                return field
                    .error(Fault::new(format!("the show has more than {MAX_COMPONENTS} components"), "use fewer"));
            } else if is_type(name) || self.components.iter().any(|other| other.name == name) {
                field.error(Fault::new(format!("there is a type {} already", quoted(name)), "choose another name"));
            } else {
                self.components.push(definition(name, field));
            }
        }
    }

    /// Builds each once, so that its mistakes are found also if nothing uses it.
    pub(super) fn try_components(&mut self) {
        self.is_trying_components = true;
        for Component { name, parameters, item } in self.components.clone() {
            let names = parameters.iter().inspect(|(_, default)| _ = binding::value(default.within(self.context)));
            let inside =
                names.fold(self.context.entering(name), |inside, (name, _)| inside.with(name, Default::default()));
            // It may be meant for a playlist, where it can have a `duration`.
            if let Some(item) = item {
                self.item(item.within(self.contexts.alloc(inside)), 0, Some(Default::default()));
            }
        }
    }

    /// While the `type` in `fields` is a component, puts that one's item under the other keys. Returns the `type` that is left.
    pub(super) fn unfold(&mut self, fields: &mut Fields<'a>) -> Result<Option<Field<'a>>, Unusable> {
        loop {
            let (written, named) = (fields.get_unresolved("type"), fields.require("type", "text"));
            let wanted = named.and_then(Field::spelling);
            let Some(component) = self.components.iter().find(|component| Some(component.name) == wanted) else {
                return Ok(named);
            };
            let (named, outside) = written.and_then(|named| Some((named, Context::of(named)?))).ok_or(Unusable)?;
            if outside.components.iter().any(|name| **name == *component.name) {
                named.error(Fault::new(
                    format!("the component {} holds itself", quoted(component.name)),
                    "use another type here",
                ));
                return Err(Unusable);
            }
            let mut inside = outside.entering(component.name);
            for &(name, default) in &component.parameters {
                inside = inside
                    .with(name, binding::value(fields.get_unresolved(name).unwrap_or(default.within(self.context))));
            }
            let item = component.item.ok_or(Unusable)?.within(self.contexts.alloc(inside));
            fields.lay_over(item.fields("an item", EXAMPLE).ok_or(Unusable)?);
        }
    }
}

/// A component with a mistake, which has been reported.
pub(super) struct Unusable;

fn definition<'a>(name: &'a str, field: Field<'a>) -> Component<'a> {
    let mut component = Component { name, parameters: Vec::new(), item: None };
    let Some(mut fields) = field.fields("a component", EXAMPLE) else { return component };
    let written = fields.get_unresolved("params").filter(|params| !params.is_empty());
    if let Some(params) =
        written.filter(|params| params.fields("`params`", "params: { title: Hello, price: null }").is_some())
    {
        component.parameters = params.unresolved_entries().take(MAX_PARAMETERS + 1).collect();
        if component.parameters.len() > MAX_PARAMETERS {
            params.error(Fault::new(
                format!("a component has more than {MAX_PARAMETERS} parameters"),
                "pass one mapping",
            ));
        }
    }
    component.parameters.retain(|&(name, default)| {
        let taken = || Fault::new(format!("a parameter cannot be called {}", quoted(name)), "choose another name");
        template_name(name)
            .and_then(|_| if TAKEN.contains(&name) { Err(taken()) } else { Ok(()) })
            .map_err(|fault| default.error(fault))
            .is_ok()
    });
    component.item = fields.require("item", "{ type: group, items: [] }").filter(|item| {
        let Some(list) = item.peek("for_each") else { return true };
        list.fail(Fault::new("a component is one item", "put `for_each` where it is used, or inside a group"))
            .unwrap_or(false)
    });
    fields.finish();
    component
}
