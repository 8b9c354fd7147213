//! Templates, through `template::Bindings`.

mod cells;
mod dates;
mod language;
mod limits;
mod mistakes;
mod remembering;

use jiff::tz::TimeZone;
use placard::locale::Locale;
use placard::template::{Bindings, Decimal, Form, Scope, Value, World, cell, print};

/// A Friday, two days before Berlin's clocks go forward. It is 13:20:10 there.
const NOW: &str = "2027-03-26T12:20:10Z";

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// A sheet, with `|` between its cells and its headers in the first line.
fn sheet(text: &str) -> Value {
    let mut lines = text.lines().map(|line| line.split('|').map(str::trim));
    let headers = lines.next().unwrap();
    lines.map(|row| Value::from_pairs(headers.clone().zip(row.map(|text| cell(text, Decimal::Unknown))))).collect()
}

fn world(data: &[(&str, Value)]) -> World {
    World {
        data: data.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect(),
        now: NOW.parse().unwrap(),
        zone: TimeZone::get("Europe/Berlin").unwrap(),
        locale: Locale::named("en-GB").unwrap(),
        ..World::default()
    }
}

fn with_cell(text: &str) -> World {
    world(&[("c", cell(text, Decimal::Unknown))])
}

/// What `source` prints, or its fault. One without braces is an expression.
fn render(world: &World, source: &str) -> Result<String, String> {
    let bindings = Bindings::default();
    bindings.begin(world.clone());
    let result = bindings.evaluate(&braced(source), Form::Text, &Scope::default());
    result.map(|value| print(&value)).map_err(|fault| fault.to_string())
}

fn braced(source: &str) -> String {
    if placard::template::is_template(source) { source.to_owned() } else { format!("{{{{ {source} }}}}") }
}

#[track_caller]
fn prints(world: &World, cases: &[(&str, &str)]) {
    let results = cases.iter().map(|(source, expected)| (source, render(world, source), expected));
    let wrong: Vec<_> = results.filter(|(_, result, expected)| result.as_deref() != Ok(**expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each template must fail, with a message that has the given words.
#[track_caller]
fn fails(world: &World, cases: &[(&str, &str)]) {
    let results = cases.iter().map(|(source, words)| {
        let result = render(world, source).map(|text| text.chars().take(80).collect::<String>());
        (source.chars().take(200).collect::<String>(), result, words)
    });
    let wrong: Vec<_> = results.filter(|(_, it, words)| !it.as_ref().is_err_and(|it| it.contains(**words))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
