//! What an author is told.

use placard::template::{Bindings, Form, Scope, World};

use super::{braced, fails, json, sheet, world};

fn shop() -> World {
    let news = json(r#"[{ "title": "a" }, { "title": "b", "image": { "url": "u" } }]"#);
    let menu = sheet("name | sold_out\nTea | no\nBun | yes");
    let data =
        [("menu", menu), ("news", news), ("waiting", json("[]")), ("api", json(r#"{ "now": { "temp": null } }"#))];
    World { state: json(r#"{ "page": "home" }"#), screen: json(r#"{ "vars": {} }"#), ..world(&data) }
}

#[test]
fn a_template_is_checked_without_running_it() {
    let bindings = Bindings::default();
    bindings.begin(shop());
    let verify = |source: &str| {
        bindings.verify(&braced(source), Form::Text, &|name| name == "menu").map_err(|it| it.to_string())
    };
    let cases = [
        ("{{ menu ", "syntax error"),
        ("{% if menu %}", "with its end"),
        ("menu && 1", "`and`"),
        ("{% if menu = 1 %}{% endif %}", "`==`"),
        ("menu | join(“, ”)", "curly quotes"),
        ("menu.Sold Out", "`item.sold_out`"),
        ("1 if true else menu | uper", "unknown filter `uper`; did you mean `upper`?"),
        ("menu is defind", "did you mean `defined`?"),
        ("menu | map('uper')", "unknown filter"),
        ("menu | selectattr('a', 'equals', 1)", "unknown test"),
        ("menu | sort(atribute='a')", "did you mean `attribute`?"),
        ("menu | upper(1)", "too many arguments"),
        ("len(menu)", "`menu | length`"),
        ("mneu[0].name", "unknown name `mneu` in the template; did you mean `menu`?"),
        ("item.name", "`for_each`"),
        ("{% include 'show.yaml' %}", "cannot have `{% include %}`"),
        ("{% import 'a' as b %}", "cannot have `{% import %}`"),
        ("{% macro m() %}{{ m() }}{% endmacro %}", "component"),
        ("{% for a in menu recursive %}{{ loop(menu) }}{% endfor %}", "recursive"),
    ];
    for (source, words) in cases {
        let result = verify(source);
        assert!(result.as_ref().is_err_and(|message| message.contains(words)), "{source}: {result:?}");
    }
    assert_eq!(verify("{% set a = now %}{% for b in menu %}{{ a ~ b ~ loop.index ~ state.x }}{% endfor %}"), Ok(()));
}

#[test]
fn a_failure_names_its_cause() {
    fails(
        &shop(),
        &[
            ("1 / 0", "divides by zero"),
            ("menu | sort", "sort(attribute="),
            ("menu > 2", "a list is not a number"),
            ("menu[0].name.uppercase()", "`Tea` has no method `uppercase`"),
            ("'%s %s' | format(1)", "does not fit its values"),
            ("{% for a in 5 %}{% endfor %}", "`5` is not a list"),
            ("{% for a, b in [1] %}{% endfor %}", "the template failed"),
            ("4 | money(0)", "not a currency"),
        ],
    );
}

/// What is reported after `source` has been used for each element of `lists`. A second pass must agree.
fn missing(lists: &[&str], source: &str) -> String {
    let bindings = Bindings::default();
    let [first, second] = [(); 2].map(|()| {
        bindings.begin(shop());
        for list in lists {
            for item in bindings.evaluate(list, Form::Expression, &Scope::default()).ok().unwrap().try_iter().unwrap() {
                assert!(bindings.evaluate(&braced(source), Form::Text, &Scope::default().with("item", item)).is_ok());
            }
        }
        let missing = bindings.finish().missing;
        assert!(missing.iter().all(|(template, ..)| *template == braced(source)));
        missing.iter().map(|(_, fault, _)| fault.to_string()).collect::<Vec<_>>().join("\n")
    });
    assert_eq!(first, second);
    first
}

#[test]
fn a_field_that_exists_nowhere_is_reported_once() {
    let typo = "nothing in `menu` has a field `nmae`; did you mean `name`?";
    let sources = [
        "item.nmae",
        "item['nmae'].x | upper",
        "{% if item.nmae %}{% endif %}",
        "(menu | first).nmae",
        "menu | map(attribute='nmae')",
        "menu | sort(attribute='nmae')",
        "menu | selectattr('nmae')",
        "{% for row in menu %}{{ row.nmae }}{% endfor %}",
    ];
    for source in sources {
        assert_eq!(missing(&["menu"], source), typo, "{source}");
    }
    let cases = [
        (
            "item.title",
            "nothing in `menu` has a field `title`; use one of: `name`, `sold_out`. \
             If a spreadsheet's title was taken for its header, set `header_row`",
        ),
        ("api.now.tmep", "`api.now` has no field `tmep`; did you mean `temp`?"),
        ("state.alert", "`state` has no field `alert`; give it a first value under `state:`, or add `| default(…)`"),
        (
            "screen.vars.site",
            "`screen.vars` has no field `site`; set it in the device's settings, or add `| default(…)`",
        ),
        (
            "menu.name",
            "`menu` has no field `name`; this is a list: take one element with `[0]`, or each with `for_each`",
        ),
        ("now.huor", "`now` has no field `huor`; did you mean `hour`?"),
    ];
    for (source, expected) in cases {
        assert_eq!(missing(&["news", "menu"], source), expected);
    }
}

#[test]
fn a_field_that_may_be_absent_is_not_reported() {
    let sources = [
        "item.image.url",
        "news[0].image",
        "news | map(attribute='image.url')",
        "item.note | default('')",
        "item.note.text | upper | default('')",
        "item.note if item.note is defined",
        "news | map(attribute='note', default='')",
        "news | selectattr('note', 'defined')",
        "item.get('note')",
        "item[state.page]",
        "waiting.departures[0].time",
        "waiting | map(attribute='title')",
        "api.now.temp.celsius",
        "{{ state.alert | default('') }}{{ screen.vars.site is defined }}",
        "{% for row in news %}{{ loop.previtem.title }}{% endfor %}",
    ];
    for source in sources {
        assert_eq!(missing(&["news[:1]"], source), "", "{source}");
    }
}
