//! Writes the schema of a show from what placard accepts. No table of keys or keywords is kept for it.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::manual::{Row, code};
use crate::probe::{NONSENSE, Place};

/// Some keys are only read beside one of these. Any mapping that has the key gets it, with each value in turn.
const NEIGHBOURS: &[(&str, &[&str])] =
    &[("layout", &["grid"]), ("for_each", &["[]"]), ("property", &["x"]), ("type", &["slide", "zoom"])];
/// If a value refuses these as unknown keywords, any word in it must be a keyword.
const WORDS: [&str; 3] = [NONSENSE, "qq-qq", "9"];
/// If it refuses these too, it takes nothing else.
const NOT_WORDS: [&str; 2] = [";", "q(q)"];
/// YAML's merge key, which some validators leave in place.
const MERGE: &str = "<<";

#[derive(Default)]
struct Generator {
    definitions: Map<String, Value>,
    undescribed: BTreeSet<String>,
}

pub(crate) fn schema() -> Value {
    let (folder, mut generator) = (tempfile::tempdir().unwrap(), Generator::default());
    let root = Place::root(folder.path());
    let mut schema = generator.mapping(&root, None);
    let Generator { mut definitions, undescribed } = generator;
    assert!(undescribed.is_empty(), "no table in docs/ describes {undescribed:#?}; see tests/schema/manual.rs");

    definitions.insert("template".into(), json!({ "type": "string", "pattern": r"\{[{%#]" }));
    // In a show that can have no components, any other type is a mistake. An editor does not offer patterns as keys.
    let (inner, holders) =
        (json!({ "items": reference("built-in"), "allOf": [reference("built-in")] }), "^(items|fallback)$");
    let kind = json!({ "anyOf": [{ "enum": types(&root.of_item(false)) }, reference("template")] });
    definitions.insert("built-in".into(), json!({ "patternProperties": { "^type$": kind, holders: inner } }));
    schema["if"] = has_any(["components", "include", MERGE]);
    schema["else"] = json!({ "patternProperties": { holders: inner } });
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "A placard show".into();
    schema["definitions"] = definitions.into();
    schema
}

impl Generator {
    /// Makes the definition `name` once. It may refer to itself.
    fn define(&mut self, name: &str, make: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.definitions.contains_key(name) {
            self.definitions.insert(name.into(), Value::Null);
            self.definitions[name] = make(self);
        }
        reference(name)
    }

    /// Whatever may stand at `place`, of which the manual says `description`.
    fn value(&mut self, place: &Place, description: &str) -> Value {
        let answers = [place.ask_text(NONSENSE), place.ask("[]"), place.ask("{}")];
        if answers.iter().all(|answer| answer.is_fine()) {
            return json!({});
        }
        let [scalar, list, mapping] = &answers;
        let mut forms = if scalar.has_right_shape() { scalars(place, description) } else { Vec::new() };
        let takes_any_text = forms.iter().any(|form| form["type"].is_array());
        if list.has_right_shape() {
            let kind = if scalar.has_right_shape() { json!("array") } else { json!(["array", "null"]) };
            forms.push(json!({ "type": kind, "items": self.value(&place.element(), description) }));
        }
        if mapping.says("an item needs `type`") {
            forms.push(self.item(place));
        } else if mapping.has_right_shape() {
            forms.push(self.mapping(place, None));
        }
        if !takes_any_text && place.ask_text("{{ 1 }}").is_fine() {
            forms.push(reference("template"));
        }
        // Nothing may stand beside a `$ref`.
        if forms.len() == 1 && forms[0].get("$ref").is_none() { forms.remove(0) } else { json!({ "anyOf": forms }) }
    }

    /// An item's keys follow from its type. Those of a component are its author's, and so are left free.
    fn item(&mut self, place: &Place) -> Value {
        let is_entry = place.ask("{ type: group, duration: 1s }").is_fine();
        let place = &place.of_item(is_entry);
        self.define(if is_entry { "entry" } else { "item" }, |generator| {
            let (types, mut rules) = (types(place), vec![requirement("type", Vec::new())]);
            for kind in &types {
                let condition = json!({ "required": ["type"], "properties": { "type": { "const": kind } } });
                rules.push(json!({ "if": condition, "then": generator.mapping(place, Some(kind)) }));
            }
            let description = Row::find("item", "type", true).unwrap().description;
            let kind = json!({ "description": description, "anyOf": [{ "enum": types }, { "type": "string" }] });
            json!({ "type": "object", "properties": { "type": kind }, "allOf": rules })
        })
    }

    /// `kind` is the type of an item.
    fn mapping(&mut self, place: &Place, kind: Option<&str>) -> Value {
        let own = kind.map(|kind| format!("type: {kind},")).unwrap_or_default();
        let ask = |beside: &str, key: &str| place.ask(&format!("{{ {beside} {key}: 1 }}"));
        let answer = ask(&own, NONSENSE);
        let Some(noun) = answer.noun() else {
            let value = self.value(&place.under("name", &[own]), "");
            return json!({ "type": ["object", "null"], "additionalProperties": value });
        };
        let is_free = |key: &str| kind.is_none() || key != "type";
        let first_keys = answer.choices(NONSENSE);
        let neighbours = |of: &str| {
            let known = |key: &str| key != of && is_free(key) && first_keys.iter().any(|known| known == key);
            NEIGHBOURS.iter().filter(|(key, _)| known(key)).fold(vec![own.clone()], |all, (key, values)| {
                all.iter().flat_map(|it| values.iter().map(move |value| format!("{it} {key}: {value},"))).collect()
            })
        };
        let keys = ask(&neighbours("")[0], NONSENSE).choices(NONSENSE);
        assert!(!keys.is_empty(), "placard lists no keys for a {noun}");

        let mut properties = Map::from_iter(kind.map(|_| ("type".into(), json!({}))));
        for key in keys.iter().filter(|key| is_free(key)) {
            let Some(Row { name, description }) = Row::find(&noun, key, kind.is_some()) else {
                self.undescribed.insert(format!("{noun}.{key}"));
                continue;
            };
            let property = self.define(&name, |generator| {
                let mut value = generator.value(&place.under(key, &neighbours(key)), &description);
                value["description"] = description.into();
                value
            });
            properties.insert(key.clone(), property);
        }
        let mut patterns = json!({ format!("^{MERGE}$"): {} });
        if !ask(&own, "x-a").says("unknown key") {
            patterns["^x-"] = json!({});
        }
        let mut schema = json!({ "type": "object", "additionalProperties": false });
        (schema["properties"], schema["patternProperties"]) = (properties.into(), patterns);

        let missing = answer.missing_keys();
        if !missing.is_empty() {
            let others = keys.iter().filter(|key| is_free(key) && !missing.contains(key));
            let trials: Vec<_> = others.map(|other| (other.as_str(), ask(&own, other).missing_keys())).collect();
            let stand_ins = |key| trials.iter().filter(|(_, still)| !still.contains(key)).map(|it| it.0).collect();
            schema["allOf"] = missing.iter().map(|key| requirement(key, stand_ins(key))).collect();
        }
        schema
    }
}

/// The forms of a single value. Only keywords and switches are judged.
fn scalars(place: &Place, description: &str) -> Vec<Value> {
    let answer = place.ask_text(NONSENSE);
    if answer.says("is not true or false") {
        return vec![json!({ "type": "boolean" }), json!({ "type": "string", "pattern": "^(yes|no|on|off)$" })];
    }
    let (mut words, is_keyword) = (answer.choices(NONSENSE), |text| !place.ask_text(text).choices(text).is_empty());
    if WORDS.into_iter().all(is_keyword) {
        let mut forms = vec![json!({ "enum": words })];
        if !NOT_WORDS.into_iter().all(is_keyword) {
            forms.push(json!({ "type": "string", "pattern": "^[^a-z]|[^a-z-]" }));
        }
        return forms;
    }
    // Free text would take anything that the manual mentions.
    for example in code(description).map(|it| it.trim_matches('"')).filter(|_| !answer.is_fine()) {
        if !words.iter().any(|word| word == example) && place.ask_text(example).is_fine() {
            words.push(example.into());
        }
    }
    let mut form = json!({ "type": ["string", "number"] });
    if answer.is_fine() || place.ask("true").is_fine() {
        form["type"] = json!(["string", "number", "boolean"]);
    }
    if !words.is_empty() {
        form["examples"] = words.iter().map(|word| serde_json::from_str(word).unwrap_or(json!(word))).collect();
    }
    vec![form]
}

fn types(item: &Place) -> Vec<String> {
    item.ask(&format!("{{ type: {NONSENSE} }}")).choices(NONSENSE)
}

/// A mapping needs `key`, unless it has one of the `stand_ins`.
fn requirement(key: &str, stand_ins: Vec<&str>) -> Value {
    json!({ "if": has_any(stand_ins.into_iter().chain([MERGE])), "else": { "required": [key] } })
}

fn has_any<'a>(keys: impl IntoIterator<Item = &'a str>) -> Value {
    json!({ "anyOf": keys.into_iter().map(|key| json!({ "required": [key] })).collect::<Value>() })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}
