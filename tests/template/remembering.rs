//! A template runs again only when something that it read has changed.

use jiff::SignedDuration;
use jiff::tz::TimeZone;
use placard::template::{Bindings, Decimal, Form, Scope, Value, World, cell, print};

use super::{braced, json, sheet, world};

/// One pass, with `source` for each element of `menu`. Gives the results, and how many were worked out.
fn pass(bindings: &Bindings, world: &World, source: &str) -> (String, usize) {
    bindings.begin(world.clone());
    let results = world.data["menu"].try_iter().unwrap().enumerate().map(|(index, item)| {
        let scope = Scope::default().with("item", item).with("index", index.into());
        bindings.evaluate(&braced(source), Form::Text, &scope).map_or("!".to_owned(), |value| print(&value))
    });
    (results.collect::<Vec<_>>().join(" "), bindings.finish().evaluations)
}

fn menu(rows: &str) -> World {
    world(&[("menu", sheet(&format!("name | price\n{rows}")))])
}

#[test]
fn only_the_rows_whose_fields_changed_run_again() {
    let bindings = Bindings::default();
    let run = |rows, expected: &str, count| {
        assert_eq!(pass(&bindings, &menu(rows), "{{ item.price * 2 }}/{{ item.price }}"), (expected.to_owned(), count));
    };
    run("Tea | 2\nBun | 3\nPie | ask", "4/2 6/3 !", 3);
    run("Tea | 2\nBun | 3\nPie | ask", "4/2 6/3 !", 0);
    run("Roll | 3\nTea | 2\nPie | ask", "6/3 4/2 !", 0);
    run("Roll | 3.0\nTea | 2", "6/3.0 4/2", 1);
    // What the last pass did not use is forgotten.
    run("Roll | 3\nTea | 2", "6/3 4/2", 1);
    bindings.begin(menu(""));
    bindings.finish();
    run("Roll | 3\nTea | 2", "6/3 4/2", 2);
}

#[test]
fn only_the_keys_and_branches_that_were_read_matter() {
    let bindings = Bindings::default();
    let run = |state, news, expected: &str, count| {
        let mut world = World { state: json(state), ..menu("Tea | 2\nBun | 3") };
        world.data.insert("news".to_owned(), json(news));
        let source = "news[0].title if state.alert else state.page";
        assert_eq!(pass(&bindings, &world, source), (format!("{expected} {expected}"), count), "{state} {news}");
    };
    run(r#"{ "page": "a" }"#, "[]", "a", 1);
    run(r#"{ "page": "a", "other": 1 }"#, r#"[{ "title": "x" }]"#, "a", 0);
    run(r#"{ "page": 1 }"#, "[]", "1", 1);
    run(r#"{ "page": true }"#, "[]", "true", 1);
    run(r#"{ "page": true, "alert": 1 }"#, "[]", "", 1);
    run(r#"{ "page": "b", "alert": 1 }"#, r#"[{ "title": "x" }]"#, "x", 1);
    run(r#"{ "alert": 1 }"#, r#"[{ "title": "x", "link": "y" }, {}]"#, "x", 0);
}

#[test]
fn the_clock_matters_as_finely_as_it_was_read() {
    let (bindings, start) = (Bindings::default(), menu("Tea | 2"));
    let run = |seconds, zone, expected: &str, count| {
        let (now, zone) = (start.now + SignedDuration::from_secs(seconds), TimeZone::get(zone).unwrap());
        assert_eq!(pass(&bindings, &World { now, zone, ..start.clone() }, "now.day"), (expected.to_owned(), count));
    };
    run(0, "Europe/Berlin", "26", 1);
    run(38_389, "Europe/Berlin", "26", 0);
    run(38_390, "Europe/Berlin", "27", 1);
    run(38_389, "Europe/Berlin", "26", 1);
    run(38_389, "Asia/Tokyo", "27", 1);
}

#[test]
fn values_that_only_look_alike_are_told_apart() {
    let bindings = Bindings::default();
    let long = |last: i32| (0..5000).map(|n| if n == 4999 { last } else { n }).collect::<Value>();
    let run = |elements: Vec<Value>, source| pass(&bindings, &world(&[("menu", elements.into())]), source).0;
    assert_eq!(run(vec!["0".into(), cell("0", Decimal::Point)], "item | bool"), "true false");
    assert_eq!(run(vec![cell("1,000", Decimal::Point), cell("1,000", Decimal::Comma)], "item + 0"), "1000 1");
    assert_eq!(run(vec![long(1), long(2)], "item | last"), "1 2");
    assert_eq!(run(vec![json(r#"{ "a": 1 }"#), json(r#"{ "b": 1 }"#)], "item | list"), "a b");
}
